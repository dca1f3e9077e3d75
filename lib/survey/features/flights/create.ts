import { z } from 'zod';
import { actorName, type Actor } from '@/lib/access/actor';
import { flights } from '@/lib/db/schema/flights';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { parsedJson } from '@/lib/formats/options';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import {
  newFlight,
  type Flight,
  type FlightSettings,
  type NewFlight,
} from '@/lib/records/schemas/flight';
import { changeMission } from '@/lib/survey/change';
import { logLimit, receiveFile } from '@/lib/survey/features/uploads/sent-file';
import { recordHistory } from '@/lib/survey/store/history';
import { withContent, type Idempotency } from '@/lib/survey/store/idempotency';
import { afterLog } from '@/lib/survey/store/magnetic-runs';
import { keepOriginal } from '@/lib/survey/store/originals';
import { requireMission, type FlightRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { describeFlight } from './read';
import { measureFlightAhead, readLog, sentTrackQuery, storeTrack } from './track';

/**
 * What a sender's `maxHeightM` means for a sensor. Twice as high, a magnetometer gets an eighth of the
 * signal, so its limit must be stated, and null says that it was carried or towed.
 */
export function heightLimit(
  sensor: Sensor,
  stated: number | null | undefined,
): { maxHeightM: number | null; carried: boolean } {
  const isMagnetometer = sensor === 'magnetometer';
  if (isMagnetometer && stated === undefined)
    throw new AppError('invalid', {
      fields: [{ path: 'maxHeightM', reason: phrase('coverage.stateHeight') }],
    });
  return { maxHeightM: stated ?? null, carried: isMagnetometer && stated === null };
}

/** The settings as they are stored. It refuses a magnetometer that states no height limit. */
function settingsOf({
  sensor,
  swathM,
  accuracyM,
  maxHeightM,
  maxIntervalS,
}: NewFlight): FlightSettings & { carried: boolean } {
  return { sensor, swathM, accuracyM, maxIntervalS, ...heightLimit(sensor, maxHeightM) };
}

async function insertFlight(change: Change, flight: NewFlight): Promise<FlightRow> {
  const settings = settingsOf(flight);
  const [row] = await change.tx
    .insert(flights)
    .values({
      ...settings,
      name: flight.name || null,
      missionId: change.missionId,
      createdBy: actorName(change.actor),
    })
    .returning();
  if (!row) throw new Error('The flight was not inserted');
  await recordHistory(change, { flightId: row.id, action: 'flight-created', details: settings });
  return row;
}

export async function createFlight(
  actor: Actor,
  missionId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Flight> {
  const mission = await requireMission(actor, missionId, 'report');
  const flight = parseInput(createFlight.body, input);
  const id = await changeMission(
    actor,
    { missionId: mission.id },
    async (change) => (await insertFlight(change, flight)).id,
    { idempotency },
  );
  return describeFlight(id);
}
createFlight.body = newFlight;

const flightLogQuery = sentTrackQuery.extend({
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
  const { flight, upload, ...options } = parseInput(createFlightFromLog.query, query);
  const settings = settingsOf(flight);
  const file = await receiveFile(actor, request, upload, createFlightFromLog.limit);

  const { joined, row, original } = await readLog(actor, mission, settings, file, options);
  const scope = { missionId: mission.id, flight: { id: NEWEST_ID, hasNewTrack: true } };
  const cache = await measureFlightAhead(scope, { ...settings, id: NEWEST_ID }, joined);
  const id = await changeMission(
    actor,
    mission,
    async (change) => {
      const made = await insertFlight(change, flight);
      await storeTrack(change, made.id, row);
      await keepOriginal(change, { ...original, flightId: made.id });
      await afterLog(change, made, row.figures.readings === 'checked');
      return made.id;
    },
    { idempotency: idempotency && withContent(idempotency, original.file.sha256), cache },
  );
  return describeFlight(id);
}
createFlightFromLog.query = flightLogQuery;
createFlightFromLog.limit = logLimit;
