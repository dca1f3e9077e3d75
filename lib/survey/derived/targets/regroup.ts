import { and, or } from 'drizzle-orm';
import { groupDetections } from '@/lib/analysis/fusion/group';
import { MATCH_REACH_M } from '@/lib/analysis/fusion/match';
import { detections } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxHolds } from '@/lib/geo/position';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { liesIn } from '@/lib/survey/store/places';
import type { Change } from '@/lib/survey/store/touched';
import { saveTargets } from './save';
import { hasFlight, loadWorkingTargets, type Member, type WorkingTarget } from './working-target';

/** Each old target's id goes with its oldest detection, unless an older target has taken that group. */
function inherit(
  loose: WorkingTarget[],
  groups: Member[][],
  fixed: WorkingTarget[],
): WorkingTarget[] {
  const made = groups.map((members): WorkingTarget => ({ stored: null, members, workedOn: false }));
  const targetOf = new Map<Member, WorkingTarget>();
  for (const target of [...fixed, ...made])
    for (const member of target.members) targetOf.set(member, target);

  const emptied: WorkingTarget[] = [];
  for (const old of loose.toSorted((a, b) => (a.stored?.id ?? 0) - (b.stored?.id ?? 0))) {
    const heir = old.members[0] && targetOf.get(old.members[0]);
    if (heir && !heir.stored) {
      heir.stored = old.stored;
      heir.touched = old.touched || heir.members.length !== old.members.length;
    } else {
      emptied.push({ ...old, members: [], mergedInto: heir });
    }
  }
  return [...made, ...emptied];
}

/**
 * Fuses the ground of the touched targets afresh, as if its detections had always been as they are now.
 * A target that somebody has worked on keeps all its detections, and may gain more.
 */
export async function regroupTargets(change: Change): Promise<void> {
  const targetIds = [...change.touched.targetsToRegroup];
  change.touched.targetsToRegroup.clear();
  if (targetIds.length === 0) return;
  const named = isAnyOf(targets.id, targetIds);
  const { lat, lon } = detections;
  const places = [
    ...(await change.tx.select({ lat: targets.lat, lon: targets.lon }).from(targets).where(named)),
    ...(await change.tx
      .select({ lat, lon })
      .from(detections)
      .where(isAnyOf(detections.targetId, targetIds))),
  ];
  const ground = widened(boxAround(places), MATCH_REACH_M);
  // Targets in a further margin stay whole, but a freed detection can join them.
  const around = and(liesIn(widened(ground, 2 * MATCH_REACH_M)), hasFlight);
  const working = await loadWorkingTargets(change, or(named, around));

  const changed = new Set(targetIds);
  const [loose, fixed]: [WorkingTarget[], WorkingTarget[]] = [[], []];
  for (const target of working) {
    target.touched = changed.has(target.stored?.id ?? 0);
    const isLoose = !target.workedOn && target.stored && boxHolds(ground, target.stored);
    (isLoose ? loose : fixed).push(target);
  }
  const groups = await groupDetections(
    loose.flatMap(({ members }) => members).sort((a, b) => a.id - b.id),
    fixed.map(({ members }) => members),
  );
  await saveTargets(change, [...fixed, ...inherit(loose, groups, fixed)]);
}
