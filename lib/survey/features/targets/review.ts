import { and, desc, eq, inArray, or } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { detections, history } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import {
  targetChange,
  targetDecision,
  targetReviews,
  type Target,
} from '@/lib/records/schemas/target';
import {
  detectionStatuses,
  openStatuses,
  reviewSteps,
  type DetectionStatus,
} from '@/lib/records/vocabulary';
import { changeMission } from '@/lib/survey/change';
import { updateDerived } from '@/lib/survey/derived';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { setStatus } from '@/lib/survey/store/detections';
import { requireMission, requireTarget, type TargetRow } from '@/lib/survey/store/permissions';
import { describeTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';

/** The detections that a verdict on their target changes. An earlier verdict stands until it is reopened. */
const changedBy: Record<DetectionStatus, readonly DetectionStatus[]> = {
  CONFIRMED: ['UNREVIEWED'],
  DISMISSED: ['UNREVIEWED'],
  REMOVED: openStatuses,
  UNREVIEWED: ['CONFIRMED', 'DISMISSED', 'REMOVED'],
};

async function refuse({ tx }: Change, row: TargetRow, step?: DetectionStatus): Promise<never> {
  const own = tx
    .select({ id: detections.id })
    .from(detections)
    .where(eq(detections.targetId, row.id));
  const [last] = await tx
    .select({ by: history.by })
    .from(history)
    .where(or(eq(history.targetId, row.id), inArray(history.detectionId, own)))
    .orderBy(desc(history.id))
    .limit(1);
  const current = { id: formatId('target', row.id), status: row.status, version: row.version };
  throw new AppError('conflict', {
    key: step ? 'targets.step' : last ? 'targets.changed' : 'targets.changedByEvidence',
    values: { id: current.id, from: row.status, to: step ?? '', by: last?.by ?? '' },
    details: { current },
  });
}

/** Refuses a decision that was made on an outdated copy, which may have lacked a detection. */
export async function assertTargetVersion(
  change: Change,
  row: TargetRow,
  version?: number,
): Promise<void> {
  if (version !== undefined && version !== row.version) await refuse(change, row);
}

async function giveVerdict(
  change: Change,
  rows: TargetRow[],
  status: DetectionStatus,
  note?: string | null,
): Promise<void> {
  const ids = rows.map(({ id }) => id);
  const reviewed = await change.tx
    .select()
    .from(detections)
    .where(and(isAnyOf(detections.targetId, ids), inArray(detections.status, changedBy[status])));
  const reached = new Set(reviewed.map(({ targetId }) => targetId));
  for (const row of rows) {
    // Confirming a confirmed target accepts the evidence that has joined it since.
    const isStep = reviewSteps[row.status].includes(status) || status === 'CONFIRMED';
    if (!isStep || !reached.has(row.id)) await refuse(change, row, status);
  }
  if (status === 'UNREVIEWED' && !note)
    throw new AppError('invalid', { key: 'records.reopenNote' });
  await setStatus(change, { rows: reviewed, status, cause: 'verdict' }, note);
}

/** The target as the change leaves it. */
export async function changedTarget(change: Change, id: string): Promise<Target> {
  await updateDerived(change);
  const row = await requireTarget(change.actor, id, 'change', change.tx);
  const [target] = await describeTargets(change.tx, [row]);
  if (!target) throw new AppError('not-found');
  return target;
}

export async function reviewTarget(actor: Actor, id: string, input: unknown): Promise<Target> {
  const target = await requireTarget(actor, id, 'change');
  const { status, note, version } = parseInput(reviewTarget.body, input);
  return changeMission(actor, target, async (change) => {
    const row = await requireTarget(actor, id, 'change', change.tx);
    await assertTargetVersion(change, row, version);
    await giveVerdict(change, [row], status, note);
    return changedTarget(change, id);
  });
}
reviewTarget.body = targetChange;

/** Gives several targets of a mission one status: all of them, or none. */
export async function reviewTargets(
  actor: Actor,
  missionId: string,
  input: unknown,
): Promise<{ reviewed: number }> {
  const mission = await requireMission(actor, missionId, 'change');
  const { items, status, note } = parseInput(reviewTargets.body, input);

  return changeMission(actor, { missionId: mission.id }, async (change) => {
    const ids = items.map(({ id }) => idNumber('target', id));
    const found = await change.tx.select().from(targets).where(isAnyOf(targets.id, ids));
    const byId = new Map(found.map((row) => [row.id, row]));
    const rows = new Map<number, TargetRow>();
    for (const { id, version } of items) {
      const row =
        byId.get(idNumber('target', id)) ?? (await requireTarget(actor, id, 'change', change.tx));
      if (row.missionId !== mission.id) throw new AppError('not-found');
      await assertTargetVersion(change, row, version);
      rows.set(row.id, row);
    }
    await giveVerdict(change, [...rows.values()], status, note);
    return { reviewed: rows.size };
  });
}
reviewTargets.body = targetReviews;

/** Puts each detection back as it was before the latest verdict. This can only leave a target as open, or more so. */
export async function takeBackVerdict(actor: Actor, id: string, input: unknown): Promise<Target> {
  const target = await requireTarget(actor, id, 'change');
  const { note, version } = parseInput(takeBackVerdict.body, input);
  return changeMission(actor, target, async (change) => {
    const row = await requireTarget(actor, id, 'change', change.tx);
    await assertTargetVersion(change, row, version);
    const before = row.beforeVerdict;
    if (!before) throw new AppError('conflict', { key: 'targets.noVerdict' });

    const own = await change.tx.select().from(detections).where(eq(detections.targetId, row.id));
    for (const status of detectionStatuses) {
      const back = own.filter((each) => before[each.id] === status && each.status !== status);
      await setStatus(change, { rows: back, status, cause: 'take-back' }, note);
    }
    return changedTarget(change, id);
  });
}
takeBackVerdict.body = targetDecision;
