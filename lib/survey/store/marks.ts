import { sql, type SQL } from 'drizzle-orm';
import { copyRows, type CopyValue, type Transaction } from '@/lib/db';
import type { Position } from '@/lib/geo/position';

/** For a row of `detections` that is a person's mark: the accuracy of its layer's flight. */
export const markAccuracyM = sql<number | null>`case when detections.flight_id is null then (
  select f.accuracy_m from layer_marks m join layers l on l.id = m.layer_id join flights f on f.id = l.flight_id
  where m.detection_id = detections.id and m.outline is null) end`;

/** A condition on `detections`: people's marks on a flight's layers. */
export function markedOnFlight(flightId: number): SQL {
  return sql`detections.id in (select m.detection_id from layer_marks m join layers l on l.id = m.layer_id
    where l.flight_id = ${flightId} and m.outline is null)`;
}

/** Stores the boxes of detections that have consecutive ids from `firstId`. */
export async function storeOutlines(
  tx: Transaction,
  layerId: number,
  firstId: number,
  outlines: Position[][],
): Promise<void> {
  function* values(): Generator<CopyValue[]> {
    for (const [index, outline] of outlines.entries())
      yield [firstId + index, layerId, JSON.stringify(outline)];
  }
  await copyRows(tx, 'layer_marks (detection_id, layer_id, outline)', values());
}
