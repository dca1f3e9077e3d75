import { pause } from '@/lib/pace';
import type { Clock } from './clock';
import type { Log } from './log';
import { sortByTime, splitNamedProbes, splitUnnamedProbes } from './order';
import { settleTimes } from './settle-times';

async function settled(log: Log, clock: Clock): Promise<Float64Array | null> {
  await pause();
  const stepM = new Float64Array(clock.inSeconds ? 0 : log.count).map((_, index) =>
    Math.hypot(...log.offsetM(Math.max(0, index - 1), index)),
  );
  await pause();
  return settleTimes(log.list('time'), clock, stepM);
}

/**
 * Drops the fixes that the log itself doubts or gives no time, puts the rest in the order in which
 * each probe passed them, and times them. `null` if it has no times.
 */
export async function timesOf(log: Log): Promise<Float64Array | null> {
  log.keepIfAny((index) => !log.hasZeroStatus(index));
  // One stamp, such as the start of a line, does not make a timed log.
  const clock = log.list('time').filter(Number.isFinite).length < 2 ? undefined : log.clock;
  await pause();
  if (clock) log.keepIfAny((index) => Number.isFinite(log.get(index, 'time')));
  const isSorted = clock !== undefined && sortByTime(log);
  await pause();
  const isSplit = splitNamedProbes(log);
  if (!clock || (clock.shuffled && !isSorted)) return null;
  const times = await settled(log, clock);
  return times && !isSplit && splitUnnamedProbes(log, times) ? settled(log, clock) : times;
}
