import { mailPeople } from '@/lib/access/notices';
import { findings } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import type { RecordedFinding } from '@/lib/records/schemas/finding';
import { inBatches } from '@/lib/survey/bulk';
import { record, type Change } from '@/lib/survey/change';
import { reopenIfComplete } from '@/lib/survey/missions/write';
import { presentTargets } from '@/lib/survey/targets/merged-ids';
import { applyFindings } from './apply';
import {
  isRepeatOf,
  refuseFinding,
  rowFor,
  type Arrival,
  type Known,
  type NewRow,
} from './arrival';
import { admitFarFindings } from './far-away';
import { hasId, homeIdOf, selectFindings, shownIdOf } from './load';
import { placeMissedItems } from './missed-items';
import { toFinding } from './read';

export interface Receipt {
  finding: RecordedFinding;
  isRepeat: boolean;
}

function idReused(id: string): AppError {
  return new AppError('conflict', { key: 'findings.idReused', values: { id }, details: { id } });
}

function markCorrected(row: Known, mistaken: Known | undefined): void {
  const isItsOwn =
    mistaken?.missionId === row.missionId &&
    [mistaken.answeredId, mistaken.itemTargetId].includes(row.answeredId);
  if (!mistaken || !isItsOwn || mistaken.state === 'corrected')
    refuseFinding(row.id, 'findings.cannotCorrect');
  mistaken.state = 'corrected';
  if (row.by === mistaken.by) row.search = mistaken.search;
}

async function mailOperators({ tx }: Change, missionId: number, count: number): Promise<void> {
  await mailPeople(
    tx,
    { missionId, roles: ['admin', 'operator'] },
    { name: 'liveOrdnance', page: '?stage=dig', values: { count } },
  );
}

async function insert(change: Change, missionId: number, added: NewRow[]): Promise<void> {
  const { tx } = change;
  for (const batch of inBatches(added, 500)) {
    // Another mission's change can take an id meanwhile, since distant changes do not wait for this one.
    const stored = await tx.insert(findings).values(batch).onConflictDoNothing().returning();
    const lost = batch.find(({ id }) => !stored.some((row) => row.id === id));
    if (lost) throw idReused(lost.id);
  }
  const correctedIds = added.flatMap(({ corrects }) => corrects ?? []);
  await tx.update(findings).set({ state: 'corrected' }).where(hasId(correctedIds));

  const newIds = added.map(({ id }) => id);
  const rows = await selectFindings(tx, hasId(newIds));
  const affected = [...rows, ...(await selectFindings(tx, hasId(correctedIds)))];
  await record(
    change,
    rows.map((row) => ({
      missionId,
      targetId: shownIdOf(row),
      action: 'finding-recorded',
      note: row.reason,
      details: { finding: row.id, outcome: row.outcome },
    })),
  );
  const targetIds = affected.flatMap((row) => [homeIdOf(row), shownIdOf(row)]);
  await applyFindings(change, missionId, [...new Set(targetIds)]);

  const live = (await selectFindings(tx, hasId(newIds))).filter(({ stands }) => stands);
  if (live.length === 0) return;
  // Even if its target was open already: nobody watches a mission that is complete.
  await reopenIfComplete(change, missionId);
  await mailOperators(change, missionId, live.length);
}

/** Stores what is new, with all that follows from it, and answers for each arrival in turn. */
export async function storeFindings(
  change: Change,
  missionId: number,
  arrivals: Arrival[],
): Promise<Receipt[]> {
  const { tx, actor } = change;
  const named = arrivals.flatMap(({ stated }) => [stated.id, stated.removes, stated.corrects]);
  const stored = await selectFindings(tx, hasId(named.flatMap((id) => id ?? [])));
  const known = new Map<string, Known>(stored.map((row) => [row.id, row]));

  const added: Known[] = [];
  const repeats = arrivals.map((arrival) => {
    const first = known.get(arrival.stated.id);
    if (first && (first.missionId !== missionId || !isRepeatOf(first, arrival)))
      throw idReused(first.id);
    if (first) return true;
    const made = rowFor(actor, missionId, arrival);
    const row = { ...made, answeredId: made.targetId, itemTargetId: null };
    if (row.corrects) markCorrected(row, known.get(row.corrects));
    known.set(row.id, row);
    added.push(row);
    return false;
  });

  if (added.length > 0) {
    await admitFarFindings(change, missionId, added);
    await placeMissedItems(change, missionId, added, known);
    await insert(change, missionId, added);
  }

  const rows = await selectFindings(tx, hasId(arrivals.map(({ stated }) => stated.id)));
  const byId = new Map(rows.map((row) => [row.id, row]));
  const targets = await presentTargets(tx, rows.map(shownIdOf));
  return arrivals.map(({ stated }, index) => {
    const row = byId.get(stated.id);
    const target = row && targets.get(shownIdOf(row));
    if (!row || !target) throw new Error('A stored finding is gone');
    const finding = { ...toFinding(row), targetStatus: target.status };
    return { finding, isRepeat: repeats[index] ?? false };
  });
}
