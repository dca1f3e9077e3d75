import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, withOutageNamed } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { jobs } from '@/lib/db/schema/jobs';
import { magneticPicks, magneticRuns } from '@/lib/db/schema/magnetics';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { putFile, withLocalFile } from '@/lib/files';
import { readMagneticLog } from '@/lib/formats/track/read-magnetic';
import { asAppError } from '@/lib/http/respond';
import type { Locale } from '@/lib/i18n/routing';
import { inspectGeoTiff, prepareRaster, withFileSource } from '@/lib/imagery/raster';
import type { Outcome } from '@/lib/jobs/outcome';
import { failureOf, type JobRow } from '@/lib/jobs/queue';
import { anomalyGeoTiff, anomalyScale } from '@/lib/magnetic/anomaly-map';
import { processReadings, type Processed } from '@/lib/magnetic/process';
import { formatId } from '@/lib/records/ids';
import { newRun, type MagneticRun } from '@/lib/records/schemas/magnetic-run';
import { changeMission } from '@/lib/survey/change';
import { inBatches } from '@/lib/survey/store/bulk';
import {
  keptLog,
  queueRun,
  selectRuns,
  showMap,
  type RunRow,
} from '@/lib/survey/store/magnetic-runs';
import { requireFlight } from '@/lib/survey/store/permissions';
import { storedBytes } from '@/lib/survey/store/stored-bytes';
import type { Change } from '@/lib/survey/store/touched';
import { acceptRun } from './accept';
import { describeRun, logReplaced } from './read';

async function queueFor(actor: Actor, flightId: string, input: unknown): Promise<number> {
  const found = await requireFlight(actor, flightId, 'report');
  const settings = parseInput(newRun, input);
  return changeMission(actor, found, async (change) => {
    const flight = await requireFlight(actor, flightId, 'report', change.tx);
    if (flight.sensor !== 'magnetometer')
      throw new AppError('conflict', { key: 'runs.otherSensor', values: { flight: flightId } });
    const id = await queueRun(change, flight, settings);
    await showMap(change, id);
    return id;
  });
}

/** The caller starts the jobs. */
export async function startRun(
  actor: Actor,
  flightId: string,
  input: unknown,
  locale: Locale,
): Promise<MagneticRun> {
  return describeRun(await queueFor(actor, flightId, input), locale);
}
startRun.body = newRun;

interface Findings {
  picks: Processed['picks'];
  columns: Partial<typeof magneticRuns.$inferInsert>;
}

async function search(run: RunRow, measuresReach: boolean): Promise<Findings> {
  const db = await database();
  const [found] = await db
    .select({ flight: flights, mission: missions })
    .from(flights)
    .innerJoin(missions, eq(missions.id, flights.missionId))
    .where(eq(flights.id, run.flightId));
  const log = found && (await keptLog(db, found.flight));
  if (!found || log?.source !== run.source) throw logReplaced(run);
  const { flight, mission } = found;

  const bytes = storedBytes([log.file]);
  const readings = await readMagneticLog(bytes, mission, log.options, run.settings);
  const options = { swathM: flight.swathM, today: run.createdAt, measuresReach };
  const { picks, map, ...results } = processReadings(readings, options);

  const geoTiff = await putFile(anomalyGeoTiff(map));
  const columns = await withLocalFile(geoTiff, async (path) => {
    const raster = await withFileSource(path, (source) => inspectGeoTiff(source, mission, {}));
    const scale = anomalyScale(results.figures.defaultThresholdNt);
    const { stored, index, footprint } = await prepareRaster(path, raster, putFile, { scale });
    return { pyramidSha256: stored.sha256, map: { raster, pyramidIndex: index, footprint } };
  });
  return { picks, columns: { ...results, ...columns, mapSha256: geoTiff.sha256 } };
}

async function store(change: Change, run: RunRow, { picks, columns }: Findings): Promise<void> {
  const { tx, missionId } = change;
  const stored = await tx
    .update(magneticRuns)
    .set({ ...columns, jobId: null })
    .where(and(eq(magneticRuns.id, run.id), isNull(magneticRuns.figures)))
    .returning({ id: magneticRuns.id });
  // Its flight was withdrawn meanwhile, or another runner was quicker.
  if (stored.length === 0) return;
  for (const batch of inBatches(picks, 200))
    await tx
      .insert(magneticPicks)
      .values(
        batch.map(({ view, ...pick }) => ({ runId: run.id, number: pick.number, pick, view })),
      );
  if ((await keptLog(tx, { id: run.flightId, missionId }))?.source === run.source)
    await showMap(change, run.id);
  // A proposal is no part of the history, but open consoles must fetch its map.
  await tx
    .update(missions)
    .set({ revision: sql`${missions.revision} + 1` })
    .where(eq(missions.id, missionId));
}

/** The job. A failure is kept with the run and not with the job, which would be forgotten. */
export async function processRun(job: JobRow): Promise<Outcome> {
  const [run] = await selectRuns(await database(), eq(magneticRuns.jobId, job.id));
  if (!run) return {};
  const findings = await search(run, true).catch((thrown: unknown): Findings => {
    const error = asAppError(withOutageNamed(thrown));
    if (error.status === 503) throw error;
    return { picks: [], columns: { failure: failureOf(error) } };
  });
  await changeMission(job.actor as Actor, run, (change) => store(change, run, findings));
  return { result: JSON.stringify({ id: formatId('magneticRun', run.id) }) };
}

/** Processes a flight's log here, in place of its job, and accepts the run. Call it outside any job. */
export async function processAndAccept(
  actor: Actor,
  flightId: string,
  { measuresReach = true } = {},
): Promise<MagneticRun> {
  const db = await database();
  const id = await queueFor(actor, flightId, {});
  const [run] = await selectRuns(db, eq(magneticRuns.id, id));
  if (run && !run.figures) {
    if (run.jobId) await db.delete(jobs).where(eq(jobs.id, run.jobId));
    const findings = await search(run, measuresReach);
    await changeMission(actor, run, (change) => store(change, run, findings));
  }
  return acceptRun(actor, formatId('magneticRun', id), {}, 'en');
}
