import { and, eq, isNull, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { flights, tracks, zoneFlights } from '@/lib/db/schema/flights';
import { imports } from '@/lib/db/schema/imports';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { flightChange, flightDecision, type Flight } from '@/lib/records/schemas/flight';
import { withPaging } from '@/lib/series';
import { changeMission } from '@/lib/survey/change';
import { measureAhead } from '@/lib/survey/derived/coverage-plan';
import { touchEvidence } from '@/lib/survey/store/detections';
import { differences, recordHistory } from '@/lib/survey/store/history';
import { withdrawRuns } from '@/lib/survey/store/magnetic-runs';
import { markedOnFlight } from '@/lib/survey/store/marks';
import { requireFlight, type FlightRow } from '@/lib/survey/store/permissions';
import { assertFlightVersion, awaitResultsAgain } from '@/lib/survey/store/results';
import { retract } from '@/lib/survey/store/sources/retract';
import type { Change } from '@/lib/survey/store/touched';
import { readFixes } from '@/lib/survey/store/tracks';
import { heightLimit } from './create';
import { describeFlight } from './read';
import { joinTrack, measureFlightAhead, type JoinedRow } from './track';

/** The flight's stored fixes, joined under its new settings. Undefined while it has no track. */
async function rejoined(edited: FlightRow, waivesHeight: boolean): Promise<JoinedRow | undefined> {
  const db = await database();
  const [track] = await db
    .select({ fixes: files, figures: tracks.figures })
    .from(tracks)
    .innerJoin(files, eq(files.sha256, tracks.fixesSha256))
    .where(eq(tracks.flightId, edited.id));
  if (!track) return undefined;
  const height = waivesHeight ? 'waived' : track.figures.height;
  if (height === 'unknown' && edited.maxHeightM !== null)
    throw new AppError('height-needed', { key: 'coverage.noStoredHeights' });
  return withPaging(async () =>
    joinTrack(await readFixes(track.fixes), { ...track.figures, height }, edited),
  );
}

export async function editFlight(actor: Actor, id: string, input: unknown): Promise<Flight> {
  const flight = await requireFlight(actor, id, 'change');
  const { note, version, height, ...given } = parseInput(editFlight.body, input);
  assertFlightVersion(flight, version);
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
  const cache = altersCoverage && (await measureFlightAhead(scope, edited, joined));

  await changeMission(
    actor,
    flight,
    async (change) => {
      const { tx } = change;
      assertFlightVersion(await requireFlight(actor, id, 'change', tx), flight.version);
      await tx
        .update(flights)
        .set({ ...wanted, version: flight.version + 1 })
        .where(eq(flights.id, flight.id));
      if (joined) await tx.update(tracks).set(joined.row).where(eq(tracks.flightId, flight.id));
      await recordHistory(change, {
        flightId: flight.id,
        action: 'flight-edited',
        note,
        details: changes,
      });
      if (altersCoverage) change.touched.flights.push({ id: flight.id });
      change.touched.coverageEdit = { note, cause: 'flight', changes, flightId: flight.id };
      if (changes.accuracyM) await touchEvidence(change, markedOnFlight(flight.id));
      if (changes.accuracyM ?? changes.sensor)
        await touchEvidence(change, eq(detections.flightId, flight.id));
    },
    { cache },
  );
  return describeFlight(flight.id);
}
editFlight.body = flightChange;

async function zonesUnder(db: Database, flightId: number): Promise<number[]> {
  const links = await db.select().from(zoneFlights).where(eq(zoneFlights.flightId, flightId));
  return links.map(({ zoneId }) => zoneId);
}

/** Takes out a flight with its track and detections. Refused once a person has worked on any of them. */
export async function withdrawFlight(actor: Actor, id: string, input: unknown): Promise<void> {
  const found = await requireFlight(actor, id, 'change');
  const { note, version } = parseInput(withdrawFlight.body, input);
  const scope = {
    missionId: found.missionId,
    zoneIds: await zonesUnder(await database(), found.id),
  };
  const cache = await measureAhead(scope, (survey) => {
    survey.flights = survey.flights.filter((flight) => flight.id !== found.id);
  });

  await changeMission(
    actor,
    found,
    async (change) => {
      const { tx } = change;
      const flight = await requireFlight(actor, id, 'change', tx);
      assertFlightVersion(flight, version);
      const taken = await withdrawDetections(change, flight);
      const { name, sensor } = flight;
      const details = { name, sensor, detections: taken };
      await recordHistory(change, {
        flightId: flight.id,
        action: 'flight-withdrawn',
        note,
        details,
      });
      for (const zoneId of await zonesUnder(tx, flight.id))
        change.touched.zones.push({ id: zoneId, what: 'flights' });
      change.touched.flights.push({ id: flight.id });
      await touchEvidence(change, markedOnFlight(flight.id));
      await withdrawRuns(change, flight.id);
      await tx.delete(flights).where(eq(flights.id, flight.id));
    },
    { cache },
  );
}
withdrawFlight.body = flightDecision;

/** Takes back "nothing found", or that the flight's results are complete. Its detections stay. */
export async function takeBackResults(actor: Actor, id: string, input: unknown): Promise<Flight> {
  const flight = await requireFlight(actor, id, 'change');
  const { note, version } = parseInput(takeBackResults.body, input);
  await changeMission(actor, flight, async (change) => {
    assertFlightVersion(await requireFlight(actor, id, 'change', change.tx), version);
    await awaitResultsAgain(change, flight.id, 'person', { note });
  });
  return describeFlight(flight.id);
}
takeBackResults.body = flightDecision;

/**
 * Takes out the detections of a flight that is being withdrawn, and returns how many. Those that
 * were also reported without a flight stay, and so do zones that came in the flight's files.
 */
export async function withdrawDetections(change: Change, flight: FlightRow): Promise<number> {
  const { tx, actor } = change;
  const standing = and(eq(imports.flightId, flight.id), isNull(imports.undoneAt));
  const found = await tx.select({ id: imports.id }).from(imports).where(standing);
  const name = formatId('flight', flight.id);
  const { erased, workedOn: count } = await retract(change, 'detection', {
    missionId: flight.missionId,
    importIds: found.map(({ id }) => id),
    flightId: flight.id,
    name,
  });
  if (count > 0)
    throw new AppError('conflict', { key: 'records.flightReviewed', values: { name, count } });

  // An import whose zones remain can still be undone, to take them out too.
  const hasNoZones = sql`not exists (select from zones where import_id = imports.id)
    and not exists (select from import_repeats where import_id = imports.id)`;
  await tx
    .update(imports)
    .set({ undoneAt: new Date(), undoneBy: actorName(actor) })
    .where(and(standing, hasNoZones));
  await tx.update(imports).set({ flightId: null }).where(eq(imports.flightId, flight.id));

  return erased;
}
