import { createHash } from 'node:crypto';
import { and, asc, eq, notInArray, sql } from 'drizzle-orm';
import { extentOf, type Line } from '@/lib/analysis/coverage/line';
import { totalM2, type SensorMeasure, type ZoneMeasure } from '@/lib/analysis/coverage/measure';
import type { Database, Transaction } from '@/lib/db';
import { exclusions, flights, gaps, zoneCoverage, zoneFlights } from '@/lib/db/schema/flights';
import { missions, zones } from '@/lib/db/schema/survey';
import type { Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { isAnyOf, numberArray } from './bulk';
import { asFlown, readGroundSources, type FlownFlight } from './grounds';
import type { ZoneRow } from './permissions';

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

/** All that a mission's coverage depends on, but for the tracks' lines and the layers' footprints. */
export interface Survey {
  toleranceM2: number;
  /** Those that have a track or a mosaic. */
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
  const flown = (await readGroundSources(db, eq(flights.missionId, missionId))).flatMap(asFlown);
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

interface StorableGap {
  fingerprint: string;
  /** Its columns as JSON. */
  row: string;
}

export interface StorableMeasure extends Omit<ZoneMeasure, 'sensors'> {
  sensors: (Omit<SensorMeasure, 'gaps'> & { gapM2: number; gaps: StorableGap[] })[];
}

/** Turns the gaps into text, which is too slow to do under a lock. */
export function storable({ sensors, ...measure }: ZoneMeasure): StorableMeasure {
  const toRow = (
    { areaM2, geometry }: SensorMeasure['gaps'][number],
    index: number,
  ): StorableGap => {
    const outline = JSON.stringify(geometry);
    const fingerprint = createHash('sha256').update(outline).digest('base64url').slice(0, 22);
    const box = extentOf(geometry.coordinates as Line[]);
    const columns = JSON.stringify({ rank: index + 1, areaM2, fingerprint, ...box });
    return { fingerprint, row: `{"geometry":${outline},${columns.slice(1)}` };
  };
  return {
    ...measure,
    sensors: sensors.map((one) => ({
      ...one,
      gapM2: totalM2(one.gaps),
      gaps: one.gaps.map(toRow),
    })),
  };
}

/** The text of one insert, about. */
const BATCH_CHARACTERS = 2_000_000;

/** Writes only the gaps that are new. Those that are stored already are at most given another rank. */
async function storeGaps(
  tx: Transaction,
  zoneId: number,
  sensor: Sensor,
  listed: StorableGap[],
): Promise<void> {
  const own = and(eq(gaps.zoneId, zoneId), eq(gaps.sensor, sensor));
  const stored = await tx
    .select({ rank: gaps.rank, fingerprint: gaps.fingerprint })
    .from(gaps)
    .where(own);
  const missing = new Map<string | null, number>(
    listed.map(({ fingerprint }, index) => [fingerprint, index + 1]),
  );
  const [gone, from, to]: [number[], number[], number[]] = [[], [], []];
  for (const { rank, fingerprint } of stored) {
    const wanted = missing.get(fingerprint);
    missing.delete(fingerprint);
    if (wanted === undefined) gone.push(rank);
    else if (wanted !== rank) {
      from.push(rank);
      to.push(wanted);
    }
  }
  if (gone.length > 0) await tx.delete(gaps).where(and(own, isAnyOf(gaps.rank, gone)));
  if (from.length > 0) {
    // Ranks are unique at every moment, so they move by way of their negatives.
    await tx.execute(sql`update gaps set rank = -moved.new_rank
      from unnest(${numberArray(from)}, ${numberArray(to)}) as moved (old_rank, new_rank)
      where ${own} and rank = moved.old_rank`);
    await tx.execute(sql`update gaps set rank = -rank where ${own} and rank < 0`);
  }

  const added = listed.filter(({ fingerprint }) => missing.has(fingerprint));
  let [batch, characters] = [[] as string[], 0];
  for (const gap of added) {
    batch.push(gap.row);
    characters += gap.row.length;
    if (characters < BATCH_CHARACTERS && gap !== added.at(-1)) continue;
    await tx.execute(sql`
      insert into gaps (zone_id, sensor, rank, area_m2, geometry, fingerprint, south, west, north, east)
      select ${zoneId}::int, ${sensor}::text, * from json_to_recordset(${`[${batch.join()}]`}::text::json)
        as given (rank int, "areaM2" float8, geometry json, fingerprint text,
          "minY" float8, "minX" float8, "maxY" float8, "maxX" float8)`);
    [batch, characters] = [[], 0];
  }
}

/** What a zone's coverage is to become. */
export interface ZonePlan {
  zoneId: number;
  flightIds: number[];
  sensorsNamed: boolean;
  excludedM2: number;
  /** Null for a zone that goes by its declared scans. */
  measure: StorableMeasure | null;
}

/** Replaces what is stored of a zone's coverage, and returns the zone as it now is. */
export async function storePlan(tx: Transaction, plan: ZonePlan): Promise<ZoneRow> {
  const { zoneId, flightIds, measure } = plan;
  const measured = measure?.sensors ?? [];
  for (const table of [zoneFlights, zoneCoverage])
    await tx.delete(table).where(eq(table.zoneId, zoneId));
  const required = measured.map(({ sensor }) => sensor);
  await tx.delete(gaps).where(and(eq(gaps.zoneId, zoneId), notInArray(gaps.sensor, required)));
  if (flightIds.length > 0)
    await tx.insert(zoneFlights).values(flightIds.map((flightId) => ({ zoneId, flightId })));

  for (const { gaps: listed, ...figures } of measured) {
    await tx.insert(zoneCoverage).values({ zoneId, ...figures, gapCount: listed.length });
    await storeGaps(tx, zoneId, figures.sensor, listed);
  }

  const [zone] = await tx
    .update(zones)
    .set({
      measuredShare: measure?.share ?? null,
      requiredSensors: required,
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
