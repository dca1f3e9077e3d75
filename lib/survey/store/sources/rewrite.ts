import { eq } from 'drizzle-orm';
import { detections, zones } from '@/lib/db/schema/survey';
import { inBatches, isAnyOf } from '@/lib/survey/store/bulk';
import { correctDetections, type FileCause } from '@/lib/survey/store/corrections';
import { reportedPart } from '@/lib/survey/store/detections';
import { differences, recordHistory } from '@/lib/survey/store/history';
import type { Stated } from '@/lib/survey/store/stated-values';
import type { Change } from '@/lib/survey/store/touched';
import type { Kind } from './sources';

const BATCH = 1000;

/** All the values that a record is to have. One that is missing is emptied. */
export type Rewrite = [id: number, values: Stated];

async function rewriteDetections(
  change: Change,
  wanted: Map<number, Stated>,
  file: FileCause,
): Promise<void> {
  const found = await change.tx
    .select()
    .from(detections)
    .where(isAnyOf(detections.id, [...wanted.keys()]));
  const corrections = found.map((row) => {
    const { lat, lon, ref } = row;
    const values = reportedPart({ attributes: {}, ...wanted.get(row.id), lat, lon, ref });
    const entries = Object.entries(values).map(([field, value]) => [field, value ?? null]);
    return { row, wanted: { ...Object.fromEntries(entries), attributes: values.attributes ?? {} } };
  });
  await correctDetections(change, corrections, { file });
}

async function rewriteZones(
  change: Change,
  wanted: Map<number, Stated>,
  file: FileCause,
): Promise<void> {
  const found = await change.tx
    .select({ id: zones.id, name: zones.name, attributes: zones.attributes })
    .from(zones)
    .where(isAnyOf(zones.id, [...wanted.keys()]));
  for (const { id, ...current } of found) {
    const { name = null, attributes = {} } = wanted.get(id) ?? {};
    const altered = differences(current, { name, attributes });
    if (Object.keys(altered).length === 0) continue;
    await change.tx.update(zones).set({ name, attributes }).where(eq(zones.id, id));
    await recordHistory(change, {
      zoneId: id,
      action: 'zone-renamed',
      details: { ...altered, ...file },
    });
  }
}

/** Changes records' values because of a file, with history. A ref, position or shape never changes. */
export async function rewrite(
  change: Change,
  kind: Kind,
  rewrites: Rewrite[],
  file: FileCause,
): Promise<void> {
  const write = kind === 'detection' ? rewriteDetections : rewriteZones;
  for (const batch of inBatches(rewrites, BATCH)) await write(change, new Map(batch), file);
}
