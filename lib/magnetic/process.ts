import type { Shape } from '@/lib/geo/shape';
import type {
  AnomalyView,
  MagneticPick,
  ReachTrial,
  RunFigures,
} from '@/lib/records/schemas/magnetic-run';
import type { Readings } from './readings';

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

/** Where the ground is disturbed, and how noisy the rest is. It is stored as JSON. */
export interface Disturbance {
  /** Too disturbed to search at any threshold. */
  disturbed: Shape | null;
}

export interface Processed {
  figures: RunFigures;
  /** Strongest first, down to `figures.lowestThresholdNt`. */
  picks: (MagneticPick & { view: AnomalyView })[];
  disturbance: Disturbance;
  reach: ReachTrial[];
  map: AnomalyMap;
}

/** From raw readings to picks. Readings that give no results are refused with the cause. */
export function processReadings(readings: Readings, options: ProcessOptions): Processed {
  throw new Error(String([readings, options]));
}

/** The ground that cannot be said to have been searched at this threshold. */
export function unsearchedGround(disturbance: Disturbance, thresholdNt: number): Shape | null {
  throw new Error(String([disturbance, thresholdNt]));
}
