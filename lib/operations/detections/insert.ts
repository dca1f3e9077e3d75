import { between, sql } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import { detections } from '@/lib/db/schema/operations';
import { inBatches, recordSet, reserveIds } from '@/lib/operations/bulk';
import type { Change } from '@/lib/operations/change';
import { reopenIfComplete } from '@/lib/operations/missions/write';
import type { ReportedDetection } from '@/lib/operations/vocabulary';
import { placeDetections } from '@/lib/operations/zones/membership';
import { tally, voidZonesHolding } from './tally';

/** Stores new detections with all that follows from them, and returns the first of their consecutive ids. */
export async function insertDetections(
  change: Change,
  missionId: number,
  reported: ReportedDetection[],
  importId: number | null = null,
): Promise<number> {
  const { tx, actor } = change;
  const firstId = await reserveIds(tx, 'detections', reported.length);

  let nextId = firstId;
  for (const batch of inBatches(reported, 10_000)) {
    await tx.execute(sql`
      insert into detections (id, mission_id, created_by, import_id, lat, lon, ref, category, confidence, sensor, depth_m, detected_at, notes, attributes)
      select ${nextId - 1}::bigint + ordinality, ${missionId}::int, ${actorName(actor)}::text, ${importId}::int,
             lat, lon, nullif(ref, ''), category, confidence, nullif(sensor, ''), "depthM", "detectedAt", nullif(notes, ''), attributes
      from rows from (${recordSet(batch)} as (lat float8, lon float8, ref text, category text, confidence float8, sensor text,
                                              "depthM" float8, "detectedAt" text, notes text, attributes json)) with ordinality`);
    nextId += batch.length;
  }

  const added = between(detections.id, firstId, nextId - 1);
  await placeDetections(
    tx,
    reported.map(({ lat, lon }, index) => ({ id: firstId + index, lat, lon })),
  );
  await tally(tx, added, 'add');
  await voidZonesHolding(change, added);
  await reopenIfComplete(change, missionId);
  return firstId;
}
