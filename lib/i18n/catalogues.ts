import { createTranslator } from 'next-intl';
import { en } from './messages/en';
import { uk } from './messages/uk';
import type { Locale } from './routing';

export type Messages = typeof en;
export type Translator = ReturnType<typeof createTranslator<Messages>>;

export const catalogues: Record<Locale, Messages> = { en, uk };

/** Text for code that runs outside a page: routes, server actions, mails and scripts. */
export function translator(locale: Locale): Translator {
  return createTranslator({ locale, messages: catalogues[locale], timeZone: 'UTC' });
}

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}
