export const sensors = ['camera', 'thermal', 'magnetometer', 'other'] as const;
export type Sensor = (typeof sensors)[number];

/** A flight's track and its results arrive in either order. */
export const flightStates = ['EMPTY', 'AWAITING_TRACK', 'AWAITING_RESULTS', 'COMPLETE'] as const;
export type FlightState = (typeof flightStates)[number];

/** Where a figure comes from: tracks, scans that an operator typed, or some of each. */
export const bases = ['measured', 'declared', 'mixed'] as const;
export type Basis = (typeof bases)[number];

export const DEFAULT_MAX_INTERVAL_S = 5;
export const MAX_GAP_TOLERANCE_M2 = 4;

/** 216 km/h, which no survey drone reaches. A faster leg is a jump of the receiver. */
export const MAX_SPEED_M_PER_S = 60;

/** Why a flight has no height limit. Only an old magnetometer flight can have left it unstated. */
export function withoutLimit(flight: {
  sensor: Sensor;
  carried: boolean;
}): 'carriedShort' | 'notStated' | 'noLimit' {
  if (flight.carried) return 'carriedShort';
  return flight.sensor === 'magnetometer' ? 'notStated' : 'noLimit';
}

interface WithSkippedRows {
  skippedRows: { missing: number; waiver: object | null }[];
}

/** How many skipped rows stop the sign-off of the zones under a flight. */
export function unwaivedRows({ skippedRows }: WithSkippedRows): number {
  return skippedRows.reduce((sum, { missing, waiver }) => sum + (waiver ? 0 : missing), 0);
}

/** A flight reads "Processed" only when nothing about it is left to do. */
export function shownState(
  flight: WithSkippedRows & { state: FlightState; unchecked: boolean; layers?: { role: string }[] },
): FlightState | 'skipped' | 'unchecked' | 'coarse' {
  if (flight.state !== 'COMPLETE') return flight.state;
  if (unwaivedRows(flight) > 0) return 'skipped';
  if (flight.layers?.some(({ role }) => role === 'coarse')) return 'coarse';
  return flight.unchecked ? 'unchecked' : 'COMPLETE';
}

/** A zone with no track has the basis `declared` from the start, before anyone has declared anything. */
export function hasDeclaredScans(zone: { basis: string; scannedShare: number }): boolean {
  return zone.basis === 'declared' && zone.scannedShare > 0;
}

/** What can be wrong with a magnetometer's reading. The codes are stored, so none may change. */
export const faultCodes = {
  invalidReading: 1,
  blankReading: 2,
  frozenReading: 3,
  zeroReading: 4,
} as const;

/** An array, or a `Series`, which need not fit in memory. */
export interface Numbers {
  length: number;
  at(index: number): number | undefined;
}

/** Where a sensor was, in the order in which it went. The lists have one entry for each fix. */
export interface Fixes {
  lat: Numbers;
  lon: Numbers;
  /** Seconds, of which only differences matter. All are NaN in a track that has no times. */
  timeS: Numbers;
  /** Above ground. NaN where the log does not say. */
  heightM: Numbers;
  /** One of `faultCodes`, or 0. Tracks that were stored before readings were checked have none. */
  faults?: Numbers;
  /** The fixes that begin a new line, such as a GPX segment. None is joined to the fix before it. */
  lineStarts: number[];
}
