/** Longitude and latitude, or metres east and north on a plane. */
export type Point = [x: number, y: number];
export type Line = Point[];

/** A closed outer ring, followed by its holes. */
export type Patch = Line[];

export interface Extent {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** Thinning works on this many points at a time, which keeps its time linear. */
const WINDOW = 512;
/** A zigzag sheds one point at each split. Past this depth a stretch is halved instead. */
const DEEPEST = 8;

export function extentOf(lines: Line[]): Extent {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const line of lines) {
    for (const point of line) {
      minX = Math.min(minX, point[0]);
      maxX = Math.max(maxX, point[0]);
      minY = Math.min(minY, point[1]);
      maxY = Math.max(maxY, point[1]);
    }
  }
  return { minX, minY, maxX, maxY };
}

export function widened({ minX, minY, maxX, maxY }: Extent, by: number): Extent {
  return { minX: minX - by, minY: minY - by, maxX: maxX + by, maxY: maxY + by };
}

export function forEachLeg(line: Line, visit: (from: Point, to: Point) => void): void {
  let from: Point | undefined;
  for (const to of line) {
    if (from) visit(from, to);
    from = to;
  }
}

export function squaredDistanceToLeg(point: Point, from: Point, to: Point): number {
  const legX = to[0] - from[0];
  const legY = to[1] - from[1];
  const x = point[0] - from[0];
  const y = point[1] - from[1];
  const along = Math.min(1, Math.max(0, (x * legX + y * legY) / (legX ** 2 + legY ** 2) || 0));
  return (x - along * legX) ** 2 + (y - along * legY) ** 2;
}

/** Douglas–Peucker: keeps both ends, and strays from the line by at most `tolerance`. */
export function thinned(line: Line, tolerance: number): Line {
  const kept = line.slice(0, 1);
  const keepUpTo = (first: number, last: number, depth: number): void => {
    const [from, to] = [line[first], line[last]];
    if (!from || !to) return;
    let furthest = 0;
    let greatest = tolerance ** 2;
    for (let index = first + 1; index < last; index++) {
      const squared = squaredDistanceToLeg(line[index] ?? from, from, to);
      if (squared <= greatest) continue;
      furthest = index;
      greatest = squared;
    }
    if (furthest === 0) return void kept.push(to);
    const split = depth > DEEPEST && last - first > 16 ? (first + last) >> 1 : furthest;
    keepUpTo(first, split, depth + 1);
    keepUpTo(split, last, depth + 1);
  };
  for (let first = 0; first < line.length - 1; first += WINDOW)
    keepUpTo(first, Math.min(first + WINDOW, line.length - 1), 0);
  return kept;
}

function pointAlong(from: Point, to: Point, share: number): Point {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** The parts of a line that lie inside an extent. */
export function clipped(line: Line, { minX, minY, maxX, maxY }: Extent): Line[] {
  const parts: Line[] = [];
  let open: Line | undefined;
  forEachLeg(line, (from, to) => {
    // The shares of the leg at which it meets each side. Parallel to a side, they are infinite.
    const west = (minX - from[0]) / (to[0] - from[0]);
    const east = (maxX - from[0]) / (to[0] - from[0]);
    const south = (minY - from[1]) / (to[1] - from[1]);
    const north = (maxY - from[1]) / (to[1] - from[1]);
    const enters = Math.max(0, Math.min(west, east), Math.min(south, north));
    const leaves = Math.min(1, Math.max(west, east), Math.max(south, north));
    if (enters <= leaves) {
      if (!open) parts.push((open = [enters === 0 ? from : pointAlong(from, to, enters)]));
      open.push(leaves === 1 ? to : pointAlong(from, to, leaves));
    }
    if (!(enters <= leaves && leaves === 1)) open = undefined;
  });
  return parts;
}
