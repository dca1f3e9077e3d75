import { getRequestConfig } from 'next-intl/server';
import { locale as rootLocale } from 'next/root-params';
import { messagesIn } from '@/lib/i18n/catalogues';
import { toLocale } from '@/lib/i18n/routing';
import { siteContent } from './index';

// Every page waits for this before it knows its language, and so finds the content read.
export default getRequestConfig(async ({ locale: requested }) => {
  const locale = toLocale(requested ?? (await rootLocale()));
  await siteContent();
  // A copy, which a preview may change.
  return { locale, messages: { ...messagesIn(locale) }, timeZone: 'UTC' };
});
