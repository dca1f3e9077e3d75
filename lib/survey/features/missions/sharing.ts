import { and, asc, eq, sql } from 'drizzle-orm';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { missionClients } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { MissionClient } from '@/lib/records/schemas/mission';
import { requireMission } from '@/lib/survey/store/permissions';

export async function missionToShare(actor: Actor, missionId: string): Promise<number> {
  const { id } = await requireMission(actor, missionId, 'change');
  requireAdmin(actor);
  return id;
}

/** Every client, and whether this mission is shared with them. */
export async function listMissionClients(
  actor: Actor,
  missionId: string,
): Promise<MissionClient[]> {
  const id = await missionToShare(actor, missionId);
  return (await database())
    .select({
      id: people.id,
      email: people.email,
      shared: sql<boolean>`${missionClients.personId} is not null`,
    })
    .from(people)
    .leftJoin(
      missionClients,
      and(eq(missionClients.personId, people.id), eq(missionClients.missionId, id)),
    )
    .where(eq(people.role, 'client'))
    .orderBy(asc(people.email));
}

/** Who a mission is shared with goes in the admins' record, not in its history, which clients read. */
export async function setShared(
  actor: Actor,
  missionId: string,
  personId: string,
  shared: boolean,
): Promise<void> {
  const id = await missionToShare(actor, missionId);
  const db = await database();
  await db.transaction(async (tx) => {
    const [person] = await tx.select().from(people).where(eq(people.id, personId));
    if (!person) throw new AppError('not-found');
    if (shared && person.role !== 'client')
      throw new AppError('conflict', { key: 'records.notAClient' });

    const changed = shared
      ? await tx
          .insert(missionClients)
          .values({ missionId: id, personId })
          .onConflictDoNothing()
          .returning()
      : await tx
          .delete(missionClients)
          .where(and(eq(missionClients.missionId, id), eq(missionClients.personId, personId)))
          .returning();
    if (changed.length > 0) {
      await recordAudit(
        tx,
        actor,
        shared ? 'mission-shared' : 'mission-unshared',
        `${formatId('mission', id)} · ${person.email}`,
      );
    }
  });
}
