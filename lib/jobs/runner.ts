import { EventEmitter, once } from 'node:events';
import { Semaphore } from 'async-mutex';
import { eq } from 'drizzle-orm';
import { database } from '@/lib/db';
import { isOlderThanSchema } from '@/lib/db/migrate';
import { jobs } from '@/lib/db/schema/jobs';
import { afterAnswer } from '@/lib/http/after-answer';
import { inThread } from '@/lib/jobs/threads';
import { errorFields, log } from '@/lib/log';
import { sendDueMail } from '@/lib/mail';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import {
  claimJob,
  isUnfinished,
  recoverJobs,
  releaseJob,
  renewLease,
  requeue,
  tryAgainSoon,
  type JobRow,
  type Queue,
} from './queue';

const HEARTBEAT_MS = 1000;
/** A serverless function keeps this long for tidying up. */
const SPARE_MS = 8000;
/** How often a waiting request asks whether another process has finished its job. */
const ASK_EVERY_MS = 250;

const runner = processWide('job-runner', () => {
  const large = new Semaphore(1);
  return {
    slots: { small: new Semaphore(2), large, worker: large, preview: large },
    /** For each queue, the taker that is still waiting for a slot. */
    next: new Map<Queue, Promise<void>>(),
    ended: new EventEmitter().setMaxListeners(0),
  };
});

/** What the thread says of a run. */
export type RunEnd = 'ended' | 'try-again';

async function run(job: JobRow, deadline: number): Promise<void> {
  const progress = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
  const stop = new AbortController();
  const heartbeat = setInterval(async () => {
    if (Date.now() > deadline) return stop.abort('late');
    // If the database is away, so is everyone who could take the job over.
    if (!(await renewLease(job, progress[0] ?? 0).catch(() => true))) stop.abort('unwanted');
  }, HEARTBEAT_MS);

  const options = { isLarge: job.queue !== 'small', progress, signal: stop.signal };
  const end = await inThread<RunEnd>({ name: 'job', input: job }, options)
    .catch((error: unknown): RunEnd => {
      if (!stop.signal.aborted) log('error', 'job.crashed', { job: job.id, ...errorFields(error) });
      return 'try-again';
    })
    .finally(() => clearInterval(heartbeat));

  runner.ended.emit(job.id);
  if (end === 'ended') await releaseJob(job);
  else if (stop.signal.reason === 'late') await requeue(job, 'worker');
  else await tryAgainSoon(job);
}

/** Runs the queue's jobs until it is empty. Under a time limit, a job starts only with most of it left. */
function take(queue: Queue, since: number): Promise<void> {
  const limitMs = (settings().timeLimitS ?? Infinity) * 1000;
  const taker =
    runner.next.get(queue) ??
    runner.slots[queue].runExclusive(async () => {
      runner.next.delete(queue);
      while (Date.now() - since < limitMs / 4) {
        const job = await claimJob(queue);
        if (!job) return;
        await run(job, since + limitMs - SPARE_MS);
      }
    });
  runner.next.set(queue, taker);
  return taker;
}

function isOurs(queue: Queue): boolean {
  const { mayMigrate: isLive, serverless } = settings();
  return queue === 'preview' ? !isLive : isLive && !(serverless && queue === 'worker');
}

/** Runs the waiting jobs that this process may, and resolves when it has none in hand. */
export async function runWaitingJobs({ recover = true } = {}): Promise<void> {
  const since = Date.now();
  const db = await database();
  const waiting = await db.selectDistinct({ queue: jobs.queue }).from(jobs).where(isUnfinished);
  if (waiting.length === 0 || (await isOlderThanSchema(db))) return;
  if (recover) await recoverJobs(db);
  if (!settings().runsJobs) return;
  await Promise.all(waiting.map(({ queue }) => isOurs(queue) && take(queue, since)));
}

/** Begins at once, and keeps a serverless host awake until the jobs have ended and their mail has gone. */
export function startJobs(options = { recover: false }): void {
  const running = runWaitingJobs(options).catch((error: unknown) =>
    log('error', 'jobs.failed', errorFields(error)),
  );
  afterAnswer('jobs', () => running.then(sendDueMail));
}

/** The job once it has ended, or as it stands after `ms`. Undefined if it was cancelled. */
export async function waitForJob(id: string, ms: number): Promise<JobRow | undefined> {
  const deadline = Date.now() + ms;
  for (;;) {
    // Listening comes first, so that an end during the query is not missed.
    const signal = AbortSignal.timeout(Math.min(ms, ASK_EVERY_MS));
    const mayHaveEnded = once(runner.ended, id, { signal }).catch(() => undefined);
    const [job] = await (await database()).select().from(jobs).where(eq(jobs.id, id));
    if (!job || job.endedAt || Date.now() >= deadline) return job;
    await mayHaveEnded;
  }
}
