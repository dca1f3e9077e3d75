import { sql } from 'drizzle-orm';
import { rows } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import { targetCounts } from '@/lib/db/schema/targets';
import { isOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import { inBatches, isAnyOf, numberArray } from '@/lib/survey/store/bulk';
import { countedDetections, hasOpenStatus } from '@/lib/survey/store/detections';
import type { TargetRow } from '@/lib/survey/store/permissions';
import type { Change, CountedDetection, Touched } from '@/lib/survey/store/touched';

// Counts are kept by their differences, so that no screen and no change has to count a mission's rows.

function addTo<Key>(counts: Map<Key, number>, key: Key, step: number): void {
  counts.set(key, (counts.get(key) ?? 0) + step);
}

/** `step` is 1 for a target's row as it now is, and -1 for one as it was. */
export function countTarget(touched: Touched, { sensors, status }: TargetRow, step: 1 | -1): void {
  for (const sensor of ['all', ...sensors] as const) {
    const byStatus = touched.targetCounts.get(sensor) ?? new Map<DetectionStatus, number>();
    touched.targetCounts.set(sensor, byStatus);
    addTo(byStatus, status, step);
  }
}

async function saveTargetCounts({ tx, missionId, touched }: Change): Promise<void> {
  const counts = [...touched.targetCounts].flatMap(([sensor, byStatus]) =>
    Array.from(byStatus, ([status, count]) => ({ missionId, sensor, status, count })),
  );
  if (counts.length === 0) return;
  await tx
    .insert(targetCounts)
    .values(counts)
    .onConflictDoUpdate({
      target: [targetCounts.missionId, targetCounts.sensor, targetCounts.status],
      set: { count: sql`${targetCounts.count} + excluded.count` },
    });
}

interface Differences {
  byStatus: Map<DetectionStatus, number>;
  openByZone: Map<number, number>;
}

async function detectionDifferences({ tx, touched }: Change): Promise<Differences> {
  const { addedDetections, countedBefore } = touched;
  const byStatus = new Map<DetectionStatus, number>();
  const openByZone = new Map<number, number>();
  function count({ status, zoneIds }: CountedDetection, step: 1 | -1): void {
    addTo(byStatus, status, step);
    if (isOpen(status)) for (const id of zoneIds) addTo(openByZone, id, step);
  }

  const isAdded = (id: number): boolean =>
    addedDetections.some(
      ({ firstId, positions }) => id >= firstId && id < firstId + positions.length,
    );

  // New detections start unreviewed, so their rows need not be read again.
  for (const { firstId, positions } of addedDetections) {
    addTo(byStatus, 'UNREVIEWED', positions.length);
    const linked = await rows<{ id: number; open: number }>(
      tx,
      sql`select zone_id as id, count(*)::int as open from zone_detections
        where detection_id between ${firstId} and ${firstId + positions.length - 1} group by zone_id`,
    );
    for (const { id, open } of linked) addTo(openByZone, id, open);
  }

  for (const [id, before] of countedBefore) if (!isAdded(id)) count(before, -1);
  if (countedBefore.size === 0) return { byStatus, openByZone };
  const chosen = isAnyOf(detections.id, [...countedBefore.keys()]);
  for (const now of await countedDetections(tx, chosen)) {
    if (isAdded(now.id)) count({ ...now, status: 'UNREVIEWED' }, -1);
    count(now, 1);
  }
  return { byStatus, openByZone };
}

async function saveDetectionCounts(change: Change): Promise<void> {
  const { tx, missionId } = change;
  const { byStatus, openByZone } = await detectionDifferences(change);
  if (byStatus.size === 0) return;
  const step = (status: DetectionStatus): number => byStatus.get(status) ?? 0;
  await tx.execute(sql`
    update missions set unreviewed = unreviewed + ${step('UNREVIEWED')},
      confirmed = confirmed + ${step('CONFIRMED')}, dismissed = dismissed + ${step('DISMISSED')},
      removed = removed + ${step('REMOVED')}
    where id = ${missionId}`);

  if (openByZone.size === 0) return;
  for (const [id, more] of openByZone) if (more > 0) change.touched.zonesWithNewHazards.push(id);
  // The zones may be other missions', whose open consoles must refresh too.
  await tx.execute(sql`
    with changed as (
      update zones set open_count = open_count + n.step
      from unnest(${numberArray([...openByZone.keys()])}, ${numberArray([...openByZone.values()])})
        n (id, step)
      where zones.id = n.id returning mission_id)
    update missions set revision = revision + 1 where id in (select mission_id from changed)`);
}

/** Keeps the counts of a mission's targets and detections, and of the open detections in each zone. */
export async function updateCounts(change: Change): Promise<void> {
  await saveTargetCounts(change);
  await saveDetectionCounts(change);
  for (const ids of inBatches(change.touched.zoneIds('added', 'shape'), 200))
    await change.tx.execute(sql`
      update zones z set open_count = (
        select count(*) from zone_detections l,
          lateral (select status from detections where id = l.detection_id offset 0) d
        where l.zone_id = z.id and ${hasOpenStatus()})
      where ${isAnyOf(sql`z.id`, ids)}`);
}
