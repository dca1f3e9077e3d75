import type { Locale } from './routing';

const options = { dateStyle: 'long', timeZone: 'UTC' } as const;
const formats: Record<Locale, Intl.DateTimeFormat> = {
  en: new Intl.DateTimeFormat('en-GB', options),
  uk: new Intl.DateTimeFormat('uk', options),
};

/** A day as a public page writes it, such as "3 March 2026". */
export function longDate(moment: string, locale: Locale): string {
  return formats[locale].format(new Date(moment));
}
