import { placer } from '@/lib/formats/place';
import type { LayerReading } from '@/lib/formats/questions';
import { reportProgress } from '@/lib/progress';
import type { MissionArea } from '@/lib/records/mission-area';
import { faultCodes, type Fixes } from '@/lib/records/flight-vocabulary';
import { Series } from '@/lib/series';
import type { Log } from './log';
import { quantile } from './log-columns';

export interface LogReading extends LayerReading {
  log: Log;
  times: Series | null;
  heightsM: Series;
}

export interface JoinedLogs {
  fixes: Fixes & Record<'timeS' | 'heightM', Series>;
  /** Null where the log has no dates, or leaves the day in doubt. */
  startedAt: Date | null;
  endedAt: Date | null;
  /** Fixes that were dropped because they lie outside the mission's radius. */
  outside: number;
}

export const YEAR_2100_S = 4_102_444_800;

/** Puts the logs' fixes on WGS 84, one log after the other, each on lines of its own. */
export function joinLogs(readings: LogReading[], mission: MissionArea): JoinedLogs {
  const most = readings.reduce((sum, { log }) => sum + log.count, 0);
  const [lat, lon, timeS] = [new Series(), new Series(), new Series()];
  const [heightM, faults] = [new Series(), new Series()];
  const anyHasReadings = readings.some(({ log }) => log.probes.length > 0);
  const lineStarts: number[] = [];
  let [done, firstS, lastS] = [0, Infinity, -Infinity];

  for (const { log, times, heightsM, layer, choice, axes } of readings) {
    const place = placer(layer, choice, axes === 'swapped', mission);
    // Without times, only an unusually long run of rows without a fix shows a lost signal.
    const mostMissed = times ? Infinity : 2 * quantile(log.list('missed'), 0.5);
    const ownFaults = log.faults(times);
    // The drone's own log, sent beside the magnetometer's, must not fill the gaps in that.
    if (anyHasReadings && log.probes.length === 0) ownFaults.fill(faultCodes.blankReading);
    let broken = true;
    for (let index = 0; index < log.count; index++) {
      if (done++ % 65_536 === 0) reportProgress(0.5 + (0.1 * done) / most);
      const placed = place(log.feature(index));
      if (!('position' in placed)) {
        broken = true;
        continue;
      }
      const time = times?.at(index) ?? NaN;
      broken ||= log.startsLine(index) || log.get(index, 'missed') > mostMissed;
      if (broken || time <= timeS.at(timeS.length - 1)) lineStarts.push(timeS.length);
      broken = false;
      lat.push(placed.position.lat);
      lon.push(placed.position.lon);
      timeS.push(time);
      faults.push(ownFaults.at(index));
      heightM.push(heightsM.at(index));
      const dateS = log.get(index, 'date');
      if (dateS > 0 && dateS < YEAR_2100_S) {
        firstS = Math.min(firstS, dateS);
        lastS = Math.max(lastS, dateS);
      }
    }
  }
  const dateOf = (seconds: number): Date | null =>
    Number.isFinite(seconds) ? new Date(Math.round(seconds * 1000)) : null;
  return {
    fixes: { lat, lon, timeS, heightM, faults, lineStarts },
    startedAt: dateOf(firstS),
    endedAt: dateOf(lastS),
    outside: most - lat.length,
  };
}
