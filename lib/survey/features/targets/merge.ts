import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { distanceM } from '@/lib/geo/geodesic';
import { formatId, idNumber } from '@/lib/records/ids';
import { targetMerge, targetSplit, type Target } from '@/lib/records/schemas/target';
import { MERGE_REACH_M } from '@/lib/records/vocabulary';
import { changeMission } from '@/lib/survey/change';
import { saveTargets } from '@/lib/survey/derived/targets/save';
import {
  loadWorkingTargets,
  type Member,
  type WorkingTarget,
} from '@/lib/survey/derived/targets/working-target';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { recordHistory } from '@/lib/survey/store/history';
import { requireTarget, type TargetRow } from '@/lib/survey/store/permissions';
import { mergedInDetections } from '@/lib/survey/store/targets';
import { assertTargetVersion, changedTarget } from './review';

function requireMergeable(kept: TargetRow, other: TargetRow): void {
  const id = formatId('target', other.id);
  if (other.missionId !== kept.missionId)
    throw new AppError('invalid', { key: 'targets.otherMission', values: { id } });
  if (other.id === kept.id) throw new AppError('conflict', { key: 'targets.oneAlready' });
  const apartM = distanceM(kept, other);
  if (apartM > Math.max(MERGE_REACH_M, kept.searchRadiusM + other.searchRadiusM))
    throw new AppError('invalid', { key: 'targets.tooFar', values: { id, apartM } });
}

/** Moves the detections of other targets into this one. No detection's status changes. */
export async function mergeTargets(actor: Actor, id: string, input: unknown): Promise<Target> {
  const target = await requireTarget(actor, id, 'change');
  const { targets: named, note, version } = parseInput(mergeTargets.body, input);

  return changeMission(actor, target, async (change) => {
    const row = await requireTarget(actor, id, 'change', change.tx);
    await assertTargetVersion(change, row, version);
    const otherIds = new Set<number>();
    for (const each of named) {
      const other = await requireTarget(actor, each.id, 'change', change.tx);
      requireMergeable(row, other);
      await assertTargetVersion(change, other, each.version);
      otherIds.add(other.id);
    }

    const [own] = await loadWorkingTargets(change, eq(targets.id, row.id));
    const others = await loadWorkingTargets(change, isAnyOf(targets.id, [...otherIds]));
    const members = [own, ...others].flatMap((target) => target?.members ?? []);
    const merged: WorkingTarget = { stored: row, members, workedOn: true, touched: true };
    const emptied = others.map((target) => ({ ...target, members: [], mergedInto: merged }));
    await saveTargets(change, [merged, ...emptied]);

    const details = { targets: [...otherIds].map((each) => formatId('target', each)) };
    await recordHistory(change, { targetId: row.id, action: 'targets-merged', note, details });
    return changedTarget(change, id);
  });
}
mergeTargets.body = targetMerge;

/**
 * Takes some detections out into a new target, and answers with the old target, then the new one. If
 * only detections that a merge brought would stay, those go instead: an id stays with its own.
 */
export async function splitTarget(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<{ items: Target[] }> {
  const target = await requireTarget(actor, id, 'change');
  const { detections, note, version } = parseInput(splitTarget.body, input);
  const leaving = new Set(detections.map((each) => idNumber('detection', each)));

  return changeMission(actor, target, async (change) => {
    const row = await requireTarget(actor, id, 'change', change.tx);
    await assertTargetVersion(change, row, version);

    const [own] = await loadWorkingTargets(change, eq(targets.id, row.id));
    const named = own?.members.filter((member) => leaving.has(member.id)) ?? [];
    const others = own?.members.filter((member) => !leaving.has(member.id)) ?? [];
    if (named.length < leaving.size) throw new AppError('conflict', { key: 'targets.notItsOwn' });
    if (others.length === 0) throw new AppError('invalid', { key: 'targets.splitAll' });
    const mergedIn = await mergedInDetections(change.tx, [row.id]);
    const holdsOwn = (members: Member[]): boolean => members.some(({ id }) => !mergedIn.has(id));
    const [left, gone] = holdsOwn(named) && !holdsOwn(others) ? [named, others] : [others, named];

    const made: WorkingTarget = { stored: null, members: gone, workedOn: true };
    const rest: WorkingTarget = { stored: row, members: left, workedOn: true, touched: true };
    const newId = (await saveTargets(change, [rest, made])).get(made)?.id ?? 0;

    const details = {
      from: formatId('target', row.id),
      into: formatId('target', newId),
      detections: gone.map((member) => formatId('detection', member.id)),
    };
    const event = { action: 'target-split', note, details } as const;
    await recordHistory(
      change,
      [row.id, newId].map((targetId) => ({ ...event, targetId })),
    );
    change.touched.splits.push([row.id, newId]);
    return { items: [await changedTarget(change, id), await changedTarget(change, details.into)] };
  });
}
splitTarget.body = targetSplit;
