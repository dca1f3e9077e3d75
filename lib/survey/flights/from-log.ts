import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { parseInput } from '@/lib/errors/parse-input';
import { parsedJson } from '@/lib/formats/options';
import { newFlight, type Flight } from '@/lib/records/schemas/flight';
import { changeMission } from '@/lib/survey/change';
import { covering, once, type Idempotency } from '@/lib/survey/once';
import { requireMission } from '@/lib/survey/permissions';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import { readSentFile } from '@/lib/survey/uploads/parts';
import { insertFlight, settingsOf } from './create';
import { measureFlightAhead } from './joining';
import { describeFlight } from './read';
import { readLog, sentTrackQuery, storeTrack } from './track';

export const flightLogQuery = sentTrackQuery.extend({
  flight: z
    .string()
    .transform(parsedJson)
    .pipe(z.strictObject(newFlight.shape))
    .describe('The new flight as JSON, as `POST /missions/{id}/flights` takes it.'),
});

/** Stands for the flight while its coverage is measured ahead. Like its real id, it sorts last. */
const NEWEST_ID = 2 ** 31 - 1;

/** Adds a flight together with its track, so that a log which is refused leaves no flight behind. */
export async function createFlightFromLog(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
  idempotency?: Idempotency,
): Promise<Flight> {
  const mission = await requireMission(actor, missionId, 'report');
  const { flight, upload, ...options } = parseInput(flightLogQuery, query);
  const settings = settingsOf(flight);
  const file = await readSentFile(actor, request, upload);

  const id = await inUploadTurn(file, async () => {
    const { joined, row } = await readLog(actor, mission, settings, file, options);
    const scope = { missionId: mission.id, flight: { id: NEWEST_ID, hasNewTrack: true } };
    const surveyor = await measureFlightAhead(scope, { ...settings, id: NEWEST_ID }, joined);
    return changeMission(
      actor,
      mission,
      once(idempotency && covering(idempotency, file), async (change) => {
        const made = await insertFlight(change, mission.id, flight);
        await storeTrack(change, made, row, surveyor);
        return made.id;
      }),
    );
  });
  return describeFlight(id);
}
