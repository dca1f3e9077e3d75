/** A place in a picture or its frame, as shares of the width and height from the middle: right and down. */
export interface Spot {
  x: number;
  y: number;
}

/** How much a picture is enlarged, and which of its spots is in the middle of the frame. */
export interface View extends Spot {
  scale: number;
}

export const WHOLE: View = { scale: 1, x: 0, y: 0 };
export const MAX_SCALE = 16;
export const ZOOM_STEP = 1.6;

const within = (value: number, reach: number): number => Math.max(-reach, Math.min(reach, value));

/** The picture's spot that shows at this spot of the frame. */
export function spotUnder({ scale, x, y }: View, at: Spot): Spot {
  return { x: x + at.x / scale, y: y + at.y / scale };
}

/** Enlarges by `factor`, and brings what showed at `from` to `to`. The picture always fills the frame. */
export function moved(view: View, factor: number, from: Spot = WHOLE, to: Spot = from): View {
  const scale = Math.max(1, Math.min(MAX_SCALE, view.scale * factor));
  const held = spotUnder(view, from);
  const reach = 0.5 - 0.5 / scale;
  return {
    scale,
    x: within(held.x - to.x / scale, reach),
    y: within(held.y - to.y / scale, reach),
  };
}

/** A spot of the frame, moved by a step but kept inside. */
export function stepped(at: Spot, by: Spot, size: number): Spot {
  return { x: within(at.x + by.x * size, 0.5), y: within(at.y + by.y * size, 0.5) };
}

const keyFactors: Record<string, number> = {
  '+': ZOOM_STEP,
  '=': ZOOM_STEP,
  '-': 1 / ZOOM_STEP,
  '0': 0,
};

/** The factor for `moved` that a key stands for. */
export const zoomFactorOf = (key: string): number | undefined => keyFactors[key];
