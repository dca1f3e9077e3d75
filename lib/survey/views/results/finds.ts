// Nothing here reads a trial that is still hidden, so its seeds count as they do on an operator's screens.
import { and, inArray, isNotNull, sql } from 'drizzle-orm';
import { itemsAmong } from '@/lib/analysis/findings/figures';
import { standingOf } from '@/lib/analysis/fusion/target';
import { rows, type Database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { detections } from '@/lib/db/schema/survey';
import { trials } from '@/lib/db/schema/trials';
import type { Position } from '@/lib/geo/position';
import { groupBy } from '@/lib/group-by';
import { homeOf, isBelieved, placeOf } from '@/lib/records/finding-facts';
import { idNumber } from '@/lib/records/ids';
import { dayOf, isWithin, type Period } from '@/lib/records/periods';
import type { Finding } from '@/lib/records/schemas/finding';
import { unsettledFinds } from '@/lib/survey/features/trials/seed-finds';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { homeIdOf, selectFindings, toFinding } from '@/lib/survey/store/findings';
import { presentTargets } from '@/lib/survey/store/targets';
import { EARLIEST_DAY, flightDay, utcDay } from './zone-ground';

/** One item of ordnance. */
export interface Find extends Pick<Finding, 'category' | 'model' | 'condition' | 'depthM'> {
  missionId: number;
  targetId: string;
  day: string;
  position: Position | null;
  /** The team gave no position, so it is its target's. */
  isAtTarget: boolean;
  isRemoved: boolean;
}

export interface DatedTargets {
  missionId: number;
  day: string;
  count: number;
}

interface Revealed {
  /** Targets that answer for a seed, or where a team says that it dug one up. */
  targetIds: number[];
  /** Reports of ordnance beside a seed, which no admin has yet said to be real. */
  findingIds: Set<string>;
}

async function readRevealed(db: Database, missionIds: number[]): Promise<Revealed> {
  const found = await db
    .select()
    .from(trials)
    .where(and(isAnyOf(trials.missionId, missionIds), isNotNull(trials.revealedAt)));
  const unsettled = [];
  for (const trial of found) unsettled.push(...(await unsettledFinds(db, trial)));
  const ids = found.map(({ missionId }) => missionId);
  const dug = await selectFindings(
    db,
    and(isAnyOf(findings.missionId, ids), inArray(findings.outcome, ['seed'])),
  );
  const named = [
    ...found.flatMap(({ score }) => score?.detected ?? []),
    ...unsettled.map(({ shown }) => shown),
  ].map(({ targetId }) => idNumber('target', targetId));
  const present = await presentTargets(db, [...named, ...dug.filter(isBelieved).map(homeIdOf)]);
  return {
    targetIds: Array.from(present.values(), ({ id }) => id),
    findingIds: new Set(unsettled.flatMap(({ reports }) => reports.map(({ id }) => id))),
  };
}

async function acceptedSeeds(db: Database, missionIds: number[]): Promise<number[]> {
  const { targetId, status, standing } = detections;
  const found = await db.select({ targetId, status, standing }).from(detections)
    .where(sql`target_id = any(array(select target_id from detections
      where standing = 'seed' and ${isAnyOf(detections.missionId, missionIds)}))`);
  return [...groupBy(found, (row) => row.targetId)].flatMap(([id, own]) =>
    standingOf(own) === 'seed' ? id : [],
  );
}

/** A date that cannot be true gives way to the day when the report arrived. */
function dayFound({ at, receivedAt }: Finding): string {
  return dayOf(new Date(at >= EARLIEST_DAY && at < receivedAt ? at : receivedAt));
}

async function readFinds(db: Database, missionIds: number[], except: Set<string>): Promise<Find[]> {
  const stored = await selectFindings(
    db,
    and(
      isAnyOf(findings.missionId, missionIds),
      inArray(findings.outcome, ['ordnance', 'removed']),
    ),
  );
  const targets = await presentTargets(db, stored.map(homeIdOf));
  const counted = stored.filter(({ id }) => !except.has(id)).map(toFinding);
  return itemsAmong(counted).map(({ find, first }) => {
    const { category, model, condition, depthM } = find;
    const target = targets.get(idNumber('target', homeOf(find)));
    return {
      ...{ category, model, condition, depthM },
      missionId: idNumber('mission', find.missionId),
      targetId: homeOf(find),
      day: dayFound(first),
      position: placeOf(find) ?? (target && placeOf(target)) ?? null,
      isAtTarget: !placeOf(find),
      isRemoved: find.outcome === 'removed',
    };
  });
}

const statedDay = sql`substring(d.detected_at from '^[0-9]{4}-[0-9]{2}-[0-9]{2}')`;

/** By the day of its flight, else the day that it states, else the day when it arrived. */
const detectionDay = sql`coalesce(f.day, least(
  case when ${statedDay} >= ${EARLIEST_DAY} then ${statedDay} end, ${utcDay(sql`d.created_at`)})) collate "C"`;

/** The targets first detected, and the ordnance first found, in the period. Call it in a snapshot. */
export async function readTargetsAndFinds(
  db: Database,
  missionIds: number[],
  period: Period,
): Promise<{ targets: DatedTargets[]; finds: Find[] }> {
  const revealed = await readRevealed(db, missionIds);
  const finds = await readFinds(db, missionIds, revealed.findingIds);
  const real = new Set(finds.map(({ targetId }) => idNumber('target', targetId)));
  const seeds = [
    ...(await acceptedSeeds(db, missionIds)),
    ...revealed.targetIds.filter((id) => !real.has(id)),
  ];
  const targets = await rows<DatedTargets>(
    db,
    sql`with f as materialized (
        select flights.id, ${flightDay} as day from flights join tracks on tracks.flight_id = flights.id
        where ${isAnyOf(sql`flights.mission_id`, missionIds)})
      select mission_id as "missionId", day, count(*)::int as count from (
        select d.mission_id, min(${detectionDay}) as day
        from detections d left join f on f.id = d.flight_id
        where ${isAnyOf(sql`d.mission_id`, missionIds)} and not ${isAnyOf(sql`d.target_id`, seeds)}
        group by d.mission_id, d.target_id) seen
      where day between ${period.from} and ${period.to} group by mission_id, day`,
  );
  return { targets, finds: finds.filter(({ day }) => isWithin(period, day)) };
}
