import type { Metadata } from 'next';
import { translator } from '@/lib/i18n/catalogues';
import { defaultLocale, localePath, locales, type Locale } from '@/lib/i18n/routing';
import { settings } from '@/lib/settings';
import { company } from './company';
import { pagePaths, type PageName } from './pages';

export const shareImageSize = { width: 1200, height: 630 };
const openGraphLocales: Record<Locale, string> = { en: 'en_GB', uk: 'uk_UA' };

export function absoluteUrl(path: string): string {
  return new URL(path, settings().siteUrl).href;
}

export function pageUrl(page: PageName, locale: Locale): string {
  return absoluteUrl(localePath(locale, pagePaths[page]));
}

/** The page in each language, keyed as `hreflang` wants. */
export function translations(page: PageName): Record<string, string> {
  return {
    ...Object.fromEntries(locales.map((locale) => [locale, pageUrl(page, locale)])),
    'x-default': pageUrl(page, defaultLocale),
  };
}

export function pageMetadata(page: PageName, locale: Locale): Metadata {
  const t = translator(locale);
  const title = t(`meta.${page}.title`);
  const description = t(`meta.${page}.description`, { company: company.name });
  const url = pageUrl(page, locale);
  const image = absoluteUrl(localePath(locale, `/share/${page}.png`));
  return {
    title: `${title} | ${company.name}`,
    description,
    alternates: { canonical: url, languages: translations(page) },
    openGraph: {
      type: 'website',
      siteName: company.name,
      locale: openGraphLocales[locale],
      title,
      description,
      url,
      images: [{ url: image, alt: title, type: 'image/png', ...shareImageSize }],
    },
    twitter: { card: 'summary_large_image' },
  };
}
