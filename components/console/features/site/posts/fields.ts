import type { Locale } from '@/lib/i18n/routing';
import type { Post } from '@/lib/records/schemas/post';
import { postLimits, type PostKind, type PostText } from '@/lib/site/news/terms';

export const editorPath = (slug: string): string => `/dashboard/site/news/${slug}`;

/** The form's fields, each named as a refusal names it. */
export interface PostFields extends Record<`${Locale}.${keyof PostText}`, string> {
  /** Until one is typed, it follows the title, the English one if there is one. */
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

/** Ukraine's official romanisation (Cabinet resolution 55 of 2010). */
const CYRILLIC = 'абвгґдеєжзиіїйклмнопрстуфхцчшщюяь';
const LATIN = 'a b v h g d e ie zh z y i i i k l m n o p r s t u f kh ts ch sh shch iu ia '.split(
  ' ',
);
const AT_START: Record<string, string> = { є: 'ye', ї: 'yi', й: 'y', ю: 'yu', я: 'ya' };

export function slugFrom(title: string): string {
  const plain = title
    .toLowerCase()
    .replace(/['’ʼ]/g, '')
    .replace(/(?<!\p{L})[єїйюя]/gu, (letter) => AT_START[letter] ?? letter)
    .replaceAll('зг', 'zgh')
    .replace(/\p{sc=Cyrillic}/gu, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '');
  const words = plain.match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, postLimits.slug).replace(/-$/, '');
}
