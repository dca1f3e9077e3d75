import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';

/** Further than this is more often a wrong digit than a find. */
const FAR_M = 200;

/** How far a position lies from the nearest of the targets, if that is far enough to ask about. */
export function farFrom(targets: Position[], position: Position): number | null {
  const awayM = Math.min(...targets.map((target) => distanceM(target, position)));
  return targets.length === 0 || awayM <= FAR_M ? null : awayM;
}
