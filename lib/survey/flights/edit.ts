import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { flightChange, flightDecision, type Flight } from '@/lib/records/schemas/flight';
import { changeMission, differences, record } from '@/lib/survey/change';
import { measureAhead } from '@/lib/survey/coverage/plan';
import { remeasure } from '@/lib/survey/coverage/remeasure';
import { withdrawDetections } from '@/lib/survey/imports/undo';
import { requireFlight, type FlightRow } from '@/lib/survey/permissions';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import { sweepAgain } from '@/lib/survey/targets/follow-flight';
import { fuseLater } from '@/lib/survey/targets/fuse-again';
import { heightLimit } from './height-limit';
import { joinTrack, measureFlightAhead, requireFlightVersion, type JoinedRow } from './joining';
import { describeFlight } from './read';
import { unpackFixes } from './stored-track';

/** The flight's stored fixes, joined under its new settings. Undefined while it has no track. */
async function rejoined(edited: FlightRow, waivesHeight: boolean): Promise<JoinedRow | undefined> {
  const [track] = await (
    await database()
  )
    .select({ fixes: tracks.fixes, figures: tracks.figures })
    .from(tracks)
    .where(eq(tracks.flightId, edited.id));
  if (!track) return undefined;
  const height = waivesHeight ? 'waived' : track.figures.height;
  if (height === 'unknown' && edited.maxHeightM !== null)
    throw new AppError('height-needed', { key: 'coverage.noStoredHeights' });
  const { buffer, byteOffset, length } = track.fixes;
  return inUploadTurn(Buffer.from(buffer, byteOffset, length), async () =>
    joinTrack(await unpackFixes(track.fixes), { ...track.figures, height }, edited),
  );
}

export async function editFlight(actor: Actor, id: string, input: unknown): Promise<Flight> {
  const flight = await requireFlight(actor, id, 'change');
  const { note, version, height, ...given } = parseInput(flightChange, input);
  requireFlightVersion(flight, version);
  const { sensor = flight.sensor, maxHeightM } = given;
  const keepsLimit = maxHeightM === undefined && sensor === flight.sensor;
  // Another sensor's limit says nothing of a magnetometer.
  const stated =
    maxHeightM === undefined && sensor !== 'magnetometer' ? flight.maxHeightM : maxHeightM;
  const wanted = { ...given, ...(!keepsLimit && heightLimit(sensor, stated)) };
  if (wanted.name === '') wanted.name = null;
  const changes = differences(flight, { ...wanted, height });
  if (Object.keys(changes).length === 0) return describeFlight(flight.id);

  const edited = { ...flight, ...wanted };
  const rejoins = changes.maxHeightM ?? changes.maxIntervalS ?? changes.height ?? changes.sensor;
  const joined = rejoins && (await rejoined(edited, height === 'ignore'));
  const scope = { missionId: flight.missionId, flight: { id: flight.id } };
  const altersCoverage = joined ?? changes.swathM ?? changes.sensor;
  const surveyor = altersCoverage && (await measureFlightAhead(scope, edited, joined));

  await changeMission(actor, flight, async (change) => {
    const { tx } = change;
    requireFlightVersion(await requireFlight(actor, id, 'change', tx), flight.version);
    await tx
      .update(flights)
      .set({ ...wanted, version: flight.version + 1 })
      .where(eq(flights.id, flight.id));
    if (joined) await tx.update(tracks).set(joined.row).where(eq(tracks.flightId, flight.id));
    const about = { missionId: flight.missionId, flightId: flight.id };
    await record(change, [{ ...about, action: 'flight-edited', note, details: changes }]);
    if (surveyor)
      await remeasure(change, scope, surveyor, {
        note,
        cause: 'flight',
        changes,
        flightId: flight.id,
      });
    if (changes.accuracyM ?? changes.sensor)
      await fuseLater(change, eq(detections.flightId, flight.id));
    if (altersCoverage ?? changes.accuracyM) await sweepAgain(change, flight.missionId);
  });
  return describeFlight(flight.id);
}

/** Takes out a flight with its track and detections. Refused once a person has worked on any of them. */
export async function withdrawFlight(actor: Actor, id: string, input: unknown): Promise<void> {
  const found = await requireFlight(actor, id, 'change');
  const { note, version } = parseInput(flightDecision, input);
  const scope = { missionId: found.missionId, flight: { id: found.id } };
  const surveyor = await measureAhead(scope, (survey) => {
    survey.flights = survey.flights.filter((flight) => flight.id !== found.id);
  });

  await changeMission(actor, found, async (change) => {
    const { tx } = change;
    const flight = await requireFlight(actor, id, 'change', tx);
    requireFlightVersion(flight, version);
    const taken = await withdrawDetections(change, flight);
    const { name, sensor, missionId } = flight;
    const details = { name, sensor, detections: taken };
    await record(change, [
      { missionId, flightId: flight.id, action: 'flight-withdrawn', note, details },
    ]);
    // The flight itself goes last, because its links say which zones to measure again.
    await tx.delete(tracks).where(eq(tracks.flightId, flight.id));
    await remeasure(change, scope, surveyor);
    await tx.delete(flights).where(eq(flights.id, flight.id));
    await sweepAgain(change, missionId);
  });
}
