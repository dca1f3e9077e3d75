interface Lettering {
  fontSize: number;
  /** A label keeps this far from the middle of any mark. */
  clear: number;
  widthOf(text: string): number;
}

const onPaper: Lettering = { fontSize: 8, clear: 5, widthOf: (text) => text.length * 8 * 0.55 };

/** x, y and, for a larger mark, its own `clear`. */
type Point = number[];
type Box = [left: number, top: number, right: number, bottom: number];

/** Where a label starts, from the middle of its mark. */
export interface Label {
  text: string;
  x: number;
  y: number;
  fontSize: number;
}

function overlaps([left, top, right, bottom]: Box, other: Box): boolean {
  return left < other[2] && other[0] < right && top < other[3] && other[1] < bottom;
}

function holds([left, top, right, bottom]: Box, inner: Box): boolean {
  return left <= inner[0] && top <= inner[1] && inner[2] <= right && inner[3] <= bottom;
}

/** The point of the box that is nearest to this one. */
export function nearestIn(
  [left, top, right, bottom]: Box,
  [x = 0, y = 0]: Point,
): [number, number] {
  return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
}

function gap(box: Box, [x = 0, y = 0]: Point): number {
  const [nearX, nearY] = nearestIn(box, [x, y]);
  return Math.hypot(nearX - x, nearY - y);
}

/** Any other mark is this many times as far from a label as its own mark is. */
const OTHERS_FURTHER = 1.3;

/**
 * Finds room beside a mark for its label, and keeps that room. A label never covers a mark or another
 * label, is never cut by the edge of the view, and is plainly nearest to its own mark. So in a crowd
 * some marks get none.
 */
export function labelPlacer(
  marks: Point[],
  view: Box,
  { fontSize, clear, widthOf } = onPaper,
): (at: Point, text: string) => Label | undefined {
  const taken = marks.map(([x = 0, y = 0, by = clear]): Box => [x - by, y - by, x + by, y + by]);
  return ([atX = 0, atY = 0, by = clear], text) => {
    const width = widthOf(text);
    const [east, west, north, south] = [by + 1, -by - 1 - width, -by - 1, by + 1 + fontSize * 0.75];
    const starts = [
      ...[0.375, -0.25, 1].flatMap((drop) => [east, west].map((x) => ({ x, y: drop * fontSize }))),
      ...[north, south].flatMap((y) => [-width / 2, 0, -width].map((x) => ({ x, y }))),
    ];
    for (const { x, y } of starts) {
      const box: Box = [atX + x, atY + y - fontSize * 0.8, atX + x + width, atY + y];
      if (!holds(view, box) || taken.some((other) => overlaps(box, other))) continue;
      const isMisleading = (mark: Point): boolean =>
        (mark[0] !== atX || mark[1] !== atY) &&
        gap(box, mark) < OTHERS_FURTHER * gap(box, [atX, atY]);
      if (marks.some(isMisleading)) continue;
      taken.push(box);
      return { text, x: Math.round(x), y, fontSize };
    }
  };
}
