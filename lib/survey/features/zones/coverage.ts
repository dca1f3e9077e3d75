import { and, asc, desc, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { rowsInBatches } from '@/lib/db/connection';
import { exclusions, gaps, zoneCoverage } from '@/lib/db/schema/flights';
import { missions, zones } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { formatId, idNumber } from '@/lib/records/ids';
import {
  missionCoverageQuery,
  zoneCoverageQuery,
  type Exclusion,
  type ListedGap,
  type MissionCoverage,
  type ZoneCoverage,
  type ZoneFigures,
} from '@/lib/records/schemas/coverage';
import type { GapWithOutline } from '@/lib/report/snapshot';
import { listShrinkings } from '@/lib/survey/store/history';
import { requireMission, requireZone } from '@/lib/survey/store/permissions';
import { awaitedOver, listSkippedRows } from '@/lib/survey/store/results';

type ExclusionRow = typeof exclusions.$inferSelect;

export function toExclusion(row: ExclusionRow): Exclusion {
  return {
    ...row,
    id: formatId('exclusion', row.id),
    zoneId: formatId('zone', row.zoneId),
    createdAt: row.createdAt.toISOString(),
  };
}

/** The exclusions of the zones that match, oldest first. */
export async function selectExclusions(whichZones: SQL): Promise<Exclusion[]> {
  const db = await database();
  const found = await db
    .select({ row: exclusions })
    .from(exclusions)
    .innerJoin(zones, eq(zones.id, exclusions.zoneId))
    .where(whichZones)
    .orderBy(asc(exclusions.id));
  return found.map(({ row }) => toExclusion(row));
}

async function selectFigures(which: SQL | undefined): Promise<ZoneFigures[]> {
  const db = await database();
  const found = await db
    .select({
      id: zones.id,
      share: zones.measuredShare,
      excludedM2: zones.excludedM2,
      awaited: awaitedOver(sql`zones.id`),
      sensors: sql<ZoneFigures['sensors']>`(
        select coalesce(json_agg(json_build_object('sensor', c.sensor, 'share', c.share,
          'gapCount', c.gap_count, 'gapM2', c.gap_m2, 'unlistedM2', c.unlisted_m2)
          order by array_position(zones.required_sensors, c.sensor)), '[]')
        from ${zoneCoverage} c where c.zone_id = zones.id)`,
    })
    .from(zones)
    .where(which)
    .orderBy(asc(zones.id));
  return found.map(({ id, awaited, ...figures }) => ({
    zoneId: formatId('zone', id),
    ...figures,
    awaitingResults: awaited.map((flight) => formatId('flight', flight)),
  }));
}

/** The condition on `gaps` for a mission's, of one zone or sensor if given. */
export function gapsOf(
  missionId: number,
  { zone, sensor }: { zone?: string; sensor?: Sensor },
): SQL | undefined {
  return and(
    sql`${gaps.zoneId} in (select id from zones where mission_id = ${missionId})`,
    zone ? eq(gaps.zoneId, idNumber('zone', zone)) : undefined,
    sensor && eq(gaps.sensor, sensor),
  );
}

export const largestFirst = [desc(gaps.areaM2), asc(gaps.zoneId), asc(gaps.sensor), asc(gaps.rank)];

/** Gaps without their outlines, largest first. */
export async function selectGaps(which: SQL | undefined, limit?: number): Promise<ListedGap[]> {
  const { zoneId, sensor, rank, areaM2, south, west, north, east } = gaps;
  const query = (await database())
    .select({ zoneId, sensor, rank, areaM2, bounds: { south, west, north, east } })
    .from(gaps)
    .where(which)
    .orderBy(...largestFirst);
  const found = await (limit === undefined ? query : query.limit(limit));
  return found.map((gap) => ({ ...gap, zoneId: formatId('zone', gap.zoneId) }));
}

/** A mission's gaps with their outlines, largest first. Go through it inside one snapshot. */
export async function* streamGaps(missionId: number): AsyncGenerator<GapWithOutline[]> {
  const query = sql`select zone_id as "zoneId", sensor, rank, area_m2 as "areaM2", geometry
    from ${gaps} where ${gapsOf(missionId, {})} order by ${sql.join(largestFirst, sql`, `)}`;
  type Row = Omit<GapWithOutline, 'zoneId'> & { zoneId: number };
  // Inside a snapshot, the database is that snapshot's transaction.
  const tx = (await database()) as Transaction;
  for await (const batch of rowsInBatches<Row>(tx, query, 250))
    yield batch.map((gap) => ({ ...gap, zoneId: formatId('zone', gap.zoneId) }));
}

export function getZoneCoverage(
  actor: Actor,
  id: string,
  query: unknown = {},
): Promise<ZoneCoverage> {
  return readSnapshot(async () => {
    const zone = await requireZone(actor, id, 'read');
    const only = parseInput(getZoneCoverage.query, query);
    const db = await database();
    const [figures] = await selectFigures(eq(zones.id, zone.id));
    const [mission] = await db.select().from(missions).where(eq(missions.id, zone.missionId));
    if (!figures || !mission) throw new AppError('not-found');
    const listed = await db
      .select()
      .from(gaps)
      .where(
        and(
          eq(gaps.zoneId, zone.id),
          only.sensor && eq(gaps.sensor, only.sensor),
          only.rank ? eq(gaps.rank, only.rank) : undefined,
        ),
      )
      .orderBy(asc(gaps.rank));
    return {
      ...figures,
      toleranceM2: mission.gapToleranceM2,
      sensors: figures.sensors.map((one) => ({
        ...one,
        gaps: listed
          .filter(({ sensor }) => sensor === one.sensor)
          .map(({ rank, areaM2, geometry }) => ({ rank, areaM2, geometry })),
      })),
      exclusions: await selectExclusions(eq(zones.id, zone.id)),
    };
  });
}
getZoneCoverage.query = zoneCoverageQuery;

/** What is left to fly in a mission, and what was left out without flying. */
export function getMissionCoverage(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<MissionCoverage> {
  return readSnapshot(async () => {
    const mission = await requireMission(actor, missionId, 'read');
    const { limit, ...filters } = parseInput(getMissionCoverage.query, query);
    const itsZones = eq(zones.missionId, mission.id);
    const matching = gapsOf(mission.id, filters);
    return {
      toleranceM2: mission.gapToleranceM2,
      zones: await selectFigures(and(itsZones, isNotNull(zones.measuredShare))),
      gapCount: await (await database()).$count(gaps, matching),
      gaps: await selectGaps(matching, limit),
      exclusions: await selectExclusions(itsZones),
      skippedRows: await listSkippedRows(await database(), mission.id),
      shrunk: await listShrinkings(mission.id),
    };
  });
}
getMissionCoverage.query = missionCoverageQuery;
