export interface Pixel {
  x: number;
  y: number;
}

export type Side = 'right' | 'left' | 'top' | 'bottom';

/** From a seed's middle to its label, and the room that other seeds are given round the label. */
const LABEL_GAP = 12;
const MARK_ROOM = 7;

/** The side of `at` where a label stays on the map and meets the fewest seeds. Sizes are in pixels. */
export function labelSide(at: Pixel, seeds: Pixel[], label: Pixel, map: Pixel): Side {
  const [halfX, halfY] = [label.x / 2, label.y / 2];
  const middles: Record<Side, Pixel> = {
    right: { x: at.x + LABEL_GAP + halfX, y: at.y },
    left: { x: at.x - LABEL_GAP - halfX, y: at.y },
    top: { x: at.x, y: at.y - LABEL_GAP - halfY },
    bottom: { x: at.x, y: at.y + LABEL_GAP + halfY },
  };
  function cost(side: Side): number {
    const { x, y } = middles[side];
    const isCut = x < halfX || y < halfY || x + halfX > map.x || y + halfY > map.y;
    const met = seeds.filter(
      (seed) =>
        Math.abs(seed.x - x) < halfX + MARK_ROOM && Math.abs(seed.y - y) < halfY + MARK_ROOM,
    );
    return met.length + (isCut ? seeds.length + 1 : 0);
  }
  const sides: Side[] = ['right', 'left', 'top', 'bottom'];
  return sides.reduce((best, side) => (cost(side) < cost(best) ? side : best));
}
