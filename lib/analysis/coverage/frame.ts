import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { Band } from './bands';
import { at, type Chain } from './chain';
import { extentOf, type Extent, type Point } from './line';
import { patchesOf, planeOver, type Plane } from './plane';

/** A band has no upright edges but its sides, so its axes are turned to a bearing that nobody flies. */
const TURN = 0.1234;
const [COS, SIN] = [Math.cos(TURN), Math.sin(TURN)];

export const turned = (point: Point): Point => [
  point[0] * COS - point[1] * SIN,
  point[0] * SIN + point[1] * COS,
];

export const unturned = (point: Point): Point => [
  point[0] * COS + point[1] * SIN,
  point[1] * COS - point[0] * SIN,
];

/** A zone's plane with its axes turned, on which the zone's bands lie. */
export interface Frame {
  plane: Plane;
  /** Of the zone on its plane, before turning. */
  extent: Extent;
  /** The true length of one eastward metre of the plane, at a place on the turned axes. */
  eastScaleAt: (x: number, y: number) => number;
  areaOf: (band: Band) => number;
}

export function frameOver(zone: Shape): Frame {
  const plane = planeOver(boundsOf(zone));
  const extent = extentOf(patchesOf(zone, plane).flat());
  // A parabola through three latitudes, since the scale is needed at every corner.
  const reachM = Math.max(1000, extent.maxY);
  const [south, north] = [plane.eastScaleAt(-reachM), plane.eastScaleAt(reachM)];
  const slope = (north - south) / (2 * reachM);
  const bend = (north + south - 2) / (2 * reachM ** 2);
  const eastScaleAt = (x: number, y: number): number => {
    const northM = y * COS - x * SIN;
    return 1 + northM * (slope + northM * bend);
  };

  /** The true area between a chain and a level below it. Simpson's rule is exact for that parabola. */
  const areaUnder = (chain: Chain, level: number): number => {
    const column = (x: number, y: number): number =>
      ((y - level) / 6) *
      (eastScaleAt(x, level) + 4 * eastScaleAt(x, (y + level) / 2) + eastScaleAt(x, y));
    let area = 0;
    let before = column(at(chain, 0), at(chain, 1));
    for (let index = 2; index < chain.length; index += 2) {
      const x = at(chain, index);
      const y = at(chain, index + 1);
      const fromX = at(chain, index - 2);
      const middle = column((x + fromX) / 2, (y + at(chain, index - 1)) / 2);
      const after = column(x, y);
      area += ((x - fromX) / 6) * (before + 4 * middle + after);
      before = after;
    }
    return area;
  };
  const areaOf = ({ low, high, minY }: Band): number =>
    areaUnder(high, minY) - areaUnder(low, minY);
  return { plane, extent, eastScaleAt, areaOf };
}
