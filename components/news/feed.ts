import { escapeXml, XML_DECLARATION } from '@/lib/formats/write/markup';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { absoluteUrl, pageMetadata, pageUrl } from '@/lib/site/metadata';
import { postUrl } from '@/lib/site/news/metadata';
import { FEED_PATH, postPath, textFor, type PublicPost } from '@/lib/site/news/terms';

const FEED_LENGTH = 50;

const element = (name: string, text: unknown): string => `<${name}>${escapeXml(text)}</${name}>`;

function entry(post: PublicPost, locale: Locale): string {
  const { title, summary, lang } = textFor(post, locale);
  const label = translator(locale)(`news.kinds.${post.kind}`);
  return [
    `<entry xml:lang="${lang}">`,
    // It stays the same when a translation is added, so that a reader is not told twice.
    element('id', absoluteUrl(localePath(locale, postPath(post.slug)))),
    `<link href="${escapeXml(postUrl(post, locale))}"/>`,
    element('title', title),
    element('summary', summary),
    `<category term="${post.kind}" label="${escapeXml(label)}"/>`,
    element('published', post.publishedAt),
    element('updated', post.updatedAt),
    '</entry>',
  ].join('');
}

/** The newest posts, as Atom. */
export function atomFeed(posts: PublicPost[], locale: Locale): string {
  const { title, openGraph } = pageMetadata('news', locale);
  const self = absoluteUrl(localePath(locale, FEED_PATH));
  const newest = posts.slice(0, FEED_LENGTH);
  const updated = Math.max(0, ...newest.map(({ updatedAt }) => Date.parse(updatedAt)));
  return [
    `${XML_DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${locale}">`,
    element('id', self),
    element('title', title),
    `<author>${element('name', openGraph?.siteName)}</author>`,
    `<link rel="self" href="${escapeXml(self)}"/>`,
    `<link href="${escapeXml(pageUrl('news', locale))}"/>`,
    element('updated', new Date(updated).toISOString()),
    ...newest.map((post) => entry(post, locale)),
    '</feed>\n',
  ].join('\n');
}
