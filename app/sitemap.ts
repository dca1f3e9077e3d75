import type { MetadataRoute } from 'next';
import { locales } from '@/lib/i18n/routing';
import { siteContent } from '@/lib/site/content';
import { pageUrl, translations } from '@/lib/site/metadata';
import { postsInSitemap } from '@/lib/site/news/metadata';
import { pageNames } from '@/lib/site/pages';

export const revalidate = 30;

export default async function sitemap(): Promise<MetadataRoute.Sitemap> {
  const { posts } = (await siteContent()).news;
  const pages = pageNames
    .filter((page) => page !== 'news' || posts.length > 0)
    .flatMap((page) =>
      locales.map((locale) => ({
        url: pageUrl(page, locale),
        alternates: { languages: translations(page) },
      })),
    );
  return [...pages, ...postsInSitemap(posts)];
}
