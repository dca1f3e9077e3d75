// The geology is the same whichever way it is flown over. So where a line reads higher than the
// opposite lines beside it just as the field falls, and lower as it rises, its readings come late.
import { forEachStretch, levelled, sampleStepM, splitAtTurns } from './level';
import { indexSamples, pointOf } from './nearby';
import { clamp } from './statistics';
import { samplesOf, type Track } from './track';

const MOST_COMPARED = 3000;
const FEWEST_LINES = 5;
/** A slope is measured from this far before a sample to this far after it. */
const SLOPE_M = 2;

export interface LagEstimate {
  lagS: number;
  errorS: number;
}

/** For each line, how its samples differ from the lines on both sides, and the slope there in nT/m. */
function compareLines(tracks: Track[], lagS: number, heightM: number, swathM: number): { difference: number; slope: number; weight: number }[][] {
  const samples = splitAtTurns(samplesOf(tracks, lagS));
  const { x, y, nT, stretch } = samples;
  const anomaly = levelled(samples, nT, heightM);
  const search = indexSamples(samples);
  const span = Math.ceil(SLOPE_M / sampleStepM(samples));
  const background = (i: number): number => (nT[i] ?? 0) - (anomaly[i] ?? 0);
  const isInside = (i: number): boolean => stretch[i - span] === stretch[i] && stretch[i + span] === stretch[i];
  const rise = (i: number): number => background(i + span) - background(i - span);
  const east = (i: number): number => (x[i + span] ?? 0) - (x[i - span] ?? 0);
  const north = (i: number): number => (y[i + span] ?? 0) - (y[i - span] ?? 0);

  const lines: ReturnType<typeof compareLines> = [];
  const stride = Math.max(span, Math.ceil(nT.length / MOST_COMPARED));
  forEachStretch(stretch, (from, to) => {
    const line = [];
    for (let i = from + 2 * span; i < to - 2 * span; i += stride) {
      const lengthM = Math.hypot(east(i), north(i));
      const [cos, sin] = [east(i) / lengthM, north(i) / lengthM];
      const sides = [0, 1].map(() => ({ at: -1, apartM: Infinity, alongM: 0 }));
      for (const j of search(pointOf(samples, i), Math.min(8, 1.6 * swathM))) {
        if (!isInside(j) || east(j) * cos + north(j) * sin > -0.7 * lengthM) continue;
        const dx = (x[j] ?? 0) - (x[i] ?? 0);
        const dy = (y[j] ?? 0) - (y[i] ?? 0);
        const [side, apartM] = [dy * cos > dx * sin ? 0 : 1, Math.sqrt(dx * dx + dy * dy)];
        if (apartM < (sides[side]?.apartM ?? 0)) sides[side] = { at: j, apartM, alongM: dx * cos + dy * sin };
      }
      const [left, right] = sides;
      if (!left || !right || left.at < 0 || right.at < 0) continue;
      const share = right.apartM / (left.apartM + right.apartM);
      const between = (of: (side: NonNullable<typeof left>) => number): number => share * of(left) + (1 - share) * of(right);
      const slope = (rise(i) - between(({ at }) => rise(at))) / 2 / lengthM;
      const difference = background(i) - between(({ at, alongM }) => background(at) - slope * alongM);
      // Near an item the lines differ for another reason.
      const disturbance = [i, left.at, right.at].flatMap((at) => [at - span, at, at + span]).reduce((sum, at) => sum + (anomaly[at] ?? 0) ** 2, 0);
      line.push({ difference, slope, weight: 1 / (1 + disturbance / 9) ** 2 });
    }
    if (line.length >= 4) lines.push(line);
  });
  return lines;
}

/** Null where too few lines run against their neighbours. Over flat geology its error is large. */
export function lagFromBackground(tracks: Track[], speedMs: number, heightM: number, swathM: number): LagEstimate | null {
  let estimate = { lagS: 0, errorS: Infinity };
  for (let round = 0; round < 2; round++) {
    // Each line has its own offset, from heading error and drift.
    const lines = compareLines(tracks, estimate.lagS, heightM, swathM).map((line) => {
      const sum = (of: (point: (typeof line)[number]) => number): number =>
        line.reduce((total, point) => total + point.weight * of(point), 0);
      const meanSlope = sum(({ slope }) => slope) / sum(() => 1);
      return {
        pull: sum(({ slope, difference }) => (slope - meanSlope) * difference),
        hold: sum(({ slope }) => (slope - meanSlope) ** 2),
      };
    });
    const hold = lines.reduce((sum, line) => sum + line.hold, 0);
    if (lines.length < FEWEST_LINES || !(hold > 0)) return null;
    // The lines are shifted against each other by twice the way flown during the lag.
    const shiftM = lines.reduce((sum, line) => sum + line.pull, 0) / hold;
    const scatter = lines.reduce((sum, line) => sum + (line.pull - shiftM * line.hold) ** 2, 0);
    estimate = {
      lagS: estimate.lagS - clamp(shiftM / (2 * speedMs), -2, 2),
      // Neighbouring lines share their errors, which doubles the formal one.
      errorS: Math.sqrt(scatter) / hold / speedMs,
    };
  }
  return estimate;
}
