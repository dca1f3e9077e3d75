// How far a list has been worked, and what it may tell of other missions.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { groundApprovals, missions } from '@/lib/db/schema/survey';
import { boxAround, type Position } from '@/lib/geo/position';
import type { DigListSummary } from '@/lib/records/schemas/dig-list';
import { hasOpenStatus } from './detections';
import { givenTo, isApproved, nearHiddenHazards, peopleWithAllMissions } from './hidden-hazards';

/** The one definition of a list's searched targets. What was found for another list is no search. */
export const searched = sql`
  select coalesce(merged_targets.target_id, findings.target_id)
  from findings left join merged_targets on merged_targets.id = findings.target_id
  where list_id = dig_lists.id and findings.target_id is not null
    and outcome <> 'inaccessible' and state not in ('corrected', 'set-aside')`;

/** Each `entry` of any list, with the row of `targets` that it leads to now. */
export const listedTargets = sql`dig_list_entries entry
  left join merged_targets on merged_targets.id = entry.target_id
  join targets on targets.id = coalesce(merged_targets.target_id, entry.target_id)`;

export const progress = sql<DigListSummary['progress']>`(
  select json_build_object(
    'total', count(*),
    'done', count(*) filter (where not ${hasOpenStatus(sql`targets.status`)} or targets.id in (${searched})),
    'queued', (select count(*) from findings where list_id = dig_lists.id and state = 'queued'))
  from ${listedTargets} where entry.list_id = dig_lists.id)`;

export interface ListLimits {
  /** The condition on `missions` for those that the list may tell all about. */
  known: SQL;
  /** The places round which it shows the position and radius of other missions' hazards. */
  approved: Set<Position>;
  /** A hazard that it may not show could be near one of the other places. */
  awaitsApproval: boolean;
}

/** A list tells only what each of these operators may know. Null where nothing is held back. */
export async function limitsOf(
  db: Database,
  { missionId, limitedTo }: { missionId: number; limitedTo: string[] },
  places: Position[],
): Promise<ListLimits | null> {
  if (limitedTo.length === 0) return null;
  const trusted = await peopleWithAllMissions(db);
  const ofEach = and(...limitedTo.filter((id) => !trusted.has(id)).map(givenTo));
  if (!ofEach) return null;

  const known = sql`(${missions.id} = ${missionId} or ${ofEach})`;
  const [ground] = await db
    .select()
    .from(groundApprovals)
    .where(eq(groundApprovals.missionId, missionId));
  // Place by place, so that a list keeps its hazards when the mission is moved or widened.
  const approved = new Set(places.filter((place) => isApproved(ground, place)));
  const others = places.filter((place) => !approved.has(place)).map((place) => boxAround([place]));
  const near = await nearHiddenHazards(db, known, others);
  return { known, approved, awaitsApproval: near.length > 0 };
}

/** From now on, the teams of these lists see no more than this operator may. */
export async function limitLists(db: Database, operatorId: string, which: SQL): Promise<void> {
  await db.execute(sql`
    update dig_lists set limited_to = array_append(limited_to, ${operatorId}::text)
    where ${operatorId}::text <> all(limited_to) and ${which}`);
}
