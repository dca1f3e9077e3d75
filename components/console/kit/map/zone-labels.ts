export type Side = 'top' | 'bottom';

/** In pixels. A label is centred on `x`, and stands on `top` or hangs from `bottom`. */
interface WantedLabel {
  id: string;
  x: number;
  top: number;
  bottom: number;
  width: number;
  height: number;
}

/** Gives each label, in turn, a side on which it covers no earlier one. A label with no room gets none. */
export function placeLabels(wanted: WantedLabel[]): Map<string, Side> {
  const placed: { x: number; y: number; width: number; height: number }[] = [];
  const sides = new Map<string, Side>();
  for (const { id, x, top, bottom, width, height } of wanted) {
    const middles = { top: top - height / 2, bottom: bottom + height / 2 };
    const side = (['top', 'bottom'] as const).find((each) =>
      placed.every(
        (other) =>
          Math.abs(other.x - x) >= (other.width + width) / 2 ||
          Math.abs(other.y - middles[each]) >= (other.height + height) / 2,
      ),
    );
    if (!side) continue;
    placed.push({ x, y: middles[side], width, height });
    sides.set(id, side);
  }
  return sides;
}
