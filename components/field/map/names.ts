import { labelPlacer, nearestIn, type Label } from '@/components/console/kit/map/point-labels';
import { isToDo } from '@/components/field/list/ground';
import type { DigListEntry } from '@/lib/records/schemas/dig-list';
import type { Scene } from './draw';
import { pointOf, type View } from './view';

export const NAME_SIZE = 14;
/** The largest mark, and the white edge round a name. */
const CLEAR = 10;
/** A name stands outside its search circle, unless that is larger than this. */
const WIDEST_RING = 40;
/** More would not fit, and a long list must draw as fast as a short one. */
const MOST_NAMES = 60;

export interface Name extends Label {
  /** A line from the middle of its mark to the edge of its text, as x, y, x, y. */
  leader: number[];
}

/**
 * The names that fit on a map that is `size` wide, each where its text starts. The chosen target is
 * served first, then reported ordnance, and then what is left to search.
 */
export function placeNames(
  view: View,
  size: number,
  { list, ground, fix, chosen }: Scene,
  widthOf: (text: string) => number,
): Name[] {
  const inView = (point: number[]): boolean =>
    point.every((value) => -CLEAR < value && value < size + CLEAR);
  const marks = [...list.entries, ...ground.hazards, ...(fix ? [fix] : [])]
    .map((position) => pointOf(view, size, position))
    .filter(inView);
  const northArrow = [size - 20, 24, 26];
  const scaleBar = [20, 60, 100].map((x) => [x, size - 12, 22]);
  const lettering = { fontSize: NAME_SIZE, clear: CLEAR, widthOf };
  const place = labelPlacer(
    [...marks, northArrow, ...scaleBar],
    [2, 2, size - 2, size - 2],
    lettering,
  );

  /** The chosen target has a heavy ring, so its name may stand clear of the crowd, on a longer line. */
  function placeApart(x: number, y: number, text: string): Label | undefined {
    for (let away = 2 * CLEAR; away < size / 2; away += CLEAR)
      for (const [right, down] of [
        [0, -away],
        [0, away],
        [away, 0],
        [-away, 0],
      ] as const) {
        const label = place([x + right, y + down, 0], text);
        if (label) return { ...label, x: label.x + right, y: label.y + down };
      }
  }

  function rankOf(entry: DigListEntry): number {
    if (entry.targetId === chosen?.targetId) return 0;
    if (ground.answers.get(entry.targetId)?.some(({ stands }) => stands)) return 1;
    return isToDo(entry, ground) ? 2 : 3;
  }
  return list.entries
    .map((entry) => ({ entry, at: pointOf(view, size, entry), rank: rankOf(entry) }))
    .filter(({ at }) => inView(at))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_NAMES)
    .flatMap(({ entry: { targetId, searchRadiusM }, at: [x, y] }) => {
      const ring = (searchRadiusM * size) / view.widthM + 4;
      const outside =
        ring > CLEAR && ring < WIDEST_RING ? place([x, y, ring], targetId) : undefined;
      const label =
        outside ??
        place([x, y], targetId) ??
        (targetId === chosen?.targetId ? placeApart(x, y, targetId) : undefined);
      if (!label) return [];
      const [left, bottom] = [x + label.x, y + label.y];
      const end = nearestIn(
        [left, bottom - NAME_SIZE * 0.8, left + widthOf(targetId), bottom],
        [x, y],
      );
      return { ...label, x: left, y: bottom, leader: [x, y, ...end] };
    });
}
