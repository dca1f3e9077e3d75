import { dot, median, SIGMA_PER_MEDIAN, solve, spread } from './statistics';
import type { Samples } from './survey';

/** Waves this many times longer than the sensor is high are background: drift and geology. */
const BACKGROUND_HEIGHTS = 8;
/** No instrument is quieter, and weights must stay finite. */
export const LEAST_NOISE_NT = 0.03;
const NOISE_BLOCK = 16;
/** A turn is a change of more than 60° between this far before a sample and this far after it. */
const TURN_M = 3;

export function forEachStretch(
  stretch: Int32Array,
  visit: (from: number, to: number) => void,
): void {
  for (let from = 0, i = 1; i <= stretch.length; i++) {
    if (i < stretch.length && stretch[i] === stretch[from]) continue;
    visit(from, i);
    from = i;
  }
}

/** The same samples with a new stretch after each turn, where the geology's slope doubles back. */
export function splitAtTurns(samples: Samples): Samples {
  const { x, y } = samples;
  const span = Math.ceil(TURN_M / sampleStepM(samples));
  const straightness = (i: number): number => {
    const ax = (x[i] ?? 0) - (x[i - span] ?? 0);
    const ay = (y[i] ?? 0) - (y[i - span] ?? 0);
    const bx = (x[i + span] ?? 0) - (x[i] ?? 0);
    const by = (y[i + span] ?? 0) - (y[i] ?? 0);
    return (ax * bx + ay * by) / Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
  };
  const stretch = new Int32Array(x.length);
  let number = 0;
  forEachStretch(samples.stretch, (from, to) => {
    let [start, first] = [from, -1];
    for (let i = from + span; i < to - span; i++) {
      if (straightness(i) < 0.5) {
        if (first < 0) first = i;
      } else if (first >= 0) {
        stretch.fill(number++, start, (start = (first + i) >> 1));
        first = -1;
      }
    }
    stretch.fill(number++, start, to);
  });
  return { ...samples, stretch };
}

/** Whittaker's smoother: the curve nearest to the weighted values, at a price for each bend. */
function smooth(
  values: Float64Array,
  weights: Float64Array,
  stiffness: number,
  out: Float64Array,
): void {
  const n = values.length;
  const start = values[0] ?? 0;
  // The system has five diagonals. `near` and `far` are the two below the main one of its factor.
  const [near, far] = [new Float64Array(n), new Float64Array(n)];
  let [pivot1, pivot2, near1, far1, far2, sum1, sum2] = [0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < n; i++) {
    const starts = i < n - 2 ? stiffness : 0;
    const centres = i > 0 && i < n - 1 ? stiffness : 0;
    const weight = weights[i] ?? 0;
    const diagonal = weight + starts + 4 * centres + (i > 1 ? stiffness : 0);
    const pivot = diagonal - near1 * near1 * pivot1 - far2 * far2 * pivot2;
    const sum = weight * ((values[i] ?? 0) - start) - near1 * sum1 - far2 * sum2;
    near1 = near[i] = (-2 * (starts + centres) - near1 * far1 * pivot1) / pivot;
    far2 = far1;
    far1 = far[i] = starts / pivot;
    out[i] = sum / pivot;
    pivot2 = pivot1;
    pivot1 = pivot;
    sum2 = sum1;
    sum1 = sum;
  }
  for (let i = n - 1, next = 0, second = 0; i >= 0; i--) {
    const value = (out[i] ?? 0) - (near[i] ?? 0) * next - (far[i] ?? 0) * second;
    out[i] = value + start;
    second = next;
    next = value;
  }
}

export function sampleStepM({ x, y }: Samples): number {
  const steps = [];
  for (let i = 1; i < x.length; i += 1 + (x.length >> 10))
    steps.push(Math.hypot((x[i] ?? 0) - (x[i - 1] ?? 0), (y[i] ?? 0) - (y[i - 1] ?? 0)));
  return Math.max(0.01, median(steps) || 0);
}

/** The values without their slow background. With each further round, anomalies pull at it less. */
export function levelled(
  samples: Samples,
  values: Float64Array,
  heightM: number,
  rounds = 3,
): Float64Array {
  const stiffness = ((BACKGROUND_HEIGHTS * heightM) / sampleStepM(samples) / (2 * Math.PI)) ** 4;
  const weights = new Float64Array(values.length).fill(1);
  const left = new Float64Array(values.length);
  for (let round = 1; ; round++) {
    forEachStretch(samples.stretch, (from, to) =>
      smooth(
        values.subarray(from, to),
        weights.subarray(from, to),
        stiffness,
        left.subarray(from, to),
      ),
    );
    for (let i = 0; i < left.length; i++) left[i] = (values[i] ?? 0) - (left[i] ?? 0);
    if (round === rounds) return left;
    const usual = 4 * Math.max(LEAST_NOISE_NT, spread(left));
    for (let i = 0; i < left.length; i++)
      weights[i] = Math.max(1e-3, 1 / (1 + ((left[i] ?? 0) / usual) ** 2));
  }
}

/** The noise about each sample: the middle one of five blocks', so that one anomaly does not raise it. */
export function noiseAlong(left: Float64Array): Float64Array {
  const block = new Float64Array(NOISE_BLOCK);
  const blocks = new Float64Array(Math.ceil(left.length / NOISE_BLOCK));
  for (let b = 0; b < blocks.length; b++) {
    const from = Math.max(0, Math.min(b * NOISE_BLOCK, left.length - NOISE_BLOCK));
    for (let i = 0; i < NOISE_BLOCK; i++) block[i] = Math.abs(left[from + i] ?? 0);
    blocks[b] = SIGMA_PER_MEDIAN * (block.sort()[NOISE_BLOCK / 2] ?? 0);
  }
  const noise = new Float64Array(left.length);
  for (let b = 0; b < blocks.length; b++) {
    const usual = median(blocks.subarray(Math.max(0, b - 2), b + 3));
    noise.fill(Math.max(LEAST_NOISE_NT, usual), b * NOISE_BLOCK, (b + 1) * NOISE_BLOCK);
  }
  return noise;
}

/**
 * Subtracts what one probe reads of the drone's own magnetism, which turns with its heading. Along a
 * line that is constant and levelled away, but at each turn it would look like an anomaly.
 */
export function removeHeadingError(samples: Samples, heightM: number): void {
  const { x, y, nT, stretch } = samples;
  const n = nT.length;
  const [east, north] = [new Float64Array(n), new Float64Array(n)];
  for (let i = 0; i < n; i++) {
    const from = i > 0 && stretch[i - 1] === stretch[i] ? i - 1 : i;
    const to = i < n - 1 && stretch[i + 1] === stretch[i] ? i + 1 : i;
    const dx = (x[to] ?? 0) - (x[from] ?? 0);
    const dy = (y[to] ?? 0) - (y[from] ?? 0);
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    east[i] = dx / length;
    north[i] = dy / length;
  }
  const level = (values: Float64Array): Float64Array => levelled(samples, values, heightM, 1);
  const [data, a, b] = [level(nT), level(east), level(north)];
  const usual = 3 * Math.max(LEAST_NOISE_NT, spread(data));
  const [weightedA, weightedB] = [new Float64Array(n), new Float64Array(n)];
  let [perEast, perNorth] = [0, 0];
  for (let round = 0; round < 5; round++) {
    for (let i = 0; i < n; i++) {
      const left = (data[i] ?? 0) - perEast * (a[i] ?? 0) - perNorth * (b[i] ?? 0);
      const weight = 1 / (1 + (left / usual) ** 2);
      weightedA[i] = weight * (a[i] ?? 0);
      weightedB[i] = weight * (b[i] ?? 0);
    }
    // The added 1 keeps the answer near 0 where the drone never turned.
    [perEast = 0, perNorth = 0] = solve(
      [dot(weightedA, a, n) + 1, 0, dot(weightedA, b, n), dot(weightedB, b, n) + 1],
      [dot(weightedA, data, n), dot(weightedB, data, n)],
    );
  }
  for (let i = 0; i < n; i++)
    nT[i] = (nT[i] ?? 0) - perEast * (east[i] ?? 0) - perNorth * (north[i] ?? 0);
}
