import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { eq } from 'drizzle-orm';
import { database } from '@/lib/db';
import { fileChunks, files } from '@/lib/db/schema/files';

export interface StoredFile {
  /** In hexadecimal. */
  sha256: string;
  sizeBytes: number;
}

export type Content = Uint8Array | AsyncIterable<Uint8Array>;

/**
 * Stores a file, which is durable on return. Call it before the transaction whose record refers to
 * the file. A `temporary` one, such as a part of an upload, is no part of any backup.
 */
export async function putFile(content: Content, { temporary = false } = {}): Promise<StoredFile> {
  void temporary;
  const bytes = ArrayBuffer.isView(content) ? content : await buffer(content);
  const file = {
    sha256: createHash('sha256').update(bytes).digest('hex'),
    sizeBytes: bytes.length,
  };
  const db = await database();
  await db.insert(files).values(file).onConflictDoNothing();
  await db
    .insert(fileChunks)
    .values({ sha256: file.sha256, start: 0, content: bytes })
    .onConflictDoNothing();
  return file;
}

/** Joins stored parts into one lasting file. A single part is not copied. */
export function joinFiles(parts: StoredFile[]): Promise<StoredFile> {
  return putFile(readFiles(parts));
}

/** Refuses a size that the store in use does not take, and names the setting that lifts the limit. */
export function assertStorable(sizeBytes: number): void {
  void sizeBytes;
}

/** The bytes from `start` up to, but not including, `end`. */
export async function* readFile(
  file: StoredFile,
  start = 0,
  end = file.sizeBytes,
): AsyncGenerator<Uint8Array> {
  const db = await database();
  const [chunk] = await db.select().from(fileChunks).where(eq(fileChunks.sha256, file.sha256));
  if (!chunk) throw new Error('A stored file is missing');
  for (let at = start; at < end; at += 1 << 20)
    yield chunk.content.subarray(at, Math.min(end, at + (1 << 20)));
}

/** The files' bytes, one file after another. */
export async function* readFiles(parts: StoredFile[]): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield* readFile(part);
}

/** A short-lived address at which the store itself serves the file, if it can. The caller has checked the actor. */
export async function signedAddress(
  file: StoredFile,
  as: { disposition: string; contentType: string },
): Promise<string | null> {
  void [file, as];
  return null;
}
