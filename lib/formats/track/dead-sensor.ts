import type { Cell } from '@/lib/formats/table/row';
import { faultCodes } from '@/lib/records/flight-vocabulary';
import { Series } from '@/lib/series';
import { checkAgainstEarthsField } from './earths-field';
import { quantile } from './log-columns';
import { INVALID, readingIn, type Probe } from './reading-columns';
import { frozenRuns } from './runs';

/** No instrument is slower than this, however seldom a log has a reading. */
const LONGEST_WAIT_S = 5;
/** Even a coarse instrument over quiet ground shows another value within this time. */
const LONGEST_STEADY_S = 20;

/** Sums up a probe's readings from one fix to the next, as many logs have far more readings than fixes. */
export class ReadingTally {
  private good = 0;
  private zero = 0;
  private invalid = 0;
  private last = NaN;

  constructor(private readonly probe: Probe) {}

  add(cells: Cell[]): void {
    const value = readingIn(cells, this.probe);
    if (value === INVALID) this.invalid++;
    else if (value === 0) this.zero++;
    else if (!Number.isNaN(value)) {
      this.good++;
      this.last = value;
    }
  }

  /** The last good reading, unless most were bad. Starts the next tally. */
  take(): number {
    const { good, zero, invalid, last } = this;
    this.good = this.zero = this.invalid = 0;
    if (zero + invalid > good) return invalid >= zero ? INVALID : 0;
    return good > 0 ? last : NaN;
  }
}

/** A column headed "Mag" may hold an anomaly, which passes through zero. The earth's field never nears it. */
function isZeroDead({ kind }: Probe, values: Series): boolean {
  const others = values.map((value) => (value !== 0 && Number.isFinite(value) ? value : NaN));
  if (kind === 'vector' || others.every(Number.isNaN)) return true;
  // The sample that a quantile is taken from may hold none of a few readings.
  return kind === 'total' && !(quantile(others, 0.5) <= 10 || quantile(others, 0.05) <= 0);
}

function markProbe(probe: Probe, written: Series, times: Series | null, faults: Series): void {
  const held = checkAgainstEarthsField(probe, written, times);
  const values = held ?? written;
  const zeroIsDead = held !== undefined || isZeroDead(probe, values);
  const [good, goodValues] = [new Series(), new Series()];
  for (let fix = 0; fix < values.length; fix++) {
    const value = values.at(fix);
    if (!Number.isFinite(value) || (value === 0 && zeroIsDead)) continue;
    good.push(fix);
    goodValues.push(value);
  }
  const secondsFrom = (from: number, to: number): number =>
    Math.abs((times?.at(to) ?? NaN) - (times?.at(from) ?? NaN));

  // An instrument that is slower than the receiver leaves the rows between its readings empty.
  const strides = Series.of(good.length - 1, (at) => good.at(at + 1) - good.at(at));
  const usualStride = quantile(strides, 0.75) || 1;
  for (let at = 0; at <= good.length; at++) {
    const from = at > 0 ? good.at(at - 1) : -1;
    const to = at < good.length ? good.at(at) : values.length;
    if (to - from === 1) continue;
    const waitS = secondsFrom(Math.max(from, 0), Math.min(to, values.length - 1));
    const isUsual = to - from < 2 * usualStride && !(waitS > LONGEST_WAIT_S);
    for (let fix = from + 1; fix < to; fix++) {
      if (values.at(fix) === INVALID) faults.set(fix, faultCodes.invalidReading);
      else if (!isUsual)
        faults.set(fix, values.at(fix) === 0 ? faultCodes.zeroReading : faultCodes.blankReading);
    }
  }

  if (probe.columns.length === 0) return;
  const spanS = (first: number, last: number): number => secondsFrom(good.at(first), good.at(last));
  for (const [first, last] of frozenRuns(goodValues, spanS, LONGEST_STEADY_S)) {
    // The first of the equal readings was still a true one.
    const [from, to] = [good.at(first) + 1, good.at(last)];
    for (let fix = from; fix <= to; fix++)
      faults.set(fix, faults.at(fix) || faultCodes.frozenReading);
  }
}

/**
 * For each fix, the code of what was wrong with its readings, or 0. A flight's swath is that of all
 * its probes together, so one dead probe is enough. One whose column is empty throughout was not fitted.
 */
export function readingFaults(
  probes: { probe: Probe; values: Series }[],
  times: Series | null,
  count: number,
): Series {
  const faults = new Series(count);
  const fitted = probes.filter(({ values }) => !values.every(Number.isNaN));
  for (const { probe, values } of fitted.length > 0 ? fitted : probes)
    markProbe(probe, values, times, faults);
  return faults;
}
