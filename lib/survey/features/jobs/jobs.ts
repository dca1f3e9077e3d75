import {
  and,
  desc,
  eq,
  getTableColumns,
  isNotNull,
  ne,
  not,
  notInArray,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import { z } from 'zod';
import { actorName, isLimited, isStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { jobs } from '@/lib/db/schema/jobs';
import { AppError } from '@/lib/errors/app-error';
import { downloadFile } from '@/lib/files/download';
import type { Locale } from '@/lib/i18n/routing';
import { isUnfinished, requeue, type JobRow } from '@/lib/jobs/queue';
import { startJobs } from '@/lib/jobs/runner';
import { formatId } from '@/lib/records/ids';
import type { Job } from '@/lib/records/schemas/job';
import { settings } from '@/lib/settings';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import { holdsZones, isHolding } from '@/lib/survey/store/pending-work';
import { ofMissionsWithin } from '@/lib/survey/store/permissions';

const KEPT_DAYS = 7;
const MOST_LISTED = 100;
/** The others leave a record of their own to come back to. */
const isAwaited = notInArray(jobs.kind, ['layer', 'magnetic']);
/** A run says itself why it failed. It is of no concern to a program that brings its own picks. */
export const needsAttention = and(
  ne(jobs.state, 'READY'),
  or(ne(jobs.kind, 'magnetic'), isUnfinished),
);

function sentBy({ id }: Actor): SQL {
  return sql`${jobs.actor} ->> 'id' = ${id}`;
}

/** Staff see their missions' jobs, but an export is its sender's own. It ends with their right to the mission. */
export function seenBy(actor: Actor): SQL | undefined {
  return and(
    ofMissionsWithin(actor, jobs.missionId),
    or(sentBy(actor), isStaff(actor) ? ne(jobs.kind, 'export') : undefined),
  );
}

export function fileAddress({ id }: JobRow): string {
  return `/api/v1/jobs/${id}/file`;
}

export function describeJob(row: JobRow, locale: Locale): Job {
  const { id, state, progress, kind, subject, result, download, failure } = row;
  return {
    ...{ id, state, progress, kind, subject },
    result: download ? { download: fileAddress(row) } : result ? JSON.parse(result) : undefined,
    error: failure?.[locale],
    missionId: formatId('mission', row.missionId),
    stopsSignOffs: holdsZones(row),
    createdBy: actorName(row.actor as Actor),
    createdAt: row.createdAt.toISOString(),
  };
}

export async function requireJob(actor: Actor, id: string): Promise<JobRow> {
  const db = await database();
  const isIt = z.guid().safeParse(id).success ? eq(jobs.id, id) : sql`false`;
  const [row] = await db
    .select()
    .from(jobs)
    .where(and(isIt, seenBy(actor)));
  if (!row) throw new AppError('not-found');
  // The answer was written for its sender, and may name missions that this reader lacks.
  return isLimited(actor) && (row.actor as Actor).id !== actor.id ? { ...row, result: null } : row;
}

/** A serverless host has no timers, so whoever asks after a job also gets it run. */
export function nudgeJobs(found: Pick<JobRow, 'endedAt'>[]): void {
  if (settings().serverless && found.some(({ endedAt }) => !endedAt)) startJobs({ recover: true });
}

export async function getJob(actor: Actor, id: string, locale: Locale): Promise<Job> {
  const row = await requireJob(actor, id);
  nudgeJobs([row]);
  return describeJob(row, locale);
}

/** Those that stop sign-offs come first, then the newest. Results are left out, but for a file's address. */
export async function listJobs(actor: Actor, locale: Locale): Promise<Job[]> {
  const db = await database();
  const found = await db
    .select({ ...getTableColumns(jobs), input: sql`null`, result: sql<null>`null` })
    .from(jobs)
    .where(and(seenBy(actor), or(needsAttention, and(sentBy(actor), isAwaited))))
    .orderBy(desc(isHolding), desc(jobs.createdAt))
    .limit(MOST_LISTED);
  nudgeJobs(found);
  return found.map((row) => {
    const { error, ...job } = describeJob(row, locale);
    if (!error) return job;
    return { ...job, error: { status: error.status, code: error.code, message: error.message } };
  });
}

export async function downloadJobFile(
  actor: Actor,
  id: string,
  request: Request,
): Promise<Response> {
  const { download } = await requireJob(actor, id);
  if (!download) throw new AppError('not-found');
  return downloadFile(request, download);
}

/** The newest job that made a file for this actor at this address. */
export async function earlierDownload(actor: Actor, url: string): Promise<JobRow | undefined> {
  const found = await (
    await database()
  )
    .select()
    .from(jobs)
    .where(and(sentBy(actor), isNotNull(jobs.download)))
    .orderBy(desc(jobs.createdAt));
  return found.find(({ input }) => Object(input).url === url);
}

export async function retryJob(actor: Actor, id: string, locale: Locale): Promise<Job> {
  const row = await requireJob(actor, id);
  if (row.state === 'FAILED') {
    await requeue(row);
    startJobs();
  }
  return describeJob(await requireJob(actor, id), locale);
}

export async function forgetJob(id: string): Promise<void> {
  await (await database()).delete(jobs).where(eq(jobs.id, id));
}

/** Setting aside somebody else's file, which may hold hazards, goes into the mission's history. */
export async function dismissJob(actor: Actor, id: string): Promise<void> {
  const row = await requireJob(actor, id);
  const sender = row.actor as Actor;
  if (sender.id === actor.id || !holdsZones(row)) return forgetJob(id);
  await changeMission(actor, row, async (change) => {
    const [gone] = await change.tx.delete(jobs).where(eq(jobs.id, id)).returning();
    if (!gone || gone.state === 'READY') return;
    const details = {
      name: gone.subject ?? formatId('mission', gone.missionId),
      sender: actorName(sender),
    };
    await recordHistory(change, { action: 'job-dismissed', details });
  });
}

/** A failed job that stops sign-offs stays until somebody has dealt with it. */
export async function forgetOldJobs(): Promise<void> {
  const isOld = sql`${jobs.endedAt} < now() - make_interval(days => ${KEPT_DAYS})`;
  await (await database()).delete(jobs).where(and(isOld, not(isHolding)));
}
