import type { Position } from '@/lib/geo/position';
import type { Dipole, Vector } from './dipole';
import { clamp, median } from './statistics';

/** The readings of all probes, each probe's in the order of time. The lists are equally long. */
export interface Samples {
  /** Metres east and north of the survey's origin, with the lag taken out. */
  x: Float64Array;
  y: Float64Array;
  /** Above ground. Without heights it is 0 throughout, so that all is relative to the sensor. */
  z: Float64Array;
  /** Cleaned. Picking needs no more, but maps and views need it levelled to 0 over empty ground. */
  nT: Float64Array;
  /** Samples in a row with the same number are one probe's unbroken stretch. */
  stretch: Int32Array;
}

/** All that picking needs. To pick a copy, give it other `samples.nT`. */
export interface Survey {
  /** `movedBy(origin, x, y)` is a sample's position. */
  origin: Position;
  samples: Samples;
  hasHeight: boolean;
  /** The direction of the Earth's field, of length 1. */
  along: Vector;
  /** Of one sample, over quiet ground. */
  noiseNt: number;
  /** The sensor's swing, as it was measured between the anomalies and taken from the samples. */
  swing?: { nT: number[]; rateHz: number };
  swathM: number;
  /** How far an error in the lag may have moved a pick. */
  lagErrorM: number;
}

/** A pick in the survey's metres. */
export interface Anomaly {
  x: number;
  y: number;
  /** Null where none explains enough of it to give a depth and a size. */
  dipole: Dipole | null;
  amplitudeNt: number;
  fit: number;
  accuracyM: number;
  mayBeSeveral: boolean;
}

/** Magnetometers are flown about this high. It sets the size of filters where no height is known. */
export const GUESSED_HEIGHT_M = 1.2;

/** The height that filters and windows are sized by. */
export function usualHeightM({
  samples,
  hasHeight,
}: Pick<Survey, 'samples' | 'hasHeight'>): number {
  return hasHeight ? clamp(median(samples.z), 0.6, 10) : GUESSED_HEIGHT_M;
}
