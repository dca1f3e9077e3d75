import type { Band } from './bands';
import { at, type Chain } from './chain';
import { bandAreaM2, type Frame } from './frame';
import { squaredDistanceToLeg, type Line, type Patch, type Point } from './line';

/** A corner that stands out by less is dropped, since rounding it could make an outline cross itself. */
const FLAT_M = 3e-5;

/** Bands that are known to be connected. `into` leads to the group that has taken this one over. */
interface Group {
  into?: Group;
  areaM2: number;
  paths: Path[];
}

/** A band's low chain, or its high chain backwards. The ground lies on its left. */
interface Path {
  chain: Chain;
  isBackwards: boolean;
  group: Group;
  next?: Path;
}

type End = { y: number; path: Path };

function rootOf(group: Group): Group {
  let root = group;
  while (root.into) root = root.into;
  for (let step = group; step.into;) {
    const next: Group = step.into;
    step.into = root;
    step = next;
  }
  return root;
}

function isFlat(before?: Point, corner?: Point, after?: Point): boolean {
  if (!before || !corner || !after) return false;
  return squaredDistanceToLeg(corner, before, after) < FLAT_M ** 2;
}

/** Follows the paths from this one until they close, and uses them up. */
function ringFrom(start: Path): Line {
  const ring: Line = [];
  for (let path = start; path.next;) {
    const { chain, isBackwards, next } = path;
    for (let step = 0; step < chain.length; step += 2) {
      const index = isBackwards ? chain.length - 2 - step : step;
      const point: Point = [at(chain, index), at(chain, index + 1)];
      while (isFlat(ring[ring.length - 2], ring[ring.length - 1], point)) ring.pop();
      ring.push(point);
    }
    path.next = undefined;
    path = next;
  }
  while (ring.length > 2) {
    if (isFlat(ring.at(-2), ring.at(-1), ring[0])) ring.pop();
    else if (isFlat(ring.at(-1), ring[0], ring[1])) ring.shift();
    else break;
  }
  return ring.concat(ring.slice(0, 1));
}

/** Joins bands into connected pieces of ground, and gives those of at least `smallestM2`. */
export function* outlinesOf(
  frame: Frame,
  bands: Band[],
  smallestM2: number,
): Generator<{ patch: Patch; areaM2: number }> {
  const sides = new Map<number, { arriving: End[]; leaving: End[] }>();
  const addSide = (x: number, arriving: End, leaving: End): void => {
    const side = sides.get(x);
    if (!side) return void sides.set(x, { arriving: [arriving], leaving: [leaving] });
    side.arriving.push(arriving);
    side.leaving.push(leaving);
  };
  const groups = bands.map((band) => {
    const { low, high } = band;
    const group: Group = { areaM2: bandAreaM2(frame, band), paths: [] };
    const out: Path = { chain: low, isBackwards: false, group, next: undefined };
    const back: Path = { chain: high, isBackwards: true, group, next: undefined };
    group.paths.push(out, back);
    addSide(band.minX, { y: at(high, 1), path: back }, { y: at(low, 1), path: out });
    addSide(
      band.maxX,
      { y: at(low, low.length - 1), path: out },
      { y: at(high, high.length - 1), path: back },
    );
    return group;
  });

  // Along one upright line, each stretch of outline has one path arriving and one leaving.
  for (const { arriving, leaving } of sides.values()) {
    leaving.sort((a, b) => a.y - b.y);
    for (const [index, { path }] of arriving.sort((a, b) => a.y - b.y).entries()) {
      path.next = leaving[index]?.path ?? path;
      const [one, other] = [rootOf(path.group), rootOf(path.next.group)];
      if (one !== other) other.into = one;
    }
  }
  for (const group of groups.filter(({ into }) => into)) {
    const root = rootOf(group);
    root.areaM2 += group.areaM2;
    root.paths.push(...group.paths);
  }

  for (const { into, areaM2, paths } of groups) {
    if (into || areaM2 < smallestM2) continue;
    // The leftmost corner of all lies on the outer ring, so that ring comes first.
    const outer = paths.reduce((a, b) => (at(b.chain, 0) < at(a.chain, 0) ? b : a));
    const patch = [ringFrom(outer)];
    for (const path of paths) if (path.next) patch.push(ringFrom(path));
    yield { patch, areaM2 };
  }
}
