import { actorName, type Actor } from '@/lib/access/actor';
import { flights } from '@/lib/db/schema/flights';
import { parseInput } from '@/lib/errors/parse-input';
import {
  newFlight,
  type Flight,
  type FlightSettings,
  type NewFlight,
} from '@/lib/records/schemas/flight';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { requireMission, type FlightRow } from '@/lib/survey/permissions';
import { once, type Idempotency } from '@/lib/survey/once';
import { heightLimit } from './height-limit';
import { describeFlight } from './read';

/** The settings as they are stored. It refuses a magnetometer that states no height limit. */
export function settingsOf({
  sensor,
  swathM,
  accuracyM,
  maxHeightM,
  maxIntervalS,
}: NewFlight): FlightSettings & { carried: boolean } {
  return { sensor, swathM, accuracyM, maxIntervalS, ...heightLimit(sensor, maxHeightM) };
}

export async function insertFlight(
  change: Change,
  missionId: number,
  flight: NewFlight,
): Promise<FlightRow> {
  const settings = settingsOf(flight);
  const [row] = await change.tx
    .insert(flights)
    .values({
      ...settings,
      name: flight.name || null,
      missionId,
      createdBy: actorName(change.actor),
    })
    .returning();
  if (!row) throw new Error('The flight was not inserted');
  await record(change, [
    { missionId, flightId: row.id, action: 'flight-created', details: settings },
  ]);
  return row;
}

export async function createFlight(
  actor: Actor,
  missionId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Flight> {
  const mission = await requireMission(actor, missionId, 'report');
  const flight = parseInput(newFlight, input);
  const id = await changeMission(
    actor,
    { missionId: mission.id },
    once(idempotency, async (change) => (await insertFlight(change, mission.id, flight)).id),
  );
  return describeFlight(id);
}
