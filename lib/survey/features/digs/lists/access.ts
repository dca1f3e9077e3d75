import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { isStaff, isTeam, type Actor } from '@/lib/access/actor';
import { listsHeldBy } from '@/lib/access/hand-in';
import { database, type Transaction } from '@/lib/db';
import { digListEntries, digLists } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import { formatId, idNumber } from '@/lib/records/ids';
import { ofMissionsWithin, requireMission } from '@/lib/survey/store/permissions';

type DigListRow = typeof digLists.$inferSelect;
export type EntryRow = typeof digListEntries.$inferSelect;

/**
 * The condition on `dig_lists` for those that the actor may open. A list holds other missions'
 * hazards, so no client or key may. Pass `orWithdrawn` when taking a team's findings: what it found
 * before it heard of the withdrawal must still get through.
 */
export function listsOf(actor: Actor, { orWithdrawn = false } = {}): SQL {
  if (isStaff(actor)) return ofMissionsWithin(actor, digLists.missionId);
  if (actor.kind === 'hand-in' && orWithdrawn)
    return sql`${digLists.id} in (${listsHeldBy(actor)})`;
  if (!isTeam(actor)) return sql`false`;
  const given = sql`${digLists.id} in (select list_id from dig_list_teams where person_id = ${actor.id})`;
  return orWithdrawn ? given : sql`(${given} and ${isNull(digLists.withdrawnAt)})`;
}

export async function requireDigList(
  actor: Actor,
  id: string,
  { orWithdrawn = false, tx }: { orWithdrawn?: boolean; tx?: Transaction } = {},
): Promise<DigListRow> {
  const [found] = await (tx ?? (await database()))
    .select({ row: digLists, isAllowed: sql<boolean>`${listsOf(actor, { orWithdrawn })}` })
    .from(digLists)
    .where(eq(digLists.id, idNumber('digList', id)));
  if (!found) throw new AppError('not-found');
  if (found.isAllowed) return found.row;
  // 403 for whoever reads its mission, and 404 for everyone else.
  await requireMission(actor, formatId('mission', found.row.missionId), 'change', tx);
  throw new AppError('forbidden');
}

/** Whether one of the team's lists shows this photo. */
export async function isPhotoListed(
  actor: Actor,
  photo: { id: number; missionId: number },
): Promise<boolean> {
  const shown = sql`(${digListEntries.asIssued} -> 'photoIds')::jsonb ? ${formatId('photo', photo.id)}`;
  const db = await database();
  const found = await db
    .select({ id: digLists.id })
    .from(digLists)
    .innerJoin(digListEntries, eq(digListEntries.listId, digLists.id))
    .where(and(eq(digLists.missionId, photo.missionId), listsOf(actor), shown))
    .limit(1);
  return found.length > 0;
}
