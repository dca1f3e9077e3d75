import { AppError } from '@/lib/errors/app-error';
import { isOnEarth, type Position } from '@/lib/geo/position';
import type { RunFigures, RunWarning } from '@/lib/records/schemas/magnetic-run';
import { directionOf, earthFieldAt } from './earth-field';
import { estimateLag, type Lag } from './lag';
import { LEAST_NOISE_NT, levelled, removeHeadingError, splitAtTurns } from './level';
import type { Point } from './nearby';
import type { Readings } from './readings';
import { clamp, median, spread } from './statistics';
import { GUESSED_HEIGHT_M, type Samples, type Survey } from './survey';
import { placeOf, samplesOf, trackOf, type Track } from './track';

const FEWEST_READINGS = 100;
const FEWEST_SAMPLES = 40;
/** Depths are given only if this share of the readings has a height. */
const LEAST_WITH_HEIGHT = 0.9;
/** The crust and a fluxgate's calibration account for less than this share of the Earth's field. */
const MOST_FIELD_ERROR = 0.1;

/** Lines further apart than this many times the sensor's height see a shallow item from one line at best. */
const WIDEST_SWATH_HEIGHTS = 2.5;

export interface Prepared {
  /** Its samples are cleaned, but not yet levelled. */
  survey: Survey;
  figures: Omit<RunFigures, 'defaultThresholdNt' | 'lowestThresholdNt'>;
  lag: Lag;
  /** Where the sensor passed and measured nothing. */
  dropouts: Point[];
}

/** Up to some thousands of the finite values, from all over the lists. */
function someOf(lists: ArrayLike<number>[]): { values: number[]; share: number } {
  const values = [];
  let seen = 0;
  for (const list of lists) {
    for (let i = 0; i < list.length; i += 1 + (list.length >> 12), seen++)
      if (Number.isFinite(list[i])) values.push(list[i] ?? 0);
  }
  return { values, share: values.length / seen };
}

function assertUsable({ probes }: Readings): void {
  let [count, varies] = [0, false];
  for (const { nT } of probes) {
    const first = nT.find(Number.isFinite);
    for (let i = 0; i < nT.length; i++) {
      if (!Number.isFinite(nT[i])) continue;
      count++;
      varies ||= nT[i] !== first;
    }
  }
  if (count < FEWEST_READINGS)
    throw new AppError('invalid', {
      key: 'magnetic.tooFew',
      values: { count, least: FEWEST_READINGS },
    });
  if (!varies) throw new AppError('invalid', { key: 'magnetic.neverVary' });
}

/** From one line, an item to its left cannot be told from one to its right. */
function assertCoversGround({ x, y }: Samples): void {
  const mean = (at: (i: number) => number): number =>
    x.reduce((sum, _, i) => sum + at(i), 0) / x.length;
  const [midX, midY] = [mean((i) => x[i] ?? 0), mean((i) => y[i] ?? 0)];
  const xx = mean((i) => ((x[i] ?? 0) - midX) ** 2);
  const yy = mean((i) => ((y[i] ?? 0) - midY) ** 2);
  const xy = mean((i) => ((x[i] ?? 0) - midX) * ((y[i] ?? 0) - midY));
  const narrowest = (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy);
  if (!(narrowest > 0.15 ** 2)) throw new AppError('invalid', { key: 'magnetic.oneLine' });
}

function correctedSamples(tracks: Track[], lagS: number, heightM: number): Samples {
  const samples = samplesOf(tracks, lagS);
  let from = 0;
  for (const track of tracks) {
    const to = from + track.samples.length;
    const own = (list: Float64Array): Float64Array => list.subarray(from, to);
    const { x, y, z, nT, stretch } = samples;
    if (to > from)
      removeHeadingError(
        { x: own(x), y: own(y), z: own(z), nT: own(nT), stretch: stretch.subarray(from, to) },
        heightM,
      );
    from = to;
  }
  return splitAtTurns(samples);
}

/** Cleans the readings and puts them in their true places. Those that can give no results are refused. */
export function prepareSurvey(
  readings: Readings,
  swathM: number,
  today: Date,
  knownLag?: Lag,
): Prepared {
  assertUsable(readings);
  const probes = readings.probes.filter(({ nT }) => nT.length > 0);
  const origin: Position = {
    lat: median(someOf(probes.map(({ lat }) => lat)).values),
    lon: median(someOf(probes.map(({ lon }) => lon)).values),
  };
  if (!isOnEarth(origin)) throw new AppError('invalid', { key: 'magnetic.noGround' });
  const heights = someOf(probes.map(({ heightM }) => heightM));
  const sensorHeightM = median(heights.values);
  // A column of zeros is no height.
  const hasHeight = heights.share >= LEAST_WITH_HEIGHT && sensorHeightM > 0;
  const heightM = hasHeight ? clamp(sensorHeightM, 0.6, 10) : GUESSED_HEIGHT_M;

  const tracks = probes.map((probe) => trackOf(probe, origin, heightM, hasHeight));
  if (tracks.reduce((sum, { samples }) => sum + samples.length, 0) < FEWEST_SAMPLES)
    throw new AppError('invalid', { key: 'magnetic.noGround' });
  const { field, isOutsideModel } = earthFieldAt(origin, readings.date ?? today);
  const along = directionOf(field);
  const lag = knownLag ?? estimateLag(tracks, along, heightM, swathM);
  const samples = correctedSamples(tracks, lag.lagS, heightM);
  assertCoversGround(samples);
  const noiseNt = Math.max(LEAST_NOISE_NT, spread(levelled(samples, samples.nT, heightM)));
  const swing = {
    nT: tracks.flatMap((track) => track.samples.map(({ swingNt }) => swingNt)),
    rateHz: median(tracks.map((track) => track.sampleRateHz)),
  };
  const dropouts = tracks.flatMap((track) =>
    track.lost.map((reading) => placeOf(track, reading, lag.lagS)),
  );

  const raised: [RunWarning, boolean][] = [
    ['no-height', !hasHeight],
    ['no-date', !readings.date],
    ['field-outside-model', isOutsideModel],
    ['field-differs', Math.abs(median(samples.nT) / field.nT - 1) > MOST_FIELD_ERROR],
    ['lag-unknown', !lag.isKnown],
    ['wide-lines', swathM > WIDEST_SWATH_HEIGHTS * heightM],
    ['dropouts', dropouts.length > 0],
  ];
  return {
    survey: { origin, samples, hasHeight, along, noiseNt, swing, swathM, lagErrorM: lag.errorM },
    figures: {
      noiseNt,
      lagS: lag.lagS,
      rateHz: readings.rateHz,
      probes: readings.probes.length,
      sensorHeightM: hasHeight ? sensorHeightM : null,
      earthField: field,
      warnings: raised.filter(([, isRaised]) => isRaised).map(([warning]) => warning),
    },
    lag,
    dropouts,
  };
}
