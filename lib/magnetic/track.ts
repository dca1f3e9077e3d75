import { metresPerDegree } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { cleanReadings, fillGaps } from './clean';
import type { Vector } from './dipole';
import { removeSwing } from './hum';
import type { ProbeReadings } from './readings';
import { clamp, median } from './statistics';
import type { Samples } from './survey';

/** An anomaly is about as wide as the sensor is high, so samples this far apart lose nothing of it. */
const STEP_PER_HEIGHT = 0.3;
const LONGEST_STEP_M = 0.45;
/** A receiver gives a new position at least this often. A longer repeat is a halt. */
const SLOWEST_FIX_S = 2.1;
const SLOWEST_SPEED_MS = 0.2;

/** One probe's way as logged, and the samples that stand for its readings. */
export interface Track {
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  timeS: Float64Array;
  rateHz: number;
  sampleRateHz: number;
  speedMs: number;
  /** For each sample: the reading at its middle, its field, the swing taken from it, and whether it follows a break. */
  samples: { reading: number; nT: number; swingNt: number; isFirst: boolean }[];
  /** The readings of dropouts long enough to hide an anomaly. */
  lost: number[];
}

/** Positions in metres. Those that a slow receiver repeated are spread out between its fixes. */
function placesOf(
  { lat, lon, timeS }: ProbeReadings,
  origin: Position,
): [Float64Array, Float64Array] {
  const { east, north } = metresPerDegree(origin.lat);
  const [x, y] = [new Float64Array(lat.length), new Float64Array(lat.length)];
  for (let i = 0, fixS = -Infinity; i < lat.length; i++) {
    const isNew = i === 0 || lat[i] !== lat[i - 1] || lon[i] !== lon[i - 1];
    if (isNew) fixS = timeS[i] ?? 0;
    const isKept = isNew || (timeS[i] ?? 0) - fixS > SLOWEST_FIX_S;
    const degrees = (lon[i] ?? NaN) - origin.lon;
    x[i] = isKept ? (degrees - 360 * Math.round(degrees / 360)) * east : NaN;
    y[i] = isKept ? ((lat[i] ?? NaN) - origin.lat) * north : NaN;
  }
  fillGaps(x, timeS);
  fillGaps(y, timeS);
  return [x, y];
}

/** Half of a low-pass filter that leaves one reading in `factor` worth keeping: Lanczos's. */
function lowPass(factor: number): number[] {
  const sinc = (u: number): number => (u === 0 ? 1 : Math.sin(Math.PI * u) / (Math.PI * u));
  return Array.from(
    { length: factor > 1 ? 3 * factor : 1 },
    (_, i) => sinc(i / factor) * sinc(i / factor / 3),
  );
}

/** The filtered value at `at`. Near an end it narrows on both sides, so that a slope stays in place. */
function filtered(nT: Float64Array, taps: number[], at: number, room: number): number {
  let sum = nT[at] ?? 0;
  let weight = 1;
  for (let i = 1; i < taps.length && i <= room; i++) {
    sum += (taps[i] ?? 0) * ((nT[at - i] ?? 0) + (nT[at + i] ?? 0));
    weight += 2 * (taps[i] ?? 0);
  }
  return sum / weight;
}

/** `heightM` is the sensor's usual height, or a guess at it. */
export function trackOf(
  probe: ProbeReadings,
  origin: Position,
  heightM: number,
  hasHeight: boolean,
): Track {
  const { timeS } = probe;
  const [x, y] = placesOf(probe, origin);
  const z = hasHeight ? new Float64Array(probe.heightM) : new Float64Array(x.length);
  fillGaps(z, timeS);
  if (Number.isNaN(z[0])) z.fill(heightM);
  const apartM = (i: number, j: number): number =>
    Math.sqrt(((x[i] ?? 0) - (x[j] ?? 0)) ** 2 + ((y[i] ?? 0) - (y[j] ?? 0)) ** 2);
  const apartS = (i: number, j: number): number => (timeS[j] ?? 0) - (timeS[i] ?? 0);

  const [rates, speeds]: [number[], number[]] = [[], []];
  for (let i = 10; i < x.length; i += 10) {
    const seconds = apartS(i - 10, i);
    if (seconds <= 0) continue;
    rates.push(10 / seconds);
    if (apartM(i - 10, i) > SLOWEST_SPEED_MS * seconds) speeds.push(apartM(i - 10, i) / seconds);
  }
  const [rateHz, speedMs] = [median(rates) || 1, median(speeds) || SLOWEST_SPEED_MS];
  const readingM = speedMs / rateHz;
  const { nT, isLost } = cleanReadings(probe.nT, timeS, rateHz, readingM / heightM);

  const swing = removeSwing(nT, rateHz);

  const stepM = Math.min(LONGEST_STEP_M, STEP_PER_HEIGHT * heightM);
  const factor = clamp(Math.round(stepM / readingM), 1, 50);
  const taps = lowPass(factor);
  const track: Track = {
    x,
    y,
    z,
    timeS,
    rateHz,
    sampleRateHz: rateHz / factor,
    speedMs,
    samples: [],
    lost: [],
  };
  const addStretch = (first: number, last: number): void => {
    for (let i = first, previous = -1; i <= last; i++) {
      // A hovering drone would fill a window with one spot's readings.
      if (previous >= 0 && (i - previous < factor || apartM(previous, i) < stepM / 3)) continue;
      if (isLost[i]) continue;
      const value = filtered(nT, taps, i, Math.min(i - first, last - i));
      track.samples.push({ reading: i, nT: value, swingNt: swing[i] ?? 0, isFirst: previous < 0 });
      previous = i;
    }
  };
  const longestGapM = Math.max(2.5 * readingM, 2 * stepM);
  let [first, last] = [-1, -1];
  for (let i = 0; i <= x.length; i++) {
    if (i < x.length && isLost[i]) continue;
    const gapM = Math.max(apartM(last, i), speedMs * Math.abs(apartS(last, i)));
    if (last < 0 || i === x.length || gapM > longestGapM) {
      if (last >= 0) addStretch(first, last);
      if ((i - last - 1) * readingM > heightM)
        for (let j = last + 1; j < i; j++) track.lost.push(j);
      first = i;
    }
    last = i;
  }
  return track;
}

/** Where the sensor was when it measured this reading, which the log wrote down `lagS` later. */
export function placeOf({ x, y, z, timeS, rateHz }: Track, reading: number, lagS: number): Vector {
  const wantedS = (timeS[reading] ?? 0) - lagS;
  // A jump in the clock ends the search: nothing is known of the way across it.
  const isJoined = (i: number): boolean =>
    Math.abs((timeS[i + 1] ?? Infinity) - (timeS[i] ?? Infinity)) < 5 / rateHz + SLOWEST_FIX_S;
  let i = reading;
  while (i > 0 && (timeS[i] ?? 0) > wantedS && isJoined(i - 1)) i--;
  while (i < x.length - 1 && (timeS[i + 1] ?? 0) <= wantedS && isJoined(i)) i++;
  const next = i < x.length - 1 && isJoined(i) ? i + 1 : i;
  const seconds = (timeS[next] ?? 0) - (timeS[i] ?? 0);
  const share = seconds > 0 ? clamp((wantedS - (timeS[i] ?? 0)) / seconds, 0, 1) : 0;
  return {
    x: (x[i] ?? 0) * (1 - share) + (x[next] ?? 0) * share,
    y: (y[i] ?? 0) * (1 - share) + (y[next] ?? 0) * share,
    z: (z[i] ?? 0) * (1 - share) + (z[next] ?? 0) * share,
  };
}

/** The samples of all probes, not yet levelled. */
export function samplesOf(tracks: Track[], lagS: number): Samples {
  const count = tracks.reduce((sum, { samples }) => sum + samples.length, 0);
  const list = (): Float64Array => new Float64Array(count);
  const all = { x: list(), y: list(), z: list(), nT: list(), stretch: new Int32Array(count) };
  let [i, stretch] = [0, -1];
  for (const track of tracks) {
    for (const { reading, nT, isFirst } of track.samples) {
      const { x, y, z } = placeOf(track, reading, lagS);
      if (isFirst) stretch++;
      all.x[i] = x;
      all.y[i] = y;
      all.z[i] = z;
      all.nT[i] = nT;
      all.stretch[i++] = stretch;
    }
  }
  return all;
}
