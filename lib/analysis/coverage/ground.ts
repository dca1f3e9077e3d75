import { containment } from '@/lib/geo/containment';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import { coveredBy } from './covers';
import { reaching } from './legs';
import { extentOf, widened, type Extent, type Line, type Patch, type Point } from './line';
import { merged } from './overlay';
import { patchesOf, planeOver, type Plane } from './plane';

/** All that one flight covered. */
export interface Ground {
  /** The ground within half a swath of these is covered. */
  joined: Line[];
  swathM: number;
  /** If given, the swath counts only inside these. */
  within?: Shape[];
  /** The swath does not count inside these, where the sensor could see nothing. */
  except?: Shape[];
  /** Covered whatever the track did. */
  areas?: Shape[];
}

function inAny(shapes: Shape[]): (position: Position) => boolean {
  const tests = shapes.map((shape) => containment(shape));
  return (position) => tests.some((holds) => holds(position));
}

/** Returns a quick test of whether a position was covered. */
export function groundHolds({
  joined,
  swathM,
  within,
  except = [],
  areas = [],
}: Ground): (position: Position) => boolean {
  const inSwath = coveredBy(joined, swathM);
  const [inAreas, inLimits, isBlind] = [inAny(areas), within && inAny(within), inAny(except)];
  return (position) =>
    inAreas(position) ||
    (inSwath(position) && (inLimits?.(position) ?? true) && !isBlind(position));
}

/** The shapes as sound patches that do not overlap. They are true only inside the extent. */
export function patchesNear(shapes: Shape[], plane: Plane, extent: Extent): Patch[] {
  const { minX, minY, maxX, maxY } = widened(extent, 1);
  const isNear = (ring: Line = []): boolean => {
    const box = extentOf([ring]);
    return box.minX < maxX && box.maxX > minX && box.minY < maxY && box.maxY > minY;
  };
  const near = shapes
    .flatMap((shape) => patchesOf(shape, plane))
    .filter(([outer]) => isNear(outer))
    .map((rings) => rings.filter(isNear));
  return near.length > 0 ? merged(near, 0) : [];
}

/** Whether two shapes have any ground or edge in common. */
export function shapesMeet(one: Shape, other: Shape): boolean {
  const plane = planeOver(boundsOf(other));
  const [first, second] = [patchesOf(one, plane), patchesOf(other, plane)];
  const outlineReaches = (outlined: Patch[], ground: Patch[]): boolean => {
    const reaches = reaching(ground, 0);
    return outlined
      .flat()
      .some((ring) => ring.some((to, index) => reaches(ring[index - 1] ?? to, to)));
  };
  return outlineReaches(first, second) || outlineReaches(second, first);
}

/** For drawing: the stretches of the track whose swath counts, to within half a swath or a metre. */
export function countedLines({ joined, swathM, within, except = [] }: Ground): Line[] {
  if (!within && except.length === 0) return joined;
  if (within?.length === 0) return [];
  const [inLimits, isBlind] = [within && inAny(within), inAny(except)];
  const holds = (position: Position): boolean =>
    (inLimits?.(position) ?? true) && !isBlind(position);
  const stepM = Math.max(1, swathM / 2);
  const stretches: Line[] = [];
  for (const line of joined) {
    let stretch: Line | undefined;
    for (const [index, [lon, lat]] of line.entries()) {
      const [toLon, toLat] = line[index + 1] ?? [lon, lat];
      const { eastM, northM } = eastNorthM({ lat, lon }, { lat: toLat, lon: toLon });
      const steps = Math.max(1, Math.ceil(Math.hypot(eastM, northM) / stepM));
      for (let step = 0; step < steps; step++) {
        const share = step / steps;
        const point: Point = [lon + share * (toLon - lon), lat + share * (toLat - lat)];
        if (!holds({ lon: point[0], lat: point[1] })) stretch = undefined;
        else if (stretch) stretch.push(point);
        else stretches.push((stretch = [point]));
      }
    }
  }
  return stretches.filter(({ length }) => length > 1);
}
