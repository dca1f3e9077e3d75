import type { Series } from '@/lib/series';
import { anyWord, quantile } from './log-columns';
import { INVALID, TESLA, type Probe } from './reading-columns';

const NANOTESLA = anyWord('n ?t|н ?тл|nano ?teslas?');
const TOTAL = anyWord('tmi|tmf|total(?:field)?|b ?tot(?:al)?|повне');
/** How many nT there are in a nT, a µT, a milligauss, a gauss, a pT and a tesla. */
const UNITS_NT = [1, 1e3, 100, 1e5, 1e-3, 1e9];
const [WEAKEST_NT, STRONGEST_NT] = [20_000, 70_000];
/** Noise does not stay at the earth's strength for so many readings in a row. */
const STEADY_READINGS = 10;
/** A sensor passes a large steel object within this time. */
const LONGEST_ANOMALY_S = 3;

const isReading = (value: number): boolean => value !== 0 && Number.isFinite(value);

/** How many nT one of a probe's units is, if its usual reading is the earth's field in any unit. */
export function unitOfField({ kind, columns }: Probe, usual: number): number | undefined {
  if (kind === 'partial') return undefined;
  const units = columns.some(({ words }) => NANOTESLA.test(words)) ? [1] : UNITS_NT;
  return units.find((unitNt) => usual * unitNt > WEAKEST_NT && usual * unitNt < STRONGEST_NT);
}

/** The earth's field in the log's own unit, if the readings ever rest at it. */
function earthsLevel(readings: Series, unitsNt: number[]): number | undefined {
  const needed = Math.min(STEADY_READINGS, readings.length);
  for (const unitNt of unitsNt) {
    let [run, last] = [0, NaN];
    for (let at = 0; at < readings.length; at++) {
      const value = readings.at(at);
      const fits = value * unitNt > WEAKEST_NT && value * unitNt < STRONGEST_NT;
      run = !fits ? 0 : Math.abs(value / last - 1) < 0.05 ? run + 1 : 1;
      if (run >= needed) return value;
      last = value;
    }
  }
  return undefined;
}

/**
 * A probe's readings, with those that are nowhere near the earth's field made zero, or invalid if
 * they are too strong. Nothing, if the column need not hold the earth's field, as with an anomaly.
 */
export function checkAgainstEarthsField(
  { kind, columns }: Probe,
  values: Series,
  times: Series | null,
): Series | undefined {
  const readings = values.filter(isReading);
  if (kind === 'partial' || readings.length === 0) return undefined;
  const says = (pattern: RegExp): boolean => columns.some(({ words }) => pattern.test(words));
  const mayBeAnomaly = kind === 'total' && !says(TOTAL) && readings.some((value) => value < 0);
  const isNanotesla = says(NANOTESLA) || (mayBeAnomaly && !says(TESLA));
  const level = earthsLevel(readings, isNanotesla ? [1] : UNITS_NT);
  if (level === undefined) {
    // Components with no unit may be a converter's raw counts.
    const isDead =
      kind === 'vector'
        ? says(TESLA)
        : says(TOTAL) || (!mayBeAnomaly && quantile(readings, 0.5) <= 10);
    return isDead ? values.map((value) => (isReading(value) ? 0 : value)) : undefined;
  }

  const held = values.map((value) => value);
  let lastNear = -1;
  for (let fix = 0; fix <= values.length; fix++) {
    const isNear = Math.abs(values.at(fix) / level - 1) < 0.5;
    if (!isNear && fix < values.length) continue;
    const isBrief =
      Math.abs((times?.at(fix) ?? NaN) - (times?.at(lastNear) ?? NaN)) <= LONGEST_ANOMALY_S;
    for (let at = lastNear + 1; at < fix; at++) {
      const value = values.at(at);
      // No anomaly cancels the whole field.
      if (isReading(value) && !(isBrief && value > level / 50))
        held.set(at, value > level ? INVALID : 0);
    }
    lastNear = fix;
  }
  return held;
}
