// A restored backup or a branch of the database names the same copies in the bucket as its
// original, and only one of them may remove any. Their rows are alike, so a note in the bucket says
// where the owner is. Another installation has a note of its own, and names none of our copies.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { sql } from 'drizzle-orm';
import { rows, type Database } from '@/lib/db';
import { bucketClaim } from '@/lib/db/schema/files';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { configuredBucket } from './stores';

/** Differs between a database and any copy of it: a clone has another address, a restored dump another id. */
async function whereabouts(db: Database): Promise<string> {
  const { databaseUrl, dataDir } = settings();
  const [ids] = await rows(
    db,
    sql`select oid::text, 'files'::regclass::oid::text as files from pg_database where datname = current_database()`,
  );
  const folder = path.join(/* turbopackIgnore: true */ dataDir, 'database');
  // Without its password and options, which may change. Some hosts name the project in the user.
  const address = databaseUrl?.replace(/^(\w+:\/\/[^:@/]*):.*@/, '$1@').replace(/\?.*/, '');
  const place = address ?? [folder, (await stat(folder)).ino];
  return createHash('sha256')
    .update(JSON.stringify([ids, place]))
    .digest('hex');
}

/** Makes this installation's row if it has none. */
export async function claimOf(db: Database): Promise<{ noteKey: string; token: string }> {
  const [claim] = await db.select().from(bucketClaim);
  if (claim) return { noteKey: `owner-${claim.installation}`, token: claim.token };
  await db.insert(bucketClaim).values({}).onConflictDoNothing();
  return claimOf(db);
}

/** Whether this database may remove copies from the bucket. It claims one that has no owner. */
export async function ownsBucket(db: Database): Promise<boolean> {
  const { noteKey, token } = await claimOf(db);
  if (settings().preview) return false;
  const bucket = configuredBucket();
  const ours = `${token} ${await whereabouts(db)}`;
  const note = await bucket.readText(noteKey);
  if (note !== null && note !== token) return note === ours;
  await bucket.write(noteKey, Buffer.from(ours));
  return true;
}

const claimed = processWide('claimed-buckets', () => new WeakMap<Database, string | null>());

/** Called before each write, so that no backup can name a copy in a bucket that is still unclaimed. */
export async function claimBucketOnce(db: Database): Promise<void> {
  if (claimed.get(db) === settings().s3Url) return;
  await ownsBucket(db);
  claimed.set(db, settings().s3Url);
}

/**
 * Takes the bucket from every other copy of this database. The note is left for this database's
 * server to complete, as a command may reach the database by another address than the server does.
 */
export async function takeOverBucket(db: Database): Promise<void> {
  await db.update(bucketClaim).set({ token: sql`gen_random_uuid()` });
  const { noteKey, token } = await claimOf(db);
  await configuredBucket().write(noteKey, Buffer.from(token));
}
