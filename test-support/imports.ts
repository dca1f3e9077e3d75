import { listDetections } from '@/lib/survey/features/detections/read';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { storeImport } from '@/lib/survey/features/imports/store';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { planSurvey } from './survey';

/** A new mission, with short ways to import rows that have been read, and to undo them. */
export async function planImports(actor) {
  const planned = await planSurvey(actor);
  const { id } = planned;
  return {
    ...planned,
    store: (detections, { zones = [], skipped = [], filename = 'a.csv', ...options } = {}) =>
      storeImport(actor, id, { filename, detections, zones, skipped, ignored: [] }, options),
    undo: (stored) => undoImport(actor, id, stored.id),
    give: (stored, flight) => giveImportToFlight(actor, id, stored.id, { flight }),
    items: async () => (await listDetections(actor, id, { limit: 1000 })).items,
    addFlight: async (sensor = 'camera') =>
      (await createFlight(actor, id, { sensor, swathM: 10, accuracyM: 0.5, maxHeightM: null })).id,
    send: (flight, items) => reportFlightDetections(actor, flight, items),
  };
}
