import { sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { targets } from '@/lib/db/schema/targets';
import { isPauseDue, pause } from '@/lib/pace';
import { isOpen } from '@/lib/records/vocabulary';
import { isAnyOf, numberArray, reserveIds } from '@/lib/survey/bulk';
import { record, type Change } from '@/lib/survey/change';
import type { TargetRow } from '@/lib/survey/permissions';
import { Recount } from './counts';
import type { Draft } from './draft';
import { redirectMergedIds } from './merged-ids';
import { hasNewEvidence, insertRows, isSame, rowFor } from './row';
import { voidZonesInReach } from './void-in-reach';
import { sweepsOver } from './sweeps';

async function moveDetections(tx: Transaction, saved: Map<Draft, TargetRow>): Promise<void> {
  const [detectionIds, targetIds]: [number[], number[]] = [[], []];
  for (const [{ members }, row] of saved) {
    for (const { id, targetId } of members) {
      if (targetId === null || targetId === row.id) continue;
      detectionIds.push(id);
      targetIds.push(row.id);
    }
  }
  if (detectionIds.length === 0) return;
  await tx.execute(sql`
    update detections set target_id = moved.target_id
    from unnest(${numberArray(detectionIds)}, ${numberArray(targetIds)}) moved (id, target_id)
    where detections.id = moved.id`);
}

/**
 * Stores one mission's drafts with all that follows from them: counts, history of reopening, and
 * voided sign-offs. A draft with no detections is deleted. It returns the row of each of the others.
 * Pass `onlyVerdicts` if nothing but statuses changed, which spares reading the flights' tracks.
 */
export async function saveTargets(
  change: Change,
  missionId: number,
  drafts: Draft[],
  { onlyVerdicts, arriving }: { onlyVerdicts?: boolean; arriving?: number } = {},
): Promise<Map<Draft, TargetRow>> {
  const { tx } = change;
  const kept = drafts.filter(({ members }) => members.length > 0);
  const emptied = drafts.filter(({ members, stored }) => members.length === 0 && stored);
  const newCount = kept.filter(({ stored }) => !stored).length;
  let nextId = newCount > 0 ? await reserveIds(tx, 'targets', newCount) : 0;
  const flown = kept.flatMap(({ members }) =>
    members.some(({ flightId }) => flightId !== null) ? members : [],
  );
  const sweeps = onlyVerdicts ? null : await sweepsOver(tx, missionId, flown, arriving);

  const saved = new Map<Draft, TargetRow>();
  const rowOf = (draft: Draft): TargetRow => {
    const row = saved.get(draft) ?? rowFor(draft, draft.stored?.id ?? nextId++, missionId, sweeps);
    saved.set(draft, row);
    return row;
  };
  const changed: Draft[] = [];
  for (const draft of kept) {
    if (hasNewEvidence(draft) || !isSame(rowOf(draft), draft.stored)) changed.push(draft);
    if (isPauseDue()) await pause();
  }
  function* rows(): Generator<TargetRow> {
    for (const draft of changed) yield rowOf(draft);
  }

  const recount = new Recount();
  const before = [...emptied, ...changed].flatMap(({ stored }) => stored ?? []);
  for (const row of before) recount.add(row, -1);
  const replaced = before.map(({ id }) => id);
  if (replaced.length > 0) await tx.delete(targets).where(isAnyOf(targets.id, replaced));
  if (changed.length > 0) await insertRows(tx, rows(), recount);
  const after = changed.map(rowOf);
  const reopened = changed
    .filter(({ touched, stored }) => !touched && stored && !isOpen(stored.status))
    .map(rowOf)
    .filter(({ status }) => isOpen(status));

  await moveDetections(tx, saved);
  await redirectMergedIds(tx, emptied, saved);
  await recount.save(tx, missionId);
  await record(
    change,
    reopened.map(({ id }) => ({ missionId, targetId: id, action: 'target-reopened' })),
  );
  await voidZonesInReach(change, after);
  return saved;
}
