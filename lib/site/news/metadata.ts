import type { Metadata, MetadataRoute } from 'next';
import { translator } from '@/lib/i18n/catalogues';
import { defaultLocale, localePath, locales, type Locale } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';
import { absoluteUrl, pageMetadata, pageUrl } from '@/lib/site/metadata';
import { structuredData } from '@/lib/site/structured-data';
import { picturesIn } from './markdown';
import {
  FEED_PATH,
  languagesOf,
  listPath,
  postPath,
  textFor,
  type NewsPage,
  type Pictures,
  type PublicPost,
} from './terms';

const urlOf = (path: string, locale: Locale): string => absoluteUrl(localePath(locale, path));

function translationsOf(path: string, languages: readonly Locale[]): Record<string, string> {
  return {
    ...Object.fromEntries(languages.map((locale) => [locale, urlOf(path, locale)])),
    'x-default': urlOf(path, languages[0] ?? defaultLocale),
  };
}

const feedLink = (locale: Locale): NonNullable<Metadata['alternates']> => ({
  types: { 'application/atom+xml': urlOf(FEED_PATH, locale) },
});

/** A post's own address is that of the language in which it is shown. */
export function postUrl(post: PublicPost, locale: Locale): string {
  return urlOf(postPath(post.slug), textFor(post, locale).lang);
}

export function listMetadata({ posts, page, pages }: NewsPage, locale: Locale): Metadata {
  const first = pageMetadata('news', locale);
  if (posts.length === 0) return first;
  const url = urlOf(listPath(page), locale);
  const position = translator(locale)('news.pager.position', { page, pages });
  return {
    ...first,
    title: page === 1 ? first.title : `${position} | ${first.title}`,
    alternates: {
      canonical: url,
      languages: translationsOf(listPath(page), locales),
      ...feedLink(locale),
    },
    openGraph: { ...first.openGraph, url },
  };
}

/** React leaves out a `title` that is rendered in a boundary's fallback, as the 404 page's is here. */
export function missingMetadata(locale: Locale): Metadata {
  return { title: `${translator(locale)('site.notFound.title')} | ${company.name}` };
}

/** A post's first picture stands for it when it is shared. */
function coverOf(body: string, pictures: Pictures): { url: string; alt: string } | undefined {
  const first = picturesIn(body).find(({ address }) => pictures[address]?.src);
  return first && { url: absoluteUrl(first.address), alt: first.alt };
}

export function postMetadata(post: PublicPost, pictures: Pictures, locale: Locale): Metadata {
  const { title, summary, body, lang } = textFor(post, locale);
  const { openGraph, twitter } = pageMetadata('news', lang);
  const url = postUrl(post, locale);
  const cover = coverOf(body, pictures);
  return {
    title: `${title} | ${company.name}`,
    description: summary,
    alternates: {
      canonical: url,
      languages: translationsOf(postPath(post.slug), languagesOf(post)),
      ...feedLink(locale),
    },
    openGraph: {
      ...openGraph,
      type: 'article',
      title,
      description: summary,
      url,
      publishedTime: post.publishedAt,
      modifiedTime: post.updatedAt,
      ...(cover && { images: [cover] }),
    },
    twitter,
  };
}

export function postStructuredData(post: PublicPost, pictures: Pictures, locale: Locale): object[] {
  const t = translator(locale);
  const { title, summary, body, lang } = textFor(post, locale);
  const [organisation] = structuredData('home', locale);
  const url = postUrl(post, locale);
  const trail = [
    { name: t('site.pages.home'), item: pageUrl('home', locale) },
    { name: t('site.pages.news'), item: pageUrl('news', locale) },
    { name: title, item: url },
  ];
  return [
    {
      '@type': post.kind === 'news' ? 'NewsArticle' : 'Article',
      headline: title,
      description: summary,
      inLanguage: lang,
      url,
      mainEntityOfPage: url,
      image: coverOf(body, pictures)?.url ?? urlOf('/share/news.png', lang),
      datePublished: post.publishedAt,
      dateModified: post.updatedAt,
      author: organisation,
      publisher: organisation,
    },
    {
      '@type': 'BreadcrumbList',
      itemListElement: trail.map((step, index) => ({
        '@type': 'ListItem',
        position: index + 1,
        ...step,
      })),
    },
  ].map((thing) => ({ '@context': 'https://schema.org', ...thing }));
}

/** Each post, in the languages that it has. */
export function postsInSitemap(posts: PublicPost[]): MetadataRoute.Sitemap {
  return posts.flatMap((post) =>
    languagesOf(post).map((locale) => ({
      url: postUrl(post, locale),
      lastModified: post.updatedAt,
      alternates: { languages: translationsOf(postPath(post.slug), languagesOf(post)) },
    })),
  );
}
