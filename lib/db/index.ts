import { AppError, isAppError } from '@/lib/errors/app-error';
import { errorFields, log } from '@/lib/log';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { migrate } from './migrate';
import type { Connection, Database } from './types';

export { rows } from './rows';
export type { Database, Transaction } from './types';

const state = processWide<{ opening?: Promise<Connection> }>('database', () => ({}));

export function hasDatabase(): boolean {
  return settings().records !== 'none';
}

function rootCause(error: unknown): unknown {
  const cause = (error as Error | null)?.cause;
  return cause ? rootCause(cause) : error;
}

/** What was thrown while reaching the database, as a 503. */
export function databaseDown(cause: unknown): AppError {
  if (isAppError(cause)) return cause;
  log('error', 'database.unreachable', errorFields(cause));
  // Next.js prints a page's error with its causes, and Drizzle's wrapper quotes the query's values.
  return new AppError('database-down', { cause: rootCause(cause) });
}

async function open(): Promise<Connection> {
  const { databaseUrl, dataDir } = settings();
  const connection = databaseUrl
    ? (await import('./postgres')).openPostgres(databaseUrl)
    : await (await import('./embedded')).openEmbedded(dataDir);
  try {
    await migrate(connection.db);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** The migrated database, opened at first use. After a failure the next call tries afresh. */
export async function database(): Promise<Database> {
  if (!hasDatabase()) throw new AppError('no-database');
  state.opening ??= open().catch((error: unknown) => {
    state.opening = undefined;
    throw databaseDown(error);
  });
  return (await state.opening).db;
}

export async function closeDatabase(): Promise<void> {
  const connection = await state.opening?.catch(() => undefined);
  state.opening = undefined;
  await connection?.close();
}
