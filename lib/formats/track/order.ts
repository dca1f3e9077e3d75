import type { Series } from '@/lib/series';
import type { Log } from './log';
import { quantile } from './log-columns';

const MOST_PROBES = 16;
const FIXES_COMPARED = 500;
/** Probes that are nearer each other than this draw one line. */
const LEAST_SPACING_M = 0.1;

function indices({ count }: Log): Uint32Array {
  return new Uint32Array(count).map((_, index) => index);
}

function pathM(log: Log, order: Uint32Array): number {
  let metres = 0;
  for (let at = 1; at < order.length; at++)
    metres += Math.hypot(...log.offsetM(order[at - 1] ?? 0, order[at] ?? 0));
  return metres;
}

/** The same fixes, with each probe's together. Within a probe they keep their order. */
function byProbe(
  order: Uint32Array,
  probes: number,
  probeOf: (index: number) => number,
): Uint32Array {
  const grouped = new Uint32Array(order.length);
  for (let probe = 0, at = 0; probe < probes; probe++)
    for (const index of order) if (probeOf(index) === probe) grouped[at++] = index;
  return grouped;
}

/** Makes a line of each probe's rows. */
function splitBy(log: Log, probes: number, probeOf: (index: number) => number): void {
  const order = byProbe(indices(log), probes, probeOf);
  log.reorder(order);
  order.forEach((index, at) => {
    if (probeOf(index) !== probeOf(order[at - 1] ?? 0)) log.startLineAt(at);
  });
}

/** Parts the rows of probes that take turns, where a column says which probe a row is from. */
export function splitNamedProbes(log: Log): boolean {
  const ids = log.list('probe');
  const seen = new Set<number>();
  let changes = 0;
  for (let index = 0; index < log.count; index++) {
    if (ids.at(index) === ids.at(index - 1)) continue;
    seen.add(ids.at(index));
    changes++;
  }
  const probes = seen.size;
  if (probes > 2 * MOST_PROBES || changes <= 2 * probes || changes * 20 < log.count) return false;
  splitBy(log, log.namedProbes, (index) => ids.at(index));
  return true;
}

/** How rough the lines are that every so many rows make. Infinity unless they are smooth, and lie side by side. */
function roughnessM(log: Log, times: Series, probes: number): number {
  const [besideM, bendsM, roundsS]: [number[], number[], number[]] = [[], [], []];
  const step = Math.ceil(log.count / FIXES_COMPARED);
  for (let index = probes, turn = 0; index + probes + 1 < log.count; index += step + (turn++ % 2)) {
    const [east, north] = log.offsetM(index, index + probes);
    if (east === 0 && north === 0) continue;
    const [backEast, backNorth] = log.offsetM(index, index - probes);
    const [nextEast, nextNorth] = log.offsetM(index, index + 1);
    besideM.push(Math.abs(east * nextNorth - north * nextEast) / Math.hypot(east, north));
    bendsM.push(Math.hypot(east + backEast, north + backNorth));
    roundsS.push(Math.abs(times.at(index + probes) - times.at(index)));
  }
  const spacingM = quantile(besideM, 0.5);
  const takeTurns =
    besideM.length > 2 * probes &&
    spacingM > LEAST_SPACING_M &&
    quantile(bendsM, 0.5) < spacingM / 2 &&
    quantile(roundsS, 0.5) <= 2.01;
  if (!takeTurns) return Infinity;
  return bendsM.reduce((sum, bendM) => sum + Math.min(bendM, spacingM), 0) / bendsM.length;
}

/** The same where no column names the probes, and only the zigzag shows them. */
export function splitUnnamedProbes(log: Log, times: Series): boolean {
  const stamps = log.list('time');
  const shared = stamps.count((stamp, index) => stamp === stamps.at(index - 1));
  const most = shared * 2 > log.count ? MOST_PROBES : 2;
  let [best, bestM] = [1, Infinity];
  for (let probes = 2; probes <= most; probes++) {
    // Twice the true number makes lines as smooth, so more probes must do clearly better.
    const ownM = roughnessM(log, times, probes);
    if (ownM + 0.005 < bestM * 0.7) [best, bestM] = [probes, ownM];
  }
  if (best > 1) splitBy(log, best, (index) => index % best);
  return best > 1;
}

/** Sorting has lost the order of fixes that share a stamp. They lead away from the fix before them. */
function orderTies(log: Log, order: Uint32Array, stamps: Series): void {
  const stampAt = (at: number): number => stamps.at(order[at] ?? -1);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (stampAt(to) === stampAt(from)) to++;
    if (to - from === 1) continue;
    const [anchor = 0, sign] = from > 0 ? [order[from - 1], 1] : [order[to], -1];
    const awayM = (index: number): number => sign * Math.hypot(...log.offsetM(anchor, index));
    order.subarray(from, to).sort((a, b) => awayM(a) - awayM(b));
  }
}

/**
 * Puts rows that were sorted by some other column back in the order of time, and says whether it did.
 * A clock that starts again with each sortie also goes back, but sorting by it makes the path longer.
 */
export function sortByTime(log: Log): boolean {
  const stamps = log.list('time');
  let [forward, back] = [0, 0];
  for (let index = 1; index < log.count; index++) {
    const step = log.startsLine(index) ? 0 : stamps.at(index) - stamps.at(index - 1);
    if (step > 0) forward++;
    if (step < 0) back++;
  }
  if (Math.min(forward, back) < 3) return false;
  const order = indices(log).sort((a, b) => stamps.at(a) - stamps.at(b) || a - b);
  // Probes side by side share their stamps too, and each keeps to its own line.
  const ids = log.list('probe');
  const first = ids.at(0);
  if (ids.every((id) => id === first)) orderTies(log, order, stamps);
  const lines = byProbe(order, log.namedProbes, (index) => ids.at(index));
  if (pathM(log, lines) >= pathM(log, indices(log))) return false;
  log.reorder(order);
  return true;
}
