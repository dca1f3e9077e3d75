import type { Locale } from '@/lib/i18n/routing';
import type { Post } from '@/lib/records/schemas/post';
import { postLimits, type PostKind, type PostText } from '@/lib/site/news/terms';

export const editorPath = (slug: string): string => `/dashboard/site/news/${slug}`;

/** The form's fields, each named as a refusal names it. */
export interface PostFields extends Record<`${Locale}.${keyof PostText}`, string> {
  /** Until one is typed, it follows the English title. */
  slug: string | undefined;
  kind: PostKind;
  published: boolean;
}

export function fieldsOf({ slug, kind, published, en, uk }: Partial<Post> = {}): PostFields {
  return {
    slug,
    kind: kind ?? 'news',
    published: published ?? false,
    'en.title': en?.title ?? '',
    'en.summary': en?.summary ?? '',
    'en.body': en?.body ?? '',
    'uk.title': uk?.title ?? '',
    'uk.summary': uk?.summary ?? '',
    'uk.body': uk?.body ?? '',
  };
}

/** A language with nothing typed in it is left out of the post. */
export function contentOf(
  fields: PostFields,
): Pick<PostFields, 'kind' | 'published'> & Record<Locale, PostText | null> {
  function textIn(locale: Locale): PostText | null {
    const text = {
      title: fields[`${locale}.title`],
      summary: fields[`${locale}.summary`],
      body: fields[`${locale}.body`],
    };
    return Object.values(text).some((typed) => typed.trim()) ? text : null;
  }
  return { kind: fields.kind, published: fields.published, en: textIn('en'), uk: textIn('uk') };
}

export function slugFrom(title: string): string {
  const plain = title
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '');
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, postLimits.slug).replace(/-$/, '');
}
