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

/** Makes a line of each probe's rows. Within a probe they keep their order. */
function splitBy(log: Log, probeOf: (index: number) => number): void {
  const order = indices(log).sort((a, b) => probeOf(a) - probeOf(b) || a - b);
  const starts = order.map((index, at) => Number(probeOf(index) !== probeOf(order[at - 1] ?? 0)));
  log.reorder(order);
  starts.forEach((isStart, index) => isStart && log.startLineAt(index));
}

/** Parts the rows of probes that take turns, where a column says which probe a row is from. */
export function splitNamedProbes(log: Log): boolean {
  const ids = log.list('probe');
  if (ids.every((id) => id === ids[0])) return false;
  const changes = ids.filter((id, index) => id !== ids[index - 1]).length;
  const probes = new Set(ids).size;
  if (probes > 2 * MOST_PROBES || changes <= 2 * probes || changes * 20 < log.count) return false;
  splitBy(log, (index) => ids[index] ?? 0);
  return true;
}

/** How rough the lines are that every so many rows make. Infinity unless they are smooth, and lie side by side. */
function roughnessM(log: Log, times: Float64Array, probes: number): number {
  const [besideM, bendsM, roundsS]: [number[], number[], number[]] = [[], [], []];
  const step = Math.ceil(log.count / FIXES_COMPARED);
  for (let index = probes, turn = 0; index + probes + 1 < log.count; index += step + (turn++ % 2)) {
    const [east, north] = log.offsetM(index, index + probes);
    if (east === 0 && north === 0) continue;
    const [backEast, backNorth] = log.offsetM(index, index - probes);
    const [nextEast, nextNorth] = log.offsetM(index, index + 1);
    besideM.push(Math.abs(east * nextNorth - north * nextEast) / Math.hypot(east, north));
    bendsM.push(Math.hypot(east + backEast, north + backNorth));
    roundsS.push(Math.abs((times[index + probes] ?? NaN) - (times[index] ?? NaN)));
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
export function splitUnnamedProbes(log: Log, times: Float64Array): boolean {
  const stamps = log.list('time');
  const shared = stamps.filter((stamp, index) => stamp === stamps[index - 1]).length;
  const most = shared * 2 > log.count ? MOST_PROBES : 2;
  let [best, bestM] = [1, Infinity];
  for (let probes = 2; probes <= most; probes++) {
    // Twice the true number makes lines as smooth, so more probes must do clearly better.
    const ownM = roughnessM(log, times, probes);
    if (ownM + 0.005 < bestM * 0.7) [best, bestM] = [probes, ownM];
  }
  if (best > 1) splitBy(log, (index) => index % best);
  return best > 1;
}

/** Sorting has lost the order of fixes that share a stamp. They lead away from the fix before them. */
function orderTies(log: Log, order: Uint32Array, stamps: Float64Array): void {
  const stampAt = (at: number): number | undefined => stamps[order[at] ?? -1];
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
    const step = log.startsLine(index) ? 0 : (stamps[index] ?? 0) - (stamps[index - 1] ?? 0);
    if (step > 0) forward++;
    if (step < 0) back++;
  }
  if (Math.min(forward, back) < 3) return false;
  const order = indices(log).sort((a, b) => (stamps[a] ?? 0) - (stamps[b] ?? 0) || a - b);
  // Probes side by side share their stamps too, and each keeps to its own line.
  const ids = log.list('probe');
  if (ids.every((id) => id === ids[0])) orderTies(log, order, stamps);
  const byProbe = order.toSorted((a, b) => (ids[a] ?? 0) - (ids[b] ?? 0));
  if (pathM(log, byProbe) >= pathM(log, indices(log))) return false;
  log.reorder(order);
  return true;
}
