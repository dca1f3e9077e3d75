import { and, eq, inArray, isNotNull, isNull, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { flights, zoneFlights } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { parseInput } from '@/lib/errors/parse-input';
import { flightDecision, type Flight } from '@/lib/records/schemas/flight';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { requireFlight } from '@/lib/survey/permissions';
import { followResults } from '@/lib/survey/targets/follow-flight';
import { voidSignOffs } from '@/lib/survey/zones/sign-off';
import { requireFlightVersion } from './joining';
import { describeFlight } from './read';

const eventColumns = { flightId: flights.id, missionId: flights.missionId };

/** Notes that a flight's data has been looked at, even if nothing was found in it. */
export async function resultsArrived(change: Change, flightId: number): Promise<void> {
  const first = await change.tx
    .update(flights)
    .set({ resultsAt: sql`clock_timestamp()` })
    .where(and(eq(flights.id, flightId), isNull(flights.resultsAt)))
    .returning(eventColumns);
  await record(
    change,
    first.map((flight) => ({ ...flight, action: 'results-arrived' })),
  );
  if (first.length > 0) await followResults(change, flightId);
}

/** The flight keeps its detections but awaits results, and the zones under it lose their sign-off. */
export async function awaitResultsAgain(
  change: Change,
  flightId: number,
  cause: 'undo' | 'log' | 'person',
  { note, onlyIf }: { note?: string | null; onlyIf?: SQL } = {},
): Promise<void> {
  const [lapsed] = await change.tx
    .update(flights)
    .set({ resultsAt: null, resultsLapsedAt: sql`clock_timestamp()` })
    .where(and(eq(flights.id, flightId), isNotNull(flights.resultsAt), onlyIf))
    .returning(eventColumns);
  if (!lapsed) return;
  await record(change, [{ ...lapsed, action: 'results-undone', note, details: { cause } }]);
  await followResults(change, flightId);
  const flownOver = change.tx
    .select({ id: zoneFlights.zoneId })
    .from(zoneFlights)
    .where(eq(zoneFlights.flightId, flightId));
  await voidSignOffs(change, inArray(zones.id, flownOver), 'results');
}

/** Call it after an import was taken from a flight. Only results that still count keep it processed. */
export function resultsUndone(change: Change, flightId: number): Promise<void> {
  const counts = sql`flight_id = ${flightId} and created_at > coalesce(flights.results_lapsed_at, '-infinity')`;
  return awaitResultsAgain(change, flightId, 'undo', {
    onlyIf: sql`not exists (select from detections where ${counts})
      and not exists (select from imports where ${counts} and undone_at is null)`,
  });
}

/** Takes back "nothing found", or that the flight's results are complete. Its detections stay. */
export async function takeBackResults(actor: Actor, id: string, input: unknown): Promise<Flight> {
  const flight = await requireFlight(actor, id, 'change');
  const { note, version } = parseInput(flightDecision, input);
  await changeMission(actor, flight, async (change) => {
    requireFlightVersion(await requireFlight(actor, id, 'change', change.tx), version);
    await awaitResultsAgain(change, flight.id, 'person', { note });
  });
  return describeFlight(flight.id);
}
