import { join } from 'node:path';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { database } from '@/lib/db';
import { serveRelay } from '@/lib/db/relay-server';
import { isEmbedded } from '@/lib/db/time-limits';
import { AppError, type ErrorCode } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';

/** thread.ts with all that it imports. scripts/bundle-thread.mjs writes it. */
const BUNDLE = '.threads/thread.cjs';

/** An entry of the table in thread.ts, and what it is given. */
export interface Task {
  name: string;
  input: unknown;
}

export interface Assignment extends Task {
  /** Where the thread writes its progress. */
  progress: Float32Array;
  /** Leads to the embedded database, which lives in the main thread. */
  relay?: MessagePort;
}

/** An error loses its class between threads, so a refusal travels as its code. */
export type TaskEnd<Result> = { result: Result } | { refusal: ErrorCode };

export interface ThreadOptions {
  /** Large tasks take turns in one thread, and leave the others to small ones. */
  isLarge?: boolean;
  /** In shared memory. */
  progress?: Float32Array;
  signal?: AbortSignal;
}

/** An idle thread ends, and gives its memory back. A new one takes half a second to start. */
function newPool(maxThreads: number, idleS: number): Piscina {
  return new Piscina({
    filename: join(/* turbopackIgnore: true */ process.cwd(), BUNDLE),
    minThreads: 0,
    maxThreads,
    // In development a new thread takes up the latest code.
    idleTimeout: (process.env.NODE_ENV === 'development' ? 5 : idleS) * 1000,
    // An idle thread must still run its timers, which close its connections.
    atomics: 'disabled',
    execArgv: [],
    // With a higher limit V8 lets the heap grow fourfold between collections.
    resourceLimits: { maxOldGenerationSizeMb: 1000 },
  });
}

const pools = processWide('threads', () => ({ small: newPool(3, 60), large: newPool(1, 10) }));

/** Runs a task off the main thread, so that nobody waits while it computes. */
export async function inThread<Result>(
  task: Task,
  { isLarge, progress = new Float32Array(1), signal }: ThreadOptions = {},
): Promise<Result> {
  const channel = isEmbedded() ? new MessageChannel() : undefined;
  try {
    if (channel) serveRelay(await database(), channel.port1);
    const assignment: Assignment = { ...task, progress, relay: channel?.port2 };
    const transferList = channel ? [channel.port2] : [];
    const pool = pools[isLarge ? 'large' : 'small'];
    const end: TaskEnd<Result> = await pool.run(assignment, { signal, transferList });
    if ('refusal' in end) throw new AppError(end.refusal);
    return end.result;
  } finally {
    channel?.port1.close();
  }
}
