import type { Series } from '@/lib/series';
import { quantile } from './log-columns';
import { eachRun, frozenRuns } from './runs';

/** A barometer or a receiver drifts by about this much, with no climb. */
const DRIFT_M = 1;
/** With fewer different values than this, a log shows nothing of how its altimeter usually varies. */
const FEWEST_RUNS = 10;
/** No altitude in metres is larger. */
const HIGHEST_M = 9000;

/** While the altimeter stood at one value, adds the climb that another height shows. */
function addClimb(written: Series, other: Series, heightM: Series): void {
  // The ground's level on the other height's scale, where the altimeter last gave a new value.
  let groundM = NaN;
  eachRun(written, (first, last) => {
    const valueM = written.at(first);
    const ownGroundM = other.at(first) - valueM;
    // An altimeter that leaves its range sticks at its greatest value, which is wrong from the first.
    let baseM = last - first > 1 && groundM < ownGroundM ? groundM : ownGroundM;
    for (let fix = first; fix <= last; fix++) {
      if (Number.isNaN(baseM)) baseM = other.at(fix) - valueM;
      const shownM = other.at(fix) - baseM;
      if (shownM > valueM + DRIFT_M) heightM.set(fix, Math.max(heightM.at(fix), shownM));
    }
    const lastGroundM = other.at(last) - valueM;
    if (!Number.isNaN(lastGroundM)) groundM = lastGroundM;
  });
}

/**
 * An altimeter's heights, checked against themselves and the log's other heights. Out of its range,
 * a sonar writes zero, or goes on writing the last height that it measured.
 */
export function checkedHeights(measured: Series, others: Series[], times: Series | null): Series {
  const written = measured.map((metres) => (metres > 0 ? metres : NaN));
  const heightM = written.map((metres) => metres);
  for (const other of others)
    if (Math.abs(quantile(other, 0.5)) < HIGHEST_M) addClimb(written, other, heightM);

  let runs = 0;
  eachRun(written, (first) => (runs += Number(Number.isFinite(written.at(first)))));
  if (runs < FEWEST_RUNS) return heightM;
  const spanS = (first: number, last: number): number =>
    Math.abs((times?.at(last) ?? NaN) - (times?.at(first) ?? NaN));
  for (const [first, last] of frozenRuns(written, spanS, Infinity)) {
    // With nothing to check it against, a height that stopped varying is not known.
    const isChecked = others.some((other) => Number.isFinite(other.at(first)));
    if (!isChecked) heightM.fill(NaN, first + 1, last + 1);
  }
  return heightM;
}
