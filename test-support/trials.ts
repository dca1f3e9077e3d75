import { movedBy } from '@/lib/geo/offset';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { getTrial } from '@/lib/survey/features/trials/read';
import { addSeeds } from '@/lib/survey/features/trials/seeds';
import { linesBut, planField } from './flights';
import { allTargets } from './targets';
import { reviewTarget } from './verdicts';

/** A field 100 m square for a blind trial. Seeds and detections are `{ref: [eastM, northM]}`. */
export async function planTrial(admin, operator) {
  const field = await planField(operator);
  const spot = (eastM, northM) => movedBy(field.origin, eastM, northM);
  const placed = (rows) =>
    Object.entries(rows).map(([ref, [eastM, northM]]) => ({ ref, ...spot(eastM, northM) }));
  const holding = async (ref) =>
    (await allTargets(operator, field.id)).find(({ detections }) =>
      detections.some((detection) => detection.ref === ref),
    );
  return {
    ...field,
    spot,
    holding,
    plant: (rows) => addSeeds(admin, field.id, placed(rows)),
    trial: (actor = admin) => getTrial(actor, field.id),
    /** A camera flies every line but the `skipped`, and reports the rows. */
    async survey(rows, ...skipped: number[]) {
      const flight = await field.fly(linesBut(...skipped), { results: false });
      return (await reportFlightDetections(operator, flight, placed(rows))).ids;
    },
    /** The same from a flight with no track, which is quicker. */
    async report(rows) {
      const settings = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };
      const flight = await createFlight(operator, field.id, settings);
      await reportFlightDetections(operator, flight.id, placed(rows));
    },
    async review(ref, ...statuses: string[]) {
      const { id } = await holding(ref);
      for (const status of statuses) await reviewTarget(operator, id, { status, note: 'Seen' });
    },
  };
}
