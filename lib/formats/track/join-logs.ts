import { placer } from '@/lib/formats/place';
import type { LayerReading } from '@/lib/formats/questions';
import { isPauseDue, pause } from '@/lib/pace';
import type { MissionArea } from '@/lib/records/mission-area';
import { faultCodes, type Fixes } from '@/lib/records/flight-vocabulary';
import type { Log } from './log';
import { quantile } from './log-columns';

export interface LogReading extends LayerReading {
  log: Log;
  times: Float64Array | null;
  heightsM: Float64Array;
}

export interface JoinedLogs {
  fixes: Fixes;
  /** Null where the log has no dates, or leaves the day in doubt. */
  startedAt: Date | null;
  endedAt: Date | null;
  /** Fixes that were dropped because they lie outside the mission's radius. */
  outside: number;
}

const YEAR_2100_S = 4_102_444_800;

/** Puts the logs' fixes on WGS 84, one log after the other, each on lines of its own. */
export async function joinLogs(readings: LogReading[], mission: MissionArea): Promise<JoinedLogs> {
  const most = readings.reduce((sum, { log }) => sum + log.count, 0);
  const list = (): Float64Array => new Float64Array(most);
  const [lat, lon, timeS, heightM] = [list(), list(), list(), list()];
  const faults = new Uint8Array(most);
  const anyHasReadings = readings.some(({ log }) => log.probes.length > 0);
  const lineStarts: number[] = [];
  let [count, firstS, lastS] = [0, Infinity, -Infinity];

  for (const { log, times, heightsM, layer, choice, axes } of readings) {
    const place = placer(layer, choice, axes === 'swapped', mission);
    // Without times, only an unusually long run of rows without a fix shows a lost signal.
    const mostMissed = times ? Infinity : 2 * quantile(log.list('missed'), 0.5);
    await pause();
    const ownFaults = log.faults(times);
    // The drone's own log, sent beside the magnetometer's, must not fill the gaps in that.
    if (anyHasReadings && log.probes.length === 0) ownFaults.fill(faultCodes.blankReading);
    let broken = true;
    for (let index = 0; index < log.count; index++) {
      if (index % 64 === 0 && isPauseDue()) await pause();
      const placed = place(log.feature(index));
      if (!('position' in placed)) {
        broken = true;
        continue;
      }
      const time = times?.[index] ?? NaN;
      broken ||= log.startsLine(index) || log.get(index, 'missed') > mostMissed;
      if (broken || time <= (timeS[count - 1] ?? NaN)) lineStarts.push(count);
      broken = false;
      lat[count] = placed.position.lat;
      lon[count] = placed.position.lon;
      timeS[count] = time;
      faults[count] = ownFaults[index] ?? 0;
      heightM[count++] = heightsM[index] ?? NaN;
      const dateS = log.get(index, 'date');
      if (dateS > 0 && dateS < YEAR_2100_S)
        [firstS, lastS] = [Math.min(firstS, dateS), Math.max(lastS, dateS)];
    }
  }
  const cut = (numbers: Float64Array): Float64Array =>
    count < most ? numbers.slice(0, count) : numbers;
  const dateOf = (seconds: number): Date | null =>
    Number.isFinite(seconds) ? new Date(Math.round(seconds * 1000)) : null;
  return {
    fixes: {
      lat: cut(lat),
      lon: cut(lon),
      timeS: cut(timeS),
      heightM: cut(heightM),
      faults: faults.subarray(0, count),
      lineStarts,
    },
    startedAt: dateOf(firstS),
    endedAt: dateOf(lastS),
    outside: most - count,
  };
}
