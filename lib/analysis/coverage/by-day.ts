import type { MultiPolygon } from 'geojson';
import type { Shape } from '@/lib/geo/shape';
import { groupBy } from '@/lib/group-by';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { minus, type Band } from './bands';
import { frameOver } from './frame';
import { afterFlight, toPolygon, totalM2, unexcluded, wholeZone, type FlownLines } from './measure';
import { outlinesOf } from './outlines';

/** Less than this is the error of the arithmetic. */
const SMALLEST_M2 = 1e-3;

export interface Piece {
  areaM2: number;
  /** Its parts do not overlap. */
  shape: MultiPolygon;
}

export interface DatedGround {
  /** What was covered for the first time on each day. No two of them overlap. */
  days: (Piece & { day: string })[];
  /** What all the sensors have covered by now. With no sensors, it is the zone less its exclusions. */
  covered: Piece;
}

export interface FlownZone {
  zone: Shape;
  exclusions: Shape[];
  /** Each required sensor, and the day from which the zone has required it. Null says not yet. */
  sensors: { sensor: Sensor; since: string | null }[];
  flights: (FlownLines & { day: string })[];
}

/**
 * Measures a zone as it stood at the end of each day of flying. So a later flight takes nothing from an
 * earlier day, even if it brings a sensor that the zone requires from then on.
 */
export function groundByDay({ zone, exclusions, sensors, flights }: FlownZone): DatedGround {
  const frame = frameOver(zone);
  function toPiece(bands: Band[]): Piece {
    const parts = [...outlinesOf(frame, bands, SMALLEST_M2)];
    const coordinates = parts.map(({ patch }) => toPolygon(patch, frame.plane).coordinates);
    return { areaM2: totalM2(parts), shape: { type: 'MultiPolygon', coordinates } };
  }

  const unflown = new Map<Sensor, Band[]>();
  const unflownBy = (sensor: Sensor): Band[] => unflown.get(sensor) ?? wholeZone(zone);
  const coveredOf = (ground: Band[], by: FlownZone['sensors']): Band[] =>
    by.reduce((left, { sensor }) => minus(left, unflownBy(sensor)), ground);

  const ground = unexcluded(zone, exclusions);
  let uncounted = ground;
  const days: DatedGround['days'] = [];
  const inOrder = [...flights].sort((a, b) => a.day.localeCompare(b.day));
  for (const [day, flown] of groupBy(inOrder, (flight) => flight.day)) {
    for (const flight of flown)
      unflown.set(flight.sensor, afterFlight(zone, unflownBy(flight.sensor), flight));
    const required = sensors.filter(({ since }) => since !== null && since <= day);
    const fresh = required.length > 0 ? coveredOf(uncounted, required) : [];
    if (fresh.length === 0) continue;
    days.push({ day, ...toPiece(fresh) });
    uncounted = minus(uncounted, fresh);
  }
  return { days, covered: toPiece(coveredOf(ground, sensors)) };
}
