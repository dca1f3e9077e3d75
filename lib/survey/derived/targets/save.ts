import { sql } from 'drizzle-orm';
import { copyRows, type CopyValue, type Transaction } from '@/lib/db';
import { targets } from '@/lib/db/schema/targets';
import { isPauseDue, pause } from '@/lib/pace';
import { isOpen } from '@/lib/records/vocabulary';
import { countTarget } from '@/lib/survey/derived/counts';
import { isAnyOf, numberArray, reserveIds } from '@/lib/survey/store/bulk';
import { recordHistory } from '@/lib/survey/store/history';
import type { TargetRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { redirectMergedTargetIds } from './merged-ids';
import { sweepsOver } from './sweeps';
import { hasNewEvidence, targetRowFor, type WorkingTarget } from './working-target';

const COLUMNS = `id, mission_id, lat, lon, accuracy_m, search_radius_m, status, priority, may_be_several,
  amplitude_nt, depth_m, moment_am2,
  flight_ids, sensors, swept_by, worked_on, before_verdict, version`;

function targetValues(row: TargetRow): CopyValue[] {
  return [
    row.id,
    row.missionId,
    row.lat,
    row.lon,
    row.accuracyM,
    row.searchRadiusM,
    row.status,
    row.priority,
    Number(row.mayBeSeveral),
    row.amplitudeNt,
    row.depthM,
    row.momentAm2,
    `{${row.flightIds.join()}}`,
    `{${row.sensors.join()}}`,
    `{${row.sweptBy.join()}}`,
    Number(row.workedOn),
    row.beforeVerdict && JSON.stringify(row.beforeVerdict),
    row.version,
  ];
}

/** Rows may be made as they are asked for, so that the database stores one batch while the next is made. */
export async function insertTargets(
  { tx, touched }: Change,
  rows: Iterable<TargetRow>,
): Promise<void> {
  function* values(): Generator<CopyValue[]> {
    for (const row of rows) {
      const { id, missionId, lat, lon, searchRadiusM } = row;
      if (isOpen(row.status)) touched.openCircles.push({ id, missionId, lat, lon, searchRadiusM });
      countTarget(touched, row, 1);
      yield targetValues(row);
    }
  }
  await copyRows(tx, `targets (${COLUMNS})`, values());
}

function isSame(row: TargetRow, stored: TargetRow | null): boolean {
  return (
    row.version === stored?.version && targetValues(row).join() === targetValues(stored).join()
  );
}

async function moveDetections(
  tx: Transaction,
  saved: Map<WorkingTarget, TargetRow>,
): Promise<void> {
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
 * Stores the targets, and returns the row of each. One with no detections is deleted. Pass
 * `onlyVerdicts` if nothing but statuses changed, which spares reading the flights' tracks.
 */
export async function saveTargets(
  change: Change,
  working: WorkingTarget[],
  { onlyVerdicts, arriving }: { onlyVerdicts?: boolean; arriving?: number } = {},
): Promise<Map<WorkingTarget, TargetRow>> {
  const { tx, missionId } = change;
  const kept = working.filter(({ members }) => members.length > 0);
  const emptied = working.filter(({ members, stored }) => members.length === 0 && stored);
  const newCount = kept.filter(({ stored }) => !stored).length;
  let nextId = newCount > 0 ? await reserveIds(tx, 'targets', newCount) : 0;
  const flown = kept.flatMap(({ members }) =>
    members.some(({ flightId }) => flightId !== null) ? members : [],
  );
  const sweeps = onlyVerdicts ? null : await sweepsOver(tx, missionId, flown, arriving);

  const saved = new Map<WorkingTarget, TargetRow>();
  const rowOf = (target: WorkingTarget): TargetRow => {
    const row =
      saved.get(target) ?? targetRowFor(target, target.stored?.id ?? nextId++, missionId, sweeps);
    saved.set(target, row);
    return row;
  };
  const changed: WorkingTarget[] = [];
  for (const target of kept) {
    if (hasNewEvidence(target) || !isSame(rowOf(target), target.stored)) changed.push(target);
    if (isPauseDue()) await pause();
  }
  function* rows(): Generator<TargetRow> {
    for (const target of changed) yield rowOf(target);
  }

  const before = [...emptied, ...changed].flatMap(({ stored }) => stored ?? []);
  for (const row of before) countTarget(change.touched, row, -1);
  const replaced = before.map(({ id }) => id);
  if (replaced.length > 0) await tx.delete(targets).where(isAnyOf(targets.id, replaced));
  if (changed.length > 0) await insertTargets(change, rows());
  const reopened = changed
    .filter(({ touched, stored }) => !touched && stored && !isOpen(stored.status))
    .map(rowOf)
    .filter(({ status }) => isOpen(status));

  await moveDetections(tx, saved);
  await redirectMergedTargetIds(tx, emptied, saved);

  await recordHistory(
    change,
    reopened.map(({ id }) => ({ targetId: id, action: 'target-reopened' })),
  );

  return saved;
}
