/** The most fixes that one flight's track may have. */
export const MAX_FIXES = 1_000_000;

/** What can be wrong with a magnetometer's reading. The codes are stored, so none may change. */
export const faultCodes = {
  invalidReading: 1,
  blankReading: 2,
  frozenReading: 3,
  zeroReading: 4,
} as const;

/** Where a sensor was, in the order in which it went. The lists have one entry for each fix. */
export interface Fixes {
  lat: Float64Array;
  lon: Float64Array;
  /** Seconds, of which only differences matter. All are NaN in a track that has no times. */
  timeS: Float64Array;
  /** Above ground. NaN where the log does not say. */
  heightM: Float64Array;
  /** One of `faultCodes`, or 0. Tracks that were stored before readings were checked have none. */
  faults?: ArrayLike<number>;
  /** The fixes that begin a new line, such as a GPX segment. None is joined to the fix before it. */
  lineStarts: number[];
}
