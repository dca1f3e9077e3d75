import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { eq, sql, type SQL } from 'drizzle-orm';
import { database, rows, type Database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import { Checksum, keptFor, replaceCopy, writeCopy, type Copy, type StoredFile } from './copies';
import { claimBucketOnce } from './owner';
import { assertFits, configuredBucket, openStore } from './stores';
import { pathInFolder } from './stores/folder';
import { inPieces, PIECE_BYTES, storeFailure, type Content } from './stores/store';

export type { Content, StoredFile };

/** Adds a file's row, or renews the one that is there, and gives the copy that the row names. */
function upsert(file: StoredFile, copy: Copy, temporary: boolean): SQL {
  return sql`insert into files (sha256, size_bytes, store, key, temporary)
    values (${file.sha256}, ${file.sizeBytes}, ${copy.store}, ${copy.key}, ${temporary})
    on conflict (sha256) do update
    set stored_at = now(), unused_since = null, temporary = files.temporary and excluded.temporary
    returning store, key`;
}

/** Records a copy that has been written. An earlier copy of the same content stays, if it is whole. */
async function record(
  db: Database,
  file: StoredFile,
  copy: Copy,
  temporary: boolean,
): Promise<void> {
  const [named = copy] = await rows<Copy>(
    db,
    sql`with file as (${upsert(file, copy, temporary)}),
        named as (delete from stray_copies where key = ${copy.key} and key in (select key from file)),
        duplicate as (update stray_copies set remove_after = now() + ${keptFor.requests}
                      where key = ${copy.key} and key not in (select key from file))
        select * from file`,
  );
  // A new copy is looked up as well, so that a known file takes no longer than an unknown one.
  const isWhole = async (): Promise<boolean> =>
    (await openStore(named.store, db).size(named.key)) === file.sizeBytes;
  if (named.key !== copy.key) {
    if (!(await isWhole().catch(() => false))) await replaceCopy(db, file, named, copy);
  } else if (!(await isWhole())) throw storeFailure('files-down', { ...copy });
}

/** Stores a file of one chunk in one statement. False if its row names a copy outside the database. */
async function putChunk(
  db: Database,
  file: StoredFile,
  content: Uint8Array,
  temporary: boolean,
): Promise<boolean> {
  const [named] = await rows<Copy>(
    db,
    sql`with file as (${upsert(file, { store: 'database', key: randomUUID() }, temporary)}),
        chunk as (insert into file_chunks (key, start, content)
                  select key, 0, ${content}::bytea from file where store = 'database'
                  on conflict (key, start) do update set content = excluded.content)
        select * from file`,
  );
  return named?.store === 'database';
}

/**
 * Stores a file, which is durable on return. Call it before the transaction whose record refers to
 * the file. A `temporary` one, such as a part of an upload, is no part of any backup. The bytes are
 * written even if they are known, so that no sender can tell what others have sent.
 */
export async function putFile(content: Content, { temporary = false } = {}): Promise<StoredFile> {
  const db = await database();
  const store = openStore(settings().files, db);
  const pieces = inPieces(content, PIECE_BYTES);
  try {
    const first = (await pieces.next()).value ?? new Uint8Array();
    if (store.name === 'database' && first.length < PIECE_BYTES) {
      const checksum = new Checksum();
      checksum.add(first);
      const file = checksum.file();
      if (await putChunk(db, file, first, temporary)) return file;
    }
    if (store.name === 's3') await claimBucketOnce(db);

    const checksum = new Checksum();
    async function* measured(): AsyncGenerator<Uint8Array> {
      yield checksum.add(first);
      for await (const piece of pieces) {
        assertFits(store.name, checksum.sizeBytes + piece.length);
        yield checksum.add(piece);
      }
    }
    const copy = await writeCopy(db, store, measured());
    const file = checksum.file();
    await record(db, file, copy, temporary);
    return file;
  } finally {
    await pieces.return();
  }
}

/** Joins stored parts into one lasting file. A single part is not copied. */
export async function joinFiles(parts: StoredFile[]): Promise<StoredFile> {
  const [only] = parts;
  if (!only || parts.length > 1) {
    assertStorable(parts.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0));
    return putFile(readFiles(parts));
  }
  const [file] = await (
    await database()
  )
    .update(files)
    .set({ temporary: false, storedAt: sql`now()`, unusedSince: null })
    .where(eq(files.sha256, only.sha256))
    .returning({ sha256: files.sha256, sizeBytes: files.sizeBytes });
  if (!file) throw new AppError('file-lost');
  return file;
}

/** Refuses a size that the store in use does not take, and names the setting that lifts the limit. */
export function assertStorable(sizeBytes: number): void {
  assertFits(settings().files, sizeBytes);
}

async function locate(sha256: string, db: Database): Promise<Copy & { sizeBytes: number }> {
  const [found] = await db
    .select({ store: files.store, key: files.key, sizeBytes: files.sizeBytes })
    .from(files)
    .where(eq(files.sha256, sha256));
  if (!found) throw new AppError('file-lost');
  return found;
}

/**
 * The bytes from `start` up to, but not including, `end`. Inside a change, pass its transaction:
 * on the embedded database a query outside it would wait for ever.
 */
export async function* readFile(
  { sha256 }: Pick<StoredFile, 'sha256'>,
  start = 0,
  end = Infinity,
  tx?: Database,
): AsyncGenerator<Uint8Array> {
  const db = tx ?? (await database());
  const { store, key, sizeBytes } = await locate(sha256, db);
  yield* openStore(store, db).read(key, start, Math.min(end, sizeBytes));
}

/** All of a file that is known to be small. */
export async function readWholeFile(sha256: string, tx?: Database): Promise<Buffer<ArrayBuffer>> {
  const pieces = [];
  for await (const piece of readFile({ sha256 }, 0, Infinity, tx)) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** The files' bytes, one file after another. */
export async function* readFiles(parts: StoredFile[], tx?: Database): AsyncGenerator<Uint8Array> {
  for (const part of parts) yield* readFile(part, 0, Infinity, tx);
}

/** A short range of what the files hold, one after another. */
export async function readRange(parts: StoredFile[], start: number, end: number): Promise<Buffer> {
  const pieces = [];
  let offset = 0;
  for (const part of parts) {
    if (offset < end && offset + part.sizeBytes > start)
      for await (const piece of readFile(part, Math.max(0, start - offset), end - offset))
        pieces.push(piece);
    offset += part.sizeBytes;
  }
  return Buffer.concat(pieces);
}

const LOCAL_PREFIX = 'terrasift-copy-';
const LOCAL_MS = 86_400_000;

/** Takes away the local copies that killed processes left. Those of other users stay. */
async function removeOldLocalCopies(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((one) => one.startsWith(LOCAL_PREFIX))) {
    const folder = path.join(/* turbopackIgnore: true */ tmpdir(), name);
    await stat(folder)
      .then(({ mtimeMs }) =>
        Date.now() - mtimeMs > LOCAL_MS ? rm(folder, { recursive: true }) : null,
      )
      .catch(() => null);
  }
}

/** For a library that reads only from a path. `work` must not change the file. */
export async function withLocalFile<Result>(
  file: StoredFile,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  const { store, key } = await locate(file.sha256, await database());
  if (store === 'folder') return work(pathInFolder(key));
  await removeOldLocalCopies();
  const folder = await mkdtemp(path.join(/* turbopackIgnore: true */ tmpdir(), LOCAL_PREFIX));
  try {
    const local = path.join(/* turbopackIgnore: true */ folder, file.sha256);
    await pipeline(readFile(file), createWriteStream(local));
    return await work(local);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A short-lived address at which the store itself serves the file, if it can. The caller has checked the actor. */
export async function signedAddress(
  file: StoredFile,
  as: { disposition: string; contentType: string },
): Promise<string | null> {
  if (!settings().s3Url) return null;
  const { store, key } = await locate(file.sha256, await database());
  if (store !== 's3') return null;
  return configuredBucket().signedAddress(key, as.disposition, as.contentType);
}
