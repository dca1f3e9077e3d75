import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { putTrack } from '@/lib/survey/features/flights/track';
import { planSurvey } from './survey';
import { logOf, mown, rectangle, spaced } from './tracks';

export function fileRequest(body?: BodyInit) {
  return new Request('http://localhost/', { method: 'PUT', body });
}

/** Lines 10 m apart over a field 100 m square, less those at the given northings. */
export function linesBut(...skipped: number[]) {
  return mown(
    120,
    spaced(10, 10).filter((north) => !skipped.includes(north)),
  ).map(([east, north]) => [east - 10, north]);
}

/** A mission with one zone, 100 m square. `fly` adds a flight whose swath is 12 m, with no finds. */
export async function planField(actor) {
  const survey = await planSurvey(actor);
  const metres = (...sides) => rectangle(survey.origin, ...sides);
  const send = (flight, steps, query = {}) =>
    putTrack(actor, flight, query, fileRequest(logOf(survey.origin, steps)));
  return {
    ...survey,
    metres,
    send,
    zone: await survey.addZone(metres(0, 0, 100, 100)),
    async fly(steps, { results = true, ...settings } = {}) {
      const given = { sensor: 'camera', swathM: 12, accuracyM: 0.5, maxHeightM: null, ...settings };
      const { id } = await createFlight(actor, survey.id, given);
      await send(id, steps);
      if (results) await reportFlightDetections(actor, id, []);
      return id;
    },
  };
}
