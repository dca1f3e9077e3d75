import { and, desc, isNotNull, isNull, sql } from 'drizzle-orm';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { siteDocuments } from '@/lib/db/schema/site';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import {
  newPost,
  postChange,
  postQuery,
  wholePost,
  type Post,
  type PostPage,
  type StoredPost,
} from '@/lib/records/schemas/post';
import { picturesIn } from '@/lib/site/news/markdown';
import {
  isSlug,
  languagesOf,
  POST_KEY,
  postKey,
  type PostWithPictures,
} from '@/lib/site/news/terms';
import { saveDocument } from './documents';
import { picturesNamedIn } from './published-posts';
import { readDocument, type SiteDocument } from './read-document';

function keyOf(slug: string): string {
  if (!isSlug(slug)) throw new AppError('not-found');
  return postKey(slug);
}

function toPost(slug: string, { value, version }: SiteDocument<StoredPost>): Post {
  if (!value) throw new AppError('not-found');
  return { slug, ...value, version };
}

/** Refuses one of our own pictures that could not be shown. Another site's simply stays text. */
async function checkPictures(db: Database, body: string, path: string): Promise<void> {
  const stored = await picturesNamedIn(db, [body]);
  for (const { address, alt } of picturesIn(body)) {
    if (!address.startsWith('/media/') || (alt && stored[address])) continue;
    const reason = alt
      ? phrase('posts.unknownPicture', { address: address.slice(0, 100) })
      : phrase('posts.noAlt');
    throw new AppError('invalid', { fields: [{ path, reason }] });
  }
}

async function toStored(
  db: Database,
  input: object,
  publishedAt: string | null,
): Promise<StoredPost> {
  const { en, uk, ...post } = parseInput(wholePost, input);
  const texts = { en: en ?? undefined, uk: uk ?? undefined };
  for (const locale of languagesOf(texts))
    await checkPictures(db, texts[locale]?.body ?? '', `${locale}.body`);
  return {
    ...post,
    ...texts,
    publishedAt: publishedAt ?? (post.published ? new Date().toISOString() : null),
  };
}

export async function createPost(actor: Actor, input: unknown): Promise<Post> {
  requireAdmin(actor);
  const { slug, ...post } = parseInput(createPost.body, input);
  const saved = await saveDocument<StoredPost>(actor, postKey(slug), undefined, (current, tx) => {
    if (current) throw new AppError('conflict', { key: 'posts.taken', values: { slug } });
    return toStored(tx, post, null);
  });
  return toPost(slug, saved);
}
createPost.body = newPost;

/** A language is replaced whole, and null removes it. */
export async function changePost(actor: Actor, slug: string, input: unknown): Promise<Post> {
  requireAdmin(actor);
  const { version, ...change } = parseInput(changePost.body, input);
  const saved = await saveDocument<StoredPost>(actor, keyOf(slug), version, (current, tx) => {
    if (!current) throw new AppError('not-found');
    return toStored(tx, { ...current, ...change }, current.publishedAt);
  });
  return toPost(slug, saved);
}
changePost.body = postChange;

/** Its history stays, and can bring it back. */
export async function deletePost(actor: Actor, slug: string): Promise<void> {
  requireAdmin(actor);
  await saveDocument<StoredPost>(actor, keyOf(slug), undefined, (current) => {
    if (!current) throw new AppError('not-found');
    return null;
  });
}

export async function readPost(actor: Actor, slug: string): Promise<Post> {
  requireAdmin(actor);
  return toPost(slug, await readDocument(await database(), keyOf(slug)));
}

/** Null for a post that was deleted, and so still has a history. */
export async function readPostOrDeleted(actor: Actor, slug: string): Promise<Post | null> {
  requireAdmin(actor);
  const found = await readDocument<StoredPost>(await database(), keyOf(slug));
  return found.version > 0 && !found.value ? null : toPost(slug, found);
}

/** The last saved first, without their bodies. A deleted post is listed as it last stood. */
export async function listPosts(actor: Actor, query: unknown): Promise<PostPage> {
  requireAdmin(actor);
  const { cursor, limit, deleted } = parseInput(listPosts.query, query);
  const offset = Number(cursor ?? 0);
  const { key, version, savedAt, value } = siteDocuments;
  const lastValue = sql`coalesce(value, (select r.value from site_revisions r where r.key = site_documents.key and r.version = site_documents.version - 1))`;
  const db = await database();
  const found = await db
    .select({
      key,
      version,
      savedAt,
      post: sql<StoredPost>`${lastValue} #- '{en,body}' #- '{uk,body}'`,
    })
    .from(siteDocuments)
    .where(
      and(sql`starts_with(${key}, ${POST_KEY})`, (deleted === 'true' ? isNull : isNotNull)(value)),
    )
    .orderBy(desc(savedAt), key)
    .offset(offset)
    .limit(limit + 1);
  return {
    items: found.slice(0, limit).map((row) => ({
      slug: row.key.slice(POST_KEY.length),
      ...row.post,
      version: row.version,
      savedAt: row.savedAt.toISOString(),
    })),
    next: found.length > limit ? String(offset + limit) : null,
  };
}
listPosts.query = postQuery;

/** An unsaved post, as it would be if it were published now. */
export async function asPreview(input: object): Promise<PostWithPictures> {
  const db = await database();
  const { kind, en, uk } = await toStored(db, input, null);
  const now = new Date().toISOString();
  return {
    post: { slug: '', kind, en, uk, publishedAt: now, updatedAt: now },
    pictures: await picturesNamedIn(db, [en?.body ?? '', uk?.body ?? '']),
  };
}
