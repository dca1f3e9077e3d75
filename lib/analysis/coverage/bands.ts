// Ground is held as bands. Cutting one band by another only compares two chains from left to right,
// so rounding can misplace a corner by a hair, but can never turn a shape inside out.
import Flatbush from 'flatbush';
import { at, between, envelope, extend, SAME_M, stretchesAbove, yAt, type Chain } from './chain';
import { forEachLeg, type Extent, type Patch } from './line';

/** The ground between two chains, which start at one x and end at another. */
export interface Band extends Extent {
  low: Chain;
  high: Chain;
}

/** Bands are not joined across a multiple of this x, which keeps their boxes small. */
export const WIDEST_M = 64;

export function bandOf(low: Chain, high: Chain): Band {
  let minY = Infinity;
  let maxY = -Infinity;
  for (let index = 1; index < low.length; index += 2) minY = Math.min(minY, at(low, index));
  for (let index = 1; index < high.length; index += 2) maxY = Math.max(maxY, at(high, index));
  return { low, high, minX: at(low, 0), maxX: at(low, low.length - 2), minY, maxY };
}

function partOf({ low, high }: Band, left: number, right: number): Band {
  return bandOf(between(low, left, right), between(high, left, right));
}

/** Adds `next` to `band` if the two have a whole side in common, and says whether they had. */
function absorb(band: Band, next: Band): boolean {
  const { low, high } = band;
  if (band.maxX !== next.minX) return false;
  const lowY = at(low, low.length - 1);
  const highY = at(high, high.length - 1);
  if (Math.abs(lowY - at(next.low, 1)) > SAME_M || Math.abs(highY - at(next.high, 1)) > SAME_M)
    return false;
  if (highY - lowY <= SAME_M) return false;
  extend(low, next.low);
  extend(high, next.high);
  band.maxX = next.maxX;
  band.minY = Math.min(band.minY, next.minY);
  band.maxY = Math.max(band.maxY, next.maxY);
  return true;
}

/** The same ground in fewer bands. It uses up those that it is given. */
export function joined(bands: Band[]): Band[] {
  const kept: Band[] = [];
  const endingAt = new Map<number, Band[]>();
  for (const band of bands.sort((a, b) => a.minX - b.minX)) {
    const whole = endingAt.get(band.minX)?.find((earlier) => absorb(earlier, band)) ?? band;
    if (whole === band) kept.push(band);
    if (whole.maxX % WIDEST_M === 0) continue;
    const others = endingAt.get(whole.maxX);
    if (others) others.push(whole);
    else endingAt.set(whole.maxX, [whole]);
  }
  return kept;
}

/** Adds a band to a few others, joined to its neighbours. Otherwise every cut would stay for good. */
function add(bands: Band[], band: Band): void {
  let whole = band;
  for (const other of bands) {
    if (other.maxX !== band.minX || !absorb(other, band)) continue;
    whole = other;
    break;
  }
  if (whole === band) bands.push(band);
  for (let index = 0; index < bands.length; index++) {
    const other = bands[index];
    if (other?.minX === whole.maxX && absorb(whole, other)) return void bands.splice(index, 1);
  }
}

/** Adds to `left` what remains of a band once another is taken out of it. */
export function subtract(band: Band, taken: Band, left: Band[]): void {
  const from = Math.max(band.minX, taken.minX);
  const to = Math.min(band.maxX, taken.maxX);
  if (from >= to) return void left.push(band);
  if (band.minX < from) add(left, partOf(band, band.minX, from));
  const under = stretchesAbove(taken.low, band.low, from, to);
  for (let index = 0; index < under.length; index += 2) {
    const a = at(under, index);
    const b = at(under, index + 1);
    add(left, bandOf(between(band.low, a, b), envelope(band.high, taken.low, a, b, -1)));
  }
  const over = stretchesAbove(band.high, taken.high, from, to);
  for (let index = 0; index < over.length; index += 2) {
    const a = at(over, index);
    const b = at(over, index + 1);
    add(left, bandOf(envelope(band.low, taken.high, a, b, 1), between(band.high, a, b)));
  }
  if (to < band.maxX) add(left, partOf(band, to, band.maxX));
}

/** The ground that lies in both. */
export function common(some: Band[], others: Band[]): Band[] {
  if (some.length === 0 || others.length === 0) return [];
  const tree = new Flatbush(others.length);
  for (const { minX, minY, maxX, maxY } of others) tree.add(minX, minY, maxX, maxY);
  tree.finish();

  const shared: Band[] = [];
  for (const one of some) {
    for (const found of tree.search(one.minX, one.minY, one.maxX, one.maxY)) {
      const other = others[found];
      if (!other) continue;
      const left = Math.max(one.minX, other.minX);
      const right = Math.min(one.maxX, other.maxX);
      const outer = stretchesAbove(one.high, other.low, left, right);
      for (let i = 0; i < outer.length; i += 2) {
        const inner = stretchesAbove(other.high, one.low, at(outer, i), at(outer, i + 1));
        for (let j = 0; j < inner.length; j += 2) {
          const a = at(inner, j);
          const b = at(inner, j + 1);
          const low = envelope(one.low, other.low, a, b, 1);
          shared.push(bandOf(low, envelope(one.high, other.high, a, b, -1)));
        }
      }
    }
  }
  return joined(shared);
}

/** The ground that lies in `some` and in none of `taken`. */
export function minus(some: Band[], taken: Band[]): Band[] {
  if (some.length === 0 || taken.length === 0) return some;
  const fromLeft = [...taken].sort((a, b) => a.minX - b.minX);
  const tree = new Flatbush(fromLeft.length);
  for (const { minX, minY, maxX, maxY } of fromLeft) tree.add(minX, minY, maxX, maxY);
  tree.finish();

  const done: Band[] = [];
  for (const one of some) {
    // Going from left to right, only the pieces that reach the next band are looked at again.
    let open = [partOf(one, one.minX, one.maxX)];
    for (const found of tree.search(one.minX, one.minY, one.maxX, one.maxY).sort((a, b) => a - b)) {
      const other = fromLeft[found];
      if (!other) continue;
      const [kept, reached]: [Band[], Band[]] = [[], []];
      for (const band of open) {
        if (band.maxX < other.minX) done.push(band);
        else (band.minY < other.maxY && band.maxY > other.minY ? reached : kept).push(band);
      }
      for (const band of reached) subtract(band, other, kept);
      open = kept;
    }
    for (const band of open) done.push(band);
  }
  return joined(done);
}

/** Cuts rings wherever they turn from rightward to leftward, or back. */
function chainsOf(patches: Patch[]): Chain[] {
  const chains: Chain[] = [];
  for (const ring of patches.flat()) {
    const runs: { way: number; points: typeof ring }[] = [];
    forEachLeg(ring, (from, to) => {
      const [way, run] = [Math.sign(to[0] - from[0]), runs.at(-1)];
      if (run?.way === way) run.points.push(to);
      else runs.push({ way, points: [from, to] });
    });
    for (const { way, points } of runs) {
      if (way === 0) continue;
      const chain: Chain = [];
      for (const point of way > 0 ? points : points.reverse()) chain.push(point[0], point[1]);
      chains.push(chain);
    }
  }
  return chains;
}

/** The ground of sound polygons that do not overlap. */
export function bandsOf(patches: Patch[]): Band[] {
  interface Edge {
    chain: Chain;
    end: number;
    /** While ground lies above this edge: the edge that bounds it, and since which x. */
    roof?: Edge;
    since: number;
  }
  const waiting = chainsOf(patches)
    .map((chain): Edge => ({ chain, since: at(chain, 0), end: at(chain, chain.length - 2) }))
    .sort((a, b) => b.since - a.since);
  const stops = new Set(waiting.flatMap(({ since, end }) => [since, end]).sort((a, b) => a - b));

  const bands: Band[] = [];
  const setRoof = (edge: Edge, roof: Edge | undefined, x: number): void => {
    if (edge.roof === roof) return;
    const { chain, since } = edge;
    if (edge.roof) bands.push(bandOf(between(chain, since, x), between(edge.roof.chain, since, x)));
    edge.roof = roof;
    edge.since = x;
  };
  /** From the bottom up, so that ground lies above every other one. */
  let crossed: Edge[] = [];
  for (const x of stops) {
    for (const edge of crossed) if (edge.end === x) setRoof(edge, undefined, x);
    crossed = crossed.filter(({ end }) => end > x);
    for (let edge = waiting.at(-1); edge?.since === x; edge = waiting.at(-1)) {
      let [low, high] = [0, crossed.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const other = crossed[middle] ?? edge;
        const probe = (x + Math.min(edge.end, other.end)) / 2;
        if (yAt(other.chain, probe) < yAt(edge.chain, probe)) low = middle + 1;
        else high = middle;
      }
      crossed.splice(low, 0, edge);
      waiting.pop();
    }
    for (const [index, edge] of crossed.entries())
      setRoof(edge, index % 2 === 0 ? crossed[index + 1] : undefined, x);
  }
  return bands;
}

/** Exactly, for storing: each chain is its length and then its numbers. */
export function packBands(bands: Band[]): Uint8Array {
  const chains = bands.flatMap(({ low, high }) => [low, high]);
  const numbers = new Float64Array(chains.reduce((sum, { length }) => sum + length + 1, 0));
  let offset = 0;
  for (const chain of chains) {
    numbers[offset] = chain.length;
    numbers.set(chain, offset + 1);
    offset += chain.length + 1;
  }
  return new Uint8Array(numbers.buffer);
}

export function unpackBands(packed: Uint8Array): Band[] {
  const numbers = new Float64Array(new Uint8Array(packed).buffer);
  let offset = 0;
  const nextChain = (): Chain => {
    const chain: Chain = [];
    for (let left = numbers[offset++] ?? 0; left > 0; left--) chain.push(numbers[offset++] ?? NaN);
    return chain;
  };
  const bands: Band[] = [];
  while (offset < numbers.length) bands.push(bandOf(nextChain(), nextChain()));
  return bands;
}
