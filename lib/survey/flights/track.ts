import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { leavesPath } from '@/lib/analysis/coverage/covers';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { trackQuery, type TrackOptions } from '@/lib/formats/track/options';
import { readTrack } from '@/lib/formats/track/read-track';
import { formatId } from '@/lib/records/ids';
import type { FlightSettings, Track } from '@/lib/records/schemas/flight';
import { uploadId } from '@/lib/records/schemas/upload';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { remeasure } from '@/lib/survey/coverage/remeasure';
import type { Surveyor } from '@/lib/survey/coverage/surveyor';
import { refuseDigSheet } from '@/lib/survey/dig-sheets/refuse';
import {
  requireFlight,
  requireMission,
  type FlightRow,
  type MissionRow,
} from '@/lib/survey/permissions';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import { readSentFile } from '@/lib/survey/uploads/parts';
import { sweepAgain } from '@/lib/survey/targets/follow-flight';
import { joinTrack, measureFlightAhead, requireFlightVersion, type JoinedRow } from './joining';
import { describeFlight } from './read';
import { awaitResultsAgain } from './results';
import { packFixes, readLines } from './stored-track';

export const sentTrackQuery = trackQuery.extend({ upload: uploadId });

type NewTrack = Omit<typeof tracks.$inferInsert, 'flightId'>;

/** A log as the track of a flight with these settings, or the question that it raises. */
export async function readLog(
  actor: Actor,
  mission: MissionRow,
  settings: FlightSettings,
  file: Buffer,
  { filename, ...options }: TrackOptions & { filename: string },
): Promise<{ joined: JoinedRow; row: NewTrack }> {
  const read = await readTrack(file, mission, options, {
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
    fixes: await packFixes(read.fixes),
    filename,
    startedAt,
    endedAt,
    uploadedAt: new Date(),
    uploadedBy: actorName(actor),
  };
  return { joined, row };
}

/** Stores a track in place of any that the flight had, and measures the zones under it. */
export async function storeTrack(
  change: Change,
  { id, missionId }: FlightRow,
  row: NewTrack,
  surveyor: Surveyor,
  { outdatesResults = false } = {},
): Promise<void> {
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
  await record(change, [{ missionId, flightId: id, action: 'track-added', details }]);
  if (outdatesResults) await awaitResultsAgain(change, id, 'log');
  await remeasure(change, { missionId, flight: { id, hasNewTrack: true } }, surveyor);
  await sweepAgain(change, missionId);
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
  const { upload, ...options } = parseInput(sentTrackQuery, query);
  const file = await readSentFile(actor, request, upload);

  await inUploadTurn(file, async () => {
    const { joined, row } = await readLog(actor, mission, flight, file, options);
    const scope = { missionId: mission.id, flight: { id: flight.id, hasNewTrack: true } };
    const surveyor = await measureFlightAhead(scope, flight, joined);
    const earlier = await readLines(await database(), flight.id);
    const addsGround = await leavesPath(joined.lines.joined, earlier.joined, flight.swathM);

    await changeMission(actor, mission, async (change) => {
      const { tx } = change;
      const [stored] = await tx
        .select({ isSame: sql<boolean>`${eq(tracks.fixes, row.fixes)}`, lines: tracks.fingerprint })
        .from(tracks)
        .where(eq(tracks.flightId, flight.id));
      // A retry changes nothing, and so voids nothing.
      if (stored?.isSame && stored.lines === row.fingerprint) return;
      requireFlightVersion(await requireFlight(actor, id, 'report', tx), flight.version);
      // Results that came before the first log are for that log.
      await storeTrack(change, flight, row, surveyor, { outdatesResults: stored && addsGround });
    });
  });
  const { track } = await describeFlight(flight.id);
  if (!track) throw new AppError('not-found');
  return track;
}
