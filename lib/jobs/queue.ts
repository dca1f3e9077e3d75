import { randomUUID } from 'node:crypto';
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import PgBoss from 'pg-boss';
import type { Actor } from '@/lib/access/actor';
import { database, rows, type Database, type Transaction } from '@/lib/db';
import { driverClient } from '@/lib/db/connection';
import { jobFiles, jobs } from '@/lib/db/schema/jobs';
import { AppError } from '@/lib/errors/app-error';
import { errorBody } from '@/lib/errors/describe';
import type { StoredFile } from '@/lib/files';
import { settings } from '@/lib/settings';

/** A job whose runner has said nothing for this long is given to another. */
const LEASE_S = 10;
const RETRIES = 8;
const RETRY_AFTER_S = 1;

/** A file takes about ten times its size in memory while it is read, and may be zipped tenfold too. */
export const SMALL_BYTES = 500_000;

export type JobRow = typeof jobs.$inferSelect;
export type Queue = JobRow['queue'];

interface Driver {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  /** PGlite takes several statements at once only here. */
  exec?(text: string): Promise<unknown>;
}

/** pg-boss on our own connection or transaction. A migration made its tables, so it is never started. */
function boss(db: Database): PgBoss {
  const driver = driverClient<Driver>(db as Transaction);
  async function executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    if (values || !driver.exec) return driver.query(text, values);
    await driver.exec(text);
    return { rows: [] };
  }
  return new PgBoss({ db: { executeSql }, schema: 'terrasift_jobs' });
}

export const isUnfinished = inArray(jobs.state, ['QUEUED', 'RUNNING']);

export function failureOf(error: AppError): JobRow['failure'] {
  const { status } = error;
  return { en: { ...errorBody(error, 'en'), status }, uk: { ...errorBody(error, 'uk'), status } };
}

async function issueTicket(tx: Transaction, queue: Queue): Promise<string> {
  const id = randomUUID();
  const options = { expireInSeconds: LEASE_S, retryLimit: RETRIES, retryDelay: RETRY_AFTER_S };
  // pg-boss gives out only what is older than now, and PGlite's clock counts whole milliseconds.
  await boss(tx).send(
    queue,
    {},
    { id, ...options, startAfter: new Date(0), retentionDays: 36_500 },
  );
  return id;
}

export interface NewJob extends Pick<JobRow, 'kind' | 'missionId' | 'input'> {
  actor: Actor;
  subject?: string;
  holds?: JobRow['holds'];
  zoneId?: number;
  /** It may take hundreds of megabytes, so each process runs one such job at a time. */
  isLarge: boolean;
  files?: StoredFile[];
}

export async function keepFiles(tx: Transaction, id: string, files: StoredFile[]): Promise<void> {
  if (files.length === 0) return;
  const values = files.map(({ sha256 }) => ({ jobId: id, sha256 }));
  await tx.insert(jobFiles).values(values).onConflictDoNothing();
}

/** Pass the transaction that stores the job's cause, and call `startJobs` once it has committed. */
export async function queueJob(
  tx: Transaction,
  { isLarge, files = [], ...job }: NewJob,
): Promise<string> {
  // A preview may share the live database, whose jobs its code must not run.
  const queue = !settings().mayMigrate ? 'preview' : isLarge ? 'large' : 'small';
  const id = randomUUID();
  await tx.insert(jobs).values({ ...job, id, queue, ticket: await issueTicket(tx, queue) });
  await keepFiles(tx, id, files);
  return id;
}

/** Queues a job afresh, if it is still as it was read. */
export async function requeue(job: JobRow, queue = job.queue): Promise<void> {
  const failure = queue === job.queue ? null : failureOf(new AppError('worker-needed'));
  await (
    await database()
  ).transaction(async (tx) => {
    await boss(tx).deleteJob(job.queue, job.ticket);
    const ticket = await issueTicket(tx, queue);
    await tx
      .update(jobs)
      .set({ state: 'QUEUED', progress: 0, endedAt: null, failure, queue, ticket })
      .where(and(isSameRun(job), eq(jobs.state, job.state)));
  });
}

function isSameRun({ id, ticket }: JobRow): SQL | undefined {
  return and(eq(jobs.id, id), eq(jobs.ticket, ticket));
}

/** Takes the queue's oldest job for this process alone. */
export async function claimJob(queue: Queue): Promise<JobRow | undefined> {
  const db = await database();
  const [next] = await boss(db).fetch(queue);
  if (!next) return undefined;
  const [job] = await db
    .update(jobs)
    .set({ state: 'RUNNING', failure: null })
    .where(and(eq(jobs.ticket, next.id), isUnfinished))
    .returning();
  if (job) return job;
  // It was cancelled, or its last runner died just after finishing it.
  await boss(db).deleteJob(queue, next.id);
  return claimJob(queue);
}

/**
 * Notes the progress, and says whether the job is still wanted. pg-boss 10 has no heartbeat, and
 * counts a lease from `started_on`, so that is moved.
 */
export async function renewLease(job: JobRow, progress: number): Promise<boolean> {
  const renewed = await rows(
    await database(),
    sql`with lease as (
          update terrasift_jobs.job set started_on = now() where name = ${job.queue} and id = ${job.ticket})
        update jobs set progress = greatest(progress, ${progress}) where ${isSameRun(job)} returning id`,
  );
  return renewed.length > 0;
}

/** Call it once a run has ended the job, one way or the other. */
export async function releaseJob({ queue, ticket }: JobRow): Promise<void> {
  await boss(await database()).deleteJob(queue, ticket);
}

/** After a fault that may pass. pg-boss counts the tries. */
export async function tryAgainSoon(job: JobRow): Promise<void> {
  const db = await database();
  await db
    .update(jobs)
    .set({ state: 'QUEUED' })
    .where(and(isSameRun(job), isUnfinished));
  await boss(db).fail(job.queue, job.ticket);
}

export async function failJobs(db: Database, which: SQL, error: AppError): Promise<void> {
  await db
    .update(jobs)
    .set({ state: 'FAILED', failure: failureOf(error), endedAt: sql`now()` })
    .where(and(which, isUnfinished));
}

/**
 * Frees the jobs of runners that died. Those that are out of tries fail, and so do those that were
 * copied to another database without their tickets.
 */
export async function recoverJobs(db: Database): Promise<void> {
  await db.transaction((tx) => boss(tx).expire());
  const hasNoTicket = sql`ticket = any(array(select ticket from jobs where ${isUnfinished} and not exists (
    select from terrasift_jobs.job where id = ticket and state <= 'active')))`;
  await failJobs(db, hasNoTicket, new AppError('job-interrupted'));
}
