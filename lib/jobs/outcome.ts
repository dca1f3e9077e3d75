import { AsyncLocalStorage } from 'node:async_hooks';
import { and, eq, sql } from 'drizzle-orm';
import { database, snapshots, type Transaction } from '@/lib/db';
import { jobs } from '@/lib/db/schema/jobs';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';
import { isUnfinished, keepFiles, type JobRow } from './queue';

// A job's change and its outcome commit together. So however often a job is run, by however many
// processes, it takes effect once, and one that has taken effect always has its result.

export type Outcome = Partial<Pick<JobRow, 'result' | 'download'>>;

interface Run {
  id: string;
  outcome: Promise<Outcome>;
  /** Once the change is made, the rest of the job reads from its transaction. */
  reads: { tx?: Transaction };
  commit?: Promise<unknown>;
}

const runs = processWide('job-runs', () => new AsyncLocalStorage<Run>());

async function markReady(tx: Transaction, id: string): Promise<void> {
  const marked = await tx
    .update(jobs)
    .set({ state: 'READY', progress: 1, failure: null, endedAt: sql`now()` })
    .where(and(eq(jobs.id, id), isUnfinished))
    .returning({ id: jobs.id });
  // It was cancelled, or another run was quicker.
  if (marked.length === 0) throw new AppError('job-interrupted');
}

async function save(tx: Transaction, id: string, { result, download }: Outcome): Promise<void> {
  if (!result && !download) return;
  await tx.update(jobs).set({ result, download }).where(eq(jobs.id, id));
  if (download) await keepFiles(tx, id, [download]);
}

type Work<Result> = (tx: Transaction) => Promise<Result>;

/**
 * Runs `work` in the transaction that `transact` makes. Inside a job it returns before the commit,
 * which waits for the job's outcome. So a job makes one change, and only reads briefly after it.
 */
export function commitWithJob<Result>(
  transact: (work: Work<Result>) => Promise<Result>,
  work: Work<Result>,
): Promise<Result> {
  const run = runs.getStore();
  if (!run) return transact(work);
  if (run.commit) throw new Error('A job makes one change');
  return new Promise((resolve, reject) => {
    const commit = transact(async (tx) => {
      const result = await work(tx);
      await markReady(tx, run.id);
      run.commit = commit;
      run.reads.tx = tx;
      resolve(result);
      await save(tx, run.id, await run.outcome);
      return result;
    });
    commit.catch(reject);
  });
}

/** Runs a job's handler and makes the job READY, or throws having stored nothing. */
export async function runToOutcome(id: string, handler: () => Promise<Outcome>): Promise<void> {
  const begin = (): Promise<Outcome> => runs.run(run, () => snapshots.run(run.reads, handler));
  const run: Run = { id, reads: {}, outcome: Promise.resolve().then(begin) };
  const outcome = await run.outcome.finally(() => run.commit);
  if (run.commit) return;
  await (
    await database()
  ).transaction(async (tx) => {
    await markReady(tx, id);
    await save(tx, id, outcome);
  });
}
