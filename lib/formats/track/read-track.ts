import { AppError } from '@/lib/errors/app-error';
import { chooseSystems } from '@/lib/formats/choose-system';
import { Contents } from '@/lib/formats/contents';
import type { DigCheck } from '@/lib/formats/read/dig-signs';
import type { ByteSource } from '@/lib/formats/read/stream';
import { needsColumns, type Feature } from '@/lib/formats/layer';
import { placer, suggestSystems } from '@/lib/formats/place';
import { assertColumnsAndSystemKnown, axesQuestion, readingOf } from '@/lib/formats/questions';
import { excerpt } from '@/lib/formats/storable';
import { unreadable } from '@/lib/formats/limits';
import { namesFinds } from '@/lib/records/file-vocabulary';
import type { MissionArea } from '@/lib/records/mission-area';
import type { LayerReport } from '@/lib/records/schemas/import';
import { collectLogs } from './collect-logs';
import { altitudeColumns, heightColumns } from './heights';
import { describesFinds, isBare, classifyPoints, listsWaypoints } from './is-log';
import { joinLogs, type JoinedLogs, type LogReading } from './join-logs';
import type { Log } from './log';
import { columnNamed, quantile, type LogColumn } from './log-columns';
import { timesOf } from './times';
import type { TrackOptions } from './options';

export interface Track extends JoinedLogs {
  /** Rows that were left out because the receiver had no fix, or the row no time. */
  withoutFix: number;
  /** Whether the fixes have heights above ground. `waived` means that the operator said to do without. */
  height: 'known' | 'unknown' | 'waived';
  /** Whether the log has a magnetometer's readings, which then show where it was dead. */
  readings: 'checked' | 'none';
  layers: LayerReport[];
}

type Timed = Pick<LogReading, 'log' | 'times'>;

const FIXES_SAMPLED = 200;
/** A track that lies mostly this far under the ground was given the wrong ground. */
export const UNDERGROUND_M = -3;

/** The reference system is chosen, and suggested, from a few fixes spread over the log. */
function sampleOf(log: Log): Feature[] {
  const length = Math.min(log.count, FIXES_SAMPLED);
  return Array.from({ length }, (_, index) =>
    log.feature(Math.floor((index * log.count) / length)),
  );
}

/** Beside a real log, a list of finds or a line with no times (which may be the plan) is not track. */
function likeliest(all: Timed[]): Timed[] {
  const prefer = (group: Timed[], test: (entry: Timed) => boolean): Timed[] =>
    group.some(test) ? group.filter(test) : group;
  const timed = prefer(all, ({ times }) => times !== null);
  const logs = prefer(timed, ({ log, times }) => !classifyPoints(log, times).finds);
  return prefer(logs, ({ log }) => !describesFinds(log));
}

export function readingsOf(logs: Log[], contents: Contents): [LogReading[], LayerReport[]] {
  const wanted: Timed[] = [];
  for (const log of logs) {
    // Any times in a plan are only estimates.
    const times = listsWaypoints(log) ? null : timesOf(log);
    log.layer.features = sampleOf(log);
    if (log.count > 0 && !contents.choiceFor(log.layer.name).ignore) wanted.push({ log, times });
  }
  const used = likeliest(wanted);
  const layers = contents.layers.filter(
    (layer) => needsColumns(layer) || logs.some((log) => log.layer === layer && log.count > 0),
  );
  const readings: LogReading[] = [];
  const reports = chooseSystems(layers, contents).flatMap((choice, index) => {
    const layer = layers[index];
    if (!layer) return [];
    const log = logs.find((candidate) => candidate.layer === layer);
    const names = log?.columns.map(({ heading }) => heading) ?? [];
    const reading = readingOf(layer, choice, contents, { names, columns: {} });
    const entry = used.find((candidate) => candidate.log === log);
    if (entry) readings.push({ ...reading, ...entry, heightsM: entry.log.heightsM(entry.times) });
    // A table with no positions, such as a log's list of events, matters only if there is no other.
    else if (log || used.length > 0) Object.assign(reading.report, { ignored: true, needs: null });
    reading.report.features = log?.count ?? 0;
    return [reading.report];
  });
  return [readings, reports];
}

function shareInside(
  { layer, choice }: LogReading,
  swapped: boolean,
  mission: MissionArea,
): number {
  const place = placer(layer, choice, swapped, mission);
  const inside = layer.features.filter((feature) => 'position' in place(feature));
  return inside.length / layer.features.length;
}

function fitsOnlySwapped(reading: LogReading, mission: MissionArea): boolean {
  const swapped = reading.axes === 'swapped';
  return (
    reading.axes !== 'normal' &&
    shareInside(reading, swapped, mission) < 0.5 &&
    shareInside(reading, !swapped, mission) > 0.5
  );
}

/** The columns to choose from, each with a few of its values. */
export function choiceOf(columns: LogColumn[]): {
  columns: string[];
  samples: Record<string, string[]>;
} {
  const valuesOf = ({ sample }: LogColumn): string[] => {
    // A log begins on the ground, so its first rows say little.
    const places = new Set([0, Math.floor(sample.length / 2), sample.length - 1]);
    return sample.filter((_, at) => places.has(at)).map((cell) => excerpt(String(cell)));
  };
  return {
    columns: [...new Set(columns.map(({ heading }) => heading))],
    samples: Object.fromEntries(columns.map((column) => [column.heading, valuesOf(column)])),
  };
}

function heightQuestion(
  readings: LogReading[],
  { groundM, heightColumn }: TrackOptions,
  underground: boolean,
  layers: LayerReport[],
): AppError {
  const columns = readings.flatMap(({ log }) => heightColumns(log.columns));
  const isAmbiguous =
    groundM !== undefined &&
    !heightColumn &&
    readings.some(({ log }) => altitudeColumns(log.columns).length > 1);
  return new AppError('height-needed', {
    key: underground ? 'track.underground' : isAmbiguous ? 'track.whichAltitude' : undefined,
    details: { ...choiceOf(columns.filter(({ sample }) => sample.length > 0)), layers },
  });
}

/**
 * A flight's track from a log of any format, or a refusal that says what to do next. `needsHeight`
 * says that the flight has a height limit, so that a log with no height above ground is asked about.
 */
export async function readTrack(
  file: ByteSource,
  mission: MissionArea,
  options: TrackOptions,
  {
    needsHeight,
    digCheck,
    filename = '',
  }: { needsHeight: boolean; filename?: string; digCheck?: DigCheck },
): Promise<Track> {
  const contents = new Contents(mission, { ...options, as: undefined, skipBad: true }, 'track');
  const logs = await collectLogs(file, contents, options, digCheck);
  const [readings, layers] = readingsOf(logs, contents);
  assertColumnsAndSystemKnown(readings, layers);
  if (readings.length === 0) throw unreadable('noFixes');
  if (readings.every((reading) => fitsOnlySwapped(reading, mission)))
    throw axesQuestion(contents, layers);

  const joined = joinLogs(readings, mission);
  if (joined.fixes.lat.length === 0) {
    for (const { layer, report } of readings) report.suggestions = suggestSystems(layer, mission);
    const details = { skipped: [], skippedCount: joined.outside, layers };
    throw new AppError('bad-rows', { key: 'track.outside', details });
  }
  const mayBeFinds = ({ log, times }: Timed): boolean =>
    classifyPoints(log, times).finds || (namesFinds(filename) && isBare(log));
  if (
    options.as !== 'track' &&
    readings.some((reading) => mayBeFinds(reading) && (reading.times || options.untimed))
  )
    throw new AppError('not-a-track', { details: { layers } });
  const columns = readings.flatMap(({ log }) => log.columns);
  if (readings.some(({ times }) => !times) && options.untimed !== 'flown')
    throw new AppError('times-needed', { details: { ...choiceOf(columns), layers } });
  const name = options.readingColumns?.find(
    (chosen) => !readings.some(({ log }) => columnNamed(log.columns, chosen)),
  );
  if (name !== undefined) throw unreadable('noColumn', { name: excerpt(name) });

  const underground = quantile(joined.fixes.heightM, 0.5) < UNDERGROUND_M;
  const known = readings.every(({ heightsM }) => heightsM.some(Number.isFinite)) && !underground;
  const height = options.height === 'ignore' ? 'waived' : known ? 'known' : 'unknown';
  if (height === 'unknown' && needsHeight)
    throw heightQuestion(readings, options, underground, layers);
  if (!known) joined.fixes.heightM.fill(NaN);
  const withoutFix = readings.reduce((sum, { log }) => sum + log.withoutFix, 0);
  const hasReadings = readings.some(({ log }) => log.probes.length > 0);
  return { ...joined, withoutFix, height, readings: hasReadings ? 'checked' : 'none', layers };
}
