import { movedBy } from '@/lib/geo/offset';
import { reportProgress } from '@/lib/progress';
import type {
  AnomalyView,
  MagneticPick,
  ReachTrial,
  RunFigures,
} from '@/lib/records/schemas/magnetic-run';
import { anomalyMap } from './anomaly-map';
import { momentAm2 } from './dipole';
import { findDisturbance, type Disturbance } from './disturbance';
import { DEFAULT_THRESHOLD_NT, LOWEST_THRESHOLD_NT, pickAnomalies } from './pick';
import { prepareSurvey } from './prepare';
import { measureReach } from './reach';
import type { Readings } from './readings';
import type { Anomaly, Survey } from './survey';
import { viewer } from './views';

export { unsearchedGround, type Disturbance } from './disturbance';

/** Raise it whenever the same log could give other picks. */
export const METHOD = 'dipoles-1';

export interface ProcessOptions {
  /** The flight's swath: how far apart its lines may be. */
  swathM: number;
  /** Stands for the date of an undated log. */
  today: Date;
  measuresReach?: boolean;
}

/** The levelled anomaly on a grid of WGS 84 degrees, in rows from north to south. NaN far from any reading. */
export interface AnomalyMap {
  west: number;
  north: number;
  cellLon: number;
  cellLat: number;
  width: number;
  height: number;
  nT: Float32Array;
}

export interface Processed {
  figures: RunFigures;
  /** Strongest first, down to `figures.lowestThresholdNt`. */
  picks: (MagneticPick & { view: AnomalyView })[];
  disturbance: Disturbance;
  reach: ReachTrial[];
  map: AnomalyMap;
}

function rounded(value: number, places: number): number {
  return Number(value.toFixed(places));
}

function pickOf({ origin, hasHeight }: Survey, anomaly: Anomaly, index: number): MagneticPick {
  const { x, y, dipole, mayBeSeveral } = anomaly;
  return {
    number: index + 1,
    ...movedBy(origin, x, y),
    accuracyM: Math.ceil(100 * anomaly.accuracyM) / 100,
    amplitudeNt: rounded(anomaly.amplitudeNt, 1),
    depthM: dipole && hasHeight ? rounded(Math.max(0, -dipole.z), 2) : null,
    momentAm2: dipole && Number(momentAm2(dipole).toPrecision(3)),
    fit: rounded(anomaly.fit, 2),
    mayBeSeveral,
  };
}

/** From raw readings to picks. Readings that give no results are refused with the cause. */
export function processReadings(readings: Readings, options: ProcessOptions): Processed {
  const { swathM, today, measuresReach = true } = options;
  const { survey, lag, dropouts, figures: found } = prepareSurvey(readings, swathM, today);
  const picked = pickAnomalies(survey, (share) => reportProgress(0.2 + 0.4 * share));
  const { disturbance, isDisturbed, isNoisy } = findDisturbance(picked, dropouts);
  if (isDisturbed) found.warnings.push('disturbed-ground');
  if (isNoisy) found.warnings.push('noisy-ground');
  const figures = {
    ...found,
    noiseNt: rounded(found.noiseNt, 2),
    lagS: rounded(found.lagS, 3),
    defaultThresholdNt: DEFAULT_THRESHOLD_NT,
    lowestThresholdNt: LOWEST_THRESHOLD_NT,
  };
  reportProgress(0.6);

  const samples = picked.sources.levelledSamples();
  const viewOf = viewer({ ...survey, samples }, picked.anomalies);
  const picks = picked.anomalies.map((anomaly, index) => ({
    ...pickOf(survey, anomaly, index),
    view: viewOf(anomaly),
  }));
  const map = anomalyMap(samples, survey.origin, swathM);
  reportProgress(0.7);

  // The planted dipoles must not tell the lag better than the flight's own anomalies did.
  const pick = (copy: Readings): MagneticPick[] => {
    const planted = prepareSurvey(copy, swathM, today, lag).survey;
    return pickAnomalies(planted).anomalies.map((anomaly, index) =>
      pickOf(planted, anomaly, index),
    );
  };
  const { disturbed } = disturbance;
  const reach = measuresReach
    ? measureReach(readings, { figures, swathM, picks, disturbed, pick })
    : [];
  return { figures, picks, disturbance, reach, map };
}
