// A lag shifts lines flown one way against those flown the other, and tears each anomaly into a zigzag.
// The true lag is the one at which dipoles explain the strongest anomalies best.
import type { Vector } from './dipole';
import { fitNear } from './fit';
import { levelled, LEAST_NOISE_NT } from './level';
import { apartM, indexSamples, pointOf } from './nearby';
import { clamp, dot, median, spread } from './statistics';
import type { Samples } from './survey';
import { placeOf, samplesOf, type Track } from './track';
import { Window } from './window';

const LONGEST_LAG_S = 1.2;
/** What a lag is likely to be where nothing tells. */
const USUAL_LAG_S = 0.2;
const [MOST_TRIED, ENOUGH] = [24, 7];
/** An anomaly tells the lag if a dipole leaves less than this share of it. */
const MOST_MISFIT = 0.3;

export interface Lag {
  lagS: number;
  isKnown: boolean;
  /** How far its error may move a pick. */
  errorM: number;
}

/** The samples at the peaks of the strongest anomalies, well apart. */
function strongestPeaks(samples: Samples, heightM: number): number[] {
  const sizes = levelled(samples, samples.nT, heightM);
  const least = 8 * Math.max(LEAST_NOISE_NT, spread(sizes));
  const size = (i: number): number => Math.abs(sizes[i] ?? 0);
  const peaks = [];
  for (let i = 1; i < sizes.length - 1; i++)
    if (size(i) > least && size(i) >= size(i - 1) && size(i) > size(i + 1)) peaks.push(i);
  const chosen: number[] = [];
  for (const peak of peaks.sort((a, b) => size(b) - size(a))) {
    const point = pointOf(samples, peak);
    if (chosen.every((i) => apartM(pointOf(samples, i), point) > 5 * heightM)) chosen.push(peak);
    if (chosen.length === 4 * MOST_TRIED) break;
  }
  // The very strongest may all belong to one fence, so weaker ones take turns with them.
  const turn = (rank: number): number => (rank < MOST_TRIED / 2 ? rank : (rank - MOST_TRIED / 2) / 3);
  return chosen
    .map((peak, rank) => ({ peak, turn: turn(rank) }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_TRIED)
    .map(({ peak }) => peak);
}

/** Where the parabola through three evenly spaced values is lowest, in steps from the middle one. */
function lowestOf(before: number, middle: number, after: number): number {
  const bend = before - 2 * middle + after;
  return bend > 0 ? clamp((before - after) / (2 * bend), -1, 1) : Math.sign(before - after);
}

export function estimateLag(tracks: Track[], along: Vector, heightM: number, swathM: number): Lag {
  const samples = samplesOf(tracks, 0);
  const search = indexSamples(samples);
  const speedMs = median(tracks.map((track) => track.speedMs));
  const radiusM = Math.max(2.5 * heightM, 1.2 * Math.min(swathM, 3 * heightM));
  const move = (i: number, lagS: number): void => {
    let own = i;
    for (const track of tracks) {
      const sample = track.samples[own];
      own -= track.samples.length;
      if (!sample) continue;
      ({ x: samples.x[i], y: samples.y[i], z: samples.z[i] } = placeOf(track, sample.reading, lagS));
      return;
    }
  };

  const stepS = Math.min(0.3, (0.5 * heightM) / speedMs);
  const lagAt = (peak: number, guessS: number | null): number | null => {
    const near = search(pointOf(samples, peak), radiusM + 2 * speedMs * (guessS === null ? LONGEST_LAG_S : Math.abs(guessS) + stepS));
    const misfitAt = (lagS: number): number => {
      for (const i of near) move(i, lagS);
      const sensor = { ...pointOf(samples, peak), z: samples.z[peak] ?? 0 };
      const members = near.filter((i) => apartM(pointOf(samples, i), sensor) < radiusM);
      const window = new Window(samples, members, () => 1);
      const limits = { lowestZ: sensor.z - 4 * heightM, highestZ: sensor.z - heightM / 3, reachM: radiusM };
      const { misfit } = fitNear(window, along, sensor, 1.3 * heightM, limits, 5);
      return window.count < 20 ? 1 : misfit / (dot(window.data, window.data, window.count) || 1);
    };
    const reach = guessS === null ? Math.ceil(LONGEST_LAG_S / stepS) : 1;
    const lags = Array.from({ length: 2 * reach + 1 }, (_, i) => (guessS ?? 0) + (i - reach) * stepS);
    const misfits = lags.map(misfitAt);
    const best = misfits.indexOf(Math.min(...misfits));
    const [before = 0, middle = 1, after = 0] = [misfits[best - 1], misfits[best], misfits[best + 1]];
    let lagS = null;
    // Lines that all run one way fit at any lag, and tell nothing.
    if (middle < MOST_MISFIT && before > 0 && after > 0 && before + after > 2.6 * middle + 0.02) {
      const roughS = (lags[best] ?? 0) + stepS * lowestOf(before, middle, after);
      const fineS = stepS / 3;
      lagS = roughS + fineS * lowestOf(misfitAt(roughS - fineS), misfitAt(roughS), misfitAt(roughS + fineS));
    }
    for (const i of near) move(i, 0);
    return lagS;
  };

  const lags: number[] = [];
  const agreeing = (): number[] => lags.filter((lagS) => Math.abs(lagS - median(lags)) < stepS / 2);
  for (const peak of strongestPeaks(samples, heightM)) {
    // Once two agree, the others only refine their answer.
    const lagS = lagAt(peak, agreeing().length >= 2 ? median(lags) : null);
    if (lagS !== null) lags.push(lagS);
    if (agreeing().length >= ENOUGH) break;
  }
  const agreed = agreeing();
  if (agreed.length <= lags.length / 2)
    return { lagS: 0, isKnown: false, errorM: USUAL_LAG_S * speedMs };
  const lagS = agreed.reduce((sum, each) => sum + each, 0) / agreed.length;
  return { lagS, isKnown: true, errorM: (0.15 * heightM) / Math.sqrt(agreed.length) };
}
