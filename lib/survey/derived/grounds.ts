import { eq, sql } from 'drizzle-orm';
import { rows } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import type { HistoryAction } from '@/lib/records/schemas/history';
import { awaitResultsAgain } from '@/lib/survey/store/results';
import type { Change } from '@/lib/survey/store/touched';

/** Whatever the route, a change to a flight's imports writes one of these into the history. */
const causes: HistoryAction[] = [
  'imported',
  'import-given',
  'import-undone',
  'layer-deleted',
  'results-arrived',
];

/** Gives each flight the layers on which it has a standing import. They decide what it covered. */
export async function updateGrounds(change: Change): Promise<void> {
  const { tx, missionId, touched } = change;
  if (!touched.hasRetractedRows && !touched.events.some(({ action }) => causes.includes(action)))
    return;
  const changed = await rows<{ id: number; layerIds: number[] }>(
    tx,
    sql`select f.id, standing.ids as "layerIds" from flights f, lateral (
          select array(select l.id from layers l where l.mission_id = f.mission_id and exists (
            select from imports i where i.layer_id = l.id and i.flight_id = f.id and i.undone_at is null)
          order by l.id) as ids) standing
        where f.mission_id = ${missionId} and f.layer_ids <> standing.ids order by f.id`,
  );
  for (const { id, layerIds } of changed) {
    await tx.update(flights).set({ layerIds }).where(eq(flights.id, id));
    touched.flights.push({ id });
    // Its ground is its whole track again, and its other results may not speak for all of that.
    if (layerIds.length === 0) await awaitResultsAgain(change, id, 'undo');
  }
}
