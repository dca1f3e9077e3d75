import { and, eq, isNotNull, or } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxesMeet, boxHolds, type Box, type Position } from '@/lib/geo/position';
import { sensors, type Sensor } from '@/lib/records/flight-vocabulary';
import { coveredByFlight } from '@/lib/survey/flights/stored-track';

/** Names the sensors that covered a position, in flights whose results have arrived. */
export type Sweeps = (position: Position) => Sensor[];

/** `arriving` is a flight whose results count although they are still being stored. */
export async function sweepsOver(
  tx: Transaction,
  missionId: number,
  places: Position[],
  arriving = 0,
): Promise<Sweeps> {
  if (places.length === 0) return () => [];
  const box = boxAround(places);
  const { south, west, north, east } = tracks;
  const flown = await tx
    .select({
      flight: { id: flights.id, sensor: flights.sensor, swathM: flights.swathM },
      bounds: { south, west, north, east },
    })
    .from(flights)
    .innerJoin(tracks, eq(tracks.flightId, flights.id))
    .where(
      and(
        eq(flights.missionId, missionId),
        or(isNotNull(flights.resultsAt), eq(flights.id, arriving)),
      ),
    );

  const passes: { sensor: Sensor; ground: Box; covers(position: Position): boolean }[] = [];
  for (const { flight, bounds } of flown) {
    const ground = widened(bounds, flight.swathM);
    if (boxesMeet(ground, box))
      passes.push({ sensor: flight.sensor, ground, covers: await coveredByFlight(tx, flight) });
  }
  if (passes.length === 0) return () => [];
  return (position) =>
    sensors.filter((sensor) =>
      passes.some(
        (pass) =>
          pass.sensor === sensor && boxHolds(pass.ground, position) && pass.covers(position),
      ),
    );
}
