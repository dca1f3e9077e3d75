import path from 'node:path';
import { sql } from 'drizzle-orm';
import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import { dataApiRevocations } from './data-api';
import { rows, type Database } from './connection';
import { busy } from './time-limits';

const MIGRATION_LOCK = sql`hashtext('migrations')`;

let ownMigrations: MigrationMeta[] | undefined;

/** Read once, as an upgrade may unpack new files over those of a server that is still running. */
function knownMigrations(): MigrationMeta[] {
  return (ownMigrations ??= readMigrationFiles({
    migrationsFolder: path.join(process.cwd(), 'lib/db/migrations'),
  }));
}

async function appliedMigrations(db: Database): Promise<number[]> {
  const applied = await rows<{ at: number }>(db, sql`select generated_at as at from migrations`);
  return applied.map(({ at }) => at);
}

async function notYetApplied(db: Database): Promise<MigrationMeta[]> {
  const tables = await rows(
    db,
    sql`select 1 from pg_tables where tablename = 'migrations' and schemaname = any(current_schemas(false))`,
  );
  const applied = tables.length === 0 ? [] : await appliedMigrations(db);
  return knownMigrations().filter(({ folderMillis }) => !applied.includes(folderMillis));
}

/**
 * Applies what is new, all or nothing, and returns how many migrations that was. Drizzle's own
 * migrator takes no lock, so two instances starting together would collide. This lock ends with the
 * transaction, which suits poolers.
 */
export async function migrate(db: Database): Promise<number> {
  const isUpToDate = (await notYetApplied(db)).length === 0;
  if (!settings().mayMigrate) {
    if (isUpToDate) return 0;
    throw new AppError('preview-database');
  }
  // With nothing to do, the database user needs no right to create tables. A restored backup has
  // no migration to apply, but its tables are new, and so open to a Data API again.
  if (isUpToDate && (await dataApiRevocations(db, knownMigrations())).length === 0) return 0;
  return db.transaction(async (tx) => {
    // An upgrade may take minutes on a large database. A frozen instance still loses the lock.
    await tx.execute(sql`set local statement_timeout = 0`);
    await tx.execute(sql`set local lock_timeout = 0`);
    await tx.execute(sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await tx.execute(sql`
      create table if not exists migrations (
        generated_at bigint primary key,
        applied_at timestamptz not null default now()
      )`);
    const migrations = await notYetApplied(tx);
    for (const { sql: statements, folderMillis } of migrations) {
      for (const statement of statements) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into migrations (generated_at) values (${folderMillis})`);
    }
    for (const statement of await dataApiRevocations(tx, knownMigrations()))
      await tx.execute(sql.raw(statement));
    return migrations.length;
  });
}

/** Whether a newer version has migrated the database. This code would not keep its rules. */
export async function isOlderThanSchema(db: Database): Promise<boolean> {
  const known = knownMigrations().map(({ folderMillis }) => folderMillis);
  return (await appliedMigrations(db)).some((at) => !known.includes(at));
}

export async function requireKnownSchema(db: Database): Promise<void> {
  if (await isOlderThanSchema(db))
    throw new AppError('instance-outdated', { headers: { 'retry-after': '30' } });
}

/**
 * From now on, a transaction that may write is refused once the schema is newer than this code. It
 * shares the migrations' lock, so none can be applied between the check and the commit.
 */
export function guardWrites(db: Database): void {
  const begin = db.transaction.bind(db);
  db.transaction = (work, config) =>
    begin(async (tx) => {
      if (config?.accessMode !== 'read only') {
        const [lock] = await rows<{ isShared: boolean }>(
          tx,
          sql`select pg_try_advisory_xact_lock_shared(${MIGRATION_LOCK}) as "isShared"`,
        );
        if (!lock?.isShared) throw busy();
        await requireKnownSchema(tx);
      }
      return work(tx);
    }, config);
}
