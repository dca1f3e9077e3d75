import type { MetadataRoute } from 'next';
import { locales } from '@/lib/i18n/routing';
import { pageUrl, translations } from '@/lib/site/metadata';
import { pageNames } from '@/lib/site/pages';

export default function sitemap(): MetadataRoute.Sitemap {
  return pageNames.flatMap((page) =>
    locales.map((locale) => ({
      url: pageUrl(page, locale),
      alternates: { languages: translations(page) },
    })),
  );
}
