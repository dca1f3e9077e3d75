// A lag shifts lines flown one way against those flown the other, and tears each anomaly into a zigzag.
// The true lag is the one at which dipoles explain the strongest anomalies best.
import type { Vector } from './dipole';
import { fitNear } from './fit';
import { LEAST_NOISE_NT, levelled, splitAtTurns } from './level';
import { apartM, indexSamples, pointOf } from './nearby';
import { clamp, dot, median, spread } from './statistics';
import { MODEL_ERROR } from './sources';
import type { Samples } from './survey';
import { placeOf, samplesOf, type Track } from './track';
import { Window } from './window';

const LONGEST_LAG_S = 1.2;
/** What a lag is likely to be where nothing tells. */
const USUAL_LAG_S = 0.2;
const [MOST_TRIED, ENOUGH] = [30, 12];
/** An anomaly tells the lag if, at some lag, a dipole leaves less than this share of it. */
const MOST_MISFIT = 0.15;
/** By how much the anomalies' log misfits must rise in all, at any lag far from the best. */
const LEAST_CONTRAST = 0.7;

export interface Lag {
  lagS: number;
  isKnown: boolean;
  /** How far its error may move a pick. */
  errorM: number;
}

/** The samples at the peaks of the strongest anomalies, well apart. */
function strongestPeaks(samples: Samples, sizes: Float64Array, least: number, heightM: number): number[] {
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

/** For one anomaly at one lag: the log of what a dipole leaves, and the share of the anomaly that is. */
type MisfitAt = (lagS: number) => { cost: number; share: number };

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function strongestAnomalies(tracks: Track[], along: Vector, heightM: number, swathM: number, shiftM: number): MisfitAt[] {
  const samples = splitAtTurns(samplesOf(tracks, 0));
  const sizes = levelled(samples, samples.nT, heightM);
  const noiseNt = Math.max(LEAST_NOISE_NT, spread(sizes));
  const errorAt = (i: number): number => noiseNt + MODEL_ERROR * Math.abs(sizes[i] ?? 0);
  const search = indexSamples(samples);
  // Two lines can be explained at almost any lag, so a window holds at least three.
  const radiusM = Math.max(3 * heightM, Math.min(1.7 * swathM, 5 * heightM));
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
  return strongestPeaks(samples, sizes, Math.max(2, 8 * noiseNt), heightM).map((peak): MisfitAt => {
    const near = search(pointOf(samples, peak), radiusM + 2 * shiftM);
    return (lagS) => {
      for (const i of near) move(i, lagS);
      const sensor = { ...pointOf(samples, peak), z: samples.z[peak] ?? 0 };
      const members = near.filter((i) => apartM(pointOf(samples, i), sensor) < radiusM);
      const window = new Window(samples, members, errorAt);
      const limits = { lowestZ: sensor.z - 4 * heightM, highestZ: sensor.z - heightM / 2, reachM: radiusM / 2 };
      const { misfit } = fitNear(window, along, sensor, 1.3 * heightM, limits, 8);
      const share = window.count < 20 ? 1 : misfit / dot(window.data, window.data, window.count);
      return { cost: Math.log(misfit / Math.max(1, window.count) + 0.2), share };
    };
  });
}

export function estimateLag(tracks: Track[], along: Vector, heightM: number, swathM: number): Lag {
  const speedMs = median(tracks.map((track) => track.speedMs));
  const unknown = { lagS: 0, isKnown: false, errorM: USUAL_LAG_S * speedMs };
  const stepS = clamp((0.5 * heightM) / speedMs, 0.04, 0.3);
  const reach = Math.ceil(LONGEST_LAG_S / stepS);
  const lags = Array.from({ length: 2 * reach + 1 }, (_, i) => (i - reach) * stepS);

  const telling: { misfitAt: MisfitAt; costs: number[] }[] = [];
  for (const misfitAt of strongestAnomalies(tracks, along, heightM, swathM, speedMs * LONGEST_LAG_S)) {
    const misfits = lags.map(misfitAt);
    if (misfits.some(({ share }) => share < MOST_MISFIT))
      telling.push({ misfitAt, costs: misfits.map(({ cost }) => cost) });
    if (telling.length === ENOUGH) break;
  }
  const totals = lags.map((_, i) => sum(telling.map(({ costs }) => costs[i] ?? 0)));
  const best = totals.indexOf(Math.min(...totals));
  const [before, middle = 0, after] = [totals[best - 1], totals[best], totals[best + 1]];
  // Lines that all run one way fit at any lag, and tell nothing.
  const rival = Math.min(...totals.filter((_, i) => Math.abs(i - best) > 1));
  if (before === undefined || after === undefined || !(rival - middle > LEAST_CONTRAST)) return unknown;

  const roughS = (lags[best] ?? 0) + stepS * lowestOf(before, middle, after);
  const fineS = stepS / 2;
  const [early = [], at = [], late = []] = [-fineS, 0, fineS].map((byS) =>
    telling.map(({ misfitAt }) => misfitAt(roughS + byS).cost),
  );
  const lagS = roughS + fineS * lowestOf(sum(early), sum(at), sum(late));
  // The more the anomalies pull different ways, and the flatter their sum, the less sure it is.
  const pull = Math.hypot(0.1, ...early.map((cost, i) => (cost - (late[i] ?? 0)) / 2));
  const bend = Math.max(1e-6, sum(early) - 2 * sum(at) + sum(late));
  return { lagS, isKnown: true, errorM: speedMs * Math.min(stepS, (fineS * pull) / bend) };
}
