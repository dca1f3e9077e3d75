import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex, Semaphore, withTimeout } from 'async-mutex';
import { database, type Transaction } from '@/lib/db';
import { busy, isEmbedded, limitTime, WAIT_MS } from '@/lib/db/time-limits';
import { isAppError } from '@/lib/errors/app-error';
import { commitWithJob } from '@/lib/jobs/outcome';
import { processWide } from '@/lib/process-wide';
import { endSilentHolders } from './locks';

/** Of the pool's ten connections. The rest stay free for reading and for enquiries. */
const CHANGES_AT_ONCE = 4;
/** A change waits this long for its locks, then gives its connection back and tries again. */
const ATTEMPT_MS = 100;
const BETWEEN_ATTEMPTS_MS = 300;

const queues = processWide('change-queues', () => ({
  connections: new Semaphore(CHANGES_AT_ONCE),
  byName: new Map<string, Mutex>(),
}));

type Step<Result> = (tx: Transaction) => Promise<Result>;

/** Null when the locks are taken. Nothing has been done then. */
async function attempt<Result>(
  lock: Step<void>,
  work: Step<Result>,
): Promise<{ result: Result } | null> {
  let isLocked = false;
  const db = await database();
  try {
    return await db.transaction(async (tx) => {
      // The embedded database runs one transaction at a time, so it needs no locks.
      if (!isEmbedded()) {
        await limitTime(tx, { lockMs: ATTEMPT_MS });
        await lock(tx);
        await limitTime(tx);
      }
      isLocked = true;
      return { result: await work(tx) };
    });
  } catch (error) {
    if (!isLocked && isAppError(error) && error.code === 'busy') return null;
    throw error;
  }
}

/**
 * Runs `work` once, in a transaction that holds the locks, or answers 503 having stored nothing.
 * Transactions with the same `queueName` wait in this process, in order, and hold no connection.
 */
export function lockedTransaction<Result>(
  queueName: string,
  lock: Step<void>,
  work: Step<Result>,
): Promise<Result> {
  return commitWithJob((whole) => inTurn(queueName, lock, whole), work);
}

async function inTurn<Result>(
  queueName: string,
  lock: Step<void>,
  work: Step<Result>,
): Promise<Result> {
  const deadline = Date.now() + WAIT_MS;
  const queue = queues.byName.get(queueName) ?? new Mutex();
  queues.byName.set(queueName, queue);
  try {
    return await withTimeout(queue, WAIT_MS, busy()).runExclusive(async () => {
      for (let leftMs = deadline - Date.now(); leftMs > 0; leftMs = deadline - Date.now()) {
        const connection = withTimeout(queues.connections, leftMs, busy());
        const done = await connection.runExclusive(() => attempt(lock, work));
        if (done) return done.result;
        await connection.runExclusive(endSilentHolders);
        await sleep(BETWEEN_ATTEMPTS_MS * Math.random());
      }
      throw busy();
    });
  } finally {
    if (!queue.isLocked()) queues.byName.delete(queueName);
  }
}
