// A lag shifts lines flown one way against those flown the other, and tears each anomaly into a zigzag.
// The true lag is the one at which dipoles explain the strongest anomalies best.
import { lagFromBackground } from './background-lag';
import type { Vector } from './dipole';
import { fitDipoles, fitNear, type Fit, type Limits } from './fit';
import { LEAST_NOISE_NT, levelled, sampleStepM, splitAtTurns } from './level';
import { apartM, indexSamples, pointOf } from './nearby';
import { MODEL_ERROR } from './sources';
import { clamp, dot, median, spread, sum } from './statistics';
import type { Samples } from './survey';
import { placeOf, samplesOf, type Track } from './track';
import { Window } from './window';

const LONGEST_LAG_S = 1.2;
/** What a lag is likely to be where nothing tells. */
const USUAL_LAG_S = 0.2;
const [MOST_TRIED, ENOUGH] = [30, 16];
/** An anomaly tells the lag if, at some lag, a dipole leaves less than this share of it. */
const MOST_MISFIT = 0.3;
/** By how much the anomalies' costs must rise in all, at the other lags. */
const LEAST_CONTRAST = 1;
/** Within this of a turn, heading error passes for an anomaly. */
const FROM_TURN_M = 3;

export interface Lag {
  lagS: number;
  isKnown: boolean;
  /** How far its error may move a pick. */
  errorM: number;
}

/** One strong anomaly, whose samples can be moved to where a lag would put them. */
interface Witness {
  /** The window at `lagS`, of the samples that lie round the anomaly at `chosenAtS`. */
  windowAt(lagS: number, chosenAtS: number): Window;
  /** The better of a fresh fit and one that starts from an earlier one. */
  fit(window: Window, earlier?: Fit): Fit;
}

/** The samples at the peaks of the strongest anomalies, well apart. */
function strongestPeaks(
  samples: Samples,
  sizes: Float64Array,
  leastNt: number,
  heightM: number,
): number[] {
  const size = (i: number): number => Math.abs(sizes[i] ?? 0);
  const span = Math.ceil(FROM_TURN_M / sampleStepM(samples));
  const peaks = [];
  for (let i = span; i < sizes.length - span; i++) {
    const isPeak = size(i) > leastNt && size(i) >= size(i - 1) && size(i) > size(i + 1);
    if (isPeak && samples.stretch[i - span] === samples.stretch[i + span]) peaks.push(i);
  }
  const chosen: number[] = [];
  for (const peak of peaks.sort((a, b) => size(b) - size(a))) {
    const point = pointOf(samples, peak);
    if (chosen.every((i) => apartM(pointOf(samples, i), point) > 4 * heightM)) chosen.push(peak);
    if (chosen.length === 4 * MOST_TRIED) break;
  }
  // The very strongest may all belong to one fence, so weaker ones take turns with them.
  const first = MOST_TRIED / 2;
  return chosen
    .map((peak, rank) => ({ peak, turn: rank < first ? rank : (rank - first) / 3 }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_TRIED)
    .map(({ peak }) => peak);
}

function witnessesOf(
  tracks: Track[],
  along: Vector,
  speedMs: number,
  heightM: number,
  swathM: number,
): Witness[] {
  const samples = splitAtTurns(samplesOf(tracks, 0));
  const sizes = levelled(samples, samples.nT, heightM);
  const noiseNt = Math.max(LEAST_NOISE_NT, spread(sizes));
  const errorAt = (i: number): number =>
    noiseNt + MODEL_ERROR * Math.max(Math.abs(sizes[i - 1] ?? 0), Math.abs(sizes[i + 1] ?? 0));
  const search = indexSamples(samples);
  // Two lines can be explained at almost any lag, so a window holds at least three.
  const radiusM = Math.max(3 * heightM, Math.min(1.7 * swathM, 5 * heightM));
  const move = (i: number, lagS: number): void => {
    let own = i;
    for (const track of tracks) {
      const sample = track.samples[own];
      own -= track.samples.length;
      if (!sample) continue;
      ({
        x: samples.x[i],
        y: samples.y[i],
        z: samples.z[i],
      } = placeOf(track, sample.reading, lagS));
      return;
    }
  };
  return strongestPeaks(samples, sizes, Math.max(2, 8 * noiseNt), heightM).map((peak): Witness => {
    const near = search(pointOf(samples, peak), radiusM + 2 * speedMs * LONGEST_LAG_S);
    return {
      windowAt(lagS, chosenAtS) {
        for (const i of near) move(i, chosenAtS);
        const centre = pointOf(samples, peak);
        const members = near.filter((i) => apartM(pointOf(samples, i), centre) < radiusM);
        if (lagS !== chosenAtS) for (const i of members) move(i, lagS);
        return new Window(samples, members, errorAt);
      },
      fit(window, earlier) {
        const sensor = { ...pointOf(samples, peak), z: samples.z[peak] ?? 0 };
        const limits: Limits = {
          lowestZ: sensor.z - 4 * heightM,
          highestZ: sensor.z - 0.6 * heightM,
          reachM: radiusM / 2,
        };
        const fresh = fitNear(window, along, sensor, 1.3 * heightM, limits, earlier ? 12 : 6);
        const followed = earlier ? fitDipoles(window, along, earlier.dipoles, limits) : fresh;
        return followed.misfit < fresh.misfit ? followed : fresh;
      },
    };
  });
}

/** A logarithm, so that no one anomaly outvotes the rest. */
function costOf(misfit: number, count: number): number {
  return Math.log(misfit / Math.max(1, count) + 0.1);
}

/** An anomaly's cost at lags far apart. Null if no dipole explains it at any. */
function roughCosts(witness: Witness, lags: number[]): number[] | null {
  const tries = lags.map((lagS) => {
    const window = witness.windowAt(lagS, lagS);
    const whole = dot(window.data, window.data, window.count);
    return { whole, explained: whole - witness.fit(window).misfit, count: window.count };
  });
  // A wrong lag can move part of the anomaly out of the window. That part counts as unexplained.
  const most = Math.max(...tries.map(({ whole }) => whole));
  const count = Math.max(...tries.map((each) => each.count));
  const left = tries.map(({ explained }) => most - explained);
  const tells = count >= 20 && Math.min(...left) < MOST_MISFIT * most;
  return tells ? left.map((misfit) => costOf(misfit, count)) : null;
}

/** Its cost at lags close together, all from the same samples. */
function fineCosts(witness: Witness, lags: number[], roughS: number): number[] {
  let fit = witness.fit(witness.windowAt(roughS, roughS));
  return lags.map((lagS) => {
    const window = witness.windowAt(lagS, roughS);
    fit = witness.fit(window, fit);
    return costOf(fit.misfit, window.count);
  });
}

function around(middleS: number, stepS: number, steps: number): number[] {
  return Array.from({ length: 2 * steps + 1 }, (_, i) => middleS + (i - steps) * stepS);
}

export function estimateLag(tracks: Track[], along: Vector, heightM: number, swathM: number): Lag {
  const speedMs = median(tracks.map((track) => track.speedMs));
  // The geology gives a first guess. On simulated surveys it errs by up to three times its stated error.
  const background = lagFromBackground(tracks, speedMs, heightM, swathM);
  const errorS = Math.max(USUAL_LAG_S / 2, 3 * (background?.errorS ?? Infinity));
  const guess =
    background && errorS < 2 * USUAL_LAG_S
      ? { ...background, errorS }
      : { lagS: 0, errorS: USUAL_LAG_S };
  const unknown = { lagS: guess.lagS, isKnown: false, errorM: guess.errorS * speedMs };
  const surprise = (lagS: number): number =>
    Math.log(1 + ((lagS - guess.lagS) / guess.errorS) ** 2);

  const stepS = clamp((0.4 * heightM) / speedMs, 0.04, 0.3);
  const lags = around(0, stepS, Math.ceil(LONGEST_LAG_S / stepS));
  const telling: { witness: Witness; costs: number[] }[] = [];
  for (const witness of witnessesOf(tracks, along, speedMs, heightM, swathM)) {
    const costs = roughCosts(witness, lags);
    if (costs && telling.push({ witness, costs }) === ENOUGH) break;
  }
  const totals = lags.map((_, i) => sum(telling.map(({ costs }) => costs[i] ?? 0)));
  const scores = lags.map((lagS, i) => (totals[i] ?? 0) + surprise(lagS));
  const rough = scores.indexOf(Math.min(...scores));
  // Lines that all run one way fit at any lag, and tell nothing.
  if (!(median(totals) - (totals[rough] ?? 0) > LEAST_CONTRAST)) return unknown;

  const [roughS, fineS] = [lags[rough] ?? 0, stepS / 2];
  const fineLags = around(roughS, fineS, 4);
  const costs = telling.map(({ witness }) => fineCosts(witness, fineLags, roughS));
  const fineScores = fineLags.map(
    (lagS, i) => sum(costs.map((each) => each[i] ?? 0)) + surprise(lagS) / 10,
  );
  const best = fineScores.indexOf(Math.min(...fineScores));
  const [before, middle = 0, after] = [
    fineScores[best - 1],
    fineScores[best],
    fineScores[best + 1],
  ];
  if (before === undefined || after === undefined) return unknown;
  // The lowest point of a parabola. The more the anomalies pull different ways, the less sure it is.
  const bend = before - 2 * middle + after;
  const pull = Math.hypot(
    0.1,
    ...costs.map((each) => ((each[best - 1] ?? 0) - (each[best + 1] ?? 0)) / 2),
  );
  const errorM = (speedMs * fineS * pull) / bend;
  const lagS = (fineLags[best] ?? 0) + (fineS * (before - after)) / (2 * bend);
  return errorM < unknown.errorM ? { lagS, isKnown: true, errorM } : unknown;
}
