import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { accuracyOf } from '@/lib/analysis/fusion/estimate';
import type {
  Recovery,
  TrialDetection,
  TrialEvidence,
  TrialSeed,
  TrialTarget,
} from '@/lib/analysis/trial/evidence';
import { rows, type Database, type Transaction } from '@/lib/db';
import { rowsInBatches } from '@/lib/db/connection';
import { flights } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { qualityFailures } from '@/lib/db/schema/trials';
import { containment } from '@/lib/geo/containment';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxHolds, type Position } from '@/lib/geo/position';
import { groupBy } from '@/lib/group-by';
import { formatId } from '@/lib/records/ids';
import { passesOver, sensorsOfPasses } from '@/lib/survey/derived/targets/sweeps';
import { recordSet } from '@/lib/survey/store/bulk';
import { isWide, USUAL_RADIUS_M } from '@/lib/survey/store/places';
import { seedsOf, trialRowOf } from '@/lib/survey/store/trials';

/** A phone's position is metres out, so a team's seed is looked for at least this far off. */
export const LEAST_RECOVERY_RADIUS_M = 3;

type Sighted = TrialDetection &
  Pick<TrialTarget, 'status' | 'sweptBy'> & {
    targetId: number;
    positionErrorM: number | null;
    isSeed: boolean;
  };

function firstReported(column: string, member = column): SQL {
  return sql.raw(`case when d.as_reported is null then d.${column}
    else (d.as_reported ->> '${member}')::float8 end as "${member}"`);
}

/**
 * The targets that can lie within the halo of one of the seeds. Unless a detection was corrected,
 * where the flights put a target is inside its search radius. Wide targets have an index of their own.
 */
export function nearSeeds(missionId: number, seeds: Position[], haloM: number): SQL {
  const boxes = seeds.map((seed) => widened(boxAround([seed]), haloM + USUAL_RADIUS_M + 1));
  return sql`d.target_id in (
    select id from ${recordSet(boxes)} as b(south float8, west float8, north float8, east float8)
    join targets on lat between south and north and lon between west and east
    where mission_id = ${missionId} and cardinality(flight_ids) > 0
    union select id from targets where mission_id = ${missionId} and ${isWide}
    union select target_id from detections where mission_id = ${missionId} and as_reported is not null)`;
}

/** The mission's targets, each with its flights' detections as they were first reported. */
export async function targetsOf(
  tx: Transaction,
  missionId: number,
  which = sql`true`,
): Promise<TrialTarget[]> {
  const query = sql`
    select d.target_id as "targetId", t.status, t.swept_by as "sweptBy", f.sensor,
           f.accuracy_m as "accuracyM", coalesce(d.standing = 'seed', false) as "isSeed",
           json_build_object('flightId', f.id,
             'at', floor(extract(epoch from greatest(d.created_at, f.results_at)) * 1000),
             'isAddition', coalesce(d.created_at > f.results_at, false) or exists (
               select from magnetic_picks p where p.detection_id = d.id and p.is_addition)) as arrival,
           ${firstReported('lat')}, ${firstReported('lon')}, ${firstReported('confidence')},
           ${firstReported('amplitude_nt', 'amplitudeNt')},
           ${firstReported('position_error_m', 'positionErrorM')}
    from detections d join flights f on f.id = d.flight_id join targets t on t.id = d.target_id
    where d.mission_id = ${missionId} and d.standing is distinct from 'missed' and ${which}
    order by d.target_id, d.id`;
  const targets = new Map<number, TrialTarget & { detections: TrialDetection[] }>();
  for await (const batch of rowsInBatches<Sighted>(tx, query, 5000)) {
    for (const { targetId, status, sweptBy, isSeed, positionErrorM, ...seen } of batch) {
      const id = formatId('target', targetId);
      const target = targets.get(targetId) ?? { id, status, sweptBy, detections: [] };
      target.detections.push({ ...seen, accuracyM: accuracyOf(seen.accuracyM, positionErrorM) });
      target.acceptedAsSeed ||= isSeed;
      targets.set(targetId, target);
    }
  }
  return [...targets.values()];
}

/** Where each `seed` finding was made. `isVoid` is for one that was corrected or set aside. */
export function seedFindingsOf(
  db: Database,
  missionId: number,
): Promise<(Recovery & { id: string; isVoid: boolean })[]> {
  return rows(
    db,
    sql`select f.id, coalesce(f.lat, t.lat) as lat, coalesce(f.lon, t.lon) as lon,
               greatest(t.search_radius_m, ${LEAST_RECOVERY_RADIUS_M}::float8) as "radiusM",
               f.state in ('corrected', 'set-aside') as "isVoid"
        from findings f
        left join merged_targets m on m.id = f.target_id
        left join targets t on t.id = coalesce(m.target_id, f.target_id)
        where f.mission_id = ${missionId} and f.outcome = 'seed' and coalesce(f.lat, t.lat) is not null
        order by f.number`,
  );
}

async function measuredGround(db: Database, missionId: number): Promise<TrialEvidence['measured']> {
  const found = await db
    .select()
    .from(zones)
    .where(and(eq(zones.missionId, missionId), isNotNull(zones.measuredShare)));
  const shapes = found.map((zone) => ({ zone, holds: containment(zone.geometry) }));
  return {
    coveredM2: found.reduce((sum, zone) => sum + zone.areaM2 * (zone.measuredShare ?? 0), 0),
    holds: (place) => shapes.some(({ zone, holds }) => boxHolds(zone, place) && holds(place)),
  };
}

async function checkedSeeds(db: Database, missionId: number): Promise<TrialSeed[]> {
  const failures = await db
    .select({ seeds: qualityFailures.seeds })
    .from(qualityFailures)
    .where(eq(qualityFailures.missionId, missionId));
  const failed = groupBy(
    failures.flatMap(({ seeds }) => seeds),
    ({ id }) => id,
  );
  const seeds = await seedsOf(db, missionId);
  const missed = new Set((await trialRowOf(db, missionId))?.missedAtCheck);
  return seeds.map((seed) => {
    const faults = failed.get(seed.id)?.map(({ fault }) => fault) ?? [];
    return { ...seed, faults: missed.has(seed.id) ? [...faults, 'missed'] : faults };
  });
}

/** All that the mission's trial is scored from. */
export async function evidenceOf(
  tx: Transaction,
  missionId: number,
  haloM: number,
): Promise<TrialEvidence> {
  const seeds = await checkedSeeds(tx, missionId);
  const passes = await passesOver(tx, missionId, seeds);
  const flown = await tx
    .selectDistinct({ sensor: flights.sensor })
    .from(flights)
    .where(and(eq(flights.missionId, missionId), isNotNull(flights.resultsAt)));
  return {
    haloM,
    seeds,
    targets: seeds.length > 0 ? await targetsOf(tx, missionId) : [],
    sensors: flown.map(({ sensor }) => sensor),
    sweeps: (position) => sensorsOfPasses(passes(position)),
    passes,
    measured: await measuredGround(tx, missionId),
    recoveries: (await seedFindingsOf(tx, missionId)).filter(({ isVoid }) => !isVoid),
  };
}
