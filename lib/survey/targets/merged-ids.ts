import { sql, type SQL } from 'drizzle-orm';
import type { Database, Transaction } from '@/lib/db';
import { mergedTargets, targets } from '@/lib/db/schema/targets';
import { groupBy } from '@/lib/group-by';
import { isAnyOf, numberArray, recordSet } from '@/lib/survey/bulk';
import { hasOpenStatus } from '@/lib/survey/detections/open';
import type { TargetRow } from '@/lib/survey/permissions';
import type { Draft } from './draft';

/** An array of these ids and of every id that leads to one of them. */
export function withMergedIds(ids: number[]): SQL {
  const own = numberArray(ids);
  return sql`(array(select id from merged_targets where target_id = any(${own})) || ${own})`;
}

/** The target that each id leads to now. An id that leads nowhere is left out. */
export async function presentTargets(db: Database, ids: number[]): Promise<Map<number, TargetRow>> {
  const merged = await db.select().from(mergedTargets).where(isAnyOf(mergedTargets.id, ids));
  const leadsTo = new Map(merged.map(({ id, targetId }) => [id, targetId]));
  const presentIds = ids.map((id) => leadsTo.get(id) ?? id);
  const found = await db.select().from(targets).where(isAnyOf(targets.id, presentIds));
  const byId = new Map(found.map((row) => [row.id, row]));
  return new Map(
    ids.flatMap((id) => {
      const row = byId.get(leadsTo.get(id) ?? id);
      return row ? [[id, row] as const] : [];
    }),
  );
}

/** The detections that came to these targets with ids that were merged into them. */
export async function mergedInDetections(db: Database, targetIds: number[]): Promise<Set<number>> {
  const found = await db
    .select()
    .from(mergedTargets)
    .where(isAnyOf(mergedTargets.targetId, targetIds));
  return new Set(found.flatMap(({ detectionIds }) => detectionIds));
}

/** An emptied target's id, and every id that led to it, now leads to its heir or is deleted. */
async function redirectEmptied(
  tx: Transaction,
  emptied: Draft[],
  saved: Map<Draft, TargetRow>,
): Promise<void> {
  const emptiedIds = emptied.map(({ stored }) => stored?.id ?? 0);
  const mergedIn = await mergedInDetections(tx, emptiedIds);
  const members = [...saved.keys()].flatMap((draft) => draft.members);
  const heldBy = groupBy(members, ({ targetId }) => targetId);
  const values = emptied.map(({ stored, mergedInto }) => {
    const held = (heldBy.get(stored?.id ?? 0) ?? []).map(({ id }) => id);
    const own = held.filter((id) => !mergedIn.has(id));
    const heir = (mergedInto && saved.get(mergedInto)?.id) ?? 0;
    return { id: stored?.id, heir, own: own.length > 0 ? own : held };
  });
  const steps = sql`${recordSet(values)} as step(id bigint, heir bigint, own bigint[])`;
  await tx.execute(sql`
    update merged_targets set target_id = step.heir from ${steps}
    where merged_targets.target_id = step.id`);
  await tx.execute(sql`
    insert into merged_targets (id, target_id, detection_ids) select * from ${steps} where heir > 0`);
}

/**
 * Keeps each merged id leading to its own detections, once these drafts and their detections are
 * stored. Where a split divided them, it leads to an open one, and otherwise stays where it can.
 */
export async function redirectMergedIds(
  tx: Transaction,
  emptied: Draft[],
  saved: Map<Draft, TargetRow>,
): Promise<void> {
  if (emptied.length > 0) await redirectEmptied(tx, emptied, saved);
  const earlier = [...saved.keys()].flatMap(({ members }) =>
    members.flatMap(({ id, targetId }) => (targetId === null ? [] : id)),
  );
  if (earlier.length > 0)
    await tx.execute(sql`
      update merged_targets m set target_id = home.target_id
      from (select distinct on (m.id) m.id, d.target_id
            from merged_targets m join detections d on d.id = any(m.detection_ids)
            where m.id in (select id from unnest(${numberArray(earlier)}) moved (detection_id)
                           join merged_targets on detection_ids @> array[detection_id])
            order by m.id, ${hasOpenStatus(sql`d.status`)} desc, d.target_id = m.target_id desc, d.id) home
      where m.id = home.id and m.target_id <> home.target_id`);
  if (emptied.length > 0)
    await tx.delete(mergedTargets).where(isAnyOf(mergedTargets.targetId, [0]));
}
