import { AppError } from '@/lib/errors/app-error';
import type { ErrorKey } from '@/lib/errors/phrase';
import { Contents } from '@/lib/formats/contents';
import { unreadable } from '@/lib/formats/limits';
import { assertColumnsAndSystemKnown } from '@/lib/formats/questions';
import type { ByteSource } from '@/lib/formats/read/stream';
import { excerpt } from '@/lib/formats/storable';
import type { ProbeReadings, Readings } from '@/lib/magnetic/readings';
import { faultCodes } from '@/lib/records/flight-vocabulary';
import type { MissionArea } from '@/lib/records/mission-area';
import type { RunSettings } from '@/lib/records/schemas/magnetic-run';
import { Series, withPaging } from '@/lib/series';
import { collectLogs } from './collect-logs';
import { unitOfField } from './earths-field';
import { YEAR_2100_S, type LogReading } from './join-logs';
import type { Log } from './log';
import { anyWord, columnNamed, measureIn, quantile, type LogColumn } from './log-columns';
import type { TrackOptions } from './options';
import { BREAK_S, placeRows, type PlacedRows } from './place-readings';
import { choiceOf, readingsOf, UNDERGROUND_M } from './read-track';
import { TESLA, type Probe } from './reading-columns';
import { rateOf, thinned, type ProbeSeries } from './thin-readings';

const NORTH = anyWord('lat|latitude|north|northing|y|широта');
const EAST = anyWord('lon|lng|long|longitude|east|easting|x|довгота');
/** No survey's usual reading is stronger. */
const STRONGEST_NT = 200_000;
const FEWEST_READINGS = 3;

function question(logs: Log[], key?: ErrorKey): AppError {
  const isNumeric = ({ sample }: LogColumn): boolean =>
    sample.some((cell) => Number.isFinite(measureIn(cell)));
  const details = choiceOf(logs.flatMap(({ columns }) => columns.filter(isNumeric)));
  return new AppError('readings-needed', { key, details });
}

/** The track's own reading of the file, of the tables that have readings. */
async function readLogs(
  file: ByteSource,
  mission: MissionArea,
  options: TrackOptions,
): Promise<LogReading[]> {
  const contents = new Contents(mission, { ...options, as: undefined, skipBad: true }, 'track');
  const collected = await collectLogs(file, contents, { ...options, keepsRows: true });
  const [all, layers] = readingsOf(collected, contents);
  assertColumnsAndSystemKnown(all, layers);
  if (all.length === 0) throw unreadable('noFixes');
  const logs = all.map(({ log }) => log);
  const name = options.readingColumns?.find(
    (chosen) => !logs.some(({ columns }) => columnNamed(columns, chosen)),
  );
  if (name !== undefined) throw unreadable('noColumn', { name: excerpt(name) });
  if (all.some(({ times }) => !times))
    throw new AppError('unreadable', { key: 'readings.noTimes' });
  const found = all.filter(({ log }) => log.probes.some(({ columns }) => columns.length > 0));
  if (found.length === 0) throw question(logs, 'readings.none');
  return found;
}

/** The options that read each probe at its own position, where "Lat 2" and "Lon 2" go with "Mag 2". */
function ownPositions({ probes, columns }: Log): TrackOptions[] {
  const numberOf = (column?: LogColumn): string | undefined => /\d+/.exec(column?.words ?? '')?.[0];
  const readings = probes.flatMap((probe) => probe.columns);
  const own = probes.flatMap((probe) => {
    const number = numberOf(probe.columns[0]);
    const [north, east] = [NORTH, EAST].map((axis) =>
      columns.find(
        (column) =>
          numberOf(column) === number &&
          axis.test(column.words) &&
          !readings.includes(column) &&
          !TESLA.test(column.words) &&
          !/acc|gyro|compass|mag|vel|err|offset/.test(column.words),
      ),
    );
    if (!number || !north || !east) return [];
    const readingColumns = probe.columns.map(({ heading }) => heading);
    const [latColumn, lonColumn] = [north.heading, east.heading];
    return [{ latColumn, lonColumn, positionColumn: undefined, readingColumns }];
  });
  return own.length > 1 && own.length === probes.length ? own : [];
}

/** Turns what a probe wrote into nT, or NaN. Nothing, if it wrote no reading at all. */
function converter(
  log: Log,
  probe: Probe,
  written: Series,
  { unit }: RunSettings,
): ((value: number) => number) | undefined {
  const live = written.filter((value) => value !== 0 && Number.isFinite(value));
  if (live.length === 0) return undefined;
  // A sensor that died early still shows its unit in its first readings.
  const levels = [quantile(live, 0.5), quantile(live, 0.95), live.at(0)];
  const level = levels.find((each) => unitOfField(probe, each));
  const fieldUnitNt = unitOfField(probe, level ?? NaN);
  const unitNt = unit ? { nT: 1, µT: 1000 }[unit] : fieldUnitNt;
  if (!unitNt) throw question([log], probe.kind === 'partial' ? 'readings.notTotal' : undefined);
  if (Math.abs(quantile(live, 0.5)) * unitNt > STRONGEST_NT)
    throw question([log], 'readings.tooStrong');
  // No anomaly cancels the whole field.
  const least = level !== undefined && unitNt === fieldUnitNt ? level / 50 : -Infinity;
  return (value) => (Number.isFinite(value) && value > least ? value * unitNt : NaN);
}

function noReadings(): ProbeSeries {
  const [lat, lon, timeS] = [new Series(), new Series(), new Series()];
  return { lat, lon, timeS, heightM: new Series(), nT: new Series() };
}

/** Some apps list the newest row first. Read in that order, the lag would turn round. */
function isBackwards(log: Log): boolean {
  const stamps = log.list('time');
  const steps = stamps.map((stamp, at) => stamp - stamps.at(at - 1) || NaN);
  return quantile(steps, 0.75) < 0;
}

/** Adds a pass to a probe's readings, after any that an earlier table gave it. */
function append(
  probe: ProbeSeries,
  placed: PlacedRows,
  way: 1 | -1,
  written: Series,
  toNt: (value: number) => number,
): void {
  const { length } = placed.row;
  const first = way > 0 ? 0 : length - 1;
  const lastS = probe.timeS.at(probe.timeS.length - 1);
  const startS = way * placed.timeS.at(first);
  const addedS = startS <= lastS ? lastS + BREAK_S - startS : 0;
  for (let at = first; at >= 0 && at < length; at += way) {
    const [value, fault] = [written.at(placed.row.at(at)), placed.fault.at(at)];
    // An instrument that is slower than the receiver leaves the rows between its readings empty.
    if (Number.isNaN(placed.lat.at(at)) || (Number.isNaN(value) && !fault)) continue;
    probe.lat.push(placed.lat.at(at));
    probe.lon.push(placed.lon.at(at));
    probe.timeS.push(way * placed.timeS.at(at) + addedS);
    probe.heightM.push(placed.heightM.at(at) > 0 ? placed.heightM.at(at) : NaN);
    probe.nT.push(fault ? NaN : toNt(value));
  }
}

function dateOf(logs: LogReading[]): Date | null {
  const datesS = logs.map(({ log }) =>
    log
      .list('date')
      .filter((dateS) => dateS > 0 && dateS < YEAR_2100_S)
      .at(0),
  );
  const firstS = datesS.find(Number.isFinite);
  return firstS === undefined ? null : new Date(Math.round(firstS * 1000));
}

function readingsIn(logs: LogReading[], mission: MissionArea, settings: RunSettings): Readings {
  const found = new Map<string, ProbeSeries>();
  let isFrozen = false;
  for (const reading of logs) {
    const { log } = reading;
    const passes = placeRows(reading, mission);
    const way = isBackwards(log) ? -1 : 1;
    const isUnderground = quantile(reading.heightsM, 0.5) < UNDERGROUND_M;
    for (const { heightM, fault } of passes) {
      if (settings.sensorHeightM ?? isUnderground) heightM.fill(settings.sensorHeightM ?? NaN);
      isFrozen ||= fault.some((code) => code === faultCodes.frozenReading);
    }
    for (const [column, probe] of log.probes.entries()) {
      const written = log.rows?.readings[column] ?? new Series();
      const toNt = converter(log, probe, written, settings);
      if (!toNt) continue;
      passes.forEach((placed, pass) => {
        const series = found.get(`${column} ${pass}`) ?? noReadings();
        found.set(`${column} ${pass}`, series);
        append(series, placed, way, written, toNt);
      });
    }
  }
  const probes: ProbeReadings[] = [];
  let rateHz = 0;
  for (const series of found.values()) {
    if (series.nT.count(Number.isFinite) < FEWEST_READINGS) continue;
    const ownHz = rateOf(series);
    rateHz = Math.max(rateHz, Math.round(ownHz * 10) / 10);
    const probe = thinned(series, ownHz);
    if (probe.nT.length >= FEWEST_READINGS) probes.push(probe);
  }
  if (probes.length === 0) {
    const cause = rateHz > 0 ? 'tooShort' : isFrozen ? 'frozen' : 'dead';
    throw new AppError('unreadable', { key: `readings.${cause}` });
  }
  return { probes, rateHz, date: dateOf(logs) };
}

/**
 * The magnetometer's readings in a log, placed and timed as the track was with these `options`.
 * Readings with no position, as in an outage, are left out.
 */
export async function readMagneticLog(
  file: ByteSource,
  mission: MissionArea,
  options: TrackOptions,
  settings: RunSettings,
): Promise<Readings> {
  const chosen = settings.readingColumns?.length ? settings.readingColumns : options.readingColumns;
  const together = await withPaging(async () => {
    const logs = await readLogs(file, mission, { ...options, readingColumns: chosen });
    const apart = logs[0] ? ownPositions(logs[0].log) : [];
    return apart.length > 0 ? apart : readingsIn(logs, mission, settings);
  });
  if (!Array.isArray(together)) return together;

  // A table is read with one pair of coordinates, so the file is read again for each probe.
  const all: Readings = { probes: [], rateHz: 0, date: null };
  for (const own of together) {
    const { probes, rateHz, date } = await withPaging(async () =>
      readingsIn(await readLogs(file, mission, { ...options, ...own }), mission, settings),
    );
    all.probes.push(...probes);
    [all.rateHz, all.date] = [Math.max(all.rateHz, rateHz), date];
  }
  return all;
}
