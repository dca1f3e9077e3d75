import { and, asc, eq, sql } from 'drizzle-orm';
import { totalM2, type ZoneMeasure } from '@/lib/analysis/coverage/measure';
import type { Database, Transaction } from '@/lib/db';
import {
  exclusions,
  flights,
  gaps,
  tracks,
  zoneCoverage,
  zoneFlights,
} from '@/lib/db/schema/flights';
import { missions, zones } from '@/lib/db/schema/survey';
import type { Box } from '@/lib/geo/position';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { inBatches, isAnyOf, recordSet } from './bulk';
import type { ZoneRow } from './permissions';

export interface FlownFlight extends Box {
  id: number;
  sensor: Sensor;
  swathM: number;
  /** Of its lines. */
  fingerprint: string;
}

export interface SurveyedZone {
  id: number;
  geometry: Shape;
  exclusions: { id: number; geometry: Shape }[];
  /** Empty while the zone is not measured. */
  requiredSensors: Sensor[];
  sensorsNamed: boolean;
  /** The flights that were last found to pass over it. */
  flightIds: number[];
}

/** All that a mission's coverage depends on, but for the tracks' lines. */
export interface Survey {
  toleranceM2: number;
  /** Those that have a track. */
  flights: FlownFlight[];
  zones: SurveyedZone[];
}

/** With `zoneIds`, the other zones are left out. */
export async function readSurvey(
  db: Database,
  missionId: number,
  zoneIds?: number[],
): Promise<Survey> {
  const [mission] = await db
    .select({ toleranceM2: missions.gapToleranceM2 })
    .from(missions)
    .where(eq(missions.id, missionId));
  const { fingerprint, south, west, north, east } = tracks;
  const { id, sensor, swathM } = flights;
  const flown = await db
    .select({ id, sensor, swathM, fingerprint, south, west, north, east })
    .from(flights)
    .innerJoin(tracks, eq(tracks.flightId, flights.id))
    .where(eq(flights.missionId, missionId))
    .orderBy(asc(flights.id));
  const found = await db
    .select({
      id: zones.id,
      geometry: zones.geometry,
      requiredSensors: zones.requiredSensors,
      sensorsNamed: zones.sensorsNamed,
      exclusions: sql<SurveyedZone['exclusions']>`(
        select coalesce(json_agg(json_build_object('id', x.id, 'geometry', x.geometry) order by x.id), '[]')
        from ${exclusions} x where x.zone_id = zones.id)`,
      flightIds: sql<
        number[]
      >`array(select flight_id from ${zoneFlights} where zone_id = zones.id)`,
    })
    .from(zones)
    .where(and(eq(zones.missionId, missionId), zoneIds && isAnyOf(zones.id, zoneIds)))
    .orderBy(asc(zones.id));
  return { toleranceM2: mission?.toleranceM2 ?? 1, flights: flown, zones: found };
}

/** What a zone's coverage is to become. */
export interface ZonePlan {
  zoneId: number;
  flightIds: number[];
  sensorsNamed: boolean;
  excludedM2: number;
  /** Null for a zone that goes by its declared scans. */
  measure: ZoneMeasure | null;
}

/** Replaces what is stored of a zone's coverage, and returns the zone as it now is. */
export async function storePlan(tx: Transaction, plan: ZonePlan): Promise<ZoneRow> {
  const { zoneId, flightIds, measure } = plan;
  const measured = measure?.sensors ?? [];
  for (const table of [zoneFlights, zoneCoverage, gaps])
    await tx.delete(table).where(eq(table.zoneId, zoneId));
  if (flightIds.length > 0)
    await tx.insert(zoneFlights).values(flightIds.map((flightId) => ({ zoneId, flightId })));

  for (const { sensor, share, unlistedM2, gaps: listed } of measured) {
    const figures = { share, unlistedM2, gapCount: listed.length, gapM2: totalM2(listed) };
    await tx.insert(zoneCoverage).values({ zoneId, sensor, ...figures });
    let rank = 0;
    for (const batch of inBatches(listed, 500)) {
      const rows = batch.map((gap) => ({ rank: ++rank, ...gap, ...boundsOf(gap.geometry) }));
      await tx.execute(sql`
        insert into gaps (zone_id, sensor, rank, area_m2, geometry, south, west, north, east)
        select ${zoneId}::int, ${sensor}::text, * from ${recordSet(rows)} as given (
          rank int, "areaM2" float8, geometry json, south float8, west float8, north float8, east float8)`);
    }
  }

  const [zone] = await tx
    .update(zones)
    .set({
      measuredShare: measure?.share ?? null,
      requiredSensors: measured.map(({ sensor }) => sensor),
      sensorsNamed: plan.sensorsNamed,
      gapCount: measured.reduce((sum, { gaps: listed }) => sum + listed.length, 0),
      excludedM2: plan.excludedM2,
      lastFlownAt: sql`(select max(ended_at)
        from tracks join zone_flights using (flight_id) where zone_id = ${zoneId})`,
    })
    .where(eq(zones.id, zoneId))
    .returning();
  if (!zone) throw new Error('The measured zone is gone');
  return zone;
}
