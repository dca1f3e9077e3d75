// What a list may tell of other missions, when it is that of an operator who lacks some.
import { eq, sql, type SQL } from 'drizzle-orm';
import { hasAllMissions, isLimited, isTeam, type Actor } from '@/lib/access/actor';
import { personById } from '@/lib/access/session';
import type { Database } from '@/lib/db';
import { groundApprovals, missionOperators, missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { boxAround, type Position } from '@/lib/geo/position';
import { isApproved, nearHiddenHazards } from '@/lib/survey/store/hidden-hazards';

export interface ListLimits {
  /** The condition on `missions` for those that the list may tell all about. */
  known: SQL;
  /** The places round which it shows the position and radius of other missions' hazards. */
  approved: Set<Position>;
  /** A hazard that it may not show could be near one of the other places. */
  awaitsApproval: boolean;
}

async function limitsOf(
  db: Database,
  missionId: number,
  operatorId: string,
  places: Position[],
): Promise<ListLimits> {
  const known = sql`(${missions.id} = ${missionId}
    or ${missions.id} in (select mission_id from ${missionOperators} where person_id = ${operatorId}))`;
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

/** A team is shown what the operator who sent it out would be. Null where nothing is held back. */
export async function limitsFor(
  db: Database,
  actor: Actor,
  { missionId, limitedTo }: { missionId: number; limitedTo: string | null },
  places: Position[],
): Promise<ListLimits | null> {
  if (isLimited(actor)) return limitsOf(db, missionId, actor.id, places);
  if (!isTeam(actor) || limitedTo === null) return null;
  const operator = await personById(limitedTo);
  return operator && hasAllMissions(operator) ? null : limitsOf(db, missionId, limitedTo, places);
}

/** Nobody hands out a list that would leave out a hazard. */
export async function requireApprovedGround(
  db: Database,
  actor: Actor,
  missionId: number,
  places: Position[],
): Promise<void> {
  if (isLimited(actor) && (await limitsOf(db, missionId, actor.id, places)).awaitsApproval)
    throw new AppError('approval-needed', { key: 'staffing.listNeedsApproval' });
}
