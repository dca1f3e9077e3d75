import { sql } from 'drizzle-orm';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import type { Transaction } from './connection';

/** The longest that one statement may run. */
const STATEMENT_MS = 30_000;
/** The longest that the database waits for an instance in the middle of a transaction. */
export const SILENCE_MS = 20_000;
/** The longest that a change waits for its turn. It outlasts a frozen instance's locks. */
export const WAIT_MS = 30_000;

// PostgreSQL's codes for a lock not granted in time, a statement cancelled and a deadlock.
const TIMED_OUT_CODES = ['55P03', '57014', '40P01'];

/** The embedded database runs inside this process, with one connection and no timers. */
export function isEmbedded(): boolean {
  return !settings().databaseUrl;
}

/** Every transaction starts with these limits. They end with it, so they work through a pooler. */
export async function limitTime(
  tx: Transaction,
  { lockMs = WAIT_MS, statementMs = STATEMENT_MS } = {},
): Promise<void> {
  await tx.execute(
    sql.raw(`set local lock_timeout = ${lockMs}; set local statement_timeout = ${statementMs};
             set local idle_in_transaction_session_timeout = ${SILENCE_MS}`),
  );
}

/** Whether the database gave up on a transaction that may well succeed if it is run again. */
export function isTimedOut(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, cause } = error as { code?: unknown; cause?: unknown };
  return TIMED_OUT_CODES.includes(String(code)) || isTimedOut(cause);
}

/** The answer to a request that ran out of time and stored nothing. */
export function busy(): AppError {
  return new AppError('busy', { headers: { 'retry-after': '5' } });
}
