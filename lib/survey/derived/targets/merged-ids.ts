import { sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { mergedTargets } from '@/lib/db/schema/targets';
import { groupBy } from '@/lib/group-by';
import { isAnyOf, numberArray, recordSet } from '@/lib/survey/store/bulk';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { mergedInDetections } from '@/lib/survey/store/targets';
import type { WorkingTarget } from './working-target';

/** An emptied target's id, and every id that led to it, now leads to its heir or is deleted. */
async function redirectEmptied(
  tx: Transaction,
  emptied: WorkingTarget[],
  saved: Map<WorkingTarget, TargetRow>,
): Promise<void> {
  const emptiedIds = emptied.map(({ stored }) => stored?.id ?? 0);
  const mergedIn = await mergedInDetections(tx, emptiedIds);
  const members = [...saved.keys()].flatMap((target) => target.members);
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
 * Keeps each merged id leading to its own detections, once these targets and their detections are
 * stored. Where a split divided them, it leads to an open one, and otherwise stays where it can.
 */
export async function redirectMergedTargetIds(
  tx: Transaction,
  emptied: WorkingTarget[],
  saved: Map<WorkingTarget, TargetRow>,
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
