import {
  extentOf,
  squaredDistanceToLeg,
  type Extent,
  type Line,
  type Patch,
  type Point,
} from './line';

type Leg = [from: Point, to: Point];

type LegSearch = (
  minX: number,
  minY: number,
  maxX: number,
  maxY: number,
  test: (leg: Leg) => boolean,
) => boolean;

/** A box round a few successive legs, or round a few such boxes. */
interface Node extends Extent {
  line: Line;
  children: Node[];
}

const BRANCHES = 8;

function nodeOver(children: Node[]): Node {
  const corners = children.map(({ minX, minY, maxX, maxY }): Line => [
    [minX, minY],
    [maxX, maxY],
  ]);
  return nodeOf(extentOf(corners), [], children);
}

function nodeOf({ minX, minY, maxX, maxY }: Extent, line: Line, children: Node[]): Node {
  return { minX, minY, maxX, maxY, line, children };
}

/**
 * Returns a search for any leg that passes a test, among those whose boxes meet a given box. It stops at
 * the first, because every leg of a hovering drone lies in the same box.
 */
export function indexLegs(lines: Line[]): LegSearch {
  let nodes: Node[] = [];
  for (const line of lines) {
    for (let first = 0; first < line.length - 1; first += BRANCHES) {
      const part = line.slice(first, first + BRANCHES + 1);
      nodes.push(nodeOf(extentOf([part]), part, []));
    }
  }
  while (nodes.length > BRANCHES) {
    const below = nodes;
    nodes = Array.from({ length: Math.ceil(below.length / BRANCHES) }, (_, index) =>
      nodeOver(below.slice(index * BRANCHES, (index + 1) * BRANCHES)),
    );
  }
  return (minX, minY, maxX, maxY, test) => {
    const search = (node: Node): boolean => {
      if (node.minX > maxX || node.maxX < minX || node.minY > maxY || node.maxY < minY)
        return false;
      for (let index = 1; index < node.line.length; index++) {
        const a = node.line[index - 1];
        const b = node.line[index];
        if (!a || !b || Math.min(a[0], b[0]) > maxX || Math.max(a[0], b[0]) < minX) continue;
        if (Math.min(a[1], b[1]) <= maxY && Math.max(a[1], b[1]) >= minY && test([a, b]))
          return true;
      }
      return node.children.some(search);
    };
    return nodes.some(search);
  };
}

function isLeftOf(point: Point, from: Point, to: Point): boolean {
  return (to[0] - from[0]) * (point[1] - from[1]) > (to[1] - from[1]) * (point[0] - from[0]);
}

function areWithin(a: Point, b: Point, [c, d]: Leg, distance: number): boolean {
  const cross = isLeftOf(a, c, d) !== isLeftOf(b, c, d) && isLeftOf(c, a, b) !== isLeftOf(d, a, b);
  const nearest = Math.min(
    squaredDistanceToLeg(a, c, d),
    squaredDistanceToLeg(b, c, d),
    squaredDistanceToLeg(c, a, b),
    squaredDistanceToLeg(d, a, b),
  );
  return cross || nearest <= distance ** 2;
}

/** Returns a test of whether a leg comes within `distance` of the ground. */
export function reaching(ground: Patch[], distance: number): (from: Point, to: Point) => boolean {
  const edges = indexLegs(ground.flat());
  return (from, to) => {
    const [x, y] = from;
    let isInside = false;
    edges(x, y, Infinity, y, ([a, b]) => {
      if (a[1] > y !== b[1] > y && isLeftOf(from, a, b) === b[1] > a[1]) isInside = !isInside;
      return false;
    });
    return (
      isInside ||
      edges(
        Math.min(x, to[0]) - distance,
        Math.min(y, to[1]) - distance,
        Math.max(x, to[0]) + distance,
        Math.max(y, to[1]) + distance,
        (edge) => areWithin(from, to, edge, distance),
      )
    );
  };
}
