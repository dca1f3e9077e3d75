/** One probe's readings in the order of time. All its lists are equally long. */
export interface ProbeReadings {
  /** As logged, with any lag still in them. */
  lat: Float64Array;
  lon: Float64Array;
  /** Seconds from any start. */
  timeS: Float64Array;
  /** Above ground. NaN where it is not known. */
  heightM: Float32Array;
  /** The total field. NaN where the instrument gave nothing usable. */
  nT: Float64Array;
}

/** A flight's magnetic readings. A log of more than 50 a second has been filtered down to about that. */
export interface Readings {
  probes: ProbeReadings[];
  /** Of the log itself. */
  rateHz: number;
  /** When it was flown, if the log says. */
  date: Date | null;
}
