import type { Polygon } from 'geojson';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { bandsOf, common, minus, type Band } from './bands';
import { bandAreaM2, frameOver, turned, unturned } from './frame';
import { patchesNear, type Ground } from './ground';
import type { Patch } from './line';
import { outlinesOf } from './outlines';
import { merged, without } from './overlay';
import { patchesOf, planarArea, planeOver, type Plane } from './plane';
import { unswept } from './sweep';

/** An exclusion that was copied from a gap must take all of it, though its corners were rounded. */
const EXCLUSION_MARGIN_M = 0.0005;
/** Less than this is the error of the arithmetic. */
const NOTHING_M2 = 1e-4;

export interface FlownLines extends Ground {
  sensor: Sensor;
}

export interface ZoneToMeasure {
  zone: Shape;
  exclusions: Shape[];
  /** The sensors that the zone requires. */
  sensors: Sensor[];
  flights: FlownLines[];
  /** Smaller gaps count against the share, but are not listed. */
  toleranceM2: number;
}

export interface SensorMeasure {
  sensor: Sensor;
  share: number;
  /** Largest first. Excluded ground is in none of them. */
  gaps: { areaM2: number; geometry: Polygon }[];
  unlistedM2: number;
}

export interface ZoneMeasure {
  /** The share of the zone that every sensor covered. Excluded ground is never covered. */
  share: number;
  excludedM2: number;
  sensors: SensorMeasure[];
}

/** The zone less its exclusions, and the area that they take from it. */
function groundOf(zone: Shape, exclusions: Shape[]): [Plane, Patch[], excludedM2: number] {
  const plane = planeOver(boundsOf(zone));
  const whole = patchesOf(zone, plane);
  const excluded = exclusions.flatMap((shape) => patchesOf(shape, plane));
  const ground = without(whole, merged(excluded, EXCLUSION_MARGIN_M));
  const excludedM2 = planarArea(whole) - planarArea(ground);
  return [plane, ground, excludedM2 < NOTHING_M2 ? 0 : excludedM2];
}

/** The area of a zone that lies in any of the exclusions. */
export function excludedAreaM2(zone: Shape, exclusions: Shape[]): number {
  return exclusions.length === 0 ? 0 : groundOf(zone, exclusions)[2];
}

export function toBands(patches: Patch[]): Band[] {
  return bandsOf(patches.map((patch) => patch.map((ring) => ring.map(turned))));
}

/** What is unflown of a zone before any flight. */
export function wholeZone(zone: Shape): Band[] {
  const parts = patchesOf(zone, planeOver(boundsOf(zone)));
  return toBands(parts.length > 1 ? merged(parts, 0) : parts);
}

/** The ground of a zone that can count as covered. */
export function unexcluded(zone: Shape, exclusions: Shape[]): Band[] {
  return exclusions.length > 0 ? toBands(groundOf(zone, exclusions)[1]) : wholeZone(zone);
}

/**
 * What is unflown of a zone after one more flight. What the flight leaves is worked out from that flight
 * alone, so the order of flights makes no difference.
 */
export function afterFlight(
  zone: Shape,
  unflown: Band[],
  { joined, swathM, within, except = [], areas = [] }: Ground,
  onProgress: (share: number) => void = () => {},
): Band[] {
  if (unflown.length === 0) return unflown;
  const frame = frameOver(zone);
  const bandsIn = (shapes: Shape[]): Band[] =>
    toBands(patchesNear(shapes, frame.plane, frame.extent));
  const left = minus(unflown, bandsIn(areas));
  if (joined.length === 0) return left;
  const missed = unswept(frame, joined, swathM / 2, onProgress);
  const blind = bandsIn(except);
  if (!within && blind.length === 0) return common(missed, left);
  const limit = within ? common(bandsIn(within), wholeZone(zone)) : wholeZone(zone);
  // What is covered is taken out whole, so that a gap which crosses the limit stays one gap.
  return minus(left, minus(minus(limit, missed), blind));
}

/** Corners are rounded to a thousandth of a millimetre, which shortens them as text. */
export function toPolygon(patch: Patch, plane: Plane): Polygon {
  const rounded = (degrees: number): number => Math.round(degrees * 1e11) / 1e11;
  const rings = patch.map((ring) =>
    ring.map((point) => {
      const degrees = plane.toDegrees(unturned(point));
      return [rounded(degrees[0]), rounded(degrees[1])];
    }),
  );
  return { type: 'Polygon', coordinates: rings.filter((ring) => ring.length >= 4) };
}

/** The area that any of the sensors missed. */
function missedByAnyM2([first, ...others]: Band[][], areaOf: (bands: Band[]) => number): number {
  if (!first) return 0;
  const shared = others.map((other) => common(first, other));
  return areaOf(first) + missedByAnyM2(others, areaOf) - missedByAnyM2(shared, areaOf);
}

/** A zone's figures and gaps, from what each sensor that it requires has left unflown. */
export function measureUnflown(
  { zone, exclusions, toleranceM2 }: Omit<ZoneToMeasure, 'sensors' | 'flights'>,
  unflown: Map<Sensor, Band[]>,
): ZoneMeasure {
  const frame = frameOver(zone);
  const areaOf = (bands: Band[]): number =>
    bands.reduce((sum, one) => sum + bandAreaM2(frame, one), 0);
  const [, patches = [], excludedM2 = 0] = exclusions.length > 0 ? groundOf(zone, exclusions) : [];
  const ground = exclusions.length > 0 ? toBands(patches) : wholeZone(zone);
  const groundM2 = areaOf(ground);
  const shareWithout = (missedM2: number): number => {
    const coveredM2 = groundM2 - (missedM2 < NOTHING_M2 ? 0 : missedM2);
    return coveredM2 < NOTHING_M2 + groundM2 * 1e-12 ? 0 : coveredM2 / (groundM2 + excludedM2);
  };

  const missed: Band[][] = [];
  const sensors = [...unflown].map(([sensor, bands]): SensorMeasure => {
    const left = exclusions.length > 0 ? common(bands, ground) : bands;
    missed.push(left);
    const gaps = Array.from(outlinesOf(frame, left, toleranceM2), ({ patch, areaM2 }) => ({
      areaM2,
      geometry: toPolygon(patch, frame.plane),
    }));
    const missedM2 = areaOf(left);
    const unlistedM2 = missedM2 - totalM2(gaps);
    return {
      sensor,
      share: shareWithout(missedM2),
      gaps: gaps.sort((a, b) => b.areaM2 - a.areaM2),
      unlistedM2: unlistedM2 < NOTHING_M2 ? 0 : unlistedM2,
    };
  });
  const together = missed.length > 1 ? missedByAnyM2(missed, areaOf) : 0;
  const share = Math.min(shareWithout(together), ...sensors.map((sensor) => sensor.share));
  return { share, excludedM2, sensors };
}

/** What each sensor covered of a zone, and the gaps that it left. */
export function measureZone(input: ZoneToMeasure): ZoneMeasure {
  const { zone, flights } = input;
  const unflownBy = (sensor: Sensor): Band[] =>
    flights
      .filter((flight) => flight.sensor === sensor)
      .reduce((left, flight) => afterFlight(zone, left, flight), wholeZone(zone));
  return measureUnflown(input, new Map(input.sensors.map((one) => [one, unflownBy(one)])));
}

export function totalM2(parts: { areaM2: number }[]): number {
  return parts.reduce((sum, { areaM2 }) => sum + areaM2, 0);
}
