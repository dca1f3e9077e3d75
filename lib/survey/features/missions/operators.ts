import { and, asc, eq, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { currentRole } from '@/lib/access/listed-admins';
import { database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { missionOperators } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { MissionOperator } from '@/lib/records/schemas/mission';
import { markListsOf } from '@/lib/survey/derived/stopped-lists';
import { missionToShare } from './sharing';

/** Every operator, and whether they work on this mission. */
export async function listMissionOperators(
  actor: Actor,
  missionId: string,
): Promise<MissionOperator[]> {
  const id = await missionToShare(actor, missionId);
  const found = await (
    await database()
  )
    .select({
      id: people.id,
      email: people.email,
      allMissions: people.allMissions,
      given: sql<boolean>`${missionOperators.personId} is not null`,
    })
    .from(people)
    .leftJoin(
      missionOperators,
      and(eq(missionOperators.personId, people.id), eq(missionOperators.missionId, id)),
    )
    .where(eq(people.role, 'operator'))
    .orderBy(asc(people.email));
  return found.filter((person) => currentRole(person) !== 'admin');
}

/** Who works on a mission goes in the admins' record, as its sharing does. */
export async function setOperator(
  actor: Actor,
  id: string,
  personId: string,
  isGiven: boolean,
): Promise<void> {
  const missionId = await missionToShare(actor, id);
  const db = await database();
  await db.transaction(async (tx) => {
    const [person] = await tx.select().from(people).where(eq(people.id, personId)).for('share');
    if (!person) throw new AppError('not-found');
    if (isGiven && currentRole(person) !== 'operator')
      throw new AppError('conflict', { key: 'staffing.notAnOperator' });

    const theirs = and(
      eq(missionOperators.missionId, missionId),
      eq(missionOperators.personId, personId),
    );
    const changed = isGiven
      ? await tx
          .insert(missionOperators)
          .values({ missionId, personId })
          .onConflictDoNothing()
          .returning()
      : await tx.delete(missionOperators).where(theirs).returning();
    if (changed.length === 0) return;
    const action = isGiven ? 'mission-given' : 'mission-taken-back';
    await recordAudit(tx, actor, action, `${formatId('mission', missionId)} · ${person.email}`);
    await markListsOf(tx, personId);
  });
}
