import type { ProbeReadings } from '@/lib/magnetic/readings';
import { Series } from '@/lib/series';
import { quantile } from './log-columns';

export type ProbeSeries = Record<keyof ProbeReadings, Series>;

const KEPT_HZ = 50;
/** The filter passes half of this share of the new rate, and next to nothing above 0.55. */
const CUTOFF = 0.4;
/** How many kept readings the filter reaches to each side. */
const REACH = 6;
/** With less of the filter's weight on good readings, too much hum would come through. */
const LEAST_WEIGHT = 0.75;
/** A spike lies this many median deviations from its neighbours, and at least so many nT. */
const [SPIKE_DEVIATIONS, LEAST_SPIKE_NT] = [8, 1];
/** The filter does not reach across a longer wait. */
const LONGEST_STEP_S = 0.1;

export function rateOf({ timeS }: ProbeSeries): number {
  // Stamps are often rounded, so one step says little.
  const steps = Math.min(20, Math.ceil(timeS.length / 4));
  const spansS = timeS.map((time, at) => timeS.at(at + steps) - time);
  return steps / quantile(spansS, 0.5);
}

function medianOf(values: Float64Array): number {
  return values.sort()[values.length >> 1] ?? NaN;
}

/** Filtered, a spike would become a small, smooth anomaly. So each is first given its neighbours' median. */
function removeSpikes(nT: Series, from: number, to: number, width: number): void {
  const block = new Float64Array(width);
  for (let next = from; next < to; next += width) {
    const start = Math.max(from, Math.min(next, to - width));
    const end = Math.min(start + width, to);
    let count = 0;
    for (let at = start; at < end; at++) if (!Number.isNaN(nT.at(at))) block[count++] = nT.at(at);
    const good = block.subarray(0, count);
    const median = medianOf(good);
    for (let at = 0; at < count; at++) good[at] = Math.abs((good[at] ?? NaN) - median);
    const limit = Math.max(SPIKE_DEVIATIONS * medianOf(good), LEAST_SPIKE_NT);
    for (let at = start; at < end; at++)
      if (Math.abs(nT.at(at) - median) > limit) nT.set(at, median);
  }
}

/** A sinc in a Hamming window, whose weights add up to 1. */
function lowPass(factor: number): Float64Array {
  const half = REACH * factor;
  const weights = Float64Array.from({ length: 2 * half + 1 }, (_, tap) => {
    const angle = (2 * Math.PI * CUTOFF * (tap - half)) / factor;
    const window = 0.54 + 0.46 * Math.cos((Math.PI * (tap - half)) / half);
    return window * (angle === 0 ? 1 : Math.sin(angle) / angle);
  });
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

/** Every `factor`-th reading, without what is too quick for the new rate, which would pass for a slow wave. */
function filtered({ timeS, nT }: ProbeSeries, factor: number): { kept: Series; values: Series } {
  const [kept, values, weights] = [new Series(), new Series(), lowPass(factor)];
  const half = REACH * factor;
  for (let from = 0, to = 1; from < nT.length; from = to++) {
    while (timeS.at(to) - timeS.at(to - 1) <= LONGEST_STEP_S) to++;
    removeSpikes(nT, from, to, 4 * factor + 1);
    for (let centre = from + (factor >> 1); centre < to; centre += factor) {
      let [sum, weight] = [0, 0];
      for (let at = Math.max(from, centre - half); at <= centre + half && at < to; at++) {
        const [value, own] = [nT.at(at), weights[at - centre + half] ?? 0];
        if (Number.isNaN(value)) continue;
        sum += own * value;
        weight += own;
      }
      kept.push(centre);
      values.push(weight >= LEAST_WEIGHT ? sum / weight : NaN);
    }
  }
  return { kept, values };
}

/** A probe's readings in memory, at no more than about 50 a second. Its `nT` may lose its spikes. */
export function thinned(probe: ProbeSeries, rateHz: number): ProbeReadings {
  const factor = Math.round(rateHz / KEPT_HZ);
  const { kept, values } =
    factor > 1 ? filtered(probe, factor) : { kept: probe.nT.map((_, at) => at), values: probe.nT };
  const taken = (list: Series): Float64Array =>
    new Float64Array(kept.length).map((_, at) => list.at(kept.at(at)));
  return {
    lat: taken(probe.lat),
    lon: taken(probe.lon),
    timeS: taken(probe.timeS),
    heightM: new Float32Array(taken(probe.heightM)),
    nT: new Float64Array(kept.length).map((_, at) => values.at(at)),
  };
}
