// A list says STOP when it may be leaving out a hazard. Paper cannot, so the office is told.
import { and, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { isLimited } from '@/lib/access/actor';
import { mailPeople } from '@/lib/access/mails';
import { rows, type Transaction } from '@/lib/db';
import { digLists } from '@/lib/db/schema/digs';
import type { Position } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { limitLists, limitsOf, listedTargets, progress } from '@/lib/survey/store/dig-lists';
import { neighbourhood } from '@/lib/survey/store/locks';
import type { Change } from '@/lib/survey/store/touched';

/** About 10 m, which is more than another sighting usually moves a target. */
const MOVED_DEGREES = 0.0001;

const [issuedLat, issuedLon] = ['lat', 'lon'].map((name) =>
  sql.raw(`(entry.as_issued ->> '${name}')::float8`),
);

async function mustStop(tx: Transaction, list: typeof digLists.$inferSelect): Promise<boolean> {
  const ofList = sql`${listedTargets} where entry.list_id = ${list.id}`;
  const places = await rows<Position>(
    tx,
    sql`select lat, lon from ${ofList} union select ${issuedLat}, ${issuedLon} from ${ofList}`,
  );
  return (await limitsOf(tx, list, places))?.awaitsApproval ?? false;
}

/**
 * Marks the unfinished lists that say STOP to their teams, and mails the admins and the mission's
 * operators about each new one. The mail tells no more than the list does.
 */
export async function markStoppedLists(tx: Transaction, which?: SQL): Promise<void> {
  const found = await tx
    .select({ list: digLists, progress })
    .from(digLists)
    .where(and(sql`cardinality(${digLists.limitedTo}) > 0`, isNull(digLists.withdrawnAt), which))
    .orderBy(digLists.id);
  for (const { list, progress } of found) {
    const isStopped = progress.done < progress.total && (await mustStop(tx, list));
    if (isStopped === (list.stoppedAt !== null)) continue;
    await tx
      .update(digLists)
      .set({ stoppedAt: isStopped ? new Date() : null })
      .where(eq(digLists.id, list.id));
    if (!isStopped) continue;
    const id = formatId('digList', list.id);
    await mailPeople(
      tx,
      { missionId: list.missionId, roles: ['admin', 'operator'] },
      { name: 'listStopped', page: `?stage=dig&chosen=${id}`, values: { list: id } },
    );
  }
}

/** The same, for the lists of an operator whose missions have changed. */
export function markListsOf(tx: Transaction, operatorId: string): Promise<void> {
  return markStoppedLists(tx, sql`${operatorId}::text = any(${digLists.limitedTo})`);
}

export async function updateStoppedLists({ tx, actor, missionId, touched }: Change): Promise<void> {
  if (touched.targetCounts.size + touched.dugTargets.size === 0) return;
  // Otherwise an operator could steer a target of an admin's list, and have its team read the hazards there.
  if (isLimited(actor))
    await limitLists(
      tx,
      actor.id,
      sql`mission_id = ${missionId} and exists (
        select from ${listedTargets} where entry.list_id = dig_lists.id
          and greatest(abs(lat - ${issuedLat}), abs(lon - ${issuedLon})) > ${MOVED_DEGREES})`,
    );
  await markStoppedLists(tx, isAnyOf(digLists.missionId, await neighbourhood(tx, missionId)));
}
