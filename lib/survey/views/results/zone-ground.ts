import { createHash } from 'node:crypto';
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { groundByDay, type DatedGround, type FlownZone } from '@/lib/analysis/coverage/by-day';
import { stretchesNear } from '@/lib/analysis/coverage/covers';
import type { Ground } from '@/lib/analysis/coverage/ground';
import { database, type Database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { surveyedGround } from '@/lib/db/schema/results';
import { zones } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { busy } from '@/lib/db/time-limits';
import { widened } from '@/lib/geo/offset';
import type { Box } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import { groupBy } from '@/lib/group-by';
import { isAnyOf } from '@/lib/survey/store/bulk';
import {
  asFlown,
  coverOf,
  readGround,
  readGroundSources,
  type GroundSources,
} from '@/lib/survey/store/grounds';

/** Raise it whenever stored ground would come out differently. */
const METHOD = 1;

export const utcDay = (moment: SQL): SQL<string> =>
  sql`to_char((${moment}) at time zone 'UTC', 'YYYY-MM-DD')`;

/** A clock that has lost its time starts again from 1970, 1980 or 2000. */
export const EARLIEST_DAY = '2001-01-01';

/**
 * Over `flights` and `tracks`. A flight with no dated log goes by the day when it was added, and none
 * was flown after its log arrived.
 */
export const flightDay = utcDay(sql`case when tracks.ended_at >= ${EARLIEST_DAY}::timestamptz
  then least(tracks.ended_at, tracks.uploaded_at) else flights.created_at end`);

type DatedFlight = GroundSources & { day: string };

/** All that a zone's hectares depend on, but for its flights' lines and footprints. */
export interface WorkedZone extends Box, Omit<FlownZone, 'flights'> {
  id: number;
  missionId: number;
  areaM2: number;
  /** Those over it, of the sensors that it requires. */
  flights: DatedFlight[];
  /** Oldest first. A measured zone has none that count. */
  scans: { day: string; share: number }[];
  signedOn: string | null;
}

/**
 * Flying over a signed zone voids its sign-off until the results are in. Once it is signed again, it
 * keeps its first day, or two quarters would report the same ground.
 */
const signedOn = sql<
  string | null
>`case when signed_off_at is not null then ${utcDay(sql`least(signed_off_at, (
  select min(at) from history h where h.zone_id = zones.id and action = 'signed-off' and h.id > (
    select coalesce(max(v.id), 0) from history v where v.zone_id = zones.id
      and v.action = 'sign-off-voided' and v.details ->> 'cause' is distinct from 'results')))`)} end`;

/** The zones of these missions that were flown or scanned. Call it in a snapshot. */
export async function readWorkedZones(db: Database, missionIds: number[]): Promise<WorkedZone[]> {
  const ofMissions = isAnyOf(flights.missionId, missionIds);
  const sources = (await readGroundSources(db, ofMissions)).flatMap(asFlown);
  const sourcesById = new Map(sources.map((flight) => [flight.id, flight]));
  const dated = await db
    .select({ id: flights.id, missionId: flights.missionId, day: flightDay })
    .from(flights)
    .leftJoin(tracks, eq(tracks.flightId, flights.id))
    .where(ofMissions)
    .orderBy(flightDay);
  const flown = dated.flatMap((row) => {
    const flight = sourcesById.get(row.id);
    return flight ? { ...flight, ...row } : [];
  });
  const byId = new Map(flown.map((flight) => [flight.id, flight]));
  const bySensor = groupBy(flown, ({ missionId, sensor }) => `${missionId} ${sensor}`);

  const { id, missionId, areaM2, south, west, north, east, requiredSensors, sensorsNamed } = zones;
  const found = await db
    .select({
      ...{ id, missionId, areaM2, south, west, north, east, requiredSensors, sensorsNamed },
      zone: zones.geometry,
      signedOn,
      exclusions: sql<Shape[]>`(select coalesce(json_agg(x.geometry order by x.id), '[]')
        from exclusions x where x.zone_id = zones.id)`,
      flightIds: sql<
        number[]
      >`array(select flight_id from zone_flights where zone_id = zones.id order by 1)`,
      scans: sql<WorkedZone['scans']>`(select coalesce(json_agg(json_build_object(
          'day', ${utcDay(sql`s.ended_at`)}, 'share', s.counted_share) order by s.ended_at, s.id), '[]')
        from scans s where s.zone_id = zones.id and zones.measured_share is null)`,
    })
    .from(zones)
    .where(
      and(isAnyOf(missionId, missionIds), sql`(measured_share is not null or scanned_share > 0)`),
    );

  return found.map(({ requiredSensors: required, sensorsNamed: isNamed, flightIds, ...zone }) => ({
    ...zone,
    // Unless a person named them, a zone comes to require a sensor when its mission first flies that.
    sensors: required.map((sensor) => ({
      sensor,
      since: isNamed ? '' : (bySensor.get(`${zone.missionId} ${sensor}`)?.[0]?.day ?? null),
    })),
    flights: flightIds
      .flatMap((flightId) => byId.get(flightId) ?? [])
      .filter(({ sensor }) => required.includes(sensor)),
  }));
}

function inputsOf({ zone, exclusions, sensors, flights: over }: WorkedZone): string {
  const covers = over.map((flight) => [flight.sensor, flight.day, coverOf(flight)]);
  const inputs = JSON.stringify([METHOD, zone, exclusions, sensors, covers]);
  return createHash('sha256').update(inputs).digest('base64');
}

type GroundNear = (box: Box) => Ground;

async function readFlight(flight: DatedFlight): Promise<GroundNear> {
  const ground = await readSnapshot(async () => {
    const db = await database();
    const [now] = await readGroundSources(db, eq(flights.id, flight.id));
    if (!now || coverOf(now) !== coverOf(flight)) throw busy();
    return readGround(db, now);
  });
  const near = stretchesNear(ground);
  return (box) => ({ ...ground, joined: near(widened(box, ground.swathM)).joined });
}

/** Measures and stores the zones that have changed since they were last asked for. Call it in no snapshot. */
export async function measureChanged(worked: WorkedZone[]): Promise<void> {
  const db = await database();
  const { zoneId, inputs } = surveyedGround;
  const ids = worked.map(({ id }) => id);
  const found = await db
    .select({ zoneId, inputs })
    .from(surveyedGround)
    .where(isAnyOf(zoneId, ids));
  const stored = new Map(found.map((row) => [row.zoneId, row.inputs]));
  const changed = worked.filter((zone) => stored.get(zone.id) !== inputsOf(zone));

  for (const ofMission of groupBy(changed, ({ missionId }) => missionId).values()) {
    const read = new Map<number, GroundNear>();
    for (const zone of ofMission) {
      const flown: FlownZone['flights'] = [];
      for (const flight of zone.flights) {
        const near = read.get(flight.id) ?? (await readFlight(flight));
        read.set(flight.id, near);
        flown.push({ ...near(zone), sensor: flight.sensor, day: flight.day });
      }
      const ground = groundByDay({ ...zone, flights: flown });
      const areas = JSON.stringify(ground, (key, value: unknown) =>
        key === 'coordinates' ? [] : value,
      );
      await db.execute(sql`
        insert into ${surveyedGround} (zone_id, inputs, ground, areas)
        select id, ${inputsOf(zone)}::text, ${JSON.stringify(ground)}::text::json, ${areas}::text::json
        from zones where id = ${zone.id} for key share
        on conflict (zone_id) do update set inputs = excluded.inputs, ground = excluded.ground, areas = excluded.areas`);
    }
  }
}

export type MeasuredZone = WorkedZone & DatedGround;

/** Gives each group with what `measureChanged` stored of its zones. Only one group's outlines are in memory at once. */
export async function* withGround(groups: WorkedZone[][]): AsyncGenerator<MeasuredZone[]> {
  const db = await database();
  async function read(some: WorkedZone[], column: 'areas' | 'ground'): Promise<MeasuredZone[]> {
    const { zoneId, inputs, [column]: ground } = surveyedGround;
    const ids = some.map(({ id }) => id);
    const found = await db
      .select({ zoneId, inputs, ground })
      .from(surveyedGround)
      .where(isAnyOf(zoneId, ids));
    const stored = new Map(found.map((row) => [row.zoneId, row]));
    return some.map((zone) => {
      const row = stored.get(zone.id);
      // It has been changed or deleted meanwhile.
      if (row?.inputs !== inputsOf(zone)) throw busy();
      return { ...zone, ...row.ground };
    });
  }
  const alone = groups.filter(({ length }) => length === 1).flat();
  for (const zone of await read(alone, 'areas')) yield [zone];
  for (const group of groups) if (group.length > 1) yield read(group, 'ground');
}
