import { eq } from 'drizzle-orm';
import { renderDigSheet } from '@/components/console/features/digs/sheet/render';
import { renderReport } from '@/components/console/features/hand-over/render-report';
import { runCall, runQueuedCall } from '@/lib/api/long-calls';
import { database, withOutageNamed } from '@/lib/db';
import { jobs } from '@/lib/db/schema/jobs';
import { isAppError } from '@/lib/errors/app-error';
import { exampleFlights } from '@/lib/example/flights';
import { keepResultsOf } from '@/lib/example/kept';
import { asAppError } from '@/lib/http/respond';
import { runToOutcome, type Outcome } from '@/lib/jobs/outcome';
import { failJobs, type JobRow } from '@/lib/jobs/queue';
import type { RunEnd } from '@/lib/jobs/runner';
import type { Assignment, Task, TaskEnd } from '@/lib/jobs/threads';
import { progress as reported } from '@/lib/progress';
import type { JobKind } from '@/lib/records/schemas/job';
import { shownCompany } from '@/lib/site/company';
import { keepBuiltContent } from '@/lib/site/content/built';
import { readCompany } from '@/lib/site/content/read-document';
import { prepareLayer } from '@/lib/survey/features/layers/add';
import { processRun } from '@/lib/survey/features/magnetics/start';
import { readResults, readTotals } from '@/lib/survey/views/results/results';
import { thread } from '@/lib/thread-state';

// What runs in a worker thread. scripts/bundle-thread.mjs makes one file of it.

/** A handler may be run again after a crash. It computes, and then makes at most one change. */
const jobHandlers: Record<JobKind, (job: JobRow) => Promise<Outcome>> = {
  log: runQueuedCall,
  import: runQueuedCall,
  coverage: runQueuedCall,
  pack: runQueuedCall,
  export: runQueuedCall,
  layer: prepareLayer,
  magnetic: processRun,
};

/** Reports, sheets and files name the company, and a thread shares no memory with its server. */
async function showCompany(): Promise<void> {
  try {
    shownCompany.set(await readCompany(await database()));
  } catch (thrown) {
    throw withOutageNamed(thrown);
  }
}

async function runJob(job: JobRow): Promise<RunEnd> {
  try {
    await showCompany();
    await runToOutcome(job.id, () => jobHandlers[job.kind](job));
  } catch (thrown) {
    const error = asAppError(withOutageNamed(thrown));
    if (error.status === 503) return 'try-again';
    await failJobs(await database(), eq(jobs.id, job.id), error);
  }
  return 'ended';
}

const tasks: Record<string, (input: never) => Promise<unknown>> = {
  job: runJob,
  call: runCall,
  'dig-sheet': renderDigSheet,
  report: renderReport,
  results: readResults,
  totals: readTotals,
};

export async function runTask({ name, input }: Task): Promise<unknown> {
  const task = tasks[name];
  if (!task) throw new Error(`There is no task called ${name}`);
  if (name !== 'job') await showCompany();
  return task(input as never);
}

/** What the pages are rendered from. next.config.mjs, which cannot load TypeScript, runs it in a process. */
export async function prepareBuild(): Promise<void> {
  try {
    await keepBuiltContent();
    await keepResultsOf(exampleFlights);
  } catch (error) {
    console.error((error as Error).message);
    process.exit(1);
  }
}

export default function runInThread({
  progress,
  relay,
  ...task
}: Assignment): Promise<TaskEnd<unknown>> {
  Object.assign(thread, { isWorker: true, relay });
  reported.listener = (share) => (progress[0] = Math.min(share, 0.99));
  return runTask(task).then(
    (result) => ({ result }),
    (error: unknown) => (isAppError(error) ? { refusal: error.code } : Promise.reject(error)),
  );
}
