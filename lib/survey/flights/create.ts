import { actorName, type Actor } from '@/lib/access/actor';
import { flights } from '@/lib/db/schema/flights';
import { parseInput } from '@/lib/errors/parse-input';
import { newFlight, type Flight } from '@/lib/records/schemas/flight';
import { changeMission, record } from '@/lib/survey/change';
import { requireMission } from '@/lib/survey/permissions';
import { once, type Idempotency } from '@/lib/survey/once';
import { heightLimit } from './height-limit';
import { describeFlight } from './read';

export async function createFlight(
  actor: Actor,
  missionId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Flight> {
  const mission = await requireMission(actor, missionId, 'report');
  const { name, ...given } = parseInput(newFlight, input);
  const settings = { ...given, ...heightLimit(given.sensor, given.maxHeightM) };

  const id = await changeMission(
    actor,
    { missionId: mission.id },
    once(idempotency, async (change) => {
      const [row] = await change.tx
        .insert(flights)
        .values({
          ...settings,
          name: name || null,
          missionId: mission.id,
          createdBy: actorName(actor),
        })
        .returning({ id: flights.id });
      if (!row) throw new Error('The flight was not inserted');
      await record(change, [
        { missionId: mission.id, flightId: row.id, action: 'flight-created', details: settings },
      ]);
      return row.id;
    }),
  );
  return describeFlight(id);
}
