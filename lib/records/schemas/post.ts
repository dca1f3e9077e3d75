import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { locales } from '@/lib/i18n/routing';
import { isSlug, languagesOf, postKinds, postLimits } from '@/lib/site/news/terms';
import { instant, nextCursor, paging, text, version } from './values';

const slug = z
  .string()
  .min(1)
  .max(postLimits.slug)
  .refine(isSlug, because('posts.slug'))
  .describe('The post’s address is `/news/{slug}`, and never changes.');
const kind = z.enum(postKinds);

const postBody = text(postLimits.body).describe(
  'Markdown. A picture is `![alt text](src)`, with the `src` from `POST /site/pictures`.',
);
const heading = z.strictObject({
  title: text(postLimits.title).min(1),
  summary: text(postLimits.summary),
});
const postText = heading.extend({ body: postBody });

const content = z.object({
  kind,
  published: z.boolean(),
  en: postText.nullish(),
  uk: postText.nullish(),
});

/** A draft needs only a title. */
export const wholePost = content.superRefine((post, context) => {
  const refuse = (path: string[], reason: Parameters<typeof because>[0]): void =>
    context.addIssue({ code: 'custom', path, ...because(reason) });
  if (languagesOf(post).length === 0) refuse(['en'], 'posts.noLanguage');
  for (const locale of post.published ? locales : [])
    for (const member of ['summary', 'body'] as const)
      if (post[locale]?.[member] === '') refuse([locale, member], 'field.required');
});

export const newPost = content.extend({ slug });
export const postChange = content.partial().extend({ version });

export const post = z.object({
  slug,
  kind,
  published: z.boolean(),
  publishedAt: instant.nullable().describe('When it was first published.'),
  version: z.int(),
  en: postText.optional(),
  uk: postText.optional(),
});
export type Post = z.infer<typeof post>;

/** A post's document. */
export type StoredPost = Omit<Post, 'slug' | 'version'>;

export const postQuery = z.object({
  ...paging,
  deleted: z.enum(['true', 'false']).optional().describe('List the deleted posts instead.'),
});

export const postPage = z.object({
  items: z.array(
    post.omit({ en: true, uk: true }).extend({
      en: heading.optional(),
      uk: heading.optional(),
      savedAt: instant,
    }),
  ),
  next: nextCursor,
});
export type PostPage = z.infer<typeof postPage>;
