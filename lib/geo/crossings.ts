import { isPauseDue, pause } from '@/lib/pace';
import { boxAround, boxesMeet, type Box, type Position } from './position';

interface Edge {
  from: Position;
  to: Position;
  ring: number;
}

type Branch = { box: Box; edge: Edge } | { box: Box; halves: [Branch, Branch] };

/** Positive when `point` lies to the left of the edge, zero when in line with it. */
function side({ from, to }: Edge, point: Position): number {
  return Math.sign(
    (to.lon - from.lon) * (point.lat - from.lat) - (to.lat - from.lat) * (point.lon - from.lon),
  );
}

function doublesBack(first: Edge, second: Edge): boolean {
  const onward =
    (first.to.lon - first.from.lon) * (second.to.lon - second.from.lon) +
    (first.to.lat - first.from.lat) * (second.to.lat - second.from.lat);
  return onward < 0 && side(first, second.to) === 0;
}

/** For edges whose boxes meet. A ring may touch another ring, but not itself. */
function clash(a: Edge, b: Edge): boolean {
  if (a.to === b.from) return doublesBack(a, b);
  if (b.to === a.from) return doublesBack(b, a);
  const straddle = Math.max(side(a, b.from) * side(a, b.to), side(b, a.from) * side(b, a.to));
  return a.ring === b.ring ? straddle <= 0 : straddle < 0;
}

/** Neighbouring edges lie close together, so halving the list gives tight boxes. */
function grow(edges: Edge[]): Branch {
  const [edge] = edges;
  if (edge && edges.length === 1) return { box: boxAround([edge.from, edge.to]), edge };
  const middle = edges.length >> 1;
  const halves: [Branch, Branch] = [grow(edges.slice(0, middle)), grow(edges.slice(middle))];
  const extremes = halves.flatMap(({ box }) => [
    { lat: box.south, lon: box.west },
    { lat: box.north, lon: box.east },
  ]);
  return { box: boxAround(extremes), halves };
}

type Crossing = [ring: number, otherRing: number];

/** Compares up to `steps` pairs of branches. A branch paired with itself is searched within. */
function compareSome(pending: Branch[], steps: number): Crossing | null {
  for (let step = 0; step < steps; step++) {
    const b = pending.pop();
    const a = pending.pop();
    if (!a || !b) break;
    if (a === b) {
      if ('edge' in a) continue;
      const [first, second] = a.halves;
      pending.push(first, second, second, second, first, first);
    } else if (!boxesMeet(a.box, b.box)) continue;
    else if ('halves' in a) pending.push(b, a.halves[1], b, a.halves[0]);
    else if ('halves' in b) pending.push(b, a);
    else if (clash(a.edge, b.edge)) return [a.edge.ring, b.edge.ring];
  }
  return null;
}

function treeOf(rings: Position[][]): Branch | null {
  const edges = rings.flatMap((corners, ring) =>
    corners.map((from, index) => ({
      from,
      to: corners[(index + 1) % corners.length] ?? from,
      ring,
    })),
  );
  return edges.length === 0 ? null : grow(edges);
}

/** For a ring of a few corners, as one that is being drawn. It never pauses, so a browser can run it. */
export function crossesItself(corners: Position[]): boolean {
  const tree = treeOf([corners]);
  return tree !== null && compareSome([tree, tree], Infinity) !== null;
}

/** The indexes of two rings that cross, equal when a ring crosses itself. Rings are not closed. */
export async function findCrossing(rings: Position[][]): Promise<Crossing | null> {
  const tree = treeOf(rings);
  if (!tree) return null;
  // In a spiky outline most boxes meet, and the search takes seconds.
  for (const pending = [tree, tree]; pending.length > 0;) {
    const crossing = compareSome(pending, 50_000);
    if (crossing) return crossing;
    if (isPauseDue()) await pause();
  }
  return null;
}
