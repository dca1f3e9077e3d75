import { and, asc, eq, gt, isNull, ne, type SQL } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { Checksum, replaceCopy, writeCopy } from './copies';
import { claimOf } from './owner';
import { assertFits, configuredBucket, openStore } from './stores';
import { S3Store } from './stores/s3';
import type { Store, StoreName } from './stores/store';

type FileRow = typeof files.$inferSelect;

export interface Outcome {
  files: number;
  bytes: number;
  /** Files that are missing, damaged or too large. They stay as they were. */
  failed: { sha256: string; error: AppError }[];
}

async function check(store: Store, key: string, file: FileRow): Promise<void> {
  const checksum = new Checksum();
  for await (const piece of store.read(key, 0, file.sizeBytes)) checksum.add(piece);
  if (checksum.file().sha256 !== file.sha256) throw new AppError('file-lost');
}

/** A fault of one file is noted, and the rest go on. A store that fails stops them all. */
async function forEachFile(
  db: Database,
  which: SQL | undefined,
  work: (file: FileRow) => Promise<void>,
): Promise<Outcome> {
  const outcome: Outcome = { files: 0, bytes: 0, failed: [] };
  for (let last = ''; ;) {
    const batch = await db
      .select()
      .from(files)
      .where(and(which, gt(files.sha256, last)))
      .orderBy(asc(files.sha256))
      .limit(1000);
    if (batch.length === 0) return outcome;
    for (const file of batch) {
      last = file.sha256;
      try {
        await work(file);
        outcome.files++;
        outcome.bytes += file.sizeBytes;
      } catch (error) {
        if (!isAppError(error) || !['file-lost', 'too-large'].includes(error.code)) throw error;
        outcome.failed.push({ sha256: file.sha256, error });
      }
    }
  }
}

/**
 * Moves files into a store, from one other or from all. Each is read back and checked before its
 * row changes, so a move can run beside a server, be stopped, and be run again.
 */
export async function moveFiles(db: Database, to: StoreName, from?: StoreName): Promise<Outcome> {
  const target = openStore(to, db);
  if (to === 's3') await claimOf(db);
  return forEachFile(db, and(ne(files.store, to), from && eq(files.store, from)), async (file) => {
    assertFits(to, file.sizeBytes);
    const content = openStore(file.store, db).read(file.key, 0, file.sizeBytes);
    const copy = await writeCopy(db, target, content);
    await check(target, copy.key, file);
    await replaceCopy(db, file, file, copy);
  });
}

/** Copies into the configured bucket what it lacks of another. The keys stay, so no row changes. */
export function copyFromBucket(db: Database, url: string): Promise<Outcome> {
  const [source, target] = [new S3Store(url), configuredBucket()];
  return forEachFile(db, eq(files.store, 's3'), async (file) => {
    if ((await target.size(file.key)) === file.sizeBytes) return;
    await target.write(file.key, source.read(file.key, 0, file.sizeBytes));
    await check(target, file.key, file).catch(async (error: unknown) => {
      // Or the next run would take it for done.
      await target.remove(file.key);
      throw error;
    });
  });
}

/** Reads every lasting file that is in use, and compares it with its checksum. */
export function checkFiles(db: Database): Promise<Outcome> {
  return forEachFile(db, and(eq(files.temporary, false), isNull(files.unusedSince)), (file) =>
    check(openStore(file.store, db), file.key, file),
  );
}
