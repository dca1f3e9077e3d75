import geographiclib from 'geographiclib-geodesic';
import { RADIANS_PER_DEGREE, type Position } from './position';

const earth = geographiclib.Geodesic.WGS84;
const MEAN_RADIUS_M = 6_371_008.8;

export function rangeAndBearing(
  from: Position,
  to: Position,
): { rangeM: number; bearingDeg: number } {
  const { s12 = NaN, azi1 = NaN } = earth.Inverse(from.lat, from.lon, to.lat, to.lon);
  return { rangeM: s12, bearingDeg: s12 === 0 ? 0 : (azi1 + 360) % 360 };
}

export function distanceM(a: Position, b: Position): number {
  return rangeAndBearing(a, b).rangeM;
}

export function destination(from: Position, bearingDeg: number, rangeM: number): Position {
  const { lat2 = NaN, lon2 = NaN } = earth.Direct(from.lat, from.lon, bearingDeg, rangeM);
  return { lat: lat2, lon: lon2 };
}

/** A sphere is within 0.6% of the ellipsoid, so only points near the edge need the exact answer. */
export function withinRadius(centre: Position, radiusM: number): (position: Position) => boolean {
  const cosCentre = Math.cos(centre.lat * RADIANS_PER_DEGREE);
  return (position) => {
    const north = Math.sin(((position.lat - centre.lat) * RADIANS_PER_DEGREE) / 2);
    const east = Math.sin(((position.lon - centre.lon) * RADIANS_PER_DEGREE) / 2);
    const haversine =
      north ** 2 + cosCentre * Math.cos(position.lat * RADIANS_PER_DEGREE) * east ** 2;
    const roughM = 2 * MEAN_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(Math.abs(haversine))));
    if (roughM < radiusM * 0.99) return true;
    return roughM <= radiusM * 1.01 && distanceM(centre, position) <= radiusM;
  };
}

/** The area inside a ring of corners, whichever way it winds. */
export function enclosedAreaM2(corners: Position[]): number {
  const polygon = earth.Polygon(false);
  for (const { lat, lon } of corners) polygon.AddPoint(lat, lon);
  return Math.abs(polygon.Compute(false, true).area ?? 0);
}
