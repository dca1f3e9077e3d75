import { Series } from '@/lib/series';
import type { Clock } from './clock';
import type { Log } from './log';
import { quantile } from './log-columns';
import { sortByTime, splitNamedProbes, splitUnnamedProbes } from './order';

/** A survey is not slower than this, nor faster, in metres a second. */
const [SLOWEST, FASTEST] = [0.06, 60];
/** With a coarser tick than this, a clock that repeats itself cannot show where the signal was lost. */
const COARSEST_TICK_S = 2;

function stepsOf(times: Series): Series {
  return times.map((time, index) => time - times.at(index - 1));
}

/** As receivers write the time of day: 80059.8 and then 80100.0. */
function isPackedTime(times: Series): boolean {
  const isValid = (time: number): boolean =>
    time >= 0 && time < 240_000 && time % 100 < 60 && time % 10_000 < 6000;
  return times.every(isValid) && quantile(stepsOf(times).map(Math.abs), 0.5) < 40;
}

function unpacked(time: number): number {
  return Math.floor(time / 10_000) * 3600 + (Math.floor(time / 100) % 100) * 60 + (time % 100);
}

/** The units of time lie so far apart that only one of them gives a believable speed. */
function unitBySpeed(times: Series, stepM: Series): number {
  let [metres, from] = [0, times.at(0)];
  const speeds = new Series();
  for (let index = 0; index < times.length; index++) {
    const time = times.at(index);
    metres += stepM.at(index);
    if (time === from) continue;
    if (metres > 0) speeds.push(metres / Math.abs(time - from));
    [metres, from] = [0, time];
  }
  const speed = quantile(speeds, 0.8);
  // Decimal hours, or the days that a spreadsheet counts.
  if (speed > FASTEST * 5) return from <= 24 ? 3600 : 86_400;
  return [1, 1e-3, 1e-6, 1e-9].find((unitS) => speed / unitS >= SLOWEST) ?? 1;
}

function unwrap(times: Series, periodS: number): void {
  let [addedS, last] = [0, times.at(0)];
  for (let index = 0; index < times.length; index++) {
    const time = times.at(index);
    if (time < last - periodS * 0.9) addedS += periodS;
    last = time;
    times.set(index, time + addedS);
  }
}

/** Five fixes that share one whole second are spread evenly over it. */
function spread(times: Series, tickS: number): void {
  for (let from = 0, to = 1; from < times.length; from = to++) {
    const time = times.at(from);
    while (times.at(to) === time) to++;
    const room = to < times.length ? times.at(to) - time : Infinity;
    const spanS = room > 0 ? Math.min(room, tickS) : tickS;
    for (let at = from + 1; at < to; at++)
      times.set(at, time + (spanS * (at - from)) / (to - from));
  }
}

/**
 * A clock's readings as seconds that grow from each fix to the next, or `null` if they cannot time
 * a track. `stepM` is each fix's rough distance from the one before.
 */
function settleTimes(readings: Series, clock: Clock, stepM: Series): Series | null {
  const packed = !clock.inSeconds && isPackedTime(readings);
  const unitS = clock.inSeconds ? 1 : unitBySpeed(readings, stepM);
  const periodS = packed && unitS === 1 ? 86_400 : clock.periodS;
  let times = readings.map(packed && unitS === 1 ? unpacked : (time) => time * unitS);
  if (periodS) unwrap(times, periodS);

  const moves = stepsOf(times).filter((step) => step !== 0 && !Number.isNaN(step));
  if (moves.length === 0) return null;
  // Some apps list the newest fix first.
  if (quantile(moves, 0.75) < 0) times = times.map((time) => -time);
  const tickS = quantile(moves.map(Math.abs), 0.25);
  if (tickS > COARSEST_TICK_S && moves.length * 3 < times.length) return null;
  spread(times, Math.min(tickS, COARSEST_TICK_S));
  return times;
}

function settled(log: Log, clock: Clock): Series | null {
  const stepM = Series.of(clock.inSeconds ? 0 : log.count, (index) =>
    Math.hypot(...log.offsetM(Math.max(0, index - 1), index)),
  );
  return settleTimes(log.list('time'), clock, stepM);
}

/**
 * Drops the fixes that the log itself doubts or gives no time, puts the rest in the order in which
 * each probe passed them, and times them. `null` if it has no times.
 */
export function timesOf(log: Log): Series | null {
  log.keepIfAny((index) => !log.hasZeroStatus(index));
  // One stamp, such as the start of a line, does not make a timed log.
  const clock = log.list('time').count(Number.isFinite) < 2 ? undefined : log.clock;
  if (clock) log.keepIfAny((index) => Number.isFinite(log.get(index, 'time')));
  const isSorted = clock !== undefined && sortByTime(log);
  const isSplit = splitNamedProbes(log);
  if (!clock || (clock.shuffled && !isSorted)) return null;
  const times = settled(log, clock);
  return times && !isSplit && splitUnnamedProbes(log, times) ? settled(log, clock) : times;
}
