import Flatbush from 'flatbush';
import type { Box } from '@/lib/geo/position';
import { partsOf, type Shape } from '@/lib/geo/shape';
import { minus, type Band } from './bands';
import type { Piece } from './by-day';
import { bandAreaM2, frameOver } from './frame';
import { toBands } from './measure';
import { patchesOf } from './plane';

const AXES = [
  ['west', 'east'],
  ['south', 'north'],
] as const;

/** Parts boxes into groups, so that none overlaps a box of another group. */
function apart<Item extends Box>(boxes: Item[]): Item[][] {
  for (const [low, high] of AXES) {
    const groups: Item[][] = [];
    let reach = -Infinity;
    for (const box of [...boxes].sort((a, b) => a[low] - b[low])) {
      if (box[low] >= reach) groups.push([]);
      groups.at(-1)?.push(box);
      reach = Math.max(reach, box[high]);
    }
    if (groups.length > 1) return groups.flatMap((group) => apart(group));
  }
  return boxes.length > 0 ? [boxes] : [];
}

/** What each ground adds to those before it. Halving keeps a stack of missions from being compared in pairs. */
function added(grounds: Band[][]): Band[][] {
  if (grounds.length < 2) return grounds;
  const half = grounds.length >> 1;
  const [earlier, later] = [added(grounds.slice(0, half)), added(grounds.slice(half))];
  const taken = earlier.flat();
  if (taken.length === 0) return [...earlier, ...later];
  const tree = new Flatbush(taken.length);
  for (const { minX, minY, maxX, maxY } of taken) tree.add(minX, minY, maxX, maxY);
  tree.finish();

  const takenNear = (bands: Band[]): Band[] => {
    const found = bands.flatMap(({ minX, minY, maxX, maxY }) =>
      tree.search(minX, minY, maxX, maxY),
    );
    return [...new Set(found)].flatMap((index) => taken[index] ?? []);
  };
  return [...earlier, ...later.map((bands) => minus(bands, takenNear(bands)))];
}

/** The area of each piece that lies in no piece before it. The pieces should lie near each other. */
export function newAreasM2(pieces: Piece[]): number[] {
  const first = pieces.find(({ areaM2 }) => areaM2 > 0);
  if (!first || pieces.length === 1) return pieces.map(({ areaM2 }) => areaM2);
  const frame = frameOver(first.shape);
  const areaOf = (bands: Band[] = []): number =>
    bands.reduce((sum, band) => sum + bandAreaM2(frame, band), 0);
  const grounds = pieces.map(({ shape }) =>
    patchesOf(shape, frame.plane).flatMap((patch) => toBands([patch])),
  );
  // As a share of the piece's own area, which was measured on a plane that fits it better.
  return added(grounds).map((left, index) => {
    const wholeM2 = areaOf(grounds[index]);
    return wholeM2 > 0 ? ((pieces[index]?.areaM2 ?? 0) * areaOf(left)) / wholeM2 : 0;
  });
}

/** Less is what rounding leaves of ground that was counted already, or of an edge that two zones share. */
export const SLIVER_M2 = 0.05;

/** Groups of zones that share no ground with any other group. A zone that overlaps none is alone in its group. */
export function overlapping<Zone extends Box & { zone: Shape; areaM2: number }>(
  zones: Zone[],
): Zone[][] {
  return apart(zones).flatMap((near) => {
    const pieces = near.map(({ zone, areaM2 }): Piece => ({
      areaM2,
      shape: { type: 'MultiPolygon', coordinates: partsOf(zone) },
    }));
    const [forth, back] = [newAreasM2(pieces), newAreasM2([...pieces].reverse()).reverse()];
    const isAlone = ({ areaM2 }: Zone, index: number): boolean =>
      areaM2 - Math.min(forth[index] ?? 0, back[index] ?? 0) < SLIVER_M2;
    const others = near.filter((zone, index) => !isAlone(zone, index));
    return [...near.filter(isAlone).map((zone) => [zone]), ...apart(others)];
  });
}
