import { sql } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import type { StoredPost } from '@/lib/records/schemas/post';
import { POST_KEY, type Pictures, type PublicPost } from '@/lib/site/news/terms';
import type { Part } from './parts';
import { findPictures } from './picture-files';
import { readDocuments } from './read-document';

export interface News {
  /** Newest first. Their Markdown is read only when a post's own page is rendered. */
  posts: PublicPost[];
  /** Those of the published posts. Any other post's picture is for admins alone. */
  pictures: Pictures;
}

/** The stored pictures that the texts name. */
export async function picturesNamedIn(db: Database, texts: string[]): Promise<Pictures> {
  const paths = new Set(texts.flatMap((text) => text.match(/\/media\/\w+\.\w+/g) ?? []));
  const found = await findPictures(db, [...paths]);
  return Object.fromEntries(found.map((picture) => [picture.src, picture]));
}

export const newsPart: Part<News> = {
  empty: { posts: [], pictures: {} },
  changesWith: sql`select count(*), sum(version), max(saved_at) from site_documents where starts_with(key, ${POST_KEY})`,
  async load(db) {
    const posts = (await readDocuments<StoredPost>(db, POST_KEY))
      .flatMap(({ key, savedAt, value: { published, publishedAt, ...post } }) => {
        if (!published || !publishedAt) return [];
        const slug = key.slice(POST_KEY.length);
        return { ...post, slug, publishedAt, updatedAt: savedAt.toISOString() };
      })
      .sort((a, b) => Date.parse(b.publishedAt) - Date.parse(a.publishedAt));
    const texts = posts.flatMap(({ en, uk }) => [en?.body ?? '', uk?.body ?? '']);
    return { posts, pictures: await picturesNamedIn(db, texts) };
  },
};
