import { AsyncLocalStorage } from 'node:async_hooks';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { errorFields, log } from '@/lib/log';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { thread } from '@/lib/thread-state';
import { copyChunks, type CopyValue } from './copy-format';
import { databaseFailure, isDatabaseDown } from './failure';
import { guardWrites, migrate } from './migrate';
import type { Connection, Database, Transaction } from './connection';

export type { CopyValue } from './copy-format';
export { rows, type Database, type Transaction } from './connection';

const state = processWide<{ opening?: Promise<Connection> }>('database', () => ({}));

/** The snapshot that the running code reads from, if any. Only `readSnapshot` sets it. */
export const snapshots = processWide(
  'snapshots',
  () => new AsyncLocalStorage<{ tx?: Transaction }>(),
);

export function hasDatabase(): boolean {
  return settings().records !== 'none';
}

/** What was thrown while reaching the database, as a 503. */
export function databaseDown(cause: unknown): AppError {
  if (isAppError(cause)) return cause;
  log('error', 'database.unreachable', errorFields(cause));
  return databaseFailure(cause);
}

/** Whatever was thrown, but as a 503 if it came of losing the database. */
export function withOutageNamed(thrown: unknown): unknown {
  return isDatabaseDown(thrown) ? databaseDown(thrown) : thrown;
}

async function connect(): Promise<Connection> {
  const { databaseUrl, databaseCa, dataDir } = settings();
  if (databaseUrl)
    return (await import('./postgres')).openPostgres(databaseUrl, { ca: databaseCa });
  // eslint-disable-next-line no-restricted-syntax -- The bundler must see this constant of next.config.mjs, to leave PGlite's 21 MB out.
  if (process.env.SERVERLESS_BUILD !== 'true') {
    if (thread.isWorker) return (await import('./relay')).openRelay();
    return (await import('./embedded')).openEmbedded(dataDir);
  }
  throw new AppError('no-database');
}

async function open(): Promise<Connection> {
  const connection = await connect();
  try {
    if (!thread.isWorker) await migrate(connection.db);
    guardWrites(connection.db);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

function failedToOpen(error: unknown): never {
  state.opening = undefined;
  throw databaseDown(error);
}

async function opened(): Promise<Connection> {
  if (!hasDatabase()) throw new AppError('no-database');
  const opening = (state.opening ??= open().catch(failedToOpen));
  const connection = await opening;
  if (!connection.hasCrashed?.()) return connection;
  if (state.opening === opening) state.opening = connection.close().then(open).catch(failedToOpen);
  return opened();
}

/** The migrated database, opened at first use. After a failure the next call tries afresh. */
export async function database(): Promise<Database> {
  return snapshots.getStore()?.tx ?? (await opened()).db;
}

/** Stores many rows faster than INSERT does. `target` is our own SQL: `table (columns)`. */
export async function copyRows(
  tx: Transaction,
  target: string,
  values: Iterable<CopyValue[]>,
): Promise<void> {
  await (await opened()).copy(tx, target, copyChunks(values));
}

export async function closeDatabase(): Promise<void> {
  const connection = await state.opening?.catch(() => undefined);
  state.opening = undefined;
  await connection?.close();
}
