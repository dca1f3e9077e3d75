import type { Position } from '@/lib/geo/position';
import type { Dipole, Vector } from './dipole';

/** The readings of all probes, each probe's in the order of time. The lists are equally long. */
export interface Samples {
  /** Metres east and north of the survey's origin, with the lag taken out. */
  x: Float64Array;
  y: Float64Array;
  /** Above ground. Without heights it is 0 throughout, so that all is relative to the sensor. */
  z: Float64Array;
  /** The anomaly: cleaned, and levelled to about 0 over empty ground. */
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
