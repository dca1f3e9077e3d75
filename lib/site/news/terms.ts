// The browser loads this too, so it holds no schema.
import { locales, type Locale } from '@/lib/i18n/routing';

export const postKinds = ['news', 'case-study'] as const;
export type PostKind = (typeof postKinds)[number];
export const postLimits = { slug: 80, title: 150, summary: 400, body: 50_000 };
export const POSTS_A_PAGE = 12;
export const FEED_PATH = '/news/feed.xml';

export function isSlug(text: string): boolean {
  return text.length <= postLimits.slug && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text);
}

export const POST_KEY = 'post:';
/** The key of a post's document and history. */
export const postKey = (slug: string): string => POST_KEY + slug;
export const postPath = (slug: string): string => `/news/${slug}`;
export const listPath = (page: number): string => (page === 1 ? '/news' : `/news/page/${page}`);

type Bilingual<Text> = Partial<Record<Locale, Text>>;

export type PostText = Record<'title' | 'summary' | 'body', string>;

/** A post as visitors get it. */
export interface PublicPost extends Bilingual<PostText> {
  slug: string;
  kind: PostKind;
  publishedAt: string;
  updatedAt: string;
}

export interface NewsPage {
  posts: PublicPost[];
  page: number;
  pages: number;
}

/** The pictures that may be shown, by their paths. */
export type Pictures = Record<string, { src: string; width: number; height: number }>;

export interface PostWithPictures {
  post: PublicPost;
  pictures: Pictures;
}

export function languagesOf(post: Bilingual<unknown>): Locale[] {
  return locales.filter((locale) => post[locale]);
}

/** A post's text in the reader's language, or else in the one that it has. */
export function textFor<Text>(post: Bilingual<Text>, locale: Locale): Text & { lang: Locale } {
  const lang = post[locale] ? locale : (languagesOf(post)[0] as Locale);
  return { ...(post[lang] as Text), lang };
}
