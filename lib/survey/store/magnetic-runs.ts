import { createHash } from 'node:crypto';
import { and, desc, eq, getTableColumns, inArray, isNotNull, sql, type SQL } from 'drizzle-orm';
import { actorName, isStaff, type Actor } from '@/lib/access/actor';
import { database, type Database, type Transaction } from '@/lib/db';
import { tracks } from '@/lib/db/schema/flights';
import { jobs } from '@/lib/db/schema/jobs';
import { layers } from '@/lib/db/schema/layers';
import { magneticRuns } from '@/lib/db/schema/magnetics';
import { AppError } from '@/lib/errors/app-error';
import type { StoredFile } from '@/lib/files';
import type { TrackOptions } from '@/lib/formats/track/options';
import { queueJob, SMALL_BYTES } from '@/lib/jobs/queue';
import { METHOD } from '@/lib/magnetic/process';
import { formatId, idNumber } from '@/lib/records/ids';
import type { RunSettings } from '@/lib/records/schemas/magnetic-run';
import { newestLog } from './originals';
import { requireMission, type FlightRow, type Right } from './permissions';
import type { Change } from './touched';

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- These may be large, and are named only to be left out.
const { map, disturbance, unsearched, ...runColumns } = getTableColumns(magneticRuns);

export type RunRow = Pick<typeof magneticRuns.$inferSelect, keyof typeof runColumns>;

/** Newest first. */
export function selectRuns(db: Database, which: SQL | undefined): Promise<RunRow[]> {
  return db.select(runColumns).from(magneticRuns).where(which).orderBy(desc(magneticRuns.id));
}

/** A client sees a run, its picks and its map only once they are accepted. */
export function seesProposals(actor: Actor): boolean {
  return isStaff(actor) || actor.kind === 'key';
}

/** A run is guarded as its mission is. */
export async function requireRun(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<RunRow> {
  const isIt = eq(magneticRuns.id, idNumber('magneticRun', id));
  const [run] = await selectRuns(tx ?? (await database()), isIt);
  if (!run) throw new AppError('not-found');
  await requireMission(actor, formatId('mission', run.missionId), right, tx);
  if (run.acceptances.length === 0 && !seesProposals(actor)) throw new AppError('not-found');
  return run;
}

function hashOf(parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export interface KeptLog {
  file: StoredFile & { filename: string };
  options: TrackOptions;
  /** The same for the same bytes, read in the same way. */
  source: string;
}

/** Undefined for a flight with no track, or with one from before logs were kept. */
export async function keptLog(
  db: Database,
  flight: { id: number; missionId: number },
): Promise<KeptLog | undefined> {
  const [track] = await db
    .select({ options: tracks.options })
    .from(tracks)
    .where(eq(tracks.flightId, flight.id));
  const file = await newestLog(db, flight);
  if (!file || !track?.options) return undefined;
  return { file, options: track.options, source: hashOf([file.sha256, track.options]) };
}

export function mapFilename(run: Pick<RunRow, 'id' | 'flightId'>): string {
  return `${formatId('flight', run.flightId)}-${formatId('magneticRun', run.id)}-anomaly.tif`;
}

/** A map on which somebody has marked a detection stays, as that mark's evidence. */
async function removeMaps(tx: Transaction, flightId: number, which?: SQL): Promise<void> {
  const isUnmarked = sql`not exists (select from layer_marks m where m.layer_id = layers.id)`;
  await tx
    .delete(layers)
    .where(and(eq(layers.flightId, flightId), isNotNull(layers.anomalyMap), isUnmarked, which));
}

/** Makes a finished run's map a layer. A flight shows one accepted map and one proposed one at most. */
export async function showMap({ tx, actor }: Change, runId: number): Promise<void> {
  const isIt = eq(magneticRuns.id, runId);
  const [run] = await tx.select().from(magneticRuns).where(isIt);
  if (!run?.map) return;
  const { missionId, flightId, fingerprint, pyramidSha256, isCurrent, layerId } = run;
  const isOther = sql`${layers.id} <> ${layerId ?? 0}`;
  const isProposed = isCurrent ? undefined : eq(layers.anomalyMap, 'proposed');
  await removeMaps(tx, flightId, and(isOther, isProposed));

  const anomalyMap = isCurrent ? 'accepted' : 'proposed';
  if (layerId !== null) {
    if (isCurrent) await tx.update(layers).set({ anomalyMap }).where(eq(layers.id, layerId));
    return;
  }
  const values = { missionId, flightId, fingerprint, pyramidSha256, ...run.map };
  const [layer] = await tx
    .insert(layers)
    .values({ ...values, anomalyMap, filename: mapFilename(run), createdBy: actorName(actor) })
    .returning({ id: layers.id });
  await tx.update(magneticRuns).set({ layerId: layer?.id }).where(isIt);
}

/** Whether it has ended, or will, as another try would. Only a refusal of the readings is sure to recur. */
async function isSettled(tx: Transaction, { figures, failure, jobId }: RunRow): Promise<boolean> {
  if (figures || failure) return !failure || failure.en.status === 422;
  const isAlive = inArray(jobs.state, ['QUEUED', 'RUNNING']);
  return jobId !== null && (await tx.$count(jobs, and(eq(jobs.id, jobId), isAlive))) > 0;
}

/** Queues a run over the flight's kept log, or finds the one that gives the same. Returns its number. */
export async function queueRun(
  change: Change,
  flight: Pick<FlightRow, 'id' | 'missionId' | 'swathM'>,
  settings: RunSettings = {},
): Promise<number> {
  const { tx, actor, missionId } = change;
  const subject = formatId('flight', flight.id);
  const log = await keptLog(tx, flight);
  if (!log) throw new AppError('conflict', { key: 'runs.noLog', values: { flight: subject } });
  const { source, file } = log;
  const fingerprint = hashOf([source, METHOD, flight.swathM, settings]);
  const [same] = await selectRuns(
    tx,
    and(eq(magneticRuns.flightId, flight.id), eq(magneticRuns.fingerprint, fingerprint)),
  );
  if (same && (await isSettled(tx, same))) return same.id;

  // It holds no zones: the flight awaits results anyway, and they may come from another program.
  // It joins the queue of its log's own job, whose runner therefore takes it up next.
  const jobId = await queueJob(tx, {
    ...{ kind: 'magnetic', missionId, actor, subject },
    ...{ input: {}, isLarge: file.sizeBytes > SMALL_BYTES },
  });
  const values = { missionId, flightId: flight.id, source, fingerprint, settings, jobId };
  const [run] = await tx
    .insert(magneticRuns)
    .values({ ...values, method: METHOD, createdBy: actorName(actor) })
    .returning({ id: magneticRuns.id });
  if (!run) throw new Error('The run was not inserted');
  return run.id;
}

/** Call it once a flight's log and track are stored. A magnetometer's readings start a run. */
export async function afterLog(
  change: Change,
  flight: Pick<FlightRow, 'id' | 'missionId' | 'swathM' | 'sensor'>,
  hasReadings: boolean,
): Promise<void> {
  if (flight.sensor !== 'magnetometer') return;
  const log = await keptLog(change.tx, flight);
  const isOfEarlierLog = sql`not exists (select from magnetic_runs r
    where r.layer_id = layers.id and r.source = ${log?.source ?? ''})`;
  await removeMaps(change.tx, flight.id, and(eq(layers.anomalyMap, 'proposed'), isOfEarlierLog));
  if (log && hasReadings) await queueRun(change, flight);
}

/** Call it before a flight is deleted. Its runs go with it. */
export async function withdrawRuns({ tx }: Change, flightId: number): Promise<void> {
  await removeMaps(tx, flightId);
  await tx
    .delete(jobs)
    .where(sql`${jobs.id} in (select job_id from magnetic_runs where flight_id = ${flightId})`);
}
