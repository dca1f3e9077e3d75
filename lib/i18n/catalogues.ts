import { createTranslator } from 'next-intl';
import { shown } from '@/lib/shown';
import { en } from './messages/en';
import { uk } from './messages/uk';
import type { Locale } from './routing';

export type Messages = typeof en;
export type Translator = ReturnType<typeof createTranslator<Messages>>;

/** The default text. */
export const catalogues: Record<Locale, Messages> = { en, uk };

export const shownCatalogues = shown<Record<Locale, Messages>>('catalogues');

/** The text with the changes that admins have made to the public pages. */
export function messagesIn(locale: Locale): Messages {
  return (shownCatalogues.get() ?? catalogues)[locale];
}

/** Text for code that runs outside a page: routes, server actions, mails and scripts. */
export function translator(locale: Locale): Translator {
  return createTranslator({ locale, messages: messagesIn(locale), timeZone: 'UTC' });
}

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}
