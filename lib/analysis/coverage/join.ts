import { eastNorthM } from '@/lib/geo/offset';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { faultCodes, MAX_SPEED_M_PER_S, type Fixes } from '@/lib/records/flight-vocabulary';
import type { FlightSettings, TrackFigures } from '@/lib/records/schemas/flight';
import { thinned, type Line } from './line';
import { planeOver } from './plane';

const THINNING_M = 0.0099;
const JUMPS_LISTED = 20;
/** A longer silence is a pause between sorties, and says nothing of where the sensor went. */
const LONGEST_PASS_S = 60;
/** A receiver's scatter, which is no jump however quickly two fixes follow each other. */
const SCATTER_M = 2;
/** So short a step after a halt leaves out no ground that matters. */
const FIRST_STEP_M = 0.5;
/** In a log with no times, more repeats of a position than this may be an outage. */
const UNTIMED_REPEATS = 5;
/** A run is thinned in parts of this many fixes, so that it is never in memory whole. */
const LONGEST_RUN = 20_000;

/** A track in longitudes and latitudes. */
export interface TrackLines {
  /** The runs of joined legs. Ground within half a swath of them is covered. */
  joined: Line[];
  /** Where the sensor went and covered nothing, being too high or dead, or its fixes too far apart. */
  passed: Line[];
}

export interface JoinedTrack {
  lines: TrackLines;
  bounds: Box;
  figures: Pick<TrackFigures, 'lengthM' | 'durationS' | 'unjoined' | 'jumps'>;
}

type Rules = Pick<FlightSettings, 'maxHeightM' | 'maxIntervalS'> &
  Partial<Pick<FlightSettings, 'sensor'>>;
type Cause = keyof TrackFigures['unjoined'];

interface Leg {
  lengthM: number;
  /** NaN in a track that has no times. */
  seconds: number;
  /** How long the position had stood unchanged before the leg. */
  standingS: number;
  highestM: number;
  /** Whether it ends an outage through which the log repeated its last position. */
  endsOutage: boolean;
  /** What was wrong with the readings at either end. */
  fault?: Cause;
}

const FAULTS = new Map<number, Cause>(
  Object.entries(faultCodes).map(([cause, code]) => [code, cause as Cause]),
);

function whyUnjoined(leg: Leg, { maxHeightM, maxIntervalS }: Rules): Cause | null {
  // A log may stamp whole seconds, or repeat a position until the receiver gives the next one.
  const travelS = leg.seconds === 0 ? 1 : Math.max(leg.seconds, Math.min(leg.standingS, 1));
  if (leg.seconds < 0) return 'interval';
  if (leg.endsOutage) return 'heldPosition';
  if (leg.lengthM > MAX_SPEED_M_PER_S * travelS + SCATTER_M) return 'impossibleSpeed';
  // Times near 10⁹ s carry a rounding error, which must not part fixes exactly at the limit.
  if (leg.seconds > maxIntervalS + 1e-4) return 'interval';
  if (leg.fault) return leg.fault;
  if (maxHeightM === null) return null;
  if (Number.isNaN(leg.highestM)) return 'unknownHeight';
  return leg.highestM > maxHeightM ? 'tooHigh' : null;
}

/** The length of the next move after this fix. The search ends after a second, or `rows` rows with no times. */
function nextMoveM({ lat, lon, timeS }: Fixes, fix: number, rows: number): number {
  const at = (index: number): Position => ({
    lat: lat.at(index) ?? NaN,
    lon: lon.at(index) ?? NaN,
  });
  for (let next = fix + 1; next < lat.length; next++) {
    const waitS = (timeS.at(next) ?? NaN) - (timeS.at(fix) ?? NaN);
    if (next > fix + 1 && (Number.isNaN(waitS) ? next > fix + rows : waitS > 1)) break;
    const { eastM, northM } = eastNorthM(at(fix), at(next));
    if (eastM !== 0 || northM !== 0) return Math.hypot(eastM, northM);
  }
  return 0;
}

function thinnedRun(run: Position[]): Line {
  const { toMetres, toDegrees } = planeOver(boxAround(run));
  const metres = run.map(({ lat, lon }) => toMetres([lon, lat]));
  return thinned(metres, THINNING_M).map(toDegrees);
}

/** Joins successive fixes by a flight's rules, and only then thins each run. */
export function joinFixes(fixes: Fixes, rules: Rules): JoinedTrack {
  const lines: TrackLines = { joined: [], passed: [] };
  const unjoined: TrackFigures['unjoined'] = {
    interval: 0,
    tooHigh: 0,
    unknownHeight: 0,
    impossibleSpeed: 0,
  };
  const figures: JoinedTrack['figures'] = { lengthM: 0, durationS: 0, unjoined, jumps: [] };
  const lineStarts = new Set(fixes.lineStarts);
  // A drone may carry a camera too, which sees the ground whether or not the magnetometer works.
  const faults = rules.sensor === 'magnetometer' ? fixes.faults : undefined;
  const at = (fix: number): Position => ({
    lat: fixes.lat.at(fix) ?? NaN,
    lon: fixes.lon.at(fix) ?? NaN,
  });

  let run: Position[] = [];
  let runKind: keyof TrackLines | null = null;
  const endRun = (): void => {
    if (runKind) lines[runKind].push(thinnedRun(run));
  };

  let from = at(0);
  let arrivedFix = 0;
  const bounds = boxAround([from]);
  for (let fix = 1; fix < fixes.lat.length; fix++) {
    const to = at(fix);
    const timeS = fixes.timeS.at(fix) ?? NaN;
    const { eastM, northM } = eastNorthM(from, to);
    const lengthM = Math.sqrt(eastM ** 2 + northM ** 2);
    const [seconds, standingS] = [
      timeS - (fixes.timeS.at(fix - 1) ?? NaN),
      timeS - (fixes.timeS.at(arrivedFix) ?? NaN),
    ];
    const rows = fix - arrivedFix;
    const stoodLong = Number.isNaN(seconds)
      ? rows > UNTIMED_REPEATS
      : seconds <= rules.maxIntervalS && standingS > rules.maxIntervalS + 1e-4;
    const leg = {
      lengthM,
      seconds,
      standingS,
      highestM: Math.max(fixes.heightM.at(fix - 1) ?? NaN, fixes.heightM.at(fix) ?? NaN),
      // After a true halt the sensor sets off by a step like its next. After an outage it is far ahead.
      endsOutage:
        stoodLong &&
        lengthM > FIRST_STEP_M &&
        lengthM > 1.5 * nextMoveM(fixes, fix, 2 * rows) + FIRST_STEP_M,
      fault: FAULTS.get(faults?.at(fix) || faults?.at(fix - 1) || 0),
    };

    let kind: keyof TrackLines | null = null;
    if (!lineStarts.has(fix)) {
      const cause = whyUnjoined(leg, rules);
      if (cause === null) {
        kind = 'joined';
        figures.lengthM += leg.lengthM;
        figures.durationS += leg.seconds || 0;
      } else if (cause === 'impossibleSpeed') {
        if (unjoined[cause]++ < JUMPS_LISTED)
          figures.jumps.push({ fix, ...from, lengthM: leg.lengthM });
      } else {
        unjoined[cause] = (unjoined[cause] ?? 0) + 1;
        if (!(leg.seconds < 0 || leg.seconds > LONGEST_PASS_S)) kind = 'passed';
      }
    }
    // Drawn in degrees, a leg over the 180th meridian would go round the world.
    if (Math.abs(to.lon - from.lon) > 180) kind = null;

    if (kind !== runKind || run.length >= LONGEST_RUN) {
      endRun();
      run = [from];
      runKind = kind;
    }
    if (kind) run.push(to);
    if (leg.lengthM > 0 || lineStarts.has(fix)) arrivedFix = fix;
    bounds.south = Math.min(bounds.south, to.lat);
    bounds.north = Math.max(bounds.north, to.lat);
    bounds.west = Math.min(bounds.west, to.lon);
    bounds.east = Math.max(bounds.east, to.lon);
    from = to;
  }
  endRun();
  return { lines, bounds, figures };
}
