import { and, eq, isNotNull, or } from 'drizzle-orm';
import { groundHolds } from '@/lib/analysis/coverage/ground';
import type { Pass } from '@/lib/analysis/trial/evidence';
import type { Transaction } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxesMeet, boxHolds, type Box, type Position } from '@/lib/geo/position';
import { sensors, type Sensor } from '@/lib/records/flight-vocabulary';
import { asFlown, readGround, readGroundSources } from '@/lib/survey/store/grounds';

/** Names the sensors that covered a position, in flights whose results have arrived. */
export type Sweeps = (position: Position) => Sensor[];

/** The flights with results over a position. `arriving` is a flight whose results count although they are still being stored. */
export async function passesOver(
  tx: Transaction,
  missionId: number,
  places: Position[],
  arriving = 0,
): Promise<(position: Position) => Pass[]> {
  if (places.length === 0) return () => [];
  const box = boxAround(places);
  const hasResults = or(isNotNull(flights.resultsAt), eq(flights.id, arriving));
  const found = await readGroundSources(tx, and(eq(flights.missionId, missionId), hasResults));

  const passes: (Pass & { ground: Box; covers(position: Position): boolean })[] = [];
  for (const flight of found.flatMap(asFlown)) {
    const ground = widened(flight, flight.swathM);
    if (boxesMeet(ground, box))
      passes.push({
        flightId: flight.id,
        resultsAt: flight.resultsAt?.getTime() ?? Infinity,
        sensor: flight.sensor,
        ground,
        covers: groundHolds(await readGround(tx, flight)),
      });
  }
  return (position) =>
    passes.filter((pass) => boxHolds(pass.ground, position) && pass.covers(position));
}

export function sensorsOfPasses(passes: Pass[]): Sensor[] {
  return passes.length === 0
    ? []
    : sensors.filter((sensor) => passes.some((pass) => pass.sensor === sensor));
}

export async function sweepsOver(
  tx: Transaction,
  missionId: number,
  places: Position[],
  arriving = 0,
): Promise<Sweeps> {
  const passes = await passesOver(tx, missionId, places, arriving);
  return (position) => sensorsOfPasses(passes(position));
}
