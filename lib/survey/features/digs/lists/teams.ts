import { and, eq, not, or, sql, type SQL } from 'drizzle-orm';
import { actorName, isLimited, isStaff, requireStaff, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { noteListHeld, noteListsLost } from '@/lib/access/hand-in';
import { currentRole } from '@/lib/access/listed-admins';
import { database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { digLists, digListTeams, heldLists } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { Team } from '@/lib/records/schemas/dig-list';
import { limitLists } from '@/lib/survey/store/dig-lists';
import { listsOf, requireDigList } from './access';
import { getDigList } from './read';

/** The people to whom a list can be given, less those who work only on missions that the actor lacks. */
export async function listTeams(actor: Actor): Promise<Team[]> {
  requireStaff(actor);
  const db = await database();
  const held = (which?: SQL): SQL =>
    sql`exists (select from ${heldLists} join ${digLists} on ${digLists.id} = ${heldLists.listId}
      where ${and(eq(heldLists.email, people.email), which)})`;
  const isTheirs = or(held(listsOf(actor)), not(held()));
  return db
    .select({ id: people.id, email: people.email })
    .from(people)
    .where(and(eq(people.role, 'team'), isTheirs))
    .orderBy(people.email);
}

/** Who holds a list goes in the admins' record, as the sharing of missions does. */
export async function setGiven(
  actor: Actor,
  id: string,
  personId: string,
  isGiven: boolean,
): Promise<void> {
  const list = await requireDigList(actor, id);
  requireStaff(actor);
  const listId = formatId('digList', list.id);
  if (isGiven && list.withdrawnAt)
    throw new AppError('conflict', { key: 'digLists.withdrawn', values: { id: listId } });

  const isLimiting = isGiven && isLimited(actor);
  if (isLimiting && (await getDigList(actor, id)).awaitsApproval)
    throw new AppError('approval-needed', { key: 'staffing.listNeedsApproval' });

  const db = await database();
  await db.transaction(async (tx) => {
    const [person] = await tx.select().from(people).where(eq(people.id, personId)).for('share');
    if (!person) throw new AppError('not-found');
    if (isGiven && currentRole(person) !== 'team')
      throw new AppError('conflict', { key: 'digLists.notATeam' });

    const changed = isGiven
      ? await tx
          .insert(digListTeams)
          .values({ listId: list.id, personId })
          .onConflictDoNothing()
          .returning()
      : await tx
          .delete(digListTeams)
          .where(and(eq(digListTeams.listId, list.id), eq(digListTeams.personId, personId)))
          .returning();
    if (changed.length === 0) return;
    // Otherwise an admin's list would show this team what the operator may not see.
    if (isLimiting) await limitLists(tx, actor.id, eq(digLists.id, list.id));
    await (isGiven
      ? noteListHeld(tx, person.email, list.id, 'team')
      : noteListsLost(tx, person.email, list.id));
    const action = isGiven ? 'list-given' : 'list-taken-back';
    await recordAudit(tx, actor, action, `${listId} · ${person.email}`);
  });
}

/** Staff are given no lists, so their phone holds those that the field app has copied. */
export async function noteCopied(actor: Actor, id: string): Promise<void> {
  const list = await requireDigList(actor, id);
  if (isStaff(actor)) await noteListHeld(await database(), actorName(actor), list.id, 'staff');
}
