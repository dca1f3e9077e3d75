// What a flight could have found: simulated dipoles are planted in copies of its raw readings.
import { AppError } from '@/lib/errors/app-error';
import { eastNorthM, movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { containsPosition, type Shape } from '@/lib/geo/shape';
import type { ReachTrial, RunFigures } from '@/lib/records/schemas/magnetic-run';
import type { ProbeReadings, Readings } from './readings';
import { anyDirection, dipoleNt, fieldDirection, seededRandom, withLength } from './simulate';
import { GUESSED_HEIGHT_M } from './survey';
import { placeOf, trackOf } from './track';

const MOMENTS_AM2 = [0.1, 0.5, 2];
const DEPTHS_M = [0.3, 0.8, 1.5];
/** Where the ground's place is unknown. */
const BELOW_SENSOR_M = [1.3, 1.8, 2.5];
const PLANTED_OF_EACH = 20;
const FOUND_WITHIN_M = 1;
const FROM_PLANTED_M = 7;
const FROM_PICKS_M = 4;

// These bound the work, whatever the survey's size. Ground with little room gets fewer dipoles.
const MOST_WINDOWS = 5;
const WINDOW_HALF_M = 15;
/** Readings are kept this far round a window, so that levelling has ground on either side. */
const WINDOW_MARGIN_M = 8;
const MOST_ROWS_A_COPY = 30_000;
const MOST_ROWS_IN_ALL = 480_000;
const MOST_COPIES = 16;
const TRIES_A_COPY = 1000;

export interface ReachOptions {
  figures: Pick<RunFigures, 'lagS' | 'sensorHeightM' | 'earthField'>;
  swathM: number;
  /** Nothing is planted beside the real picks, or in ground that counts as a gap anyway. */
  picks: Position[];
  disturbed: Shape | null;
  /** Cleans, levels and picks a copy as the real readings were. */
  pick(copy: Readings): (Position & { amplitudeNt: number })[];
}

interface Point {
  x: number;
  y: number;
}

/** A probe's readings, with where each was truly taken. */
interface Placed {
  probe: ProbeReadings;
  points: (Point & { z: number })[];
}

interface Windows {
  /** Null where the survey is small enough to copy whole. */
  middles: Point[] | null;
  rows: number[][];
}

function isWithin(a: Point, b: Point, distanceM: number): boolean {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= distanceM ** 2;
}

function isInSquare(middles: Point[], { x, y }: Point, halfM: number): boolean {
  return middles.some((one) => Math.abs(one.x - x) <= halfM && Math.abs(one.y - y) <= halfM);
}

function pointOf(origin: Position, position: Position): Point {
  const { eastM, northM } = eastNorthM(origin, position);
  return { x: eastM, y: northM };
}

function positionAt({ lat, lon }: ProbeReadings, row: number): Position {
  return { lat: lat[row] ?? NaN, lon: lon[row] ?? NaN };
}

/** Squares spread evenly over the flight's time, with the rows of each probe that lie round them. */
function windowsOf(probes: ProbeReadings[], first: ProbeReadings, origin: Position): Windows {
  const countOf = (lists: number[][]): number => lists.reduce((sum, list) => sum + list.length, 0);
  if (probes.reduce((sum, { nT }) => sum + nT.length, 0) <= MOST_ROWS_A_COPY)
    return { middles: null, rows: probes.map(({ nT }) => [...nT.keys()]) };
  for (let count = MOST_WINDOWS; ; count--) {
    const middles = Array.from({ length: count }, (_, window) => {
      // The uneven offset keeps the windows from all falling at the ends of lines.
      const share = (window + 0.25 + 0.5 * ((window * 0.618 + 0.37) % 1)) / count;
      return pointOf(origin, positionAt(first, Math.floor(share * first.nT.length)));
    });
    const rows = probes.map((probe) => {
      const kept: number[] = [];
      for (let row = 0; row < probe.nT.length; row++) {
        const point = pointOf(origin, positionAt(probe, row));
        if (isInSquare(middles, point, WINDOW_HALF_M + WINDOW_MARGIN_M)) kept.push(row);
      }
      return kept;
    });
    if (count === 1 || countOf(rows) <= 2 * MOST_ROWS_A_COPY) return { middles, rows };
  }
}

function placed(
  whole: ProbeReadings,
  rows: number[],
  origin: Position,
  { lagS, sensorHeightM }: ReachOptions['figures'],
): Placed {
  const kept = (list: ArrayLike<number>): Float64Array<ArrayBuffer> =>
    Float64Array.from(rows, (row) => list[row] ?? NaN);
  const probe = {
    ...{ lat: kept(whole.lat), lon: kept(whole.lon), timeS: kept(whole.timeS) },
    ...{ heightM: Float32Array.from(kept(whole.heightM)), nT: kept(whole.nT) },
  };
  const track = trackOf(probe, origin, sensorHeightM ?? GUESSED_HEIGHT_M, sensorHeightM !== null);
  return { probe, points: rows.map((_, row) => placeOf(track, row, lagS)) };
}

/** The same readings always give the same trials. A size and depth that found no room is left out. */
export function measureReach(readings: Readings, options: ReachOptions): ReachTrial[] {
  const { figures, swathM, disturbed } = options;
  const [first] = readings.probes.toSorted((a, b) => b.nT.length - a.nT.length);
  if (!first) return [];
  const origin = positionAt(first, first.lat.findIndex(Number.isFinite));
  const { middles, rows } = windowsOf(readings.probes, first, origin);
  const probes = readings.probes.flatMap((probe, at) =>
    rows[at]?.length ? placed(probe, rows[at], origin, figures) : [],
  );
  const flown = probes.flatMap(({ points }) => points);
  const picks = options.picks.map((pick) => pointOf(origin, pick));
  const field = fieldDirection(figures.earthField.inclination, figures.earthField.declination);
  const random = seededRandom(1);

  /** Anywhere within half a swath of a reading, so between the lines as often as under them. */
  const freePlaces = (most: number): Point[] => {
    const places: Point[] = [];
    for (let tries = 0; tries < TRIES_A_COPY && places.length < most; tries++) {
      const { x = NaN, y = NaN } = flown[Math.floor(random() * flown.length)] ?? {};
      const place = { x: x + (random() - 0.5) * swathM, y: y + (random() - 0.5) * swathM };
      const isTaken =
        (middles && !isInSquare(middles, place, WINDOW_HALF_M)) ||
        places.some((other) => isWithin(other, place, FROM_PLANTED_M)) ||
        picks.some((pick) => isWithin(pick, place, FROM_PICKS_M)) ||
        (disturbed && containsPosition(disturbed, movedBy(origin, place.x, place.y)));
      if (!isTaken) places.push(place);
    }
    return places;
  };

  const picksIn = (copy: Readings): (Point & { amplitudeNt: number })[] | null => {
    try {
      return options.pick(copy).map((pick) => ({ ...pick, ...pointOf(origin, pick) }));
    } catch (error) {
      // Windows can hold too little to pick, such as one line. That is no reason to lose the run.
      if (error instanceof AppError) return null;
      throw error;
    }
  };

  const depthsM = figures.sensorHeightM === null ? BELOW_SENSOR_M : DEPTHS_M;
  const trials = MOMENTS_AM2.flatMap((momentAm2) =>
    depthsM.map((depthM): ReachTrial => ({ momentAm2, depthM, planted: 0, foundNt: [] })),
  );
  const waiting = Array.from({ length: PLANTED_OF_EACH }, () => trials).flat();
  const copies = Math.min(MOST_COPIES, Math.ceil(MOST_ROWS_IN_ALL / flown.length));
  for (let copy = 0; copy < copies && waiting.length > 0; copy++) {
    const planted = freePlaces(waiting.length).flatMap((place) =>
      waiting.splice(0, 1).map((trial) => {
        return { ...place, trial, moment: withLength(anyDirection(random), trial.momentAm2) };
      }),
    );
    if (planted.length === 0) continue;
    const withPlanted = probes.map(({ probe, points }) => {
      const nT = probe.nT.slice();
      points.forEach(({ x, y, z }, row) => {
        let sum = nT[row] ?? NaN;
        for (const one of planted)
          sum += dipoleNt(x - one.x, y - one.y, z + one.trial.depthM, one.moment, field);
        nT[row] = sum;
      });
      return { ...probe, nT };
    });
    const found = picksIn({ ...readings, probes: withPlanted });
    if (!found) break;
    for (const { trial, ...place } of planted) {
      const near = found.filter((pick) => isWithin(pick, place, FOUND_WITHIN_M));
      trial.planted++;
      if (near.length > 0) trial.foundNt.push(Math.max(...near.map((pick) => pick.amplitudeNt)));
    }
  }
  return trials.filter(({ planted }) => planted > 0);
}
