import { movedBy } from '@/lib/geo/offset';
import { createFlight } from '@/lib/survey/features/flights/create';
import { storeImport } from '@/lib/survey/features/imports/store';
import { listTargets } from '@/lib/survey/features/targets/read';
import { planSurvey } from './survey';

/** Every target of a mission, most urgent first. */
export async function allTargets(actor, missionId: string) {
  const found = [];
  let cursor;
  do {
    const page = await listTargets(actor, missionId, { cursor, limit: 500 });
    found.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return found;
}

/** A mission for tests of fusion. Rows are `{ref: [eastM, northM, confidence?, positionErrorM?]}`. */
export async function planTargets(actor, origin?) {
  const survey = await planSurvey(actor, origin);
  const metres = (eastM, northM) => movedBy(survey.origin, eastM, northM);
  const targets = () => allTargets(actor, survey.id);
  const refsOf = ({ detections }) => detections.map(({ ref }) => ref).sort();

  async function importRows(rows, flight?) {
    const detections = Object.entries(rows).map(([ref, [east, north, confidence, error]]) => ({
      ...metres(east, north),
      ref,
      confidence,
      positionErrorM: error,
    }));
    const file = { filename: 'picks.csv', detections, zones: [], skipped: [], ignored: [] };
    return (await storeImport(actor, survey.id, file, { flight })).id;
  }

  return {
    ...survey,
    metres,
    targets,
    importRows,
    async fly(sensor, accuracyM, rows) {
      const { id } = await createFlight(actor, survey.id, {
        sensor,
        accuracyM,
        swathM: 4,
        maxHeightM: null,
      });
      return { flight: id, importId: await importRows(rows, id) };
    },
    /** Each target's refs, as one text. */
    groups: async () => (await targets()).map((target) => refsOf(target).join(' ')).sort(),
    holding: async (ref) => (await targets()).find((target) => refsOf(target).includes(ref)),
  };
}
