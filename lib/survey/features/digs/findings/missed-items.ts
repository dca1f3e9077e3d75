import { and, eq, isNull } from 'drizzle-orm';
import { findings } from '@/lib/db/schema/digs';
import { detections } from '@/lib/db/schema/survey';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { correctDetections } from '@/lib/survey/store/corrections';
import type { Change } from '@/lib/survey/store/touched';
import { refuseFinding, sendingDoubtsOf, type Known, type NewRow } from './arrival';

/** A team may name only what was reported at the same target, or on the same list. */
function mayName(removed: NewRow, found: NewRow | undefined): found is NewRow {
  if (found?.outcome !== 'ordnance' || found.missionId !== removed.missionId) return false;
  return removed.targetId === null
    ? removed.listId === null || removed.listId === found.listId
    : removed.targetId === found.targetId;
}

function wasMissed({ targetId, outcome, doubts }: NewRow): boolean {
  return targetId === null || (outcome === 'ordnance' && doubts.includes('outside-radius'));
}

function asDetection(row: NewRow): ReportedDetection {
  const { id, lat, lon, accuracyM, category, model, depthM, at, note } = row;
  if (lat === null || lon === null) refuseFinding(id, 'findings.unlistedPosition');
  const item = { category, ordnanceModel: model, depthM, notes: note };
  return { lat, lon, positionErrorM: accuracyM, detectedAt: at.toISOString(), ...item };
}

function placeAt(row: NewRow, detectionId: number): void {
  row.detectionId = detectionId;
  row.covers = [detectionId];
}

/** The correction of a missed item is about the same item, so it moves that detection and makes no other. */
async function takeOver(change: Change, row: NewRow, mistaken: Known | undefined): Promise<void> {
  const isAtItem = row.targetId === mistaken?.itemTargetId;
  if (!mistaken?.detectionId || !(isAtItem || wasMissed(row))) return;
  placeAt(row, mistaken.detectionId);
  row.listId ??= mistaken.listId;
  if (isAtItem) Object.assign(row, { doubts: sendingDoubtsOf(row), distanceM: null });
  if (row.lat === null) return;

  const stated = Object.entries(asDetection(row)).filter(([, value]) => value !== null);
  const wanted = Object.fromEntries(stated);
  const own = await change.tx
    .select()
    .from(detections)
    .where(eq(detections.id, mistaken.detectionId));
  await correctDetections(
    change,
    own.map((detection) => ({ row: detection, wanted })),
    { note: row.reason },
  );
}

/**
 * Makes a detection wherever an item lay that the survey missed, and sets `detectionId` on its finding.
 * A `removed` that names such an item goes to the same detection, whichever of the two came first.
 */
export async function placeMissedItems(
  change: Change,
  added: NewRow[],
  known: Map<string, Known>,
): Promise<void> {
  for (const row of added) await takeOver(change, row, known.get(row.corrects ?? ''));
  const followers = added.flatMap((row) => {
    const found = known.get(row.removes ?? '');
    const isPlaced = mayName(row, found) && (wasMissed(found) || found.detectionId !== null);
    return isPlaced ? [{ row, found }] : [];
  });
  const following = new Set(followers.map(({ row }) => row));
  const missed = added.filter((row) => wasMissed(row) && !row.detectionId && !following.has(row));
  if (missed.length > 0) {
    const firstId = await addDetections(change, missed.map(asDetection));
    missed.forEach((row, index) => placeAt(row, firstId + index));
    const ids = missed.map((_, index) => firstId + index);
    await change.tx
      .update(detections)
      .set({ standing: 'missed' })
      .where(isAnyOf(detections.id, ids));
  }

  for (const { row, found } of followers) {
    placeAt(row, found.detectionId ?? 0);
    row.doubts = sendingDoubtsOf(row);
  }
  for (const { id, targetId, detectionId, covers } of missed) {
    if (targetId === null) continue;
    const early = await change.tx
      .select()
      .from(findings)
      .where(
        and(
          eq(findings.targetId, targetId),
          eq(findings.removes, id),
          isNull(findings.detectionId),
          eq(findings.state, 'queued'),
        ),
      );
    for (const row of early)
      await change.tx
        .update(findings)
        .set({ detectionId, covers, doubts: sendingDoubtsOf(row) })
        .where(eq(findings.id, row.id));
  }
}
