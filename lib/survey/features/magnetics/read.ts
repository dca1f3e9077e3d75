import { and, asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { jobs } from '@/lib/db/schema/jobs';
import { magneticPicks, magneticRuns } from '@/lib/db/schema/magnetics';
import { detections } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { downloadFile } from '@/lib/files/download';
import { areaM2, centreOf, partsOf } from '@/lib/geo/shape';
import type { Locale } from '@/lib/i18n/routing';
import { failureOf } from '@/lib/jobs/queue';
import { formatId } from '@/lib/records/ids';
import type { AnomalyView, MagneticRun, TargetAnomaly } from '@/lib/records/schemas/magnetic-run';
import type { AcceptedRun } from '@/lib/report/snapshot';
import { nudgeJobs } from '@/lib/survey/features/jobs/jobs';
import {
  keptLog,
  mapFilename,
  requireRun,
  seesProposals,
  selectRuns,
  type RunRow,
} from '@/lib/survey/store/magnetic-runs';
import { requireFlight, requireTarget, type Right } from '@/lib/survey/store/permissions';

export function notReady(run: RunRow): AppError {
  const key = run.failure ? 'runs.failed' : 'runs.notReady';
  return new AppError('conflict', { key, values: { run: formatId('magneticRun', run.id) } });
}

export function logReplaced(run: RunRow): AppError {
  const values = { run: formatId('magneticRun', run.id), flight: formatId('flight', run.flightId) };
  return new AppError('conflict', { key: 'runs.logReplaced', values });
}

/** Runs of one flight. The caller has checked the actor. */
async function describeRuns(which: SQL | undefined, locale: Locale): Promise<MagneticRun[]> {
  const [runs, waiting, log] = await readSnapshot(async () => {
    const db = await database();
    const found = await selectRuns(db, which);
    const { id, state, progress, failure, endedAt } = jobs;
    const jobIds = found.flatMap(({ jobId }) => jobId ?? []);
    const theirs = await db
      .select({ id, state, progress, failure, endedAt })
      .from(jobs)
      .where(inArray(id, jobIds));
    const flight = found[0] && { id: found[0].flightId, missionId: found[0].missionId };
    return [found, theirs, flight && (await keptLog(db, flight))];
  });
  nudgeJobs(waiting);

  return runs.map((run) => {
    const { method, settings, figures, jobId, isCurrent, createdBy } = run;
    const job = waiting.find(({ id }) => id === jobId);
    const failure =
      job || figures
        ? job?.failure
        : (run.failure ?? failureOf(new AppError('conflict', { key: 'jobs.cancelled' })));
    const accepted = run.acceptances.at(-1);
    return {
      id: formatId('magneticRun', run.id),
      state: job?.state ?? (figures ? 'READY' : 'FAILED'),
      progress: job?.progress ?? 1,
      error: failure?.[locale],
      missionId: formatId('mission', run.missionId),
      flightId: formatId('flight', run.flightId),
      ...{ jobId, method, settings, figures, createdBy },
      isOfEarlierLog: run.source !== log?.source,
      reach: run.reach ?? [],
      layerId: run.layerId === null ? null : formatId('layer', run.layerId),
      accepted: accepted ? { ...accepted, isCurrent } : null,
      createdAt: run.createdAt.toISOString(),
    };
  });
}

export async function describeRun(id: number, locale: Locale): Promise<MagneticRun> {
  const [run] = await describeRuns(eq(magneticRuns.id, id), locale);
  if (!run) throw new AppError('not-found');
  return run;
}

/** Whoever may send a log may follow its run. Its picks and map show hazards, and need the right to read. */
function rightToFollow(actor: Actor): Right {
  return actor.kind === 'key' && actor.canWrite ? 'report' : 'read';
}

export async function getRun(actor: Actor, id: string, locale: Locale): Promise<MagneticRun> {
  return describeRun((await requireRun(actor, id, rightToFollow(actor))).id, locale);
}

const wasAccepted = sql`json_array_length(${magneticRuns.acceptances}) > 0`;

export async function listRuns(
  actor: Actor,
  flightId: string,
  locale: Locale,
): Promise<MagneticRun[]> {
  const { id } = await requireFlight(actor, flightId, rightToFollow(actor));
  const seen = seesProposals(actor) ? undefined : wasAccepted;
  return describeRuns(and(eq(magneticRuns.flightId, id), seen), locale);
}

/** The condition on a run's picks. A client sees those that are results, or that were dropped. */
export function picksSeenBy(actor: Actor, run: RunRow): SQL | undefined {
  const { runId, detectionId, isSuperseded } = magneticPicks;
  const isDecided = sql`(${detectionId} is not null or ${isSuperseded})`;
  return and(eq(runId, run.id), seesProposals(actor) ? undefined : isDecided);
}

export async function getPickView(actor: Actor, id: string, number: string): Promise<AnomalyView> {
  const run = await requireRun(actor, id, 'read');
  if (!run.figures) throw notReady(run);
  const isIt = /^\d{1,9}$/.test(number) ? eq(magneticPicks.number, Number(number)) : sql`false`;
  const db = await database();
  const [pick] = await db
    .select({ view: magneticPicks.view })
    .from(magneticPicks)
    .where(and(picksSeenBy(actor, run), isIt));
  if (!pick) throw new AppError('not-found');
  return pick.view;
}

export async function downloadMap(actor: Actor, id: string, request: Request): Promise<Response> {
  const run = await requireRun(actor, id, 'read');
  const db = await database();
  const [file] = await db
    .select({ sha256: files.sha256, sizeBytes: files.sizeBytes })
    .from(files)
    .where(eq(files.sha256, run.mapSha256 ?? ''));
  if (!file) throw notReady(run);
  return downloadFile(request, { ...file, name: mapFilename(run), contentType: 'image/tiff' });
}

export async function listTargetAnomalies(actor: Actor, id: string): Promise<TargetAnomaly[]> {
  const target = await requireTarget(actor, id, 'read');
  const { runId, pick, view } = magneticPicks;
  const db = await database();
  const found = await db
    .select({ runId, pick, view, detectionId: detections.id })
    .from(magneticPicks)
    .innerJoin(detections, eq(detections.id, magneticPicks.detectionId))
    .where(eq(detections.targetId, target.id))
    .orderBy(asc(detections.id));
  return found.map((row) => ({
    ...row.view,
    runId: formatId('magneticRun', row.runId),
    detectionId: formatId('detection', row.detectionId),
    pick: row.pick,
  }));
}

/** For the report, oldest first. The caller has checked the actor. */
export async function acceptedRunsOf(missionId: number): Promise<AcceptedRun[]> {
  const db = await database();
  const { id, flightId, method, figures, reach, acceptances, isCurrent, unsearched } = magneticRuns;
  const superseded = sql<AcceptedRun['superseded']>`(
    select coalesce(json_agg(p.pick order by p.number), '[]') from magnetic_picks p
    where p.run_id = magnetic_runs.id and p.is_superseded)`;
  const found = await db
    .select({
      id,
      flightId,
      method,
      figures,
      reach,
      acceptances,
      isCurrent,
      unsearched,
      superseded,
      isHeightTyped: sql<boolean>`${magneticRuns.settings}->>'sensorHeightM' is not null`,
    })
    .from(magneticRuns)
    .where(and(eq(magneticRuns.missionId, missionId), wasAccepted))
    .orderBy(asc(flightId), asc(id));
  return found.flatMap((run) => {
    if (!run.figures) return [];
    const parts = (run.unsearched ? partsOf(run.unsearched) : []).map((coordinates) => {
      const shape = { type: 'Polygon', coordinates } as const;
      return { ...centreOf(shape), areaM2: areaM2(shape) };
    });
    return {
      ...run,
      id: formatId('magneticRun', run.id),
      flightId: formatId('flight', run.flightId),
      figures: run.figures,
      reach: run.reach ?? [],
      unsearched: parts.sort((a, b) => b.areaM2 - a.areaM2),
    };
  });
}
