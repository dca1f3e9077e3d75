import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { leavesPath } from '@/lib/analysis/coverage/covers';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { trackQuery } from '@/lib/formats/track/options';
import { readTrack } from '@/lib/formats/track/read-track';
import { formatId } from '@/lib/records/ids';
import type { Track } from '@/lib/records/schemas/flight';
import { uploadId } from '@/lib/records/schemas/upload';
import { changeMission, record } from '@/lib/survey/change';
import { remeasure } from '@/lib/survey/coverage/remeasure';
import { refuseDigSheet } from '@/lib/survey/dig-sheets/refuse';
import { requireFlight, requireMission } from '@/lib/survey/permissions';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import { readSentFile } from '@/lib/survey/uploads/parts';
import { sweepAgain } from '@/lib/survey/targets/follow-flight';
import { joinTrack, measureFlightAhead, requireFlightVersion } from './joining';
import { describeFlight } from './read';
import { awaitResultsAgain } from './results';
import { packFixes, readLines } from './stored-track';

export const sentTrackQuery = trackQuery.extend({ upload: uploadId });

/** Reads a log as the flight's track, in place of any that it had, and measures the zones under it. */
export async function putTrack(
  actor: Actor,
  id: string,
  query: unknown,
  request: Request,
): Promise<Track> {
  const flight = await requireFlight(actor, id, 'report');
  const mission = await requireMission(actor, formatId('mission', flight.missionId), 'report');
  const { filename, upload, ...options } = parseInput(sentTrackQuery, query);
  const file = await readSentFile(actor, request, upload);

  await inUploadTurn(file, async () => {
    const read = await readTrack(file, mission, options, {
      needsHeight: flight.maxHeightM !== null,
      digCheck: (signs) => refuseDigSheet(mission.id, signs),
    });
    const { withoutFix, outside, height, readings, startedAt, endedAt } = read;
    const timed = read.fixes.timeS.some(Number.isFinite);
    const readFigures = {
      fixes: read.fixes.lat.length,
      withoutFix,
      outside,
      height,
      readings,
      timed,
    };
    const joined = await joinTrack(read.fixes, readFigures, flight);
    const row = {
      ...joined.row,
      fixes: await packFixes(read.fixes),
      filename,
      startedAt,
      endedAt,
      uploadedAt: new Date(),
      uploadedBy: actorName(actor),
    };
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

      await tx.delete(tracks).where(eq(tracks.flightId, flight.id));
      await tx.insert(tracks).values({ flightId: flight.id, ...row });
      await tx
        .update(flights)
        .set({ version: flight.version + 1 })
        .where(eq(flights.id, flight.id));
      const { fixes, lengthM } = row.figures;
      const details = { filename, fixes, lengthM, height, replaced: stored !== undefined };
      await record(change, [
        { missionId: mission.id, flightId: flight.id, action: 'track-added', details },
      ]);
      // Results that came before the first log are for that log.
      if (stored && addsGround) await awaitResultsAgain(change, flight.id, 'log');
      await remeasure(change, scope, surveyor);
      await sweepAgain(change, mission.id);
    });
  });
  const { track } = await describeFlight(flight.id);
  if (!track) throw new AppError('not-found');
  return track;
}
