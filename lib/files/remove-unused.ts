import { and, eq, inArray, lt, sql, type SQL } from 'drizzle-orm';
import { database, rows, type Database } from '@/lib/db';
import { strayCopies } from '@/lib/db/schema/files';
import { log } from '@/lib/log';
import { settings } from '@/lib/settings';
import { keptFor } from './copies';
import { ownsBucket } from './owner';
import { openStore } from './stores';
import type { StoreName } from './stores/store';

const BATCH = 1000;
/** A serverless host's cron has little time. What is left waits for the next run. */
const SERVERLESS_MS = 20_000;

/** A condition on `files`. The foreign keys come from the catalogue, so a new table needs no change here. */
async function isUnused(db: Database): Promise<SQL> {
  const found = await rows<{ condition: string }>(
    db,
    sql`select format('not exists (select from %s referrer where referrer.%I = files.sha256)',
                      conrelid::regclass, attname) as condition
        from pg_constraint join pg_attribute on attrelid = conrelid and attnum = conkey[1]
        where contype = 'f' and confrelid = 'files'::regclass`,
  );
  return sql.raw(found.map(({ condition }) => condition).join(' and '));
}

async function removeFrom(db: Database, stores: StoreName[], until: number): Promise<void> {
  await db.transaction(async (tx) => {
    // Two instances would otherwise lock the same rows in different orders.
    const [lock] = await rows<{ isHeld: boolean }>(
      tx,
      sql`select pg_try_advisory_xact_lock(hashtext('unused-files')) as "isHeld"`,
    );
    if (!lock?.isHeld) return;
    const unused = await isUnused(tx);
    await tx.execute(sql`update files set unused_since = null
      where unused_since is not null and not (${unused})`);
    // The record of a file that was just stored may be still to come.
    await tx.execute(sql`update files set unused_since = now()
      where unused_since is null and stored_at < now() - ${keptFor.requests} and ${unused}`);
    // Storing the same content clears `unused_since`, which a delete that waited for it checks again.
    await tx.execute(sql`
      with removed as (
        delete from files where store in ${stores} and ${unused} and unused_since < now() -
          case when temporary then ${keptFor.temporary} else ${keptFor.backups} end
        returning key, store)
      insert into stray_copies (key, store, remove_after) select key, store, now() from removed`);
  });

  const isDue = and(inArray(strayCopies.store, stores), lt(strayCopies.removeAfter, sql`now()`));
  for (let isFull = true; isFull;) {
    const due = await db.select().from(strayCopies).where(isDue).limit(BATCH);
    for (const { store, key } of due) {
      if (Date.now() > until) return;
      await openStore(store, db).remove(key);
      await db.delete(strayCopies).where(eq(strayCopies.key, key));
    }
    isFull = due.length === BATCH;
  }
}

/** Removes the files that nothing has referred to for long enough, from the stores that this database owns. */
export async function removeUnusedFiles(): Promise<void> {
  const { mayMigrate, records, s3Url, serverless } = settings();
  // A preview may be on the live database.
  if (!mayMigrate) return;
  const db = await database();
  const until = serverless ? Date.now() + SERVERLESS_MS : Infinity;
  // The folder lies beside the embedded database, so each copy of that has its own.
  const stores: StoreName[] = records === 'embedded' ? ['database', 'folder'] : ['database'];
  if (s3Url && (await ownsBucket(db))) stores.push('s3');
  else if (s3Url) {
    const message =
      'This database does not own the bucket, so it removes nothing from it. See docs/hosting.md.';
    log('warn', 'files.not-owner', { message });
  }
  await removeFrom(db, stores, until);
}
