import { phrase, type Phrase } from '@/lib/errors/phrase';
import { isPauseDue, pause } from '@/lib/pace';
import { clip, TooIntricate } from './clip';
import { findCrossing } from './crossings';
import { enclosedAreaM2 } from './geodesic';
import { isOnEarth, type Position } from './position';
import { partsOf, ringCorners, signedPlanarArea, type Ring, type Shape } from './shape';

export const MAX_CORNERS = 20_000;
const MIN_AREA_M2 = 0.01;

export type ShapeFault =
  | 'too-few-corners'
  | 'too-many-corners'
  | 'too-intricate'
  | 'off-earth'
  | 'antimeridian'
  | 'no-area'
  | 'self-crossing'
  | 'hole-outside'
  | 'overlapping-parts';

function planarArea(parts: Ring[][]): number {
  const areas = parts.flatMap((rings) =>
    rings.map((ring, index) => (index === 0 ? 1 : -1) * Math.abs(signedPlanarArea(ring))),
  );
  return areas.reduce((sum, area) => sum + area, 0);
}

/** Null when adding up the rings gives the area really covered. It does not once any overlap. */
async function faultIfOverlapping(parts: Ring[][], fault: ShapeFault): Promise<ShapeFault | null> {
  if (isPauseDue()) await pause();
  try {
    const covered = planarArea(await clip(parts));
    return covered > 0 && Math.abs(covered - planarArea(parts)) <= covered * 1e-7 ? null : fault;
  } catch (error) {
    if (error instanceof TooIntricate) return 'too-intricate';
    throw error;
  }
}

function leapsAntimeridian(corners: Position[]): boolean {
  return corners.some(
    ({ lon }, index) => Math.abs(lon - (corners.at(index - 1)?.lon ?? lon)) > 180,
  );
}

function isStraightLine(corners: Position[]): boolean {
  const [a, b] = corners;
  if (!a || !b) return true;
  const offLine = ({ lat, lon }: Position): number =>
    Math.abs((b.lon - a.lon) * (lat - a.lat) - (b.lat - a.lat) * (lon - a.lon));
  const length = Math.hypot(b.lon - a.lon, b.lat - a.lat);
  return corners.every((corner) => offLine(corner) <= length * 1e-11);
}

/** Why a shape cannot be a zone, or `null` when it can. */
export async function shapeFault(shape: Shape): Promise<ShapeFault | null> {
  const parts = partsOf(shape);
  if (parts.flat().reduce((sum, ring) => sum + ring.length - 1, 0) > MAX_CORNERS) {
    return 'too-many-corners';
  }
  if (parts.length === 0 || parts.some((rings) => rings.length === 0)) return 'too-few-corners';

  const rings = parts.flat().map(ringCorners);
  if (!rings.every((corners) => corners.every(isOnEarth))) return 'off-earth';
  if (rings.some((corners) => corners.length < 3)) return 'too-few-corners';
  if (rings.some(leapsAntimeridian)) return 'antimeridian';
  if (rings.some(isStraightLine)) return 'no-area';

  const crossing = await findCrossing(rings);
  if (crossing) {
    const [a, b] = crossing;
    const partOfRing = parts.flatMap((part, index) => part.map(() => index));
    if (a === b) return 'self-crossing';
    return partOfRing[a] === partOfRing[b] ? 'hole-outside' : 'overlapping-parts';
  }
  if (rings.some((corners) => enclosedAreaM2(corners) < MIN_AREA_M2)) return 'no-area';
  for (const part of parts.filter(({ length }) => length > 1)) {
    const fault = await faultIfOverlapping([part], 'hole-outside');
    if (fault) return fault;
  }
  return parts.length > 1 ? faultIfOverlapping(parts, 'overlapping-parts') : null;
}

export function shapeFaultPhrase(fault: ShapeFault): Phrase {
  return phrase(`shape.${fault}`, { limit: MAX_CORNERS });
}
