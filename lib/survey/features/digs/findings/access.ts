import { eq } from 'drizzle-orm';
import { isTeam, type Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import { requireDigList } from '@/lib/survey/features/digs/lists/access';
import { selectFindings, type StoredFinding } from '@/lib/survey/store/findings';
import { requireMission } from '@/lib/survey/store/permissions';

/** A finding is guarded as its mission is. A team reaches those that answer its own lists. */
export async function requireFinding(
  actor: Actor,
  id: string,
  right: 'read' | 'change',
  tx?: Transaction,
): Promise<StoredFinding> {
  const [row] = await selectFindings(tx ?? (await database()), eq(findings.id, id.toLowerCase()));
  if (!row) throw new AppError('not-found');
  const isOwn = actor.kind === 'hand-in' && [row.sentBy, row.by].includes(actor.name);
  if ((isTeam(actor) || isOwn) && row.listId !== null)
    await requireDigList(actor, formatId('digList', row.listId), {
      orWithdrawn: right === 'change',
      tx,
    });
  else await requireMission(actor, formatId('mission', row.missionId), right, tx);
  return row;
}

export function isOutOfReach(error: unknown): boolean {
  return isAppError(error) && (error.status === 403 || error.status === 404);
}

/** Does the work as the actor or, where a person can no longer reach the list, as one who held it. */
export async function orAsLateSender<Result>(
  actor: Actor,
  work: (sender: Actor) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(actor);
  } catch (refusal) {
    if (actor.kind !== 'person' || !isOutOfReach(refusal)) throw refusal;
    return work({ kind: 'hand-in', id: actor.id, name: actor.email, endedAt: null }).catch(
      (error: unknown) => {
        throw isOutOfReach(error) ? refusal : error;
      },
    );
  }
}
