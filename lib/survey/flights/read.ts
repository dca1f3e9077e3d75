import { and, asc, desc, eq, getTableColumns, gt, sql, type SQL } from 'drizzle-orm';
import { requireStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import type { FlightState } from '@/lib/records/flight-vocabulary';
import { formatId } from '@/lib/records/ids';
import type { Flight, FlightSettings, SkippedRows, Track } from '@/lib/records/schemas/flight';
import { requireFlight, requireMission } from '@/lib/survey/permissions';

type TrackRow = Omit<typeof tracks.$inferSelect, 'flightId' | 'fixes' | 'lines' | 'fingerprint'>;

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

function stateOf(hasTrack: boolean, hasResults: boolean): FlightState {
  if (hasTrack) return hasResults ? 'COMPLETE' : 'AWAITING_RESULTS';
  return hasResults ? 'AWAITING_TRACK' : 'EMPTY';
}

async function skippedRowsByFlight(which: SQL): Promise<Map<number, SkippedRows[]>> {
  const found = await (
    await database()
  )
    .select({ row: skippedRows, filename: imports.filename })
    .from(skippedRows)
    .innerJoin(imports, eq(imports.id, skippedRows.importId))
    .innerJoin(flights, eq(flights.id, skippedRows.flightId))
    .where(and(which, gt(skippedRows.missing, 0)))
    .orderBy(asc(skippedRows.importId));
  const byFlight = new Map<number, SkippedRows[]>();
  for (const { row, filename } of found) {
    const { missing, waived, waivedBy: by, waivedAt: at, reason } = row;
    const isWaived = waived >= missing && by !== null && at !== null && reason !== null;
    const waiver = isWaived ? { by, at: at.toISOString(), reason } : null;
    const one = { importId: formatId('import', row.importId), filename, missing, waiver };
    byFlight.set(row.flightId, [...(byFlight.get(row.flightId) ?? []), one]);
  }
  return byFlight;
}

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
  const skipped = await skippedRowsByFlight(which);

  return found.map(({ flight: flight, track, detections, zones }) => ({
    ...flight,
    id: formatId('flight', flight.id),
    missionId: formatId('mission', flight.missionId),
    state: stateOf(track !== null, flight.resultsAt !== null),
    track: track && toTrack(track),
    resultsAt: flight.resultsAt?.toISOString() ?? null,
    detections,
    skippedRows: skipped.get(flight.id) ?? [],
    unchecked: flight.sensor === 'magnetometer' && track !== null && !track.figures.readings,
    zoneIds: zones.map((zone) => formatId('zone', zone)),
    createdAt: flight.createdAt.toISOString(),
  }));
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

/** The settings of each sensor's newest flight, in any mission but the invented example. */
export async function lastUsedSettings(actor: Actor): Promise<FlightSettings[]> {
  requireStaff(actor);
  const { sensor, swathM, accuracyM, maxHeightM, maxIntervalS } = flights;
  const db = await database();
  return db
    .selectDistinctOn([sensor], { sensor, swathM, accuracyM, maxHeightM, maxIntervalS })
    .from(flights)
    .innerJoin(missions, and(eq(missions.id, flights.missionId), eq(missions.example, false)))
    .orderBy(sensor, desc(flights.id));
}
