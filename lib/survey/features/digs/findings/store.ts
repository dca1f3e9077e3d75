import { findings } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import type { RecordedFinding } from '@/lib/records/schemas/finding';
import { updateDerived } from '@/lib/survey/derived';
import { inBatches } from '@/lib/survey/store/bulk';
import { hasId, homeIdOf, selectFindings, shownIdOf, toFinding } from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import { presentTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';
import {
  isRepeatOf,
  refuseFinding,
  rowFor,
  type Arrival,
  type Known,
  type NewRow,
} from './arrival';
import { admitFarFindings } from './far-away';
import { placeMissedItems } from './missed-items';

export interface Receipt {
  finding: RecordedFinding;
  isRepeat: boolean;
}

function idReused(id: string): AppError {
  return new AppError('conflict', { key: 'findings.idReused', values: { id }, details: { id } });
}

function markCorrected(row: Known, mistaken: Known | undefined, { stated }: Arrival): void {
  const isItsOwn =
    mistaken?.missionId === row.missionId &&
    [mistaken.answeredId, mistaken.itemTargetId].includes(row.answeredId);
  if (!mistaken || !isItsOwn || mistaken.state === 'corrected')
    refuseFinding(row.id, 'findings.cannotCorrect');
  mistaken.state = 'corrected';
  if (row.by === mistaken.by) row.search = mistaken.search;
  // The item was found when it was, and must not move to the quarter of its correction.
  if (!stated.at) row.at = mistaken.at;
}

async function insert(change: Change, added: NewRow[]): Promise<void> {
  const { tx, touched } = change;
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
  await recordHistory(
    change,
    rows.map((row) => ({
      targetId: shownIdOf(row),
      action: 'finding-recorded',
      note: row.reason,
      details: { finding: row.id, outcome: row.outcome },
    })),
  );
  for (const row of affected) touched.dugTargets.add(homeIdOf(row)).add(shownIdOf(row));
  for (const id of newIds) touched.newFindings.push(id);
}

/** Stores what is new, with all that follows from it, and answers for each arrival in turn. */
export async function storeFindings(change: Change, arrivals: Arrival[]): Promise<Receipt[]> {
  const { tx, actor, missionId } = change;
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
    if (row.corrects) markCorrected(row, known.get(row.corrects), arrival);
    known.set(row.id, row);
    added.push(row);
    return false;
  });

  if (added.length > 0) {
    await admitFarFindings(change, added);
    await placeMissedItems(change, added, known);
    await insert(change, added);
    await updateDerived(change);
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
