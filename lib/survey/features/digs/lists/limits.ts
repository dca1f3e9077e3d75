// What a list may tell of other missions, when it is that of an operator who lacks some.
import { isLimited, isTeam, type Actor } from '@/lib/access/actor';
import type { Database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import type { Position } from '@/lib/geo/position';
import { limitsOf, type ListLimits } from '@/lib/survey/store/dig-lists';

/** A team is shown what the operators who sent it out would be. Null where nothing is held back. */
export function limitsFor(
  db: Database,
  actor: Actor,
  list: { missionId: number; limitedTo: string[] },
  places: Position[],
): Promise<ListLimits | null> {
  const own = isLimited(actor) ? [actor.id] : [];
  return limitsOf(db, isTeam(actor) ? list : { ...list, limitedTo: own }, places);
}

/** Nobody hands out a list that would leave out a hazard. */
export async function requireApprovedGround(
  db: Database,
  actor: Actor,
  missionId: number,
  places: Position[],
): Promise<void> {
  if ((await limitsFor(db, actor, { missionId, limitedTo: [] }, places))?.awaitsApproval)
    throw new AppError('approval-needed', { key: 'staffing.listNeedsApproval' });
}
