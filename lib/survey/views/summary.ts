import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { countLiveKeys } from '@/lib/access/sensor-keys';
import { standingOf } from '@/lib/analysis/fusion/target';
import { reviewFigures, summarise, type Totals } from '@/lib/analysis/summary';
import { database, rows, type Database } from '@/lib/db';
import { missions, zones } from '@/lib/db/schema/survey';
import { targetCounts } from '@/lib/db/schema/targets';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import type { Standing } from '@/lib/records/dig-vocabulary';
import { sensors, type Sensor } from '@/lib/records/flight-vocabulary';
import type { StatusCounts } from '@/lib/records/schemas/mission';
import { summaryQuery, type Summary } from '@/lib/records/schemas/summary';
import { countOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { zonesAwaitingApproval } from '@/lib/survey/store/hidden-hazards';
import { basisOfZones, progressOfZones } from '@/lib/survey/store/missions';
import { hasPendingWork } from '@/lib/survey/store/pending-work';
import { readableBy, requireMission } from '@/lib/survey/store/permissions';
import { awaitedOver, skippedOverZone } from '@/lib/survey/store/results';
import { countsByStatus } from '@/lib/survey/store/targets';

interface Counted {
  status: DetectionStatus;
  standing: Standing | null;
}

interface SetApart extends Counted {
  sensors: Sensor[];
  detections: Counted[];
}

/**
 * The targets that hold a seed, or an item that only a team found. They are few, so the stored counts
 * include them, and a figure takes them out again. `missionIds` is a query for the missions' ids.
 */
async function targetsSetApart(db: Database, missionIds: SQL): Promise<SetApart[]> {
  const found = await rows<Omit<SetApart, 'standing'>>(
    db,
    sql`select status, to_json(sensors) as sensors,
               (select json_agg(json_build_object('status', status, 'standing', standing))
                from detections where target_id = targets.id) as detections
        from targets
        where id = any(array(
          select target_id from detections where standing is not null and mission_id in (${missionIds})))`,
  );
  return found.map((target) => ({ ...target, standing: standingOf(target.detections) }));
}

function without<Counts extends StatusCounts>(counts: Counts, taken: Counted[]): Counts {
  const left = { ...counts };
  for (const { status } of taken) left[status.toLowerCase() as Lowercase<DetectionStatus>]--;
  return left;
}

const NONE = { unreviewed: 0, confirmed: 0, dismissed: 0, removed: 0 };

/** The figures over the targets of some missions. `missionIds` is a query for their ids. */
async function targetFigures(missionIds: SQL): Promise<Summary['targets']> {
  const db = await database();
  const setApart = await targetsSetApart(db, missionIds);
  const found = await db
    .select({ sensor: targetCounts.sensor, counts: countsByStatus })
    .from(targetCounts)
    .where(and(inArray(targetCounts.missionId, sql`(${missionIds})`), sql`count > 0`))
    .groupBy(targetCounts.sensor);
  const bySensor = new Map(found.map(({ sensor, counts }) => [sensor, counts]));
  const all = bySensor.get('all') ?? NONE;
  const uncounted = setApart.filter(({ standing }) => standing);
  const seeds = uncounted.filter(({ standing }) => standing === 'seed');
  return {
    open: countOpen(all),
    counts: without(all, seeds),
    seeds: seeds.length,
    ...reviewFigures(without(all, uncounted)),
    bySensor: sensors.flatMap((sensor) => {
      const seen = bySensor.get(sensor);
      if (!seen) return [];
      const counts = without(
        seen,
        uncounted.filter((target) => target.sensors.includes(sensor)),
      );
      return { sensor, counts, ...reviewFigures(counts) };
    }),
  };
}

const isUnsettled = sql`open_count > 0 or excluded_m2 > 0 or ${hasPendingWork} or case when measured_share is null then scanned_share < 1 else gap_count > 0 or measured_share = 0 end
  or cardinality(${awaitedOver(sql`zones.id`)} || ${skippedOverZone}) > 0`;

/**
 * The areas and times that make the Coverage Rate, in the `counted` missions. A zone under a flight
 * with no timed track is left out, because its ground would seem to have taken no time.
 */
const work = sql`
  with timed as (
    select id, area_m2 * measured_share as area_m2 from zones
    where mission_id in (select id from counted) and measured_share is not null and not exists (
      select from zone_flights left join tracks using (flight_id)
      where zone_id = zones.id and (figures ->> 'timed')::boolean is not true))
  select area_m2, 0::float8 as seconds from timed
  union all
  select 0, (figures ->> 'durationS')::float8 from tracks
  where flight_id in (select flight_id from zone_flights where zone_id in (select id from timed))
  union all
  select scans.area_m2, extract(epoch from ended_at - started_at)::float8
  from scans join zones on zones.id = zone_id
  where mission_id in (select id from counted) and measured_share is null`;

/**
 * The console's figures, over one mission or over all that the actor may read. The example survey
 * counts only while it is the only one, so invented records never colour real figures.
 */
export function getSummary(actor: Actor, query: unknown = {}): Promise<Summary> {
  return readSnapshot(() => readSummary(actor, query));
}
getSummary.query = summaryQuery;

async function readSummary(actor: Actor, query: unknown): Promise<Summary> {
  const readable = readableBy(actor);
  const { mission } = parseInput(getSummary.query, query);
  const only = mission
    ? eq(missions.id, (await requireMission(actor, mission, 'read')).id)
    : undefined;

  const db = await database();
  const awaiting = isAnyOf(zones.id, [...(await zonesAwaitingApproval(db, actor))]);
  const counted = sql`with readable as (select * from missions where ${and(readable, only)}),
    counted as (select * from readable where not example or not exists (select from readable where not example))`;
  const [totals] = await rows<Totals>(
    db,
    sql`${counted}
        select * from
          (select coalesce(sum(unreviewed), 0)::float8 as unreviewed, coalesce(sum(confirmed), 0)::float8 as confirmed,
                  coalesce(sum(dismissed), 0)::float8 as dismissed, coalesce(sum(removed), 0)::float8 as removed from counted) d,
          (select count(*)::int as zones, (count(*) filter (where ${isUnsettled} or ${awaiting}))::int as "unsettledZones",
                  ${progressOfZones} as progress, ${basisOfZones} as basis, coalesce(sum(excluded_m2), 0) as "excludedM2"
           from zones where mission_id in (select id from counted)) z,
          (select coalesce(sum(area_m2), 0) as "scannedM2", coalesce(sum(seconds), 0) / 3600 as "scanHours" from (${work}) work) s`,
  );
  if (!totals) throw new Error('An aggregate gave no row');
  const figures = await targetFigures(sql`${counted} select id from counted`);
  const { detectionAccuracy, falsePositives, performanceOptimal } = figures;
  return {
    ...summarise(totals, await countLiveKeys(actor)),
    detectionAccuracy,
    falsePositives,
    performanceOptimal,
    targets: figures,
  };
}
