import { placer } from '@/lib/formats/place';
import { RADIANS_PER_DEGREE } from '@/lib/geo/position';
import type { MissionArea } from '@/lib/records/mission-area';
import { Series } from '@/lib/series';
import type { LogReading } from './join-logs';
import { quantile } from './log-columns';

/** The rows of one pass through a log, in the order of time, each with a position. */
export type PlacedRows = Record<'row' | 'timeS' | 'lat' | 'lon' | 'heightM' | 'fault', Series>;

const METRES_PER_DEGREE = 111_200;
/** A wait of this many usual ones for a new position is an outage. */
const USUAL_WAITS = 2.5;
/** Whatever the receiver's rate, the first of these is never an outage, and more than the second always is. */
const [SHORTEST_OUTAGE_S, LONGEST_WAIT_S] = [0.5, 5];
/** A position that was held, and then moves on by less than this, was a true halt. */
const HALT_M = 0.5;
/** An altimeter is not slower than this. */
const LONGEST_HEIGHT_WAIT_S = 1.05;
/** Put between two sorties whose clock started again. */
export const BREAK_S = 60;

function noRows(): PlacedRows {
  const [row, timeS, lat, lon] = [new Series(), new Series(), new Series(), new Series()];
  return { row, timeS, lat, lon, heightM: new Series(), fault: new Series() };
}

/** Draws a straight line in time through the entries between two. */
function interpolate(values: Series, timeS: Series, from: number, to: number): void {
  const perS = (values.at(to) - values.at(from)) / (timeS.at(to) - timeS.at(from));
  for (let at = from + 1; at < to; at++)
    values.set(at, values.at(from) + perS * (timeS.at(at) - timeS.at(from)));
}

/** Moves the rows that repeat a position, or have none, along the way to the next. In an outage they get NaN. */
function fillPositions({ lat, lon, timeS }: PlacedRows, lineStarts: Set<number>): void {
  const moves = new Series();
  for (let at = 0; at < lat.length; at++) {
    const last = moves.at(moves.length - 1);
    const isHeld = lat.at(at) === lat.at(last) && lon.at(at) === lon.at(last);
    if (!Number.isNaN(lat.at(at)) && (!isHeld || lineStarts.has(at))) moves.push(at);
  }
  const waitsS = moves.map((at, move) => timeS.at(moves.at(move + 1)) - timeS.at(at));
  const usualS = quantile(waitsS, 0.75) || 0;
  const longestS = Math.min(Math.max(USUAL_WAITS * usualS, SHORTEST_OUTAGE_S), LONGEST_WAIT_S);
  for (let move = 0; move < moves.length; move++) {
    const [from, to] = [moves.at(move), moves.at(move + 1) || lat.length];
    if (to - from === 1) continue;
    const east = (lon.at(to) - lon.at(from)) * Math.cos(lat.at(to) * RADIANS_PER_DEGREE);
    const stepM = Math.hypot(east, lat.at(to) - lat.at(from)) * METRES_PER_DEGREE;
    if (waitsS.at(move) <= longestS && !lineStarts.has(to)) {
      interpolate(lat, timeS, from, to);
      interpolate(lon, timeS, from, to);
    } else if (!(stepM < HALT_M)) lat.fill(NaN, from + 1, to);
  }
}

function fillHeights({ heightM, timeS }: PlacedRows): void {
  for (let at = 0, last = -1; at < heightM.length; at++) {
    if (Number.isNaN(heightM.at(at))) continue;
    if (at - last > 1 && timeS.at(at) - timeS.at(last) <= LONGEST_HEIGHT_WAIT_S)
      interpolate(heightM, timeS, last, at);
    last = at;
  }
}

/**
 * A log's rows along the track that its fixes make, with the rows between the fixes too. Probes that
 * take turns in the rows get a pass each.
 */
export function placeRows(reading: LogReading, mission: MissionArea): PlacedRows[] {
  const { log, times, heightsM, layer, choice, axes } = reading;
  const { rows } = log;
  if (!rows || !times) return [];
  const place = placer(layer, choice, axes === 'swapped', mission);
  const faults = log.faults(times);
  const isFix = new Series(rows.time.length);
  for (let fix = 0; fix < log.count; fix++) isFix.set(log.rowOf(fix), 1);

  /** The rows of the same probe between two fixes. None, if the file is in another order. */
  const rowsBetween = (from: number, to: number): number[] => {
    const between: number[] = [];
    for (let row = from + 1; row < to; row++) {
      if (rows.source.at(row) !== rows.source.at(to)) continue;
      if (isFix.at(row)) return [];
      between.push(row);
    }
    return between;
  };

  const passes = new Map<number, { placed: PlacedRows; lineStarts: Set<number>; addedS: number }>();
  for (let fix = 0, turn = 0; fix < log.count; fix++) {
    const row = log.rowOf(fix);
    if (row < log.rowOf(fix - 1) && times.at(fix) < times.at(fix - 1)) turn++;
    const key = turn * log.namedProbes + log.get(fix, 'probe');
    const pass = passes.get(key) ?? { placed: noRows(), lineStarts: new Set<number>(), addedS: 0 };
    passes.set(key, pass);
    const { placed, lineStarts } = pass;
    const last = placed.row.length - 1;
    const [lastRow, lastS] = [placed.row.at(last), placed.timeS.at(last)];
    const startsAgain = times.at(fix) + pass.addedS <= lastS;
    if (startsAgain) pass.addedS = lastS + BREAK_S - times.at(fix);
    const timeS = times.at(fix) + pass.addedS;
    const add = (own: number, ownS: number, lat = NaN, lon = NaN, heightM = NaN): void => {
      placed.row.push(own);
      placed.timeS.push(ownS);
      placed.lat.push(lat);
      placed.lon.push(lon);
      placed.heightM.push(heightM);
      // A fix's fault sums up the readings since the fix before.
      placed.fault.push(faults.at(fix));
    };

    if (startsAgain || log.startsLine(fix)) lineStarts.add(last + 1);
    else if (row - lastRow > 1 && timeS - lastS <= LONGEST_WAIT_S) {
      const between = rowsBetween(lastRow, row);
      const stamps = [lastRow, ...between, row].map((each) => rows.time.at(each));
      const [first = NaN, end = NaN] = [stamps[0], stamps.at(-1)];
      const ownShares = stamps.map((stamp) => (stamp - first) / (end - first));
      // Where the clock is the receiver's, it stands still between fixes, and the rows are evenly spaced.
      const ticks = ownShares.every((share, at) => share > (ownShares[at - 1] ?? -1));
      between.forEach((each, at) => {
        const share = ticks ? (ownShares[at + 1] ?? NaN) : (at + 1) / (between.length + 1);
        add(each, lastS + share * (timeS - lastS));
      });
    }
    const found = place(log.feature(fix));
    if ('position' in found)
      add(row, timeS, found.position.lat, found.position.lon, heightsM.at(fix));
    else add(row, timeS);
  }
  return [...passes.values()].map(({ placed, lineStarts }) => {
    fillPositions(placed, lineStarts);
    fillHeights(placed);
    return placed;
  });
}
