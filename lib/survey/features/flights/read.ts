import { and, asc, desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { requireStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import type { FlightState } from '@/lib/records/flight-vocabulary';
import { formatId } from '@/lib/records/ids';
import type { Flight, FlightSettings, Track } from '@/lib/records/schemas/flight';
import { mosaicsOf, readResultLayers, roleOf } from '@/lib/survey/store/grounds';
import { requireFlight, requireMission, within } from '@/lib/survey/store/permissions';
import { listSkippedRows } from '@/lib/survey/store/results';

type TrackRow = Omit<
  typeof tracks.$inferSelect,
  'flightId' | 'fixesSha256' | 'options' | 'lines' | 'fingerprint'
>;

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- It is named only to be left out.
const { resultsLapsedAt, ...flightColumns } = getTableColumns(flights);
const { filename, uploadedAt, uploadedBy, figures, startedAt, endedAt, south, west, north, east } =
  tracks;
const trackColumns = {
  filename,
  uploadedAt,
  uploadedBy,
  figures,
  startedAt,
  endedAt,
  south,
  west,
  north,
  east,
};

function toTrack(row: TrackRow): Track {
  return {
    filename: row.filename,
    uploadedAt: row.uploadedAt.toISOString(),
    uploadedBy: row.uploadedBy,
    ...row.figures,
    startedAt: row.startedAt?.toISOString() ?? null,
    endedAt: row.endedAt?.toISOString() ?? null,
    bounds: { south: row.south, west: row.west, north: row.north, east: row.east },
  };
}

function stateOf(hasGround: boolean, hasResults: boolean): FlightState {
  if (hasGround) return hasResults ? 'COMPLETE' : 'AWAITING_RESULTS';
  return hasResults ? 'AWAITING_TRACK' : 'EMPTY';
}

/** Flights of one mission. */
async function selectFlights(which: SQL): Promise<Flight[]> {
  const db = await database();
  const found = await db
    .select({
      flight: flightColumns,
      track: trackColumns,
      detections: sql<number>`(select count(*)::int from detections where flight_id = flights.id)`,
      zones: sql<
        number[]
      >`array(select zone_id from zone_flights where flight_id = flights.id order by 1)`,
    })
    .from(flights)
    .leftJoin(tracks, eq(tracks.flightId, flights.id))
    .where(which)
    .orderBy(asc(flights.id));
  const skipped = found[0] ? await listSkippedRows(db, found[0].flight.missionId) : [];

  const resultLayers = await readResultLayers(
    db,
    found.flatMap(({ flight }) => flight.layerIds),
  );

  return found.map(({ flight: { layerIds, ...flight }, track, detections, zones }) => {
    const flown = { ...flight, layers: resultLayers.filter(({ id }) => layerIds.includes(id)) };
    const layers = flown.layers.map((layer) => ({
      id: formatId('layer', layer.id),
      filename: layer.filename,
      pixelM: layer.pixelM,
      bounds: layer.bounds,
      role: roleOf(flown, layer),
      waiver: layer.waiver,
    }));
    return {
      ...flight,
      id: formatId('flight', flight.id),
      missionId: formatId('mission', flight.missionId),
      state: stateOf(track !== null || mosaicsOf(flown).length > 0, flight.resultsAt !== null),
      track: track && toTrack(track),
      ...(layers.length > 0 && { layers }),
      resultsAt: flight.resultsAt?.toISOString() ?? null,
      detections,
      skippedRows: skipped.filter(({ flightId }) => flightId === formatId('flight', flight.id)),
      unchecked: flight.sensor === 'magnetometer' && track !== null && !track.figures.readings,
      zoneIds: zones.map((zone) => formatId('zone', zone)),
      createdAt: flight.createdAt.toISOString(),
    };
  });
}

/** For a caller that has already checked the actor. */
export async function describeFlight(id: number): Promise<Flight> {
  const [flight] = await selectFlights(eq(flights.id, id));
  if (!flight) throw new AppError('not-found');
  return flight;
}

export async function getFlight(actor: Actor, id: string): Promise<Flight> {
  return describeFlight((await requireFlight(actor, id, 'read')).id);
}

/** Oldest first. */
export async function listFlights(actor: Actor, missionId: string): Promise<Flight[]> {
  const mission = await requireMission(actor, missionId, 'read');
  return selectFlights(eq(flights.missionId, mission.id));
}

/** The settings of each sensor's newest flight, in any of the actor's missions but the invented example. */
export async function lastUsedSettings(actor: Actor): Promise<FlightSettings[]> {
  requireStaff(actor);
  const { sensor, swathM, accuracyM, maxHeightM, maxIntervalS } = flights;
  const db = await database();
  return db
    .selectDistinctOn([sensor], { sensor, swathM, accuracyM, maxHeightM, maxIntervalS })
    .from(flights)
    .innerJoin(missions, and(eq(missions.id, flights.missionId), eq(missions.example, false)))
    .where(within(actor))
    .orderBy(sensor, desc(flights.id));
}
