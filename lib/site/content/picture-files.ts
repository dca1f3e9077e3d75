import { eq, inArray } from 'drizzle-orm';
import { database, hasDatabase, type Database } from '@/lib/db';
import { sitePictures } from '@/lib/db/schema/site';
import { readWholeFile } from '@/lib/files';
import type { SitePicture } from '@/lib/records/schemas/site';
import { findCopy, keepCopy, readCopy } from './copies';

const FOLDER = '/media/';

export function pictureSrc({ sha256, format }: { sha256: string; format: string }): string {
  return `${FOLDER}${sha256}.${format}`;
}

export function pictureHash(src: string): string | undefined {
  return /^\/media\/([\da-f]{64})\.(?:webp|png)$/.exec(src)?.[1];
}

/** Those of the paths that are stored pictures. */
export async function findPictures(db: Database, paths: string[]): Promise<SitePicture[]> {
  const hashes = paths.flatMap((src) => pictureHash(src) ?? []);
  const found = await db.select().from(sitePictures).where(inArray(sitePictures.sha256, hashes));
  return found
    .map((row) => ({ src: pictureSrc(row), width: row.width, height: row.height }))
    .filter(({ src }) => paths.includes(src));
}

/** A public picture, and never any other stored file. */
export async function pictureBytes(src: string): Promise<Buffer<ArrayBuffer> | null> {
  const sha256 = pictureHash(src);
  if (!sha256 || !hasDatabase()) return null;
  const name = src.slice(FOLDER.length);
  const copy = await readCopy(name);
  if (copy) return copy;

  const db = await database();
  const [row] = await db.select().from(sitePictures).where(eq(sitePictures.sha256, sha256));
  if (!row || pictureSrc(row) !== src) return null;
  const bytes = await readWholeFile(sha256);
  await keepCopy(name, bytes);
  return bytes;
}

/** Copies each picture that the text names, before an outage can keep it from a visitor. */
export async function copyPicturesIn(text: string): Promise<void> {
  for (const src of new Set(text.match(/\/media\/[\da-f]{64}\.\w+/g)))
    if (!(await findCopy(src.slice(FOLDER.length)))) await pictureBytes(src);
}
