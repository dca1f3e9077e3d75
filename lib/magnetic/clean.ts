import { removeHum } from './hum';
import { median } from './statistics';

/** A sensor that repeats one value for this long, and this often, has stopped measuring. */
const [STUCK_S, STUCK_READINGS] = [1, 10];
/** A spike stands this many times higher than the steps beside it. A real anomaly has flanks. */
const SPIKE_OVER_FLANK = 4;
const SPIKE_OVER_NOISE = 7;

/** Draws a straight line through each run of NaN, and holds the first and last value to the ends. */
export function fillGaps(values: Float64Array, timeS: Float64Array): void {
  let last = -1;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? NaN;
    if (Number.isNaN(value)) continue;
    if (last < 0) values.fill(value, 0, i);
    else if (i > last + 1) {
      const [from, fromS] = [values[last] ?? 0, timeS[last] ?? 0];
      const slope = (value - from) / ((timeS[i] ?? 0) - fromS || 1);
      for (let j = last + 1; j < i; j++) values[j] = from + slope * ((timeS[j] ?? 0) - fromS);
    }
    last = i;
  }
  if (last >= 0) values.fill(values[last] ?? 0, last);
}

function markStuck(nT: Float64Array, isLost: Uint8Array, rateHz: number): void {
  const most = Math.max(STUCK_READINGS, STUCK_S * rateHz);
  for (let start = 0, i = 1; i <= nT.length; i++) {
    if (i < nT.length && nT[i] === nT[start]) continue;
    if (i - start > most) isLost.fill(1, start, i);
    start = i;
  }
}

/** `step` is the way from one reading to the next, as a share of the sensor's height. */
function markSpikes(nT: Float64Array, isLost: Uint8Array, step: number): void {
  const kept = new Int32Array(nT.length);
  // Three copies of the nearest reading but one stand beyond each end.
  const values = new Float64Array(nT.length + 8);
  const steps = new Float64Array(nT.length);
  let count = 0;
  for (let i = 0; i < nT.length; i++) {
    if (isLost[i]) continue;
    values[count + 3] = nT[i] ?? 0;
    steps[count] = Math.abs((nT[i] ?? 0) - (values[count + 2] ?? 0));
    kept[count++] = i;
  }
  values.fill(values[4] ?? 0, 0, 3).fill(values[count + 1] ?? 0, count + 3);
  const floor = SPIKE_OVER_NOISE * median(steps.subarray(0, count));
  const rise = (from: number, to: number): number => (values[to] ?? 0) - (values[from] ?? 0);
  const flank = (at: number, away: number): number =>
    Math.min(Math.abs(rise(at, at + away)), Math.abs(rise(at, at + 2 * away)));

  for (let at = 3; at < count + 3; at++) {
    if (Math.abs(rise(at - 1, at)) <= floor) continue;
    for (let length = 1; length <= 3 && at + length <= count + 3; length++) {
      const after = at + length;
      // Sparse readings show less of a real anomaly's flanks, so more is asked of a spike.
      const ratio = SPIKE_OVER_FLANK * Math.max(1, (2 * step * length) ** 3);
      const least = Math.max(floor, ratio * flank(at - 1, -1), ratio * flank(after, 1));
      let isSpike = true;
      for (let i = at; i < after; i++) {
        const [up, down] = [rise(at - 1, i), rise(after, i)];
        isSpike &&= up * down > 0 && Math.min(Math.abs(up), Math.abs(down)) > least;
      }
      if (!isSpike) continue;
      for (let i = at; i < after; i++) {
        isLost[kept[i - 3] ?? 0] = 1;
        values[i] = values[at - 1] ?? 0;
      }
      break;
    }
  }
}

/** One probe's field without spikes and hum. Lost readings are filled in only so that filters can pass. */
export function cleanReadings(
  logged: Float64Array,
  timeS: Float64Array,
  rateHz: number,
  step: number,
): { nT: Float64Array; isLost: Uint8Array } {
  const nT = logged.slice();
  const isLost = new Uint8Array(nT.length);
  for (let i = 0; i < nT.length; i++) if (!Number.isFinite(nT[i]) || nT[i] === 0) isLost[i] = 1;
  markStuck(nT, isLost, rateHz);
  const despike = (): void => {
    markSpikes(nT, isLost, step);
    for (let i = 0; i < nT.length; i++) if (isLost[i]) nT[i] = NaN;
    fillGaps(nT, timeS);
  };
  despike();
  removeHum(nT, rateHz);
  // The hum hid the smaller spikes.
  despike();
  return { nT, isLost };
}
