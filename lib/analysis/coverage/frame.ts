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
  /** How the scale of longitude changes northward, as a parabola, since it is needed at every corner. */
  slope: number;
  bend: number;
}

export function frameOver(zone: Shape): Frame {
  const plane = planeOver(boundsOf(zone));
  const extent = extentOf(patchesOf(zone, plane).flat());
  const reachM = Math.max(1000, extent.maxY);
  const [south, north] = [plane.eastScaleAt(-reachM), plane.eastScaleAt(reachM)];
  const slope = (north - south) / (2 * reachM);
  return { plane, extent, slope, bend: (north + south - 2) / (2 * reachM ** 2) };
}

/** The true length of one eastward metre of the plane, at a place on the turned axes. */
export function eastScaleAt({ slope, bend }: Frame, x: number, y: number): number {
  const northM = y * COS - x * SIN;
  return 1 + northM * (slope + northM * bend);
}

/** The true area of a unit's width from a level up to y. Simpson's rule is exact for a parabola. */
function areaUpTo(frame: Frame, level: number, x: number, y: number): number {
  const middle = eastScaleAt(frame, x, (y + level) / 2);
  return ((y - level) / 6) * (eastScaleAt(frame, x, level) + 4 * middle + eastScaleAt(frame, x, y));
}

function areaUnder(frame: Frame, chain: Chain, level: number): number {
  let area = 0;
  let before = areaUpTo(frame, level, at(chain, 0), at(chain, 1));
  for (let index = 2; index < chain.length; index += 2) {
    const x = at(chain, index);
    const y = at(chain, index + 1);
    const fromX = at(chain, index - 2);
    const middle = areaUpTo(frame, level, (x + fromX) / 2, (y + at(chain, index - 1)) / 2);
    const after = areaUpTo(frame, level, x, y);
    area += ((x - fromX) / 6) * (before + 4 * middle + after);
    before = after;
  }
  return area;
}

export function bandAreaM2(frame: Frame, { low, high, minY }: Band): number {
  return areaUnder(frame, high, minY) - areaUnder(frame, low, minY);
}
