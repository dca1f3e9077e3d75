import { createHash } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { leavesPath } from '@/lib/analysis/coverage/covers';
import { joinFixes, type TrackLines } from '@/lib/analysis/coverage/join';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { joinFiles } from '@/lib/files';
import { trackQuery, type TrackOptions } from '@/lib/formats/track/options';
import { readTrack } from '@/lib/formats/track/read-track';
import type { Box } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import type { FlightSettings, Track, TrackFigures } from '@/lib/records/schemas/flight';
import { uploadId } from '@/lib/records/schemas/upload';
import type { Fixes } from '@/lib/records/flight-vocabulary';
import { withPaging } from '@/lib/series';
import { changeMission } from '@/lib/survey/change';
import { measureGroundAhead, type CoverageScope } from '@/lib/survey/derived/coverage-plan';
import { refuseDigSheet } from '@/lib/survey/features/digs/sheets/recognise';
import { logLimit, receiveFile, type SentFile } from '@/lib/survey/features/uploads/sent-file';
import type { GeometryCache } from '@/lib/survey/store/geometry-cache';
import { readGroundSources } from '@/lib/survey/store/grounds';
import { recordHistory } from '@/lib/survey/store/history';
import { afterLog } from '@/lib/survey/store/magnetic-runs';
import { keepOriginal, type Original } from '@/lib/survey/store/originals';
import {
  requireFlight,
  requireMission,
  type FlightRow,
  type MissionRow,
} from '@/lib/survey/store/permissions';
import { assertFlightVersion, awaitResultsAgain } from '@/lib/survey/store/results';
import { storedBytes } from '@/lib/survey/store/stored-bytes';
import type { Change } from '@/lib/survey/store/touched';
import { packLines, putFixes, readLines } from '@/lib/survey/store/tracks';
import { describeFlight } from './read';

type ReadFigures = Pick<
  TrackFigures,
  'fixes' | 'withoutFix' | 'outside' | 'height' | 'readings' | 'timed'
>;

export interface JoinedRow {
  lines: TrackLines;
  /** The columns of `tracks` that follow from the flight's settings. */
  row: Box & { lines: Buffer; fingerprint: string; figures: TrackFigures };
}

/** A new track and an edited flight both go through here, so they give the same. */
export async function joinTrack(
  fixes: Fixes,
  read: ReadFigures,
  { sensor, maxHeightM, maxIntervalS }: FlightSettings,
): Promise<JoinedRow> {
  const rules = { sensor, maxIntervalS, maxHeightM: read.height === 'waived' ? null : maxHeightM };
  const { lines, bounds, figures } = joinFixes(fixes, rules);
  const packed = await packLines(lines);
  const fingerprint = createHash('sha256').update(packed).digest('base64url');
  return {
    lines,
    row: { ...bounds, lines: packed, fingerprint, figures: { ...read, ...figures } },
  };
}

/** Measures the mission as it will be once the flight has these settings, and these lines if given. */
export async function measureFlightAhead(
  scope: CoverageScope,
  { id, sensor, swathM }: Pick<FlightRow, 'id' | 'sensor' | 'swathM'>,
  joined?: JoinedRow,
): Promise<GeometryCache> {
  const [stored] = await readGroundSources(await database(), eq(flights.id, id));
  const track = joined?.row ?? stored?.track ?? null;
  const flight = {
    id,
    sensor,
    swathM,
    track,
    layers: stored?.layers ?? [],
    unsearched: stored?.unsearched,
  };
  return measureGroundAhead(scope, flight, joined?.lines);
}

export const sentTrackQuery = trackQuery.extend({ upload: uploadId });

type NewTrack = Omit<typeof tracks.$inferInsert, 'flightId'>;

/** A log as the track of a flight with these settings, or the question that it raises. Its files are stored. */
export function readLog(
  actor: Actor,
  mission: MissionRow,
  settings: FlightSettings,
  sent: SentFile,
  { filename, ...options }: TrackOptions & { filename: string },
): Promise<{ joined: JoinedRow; row: NewTrack; original: Original }> {
  return withPaging(async () => {
    const read = await readTrack(storedBytes(sent.parts), mission, options, {
      needsHeight: settings.maxHeightM !== null,
      filename,
      digCheck: (signs) => refuseDigSheet(mission.id, signs),
    });
    const { withoutFix, outside, height, readings, startedAt, endedAt } = read;
    const timed = read.fixes.timeS.some(Number.isFinite);
    const figures = { fixes: read.fixes.lat.length, withoutFix, outside, height, readings, timed };
    const joined = await joinTrack(read.fixes, figures, settings);
    const row = {
      ...joined.row,
      fixesSha256: (await putFixes(read.fixes)).sha256,
      options,
      filename,
      startedAt,
      endedAt,
      uploadedAt: new Date(),
      uploadedBy: actorName(actor),
    };
    const file = await joinFiles(sent.parts);
    return { joined, row, original: { file, kind: 'log', filename } };
  });
}

/** Stores a track in place of any that the flight had. */
export async function storeTrack(change: Change, id: number, row: NewTrack): Promise<void> {
  const { tx } = change;
  const earlier = await tx
    .delete(tracks)
    .where(eq(tracks.flightId, id))
    .returning({ flightId: tracks.flightId });
  await tx.insert(tracks).values({ flightId: id, ...row });
  await tx
    .update(flights)
    .set({ version: sql`version + 1` })
    .where(eq(flights.id, id));
  const { fixes, lengthM, height } = row.figures;
  const details = { filename: row.filename, fixes, lengthM, height, replaced: earlier.length > 0 };
  await recordHistory(change, { flightId: id, action: 'track-added', details });
  change.touched.flights.push({ id, hasNewTrack: true, isFirstTrack: earlier.length === 0 });
}

/** Reads a log as the flight's track, in place of any that it had. */
export async function putTrack(
  actor: Actor,
  id: string,
  query: unknown,
  request: Request,
): Promise<Track> {
  const flight = await requireFlight(actor, id, 'report');
  const mission = await requireMission(actor, formatId('mission', flight.missionId), 'report');
  const { upload, ...options } = parseInput(putTrack.query, query);
  const file = await receiveFile(actor, request, upload, putTrack.limit);

  const { joined, row, original } = await readLog(actor, mission, flight, file, options);
  const scope = { missionId: mission.id, flight: { id: flight.id, hasNewTrack: true } };
  const cache = await measureFlightAhead(scope, flight, joined);
  const earlier = await readLines(await database(), flight.id);
  const addsGround = leavesPath(joined.lines.joined, earlier.joined, flight.swathM);
  const hasReadings = row.figures.readings === 'checked';

  await changeMission(
    actor,
    mission,
    async (change) => {
      const { tx } = change;
      const [stored] = await tx
        .select({ fixes: tracks.fixesSha256, lines: tracks.fingerprint })
        .from(tracks)
        .where(eq(tracks.flightId, flight.id));
      await keepOriginal(change, { ...original, flightId: flight.id });
      // A retry changes no figure, and so voids nothing. The options go with the log that was kept last.
      if (stored?.fixes === row.fixesSha256 && stored.lines === row.fingerprint) {
        await tx.update(tracks).set({ options: row.options }).where(eq(tracks.flightId, flight.id));
        return afterLog(change, flight, hasReadings);
      }
      assertFlightVersion(await requireFlight(actor, id, 'report', tx), flight.version);
      await storeTrack(change, flight.id, row);
      // Results that came before the first log are for that log.
      if (stored && addsGround) await awaitResultsAgain(change, flight.id, 'log');
      await afterLog(change, flight, hasReadings);
    },
    { cache },
  );
  const { track } = await describeFlight(flight.id);
  if (!track) throw new AppError('not-found');
  return track;
}
putTrack.query = sentTrackQuery;
putTrack.limit = logLimit;
