import { and, eq, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { countLiveKeys } from '@/lib/access/sensor-keys';
import { database, rows } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { basisOfZones, progressOfZones } from '@/lib/survey/missions/read';
import { readableBy, requireMission } from '@/lib/survey/permissions';
import { targetFigures } from '@/lib/survey/targets/figures';
import { targetsSetApart, without } from '@/lib/survey/targets/set-apart';
import { summaryQuery, type Summary } from '@/lib/records/schemas/summary';
import { awaitedOver, skippedOverZone } from '@/lib/survey/coverage/awaited';
import { reviewFigures, summarise, type Totals } from '@/lib/analysis/summary';

const isUnsettled = sql`open_count > 0 or excluded_m2 > 0
  or case when measured_share is null then scanned_share < 1 else gap_count > 0 or measured_share = 0 end
  or cardinality(${awaitedOver(sql`zones.id`)} || ${skippedOverZone}) > 0`;

/**
 * The areas and times that make the Coverage Rate, in the `counted` missions. A zone under a track
 * with no times is left out, because its ground would seem to have taken no time.
 */
const work = sql`
  with timed as (
    select id, area_m2 * measured_share as area_m2 from zones
    where mission_id in (select id from counted) and measured_share is not null and not exists (
      select from zone_flights join tracks using (flight_id)
      where zone_id = zones.id and not (figures ->> 'timed')::boolean))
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

async function readSummary(actor: Actor, query: unknown): Promise<Summary> {
  const readable = readableBy(actor);
  const { mission } = parseInput(summaryQuery, query);
  const only = mission
    ? eq(missions.id, (await requireMission(actor, mission, 'read')).id)
    : undefined;

  const counted = sql`with readable as (select * from missions where ${and(readable, only)}),
    counted as (select * from readable where not example or not exists (select from readable where not example))`;
  const [totals] = await rows<Totals>(
    await database(),
    sql`${counted}
        select * from
          (select coalesce(sum(unreviewed), 0)::float8 as unreviewed, coalesce(sum(confirmed), 0)::float8 as confirmed,
                  coalesce(sum(dismissed), 0)::float8 as dismissed, coalesce(sum(removed), 0)::float8 as removed from counted) d,
          (select count(*)::int as zones, (count(*) filter (where ${isUnsettled}))::int as "unsettledZones",
                  ${progressOfZones} as progress, ${basisOfZones} as basis, coalesce(sum(excluded_m2), 0) as "excludedM2"
           from zones where mission_id in (select id from counted)) z,
          (select coalesce(sum(area_m2), 0) as "scannedM2", coalesce(sum(seconds), 0) / 3600 as "scanHours" from (${work}) work) s`,
  );
  if (!totals) throw new Error('An aggregate gave no row');
  const missionIds = sql`${counted} select id from counted`;
  const setApart = await targetsSetApart(await database(), missionIds);
  const uncounted = setApart.flatMap(({ detections }) =>
    detections.filter((each) => each.standing),
  );
  return {
    ...summarise(totals, await countLiveKeys(actor)),
    ...reviewFigures(without(totals, uncounted)),
    targets: await targetFigures(missionIds, setApart),
  };
}
