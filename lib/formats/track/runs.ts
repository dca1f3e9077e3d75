import { Series } from '@/lib/series';
import { quantile } from './log-columns';

/** The first and last index of a stretch of one value. */
export type Run = [first: number, last: number];

/** A run must be this many times as long as the usual long one before it is more than chance. */
const UNUSUAL = 5;

/** Calls `visit` for each stretch of one value, even of a single entry. */
export function eachRun(values: Series, visit: (first: number, last: number) => void): void {
  for (let first = 0, next = 1; first < values.length; first = next++) {
    while (values.at(next) === values.at(first)) next++;
    visit(first, next - 1);
  }
}

/**
 * Where an instrument stuck at one value. A slow or coarse one repeats itself all the time, so a run
 * is judged against the log's other runs, and against the longest that may be true.
 */
export function frozenRuns(
  values: Series,
  spanS: (...run: Run) => number,
  longestS: number,
): Run[] {
  const lengths = new Series();
  eachRun(values, (first, last) => lengths.push(last - first + 1));
  const usual = lengths.length > 1 ? quantile(lengths, 0.9) : 1;
  const frozen: Run[] = [];
  eachRun(values, (first, last) => {
    const length = last - first + 1;
    if (length < 3) return;
    const seconds = spanS(first, last);
    // In a log with no times, `seconds` is NaN and the length alone decides.
    const isUnusual = length >= UNUSUAL * usual && !(seconds < 1);
    if (isUnusual || (seconds > longestS && length >= UNUSUAL)) frozen.push([first, last]);
  });
  return frozen;
}
