import { and, eq } from 'drizzle-orm';
import { mailPeople } from '@/lib/access/mails';
import { judge } from '@/lib/analysis/findings/judge';
import { settle } from '@/lib/analysis/findings/settle';
import { targetStatus } from '@/lib/analysis/fusion/target';
import { findings } from '@/lib/db/schema/digs';
import { detections } from '@/lib/db/schema/survey';
import { standings, type Standing } from '@/lib/records/dig-vocabulary';
import { detectionStatuses, isOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { setStatus } from '@/lib/survey/store/detections';
import {
  atTargets,
  hasId,
  isWaitingSeed,
  loadDigs,
  saveJudgements,
  type Dig,
  type FindingRow,
} from '@/lib/survey/store/findings';
import type { DetectionRow } from '@/lib/survey/store/permissions';
import { presentTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';
import { shareFindingsAmong } from './findings-after-split';

function afterVerdict(dig: Dig, reviewed: Set<number>, isTakenBack: boolean): FindingRow[] {
  const status = targetStatus(dig.detections);
  const isReopened = dig.detections.some(
    (row) => reviewed.has(row.id) && row.status === 'UNREVIEWED',
  );
  const isAccepted = dig.findings.some((row) => row.decision === 'accept' && row.before);

  const isSettled = (row: FindingRow): boolean => {
    if (isWaitingSeed(row)) return false;
    if (!isOpen(status)) return true;
    if (row.outcome !== 'ordnance') return row.settled || isReopened;
    return row.settled && !(isTakenBack && status === 'CONFIRMED' && !isAccepted);
  };
  const rows = dig.findings.map((row) => ({
    ...row,
    settled: isSettled(row),
    before:
      row.before &&
      Object.fromEntries(Object.entries(row.before).filter(([id]) => !reviewed.has(Number(id)))),
  }));
  // Confirming settles nothing, so the queue stays as it is.
  if (rows.every((row, index) => row.settled === dig.findings[index]?.settled)) return rows;
  return judge(rows, { isConfirmed: status === 'CONFIRMED', hasOrdnanceBeside: false });
}

/**
 * A person's verdict replaces what findings had set. Closing a target also ends its ordnance's
 * standing and takes its findings out of the queue.
 */
async function followVerdicts({ tx, touched }: Change): Promise<void> {
  const reviewed = touched.statusChanges.flatMap((each) => each.rows);
  const isTakenBack = touched.statusChanges.some(({ cause }) => cause === 'take-back');
  if (reviewed.length === 0) return;
  const targetIds = [...new Set(reviewed.map(({ targetId }) => targetId))];
  if ((await tx.$count(findings, atTargets(targetIds))) === 0) return;

  const ids = reviewed.map(({ id }) => id);
  await tx
    .update(detections)
    .set({ standing: null })
    .where(and(isAnyOf(detections.id, ids), eq(detections.standing, 'seed')));
  const digs = [...(await loadDigs(tx, targetIds)).values()];
  const reviewedIds = new Set(ids);
  await saveJudgements(
    tx,
    digs.flatMap((dig) => afterVerdict(dig, reviewedIds, isTakenBack)),
  );
}

interface Step {
  row: DetectionRow;
  status: DetectionStatus;
  standing: Standing | null;
}

function awaitsOperator({ outcome, state, decision, settled }: FindingRow): boolean {
  return outcome === 'ordnance' && state !== 'corrected' && !decision && !settled;
}

function settleDig(dig: Dig): { judged: FindingRow[]; steps: Step[] } {
  const beside = dig.beside.filter(awaitsOperator);
  const result = settle(dig.detections, dig.findings, { hasOrdnanceBeside: beside.length > 0 });
  // Ordnance opens the target that it answers, even when it lay outside the radius.
  const mustOpen = beside.some(({ before }) => !before);
  const steps = dig.detections.map((row): Step => {
    const { status, isSeed } = result.detections.get(row.id) ?? {
      status: row.status,
      isSeed: row.standing === 'seed',
    };
    const isMissed = dig.findings.some(({ detectionId }) => detectionId === row.id);
    const usual = isMissed || row.standing === 'missed' ? 'missed' : null;
    return mustOpen && !isOpen(status)
      ? { row, status: 'UNREVIEWED', standing: usual }
      : { row, status, standing: isSeed ? 'seed' : usual };
  });
  return { judged: result.findings, steps };
}

/** Judges the dug targets' findings afresh, and gives their detections the statuses that follow. */
async function applyFindings(change: Change): Promise<void> {
  const { dugTargets } = change.touched;
  if (dugTargets.size === 0) return;
  // Regrouping may have made some of them part of others.
  const present = await presentTargets(change.tx, [...dugTargets]);
  const targetIds = [...new Set(Array.from(present.values(), ({ id }) => id))];
  for (const id of targetIds) dugTargets.add(id);

  const settled = [...(await loadDigs(change.tx, targetIds)).values()].map(settleDig);
  const steps = settled.flatMap((each) => each.steps);
  await saveJudgements(
    change.tx,
    settled.flatMap(({ judged }) => judged),
  );

  for (const standing of [...standings, null]) {
    const ids = steps
      .filter((step) => step.standing === standing && step.row.standing !== standing)
      .map(({ row }) => row.id);
    if (ids.length > 0)
      await change.tx.update(detections).set({ standing }).where(isAnyOf(detections.id, ids));
  }
  for (const status of detectionStatuses) {
    const changed = steps.filter((step) => step.status === status && step.row.status !== status);
    await setStatus(change, { rows: changed.map(({ row }) => row), status, cause: 'finding' });
  }
  if (steps.some(({ row, status }) => isOpen(status) && !isOpen(row.status)))
    change.touched.hasAlarmingFinding = true;
}

async function alertOfLiveOrdnance({ tx, missionId, touched }: Change): Promise<void> {
  if (touched.newFindings.length === 0) return;
  const count = await tx.$count(
    findings,
    and(hasId(touched.newFindings), eq(findings.stands, true)),
  );
  if (count === 0) return;
  touched.hasAlarmingFinding = true;
  await mailPeople(
    tx,
    { missionId, roles: ['admin', 'operator'] },
    { name: 'liveOrdnance', page: '?stage=dig', values: { count } },
  );
}

/** Keeps findings and the statuses of their targets' detections in step, whichever has changed. */
export async function updateFindings(change: Change): Promise<void> {
  await followVerdicts(change);
  for (const partIds of change.touched.splits) await shareFindingsAmong(change, partIds);
  await applyFindings(change);
  await alertOfLiveOrdnance(change);
}
