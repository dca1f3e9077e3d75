export const locales = ['en', 'uk'] as const;
export type Locale = (typeof locales)[number];
export const defaultLocale: Locale = 'en';

/** The first supported language in a route segment or an `Accept-Language` header. */
export function toLocale(value: string | null | undefined): Locale {
  const languages = (value ?? '')
    .split(',')
    .map((tag) => tag.trim().toLowerCase().split(/[-;]/)[0]);
  for (const language of languages) {
    const match = locales.find((locale) => locale === language);
    if (match) return match;
  }
  return defaultLocale;
}

/** The address of a page in a language: English is unprefixed, the rest sit under their code. */
export function localePath(locale: Locale, path: string): string {
  if (locale === defaultLocale) return path;
  return path === '/' ? `/${locale}` : `/${locale}${path}`;
}
