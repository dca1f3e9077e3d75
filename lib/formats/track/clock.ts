import { dateOrder, gpsTimeS, type DateOrder } from '@/lib/formats/fields/dates';
import { cellText, type Cell } from '@/lib/formats/table/row';
import { anyWord, columnNamed, measureIn, numberIn, quantile, type LogColumn } from './log-columns';
import { TESLA } from './reading-columns';
import { dayReader, stampKind, stampReader, statesZone, withFullYear, zoneS } from './stamps';

/** A way to read a time from each row of a log. */
export interface Clock {
  read(cells: Cell[]): number;
  /** Whether `read` gives seconds. Otherwise it gives a bare number, whose unit the speed must show. */
  inSeconds: boolean;
  /** Whether it counts from 1970, with no doubt about the day. */
  dated: boolean;
  /** After how long it starts again from zero, as a time of day does at midnight. */
  periodS?: number;
  /** Whether the log says that it is on UTC, or how far from it. Other dates are only taken to be. */
  zoned?: boolean;
  /** Whether it goes both ways, as in a log that was sorted by another column. */
  shuffled?: boolean;
}

const TIME = anyWord(
  '\\S*time|timestamp|time[mu]s|stamp|utc|gpst|i?tow|sow|gms|epoch|unix|t|ts|millis|(?:milli)?seconds|secs?|elapsed|clock|when|date|час|дата|время|hora|tiempo|fecha|zeit',
);
const NOT_A_CLOCK = anyWord(
  'leg|delta|dt|interval|duration|remaining|remain|left|exposure|age|zone|offset|lat|lon|latitude|longitude',
);
const DATE = anyWord('date|day|дата|fecha|datum');
const UTC = anyWord('utc|gmt|zulu');
const LOCAL = anyWord('local|місцевий|местное');
const ZONE = anyWord('time ?zone|tz|(?:utc|gmt) offset|часовий пояс');
const WEEK = /^(?:gps |gnss )?(?:week|wk|gwk|wn)(?: number| no)?$/;
const OF_WEEK = anyWord('i?tow|sow|gms|gps ?(?:time|seconds|secs?)|of week');
const UNITS_S: [RegExp, number][] = [
  [anyWord('ms|gms|i ?tow|msec|millis|milliseconds?|timems|мс'), 1e-3],
  [anyWord('[uµμ]s|usec|micros|microseconds?|timeus|мкс'), 1e-6],
  [anyWord('ns|nanoseconds?'), 1e-9],
  [anyWord('min|minutes?|хв'), 60],
  [anyWord('s|secs?|seconds?|с|сек'), 1],
];
const [DAY_S, WEEK_S] = [86_400, 604_800];

function mostly(sample: Cell[], test: (cell: Cell) => unknown): boolean {
  return sample.filter(test).length * 2 > sample.length;
}

/** The column with the day that goes with a time of day. Its heading may be only its pattern, "mm/dd/yyyy". */
function dateColumn({ words }: LogColumn, columns: LogColumn[]): LogColumn | undefined {
  const isDate = (cell: Cell): boolean =>
    (['day', 'month'] as const).some((order) => dayReader(order)(cellText(cell)) > 0);
  const dates = columns.filter(
    (other) =>
      (DATE.test(other.words) || /yy/.test(other.words)) &&
      mostly(other.sample.slice(0, 20), isDate),
  );
  const isAlike = (other: LogColumn): boolean =>
    [UTC, LOCAL, /gps/].every((kind) => kind.test(other.words) === kind.test(words));
  return dates.find(isAlike) ?? dates[0];
}

function orderIn({ words, sample }: LogColumn): DateOrder {
  const stated = /mm dd yy/.test(words) ? 'month' : /dd mm yy/.test(words) ? 'day' : null;
  return dateOrder(sample.map((cell) => withFullYear(cellText(cell)))) ?? stated;
}

function zoneColumn(columns: LogColumn[]): LogColumn | undefined {
  return columns.find(({ words, sample }) => ZONE.test(words) && sample.length > 0);
}

/** Reads how far a row's time is ahead of UTC, where its heading or another column says so. */
function zoneReader(
  { heading, words }: LogColumn,
  columns: LogColumn[],
): ((cells: Cell[]) => number) | undefined {
  const stated = /(?:UTC|GMT) ?[+−-]\d\d?(?::?\d\d)?/i.exec(heading)?.[0];
  const statedS = stated ? zoneS(stated) : UTC.test(words) ? 0 : NaN;
  if (!Number.isNaN(statedS)) return () => statedS;
  const zones = zoneColumn(columns);
  const usualS = quantile(zones?.sample.map((cell) => zoneS(cellText(cell))) ?? [], 0.5);
  if (!zones || Number.isNaN(usualS)) return undefined;
  return (cells) => {
    const ownS = zoneS(cellText(cells[zones.index]));
    return Number.isNaN(ownS) ? usualS : ownS;
  };
}

function stampClock(column: LogColumn, columns: LogColumn[]): Clock {
  const { index, sample, words } = column;
  const kindIs = (kind: string): boolean =>
    mostly(sample, (cell) => stampKind(cellText(cell)) === kind);
  const dates = kindIs('day') ? dateColumn(column, columns) : undefined;
  const order = orderIn(dates ?? column);
  // 11/05/2026 may be May or November. The differences between times are right either way.
  const sure = order !== null || !/^\d\d?[-/]\d\d?[-/]/.test(cellText((dates ?? column).sample[0]));
  const [readStamp, readDay] = [stampReader(order ?? 'day'), dayReader(order ?? 'day')];
  const periodS = kindIs('hour') ? 3600 : kindIs('day') && !dates ? DAY_S : undefined;
  const hasOwnZone = statesZone(cellText(sample[0]));
  const readZone = hasOwnZone ? undefined : zoneReader(column, columns);
  const zoned = hasOwnZone || readZone !== undefined;
  const isOffUtc = !zoned && (LOCAL.test(words) || zoneColumn(columns) !== undefined);
  return {
    read: (cells) =>
      readStamp(cellText(cells[index])) +
      (dates ? readDay(cellText(cells[dates.index])) : 0) -
      (readZone?.(cells) ?? 0),
    inSeconds: true,
    dated: sure && !periodS && !isOffUtc,
    periodS,
    zoned,
  };
}

/** Among whole milliseconds, "800" and then "1,000" is a thousand and not one. */
function hasGroupedThousands(sample: Cell[]): boolean {
  const texts = sample.map(cellText);
  return (
    texts.every((text) => /^\d{1,3}(?:[.,]\d{3})*$/.test(text)) &&
    texts.some((text) => /^[1-9]\d+$/.test(text))
  );
}

function numberClock({ index, words, sample }: LogColumn, columns: LogColumn[]): Clock {
  const count = hasGroupedThousands(sample)
    ? (cell: Cell): number => numberIn(cellText(cell).replace(/[.,]/g, ''))
    : measureIn;
  const typical = quantile(sample.map(count), 0.5);
  // Seconds since 1970 have ten digits in our time, milliseconds thirteen, and so on.
  const sinceEpoch = [1, 1e-3, 1e-6, 1e-9].find(
    (unitS) => typical * unitS > 1e9 && typical * unitS < 3e9,
  );
  const stated = UNITS_S.find(([pattern]) => pattern.test(words))?.[1];
  const weeks = columns.find((other) => WEEK.test(other.words) && numberIn(other.sample[0]) > 1024);
  if (weeks && OF_WEEK.test(words) && sinceEpoch === undefined) {
    const tickS = stated ?? (typical > WEEK_S ? 1e-3 : 1);
    const read = (cells: Cell[]): number =>
      gpsTimeS(numberIn(cells[weeks.index]), count(cells[index]) * tickS);
    return { read, inSeconds: true, dated: true, zoned: true, periodS: WEEK_S };
  }
  const unitS = stated ?? sinceEpoch;
  const dated = unitS !== undefined && unitS === sinceEpoch && !words.includes('gps');
  return {
    read: (cells) => count(cells[index]) * (unitS ?? 1),
    inSeconds: unitS !== undefined,
    dated,
    zoned: dated,
    periodS: /tow|sow|gms/.test(words) ? WEEK_S : undefined,
  };
}

function clockOf(column: LogColumn, columns: LogColumn[]): Clock {
  return mostly(column.sample, (cell) => Number.isFinite(measureIn(cell)))
    ? numberClock(column, columns)
    : stampClock(column, columns);
}

/** How often the clock moves on from one row to the next. Negative if it goes both ways. */
function ticksOf(clock: Clock, rows: Cell[][]): number {
  const times = rows.map(clock.read).filter(Number.isFinite);
  const steps = times.slice(1).map((time, index) => Math.sign(time - (times[index] ?? time)));
  const [forward = 0, back = 0] = [1, -1].map((way) => steps.filter((step) => step === way).length);
  return Math.min(forward, back) > 1 + Math.max(forward, back) / 4
    ? -new Set(times).size
    : Math.max(forward, back);
}

/**
 * A log often has two clocks, such as a count of milliseconds and a date with whole seconds. The
 * finer one times the legs, and the `calendar` says when the flight took place.
 */
export function findClocks(
  written: LogColumn[],
  rows: Cell[][],
  chosen?: string,
): { clock?: Clock; calendar?: Clock } {
  // Between its fixes, a fast instrument writes 0 in the receiver's columns.
  const columns = written.map((column) => {
    const sample = column.sample.filter((cell) => cell !== '0' && cell !== 0);
    return sample.length > 0 ? { ...column, sample } : column;
  });
  const isCandidate = ({ words, sample }: LogColumn): boolean =>
    !NOT_A_CLOCK.test(words) &&
    !TESLA.test(words) &&
    (TIME.test(words) || OF_WEEK.test(words) || stampKind(cellText(sample[0])) === 'dated');
  const candidates = columns.filter(isCandidate);
  const rated = (column: LogColumn): { clock: Clock; score: number } => {
    const clock = clockOf(column, columns);
    const ticks = ticksOf(clock, rows);
    // Between two that are about as fine, the one that says more wins.
    const score = ticks * (clock.dated ? (clock.zoned ? 1.25 : 1.2) : clock.inSeconds ? 1.1 : 1);
    if (ticks >= 0) return { clock, score };
    // One that goes both ways is the last resort, and only if it is surely a clock.
    const isSure = clock.dated || clock.periodS || /time|stamp|час|время/.test(column.words);
    return { clock: { ...clock, shuffled: true }, score: isSure ? -score / (2 * rows.length) : 0 };
  };
  const found = candidates.map(rated);
  const running = found.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  const named = chosen === undefined ? undefined : columnNamed(columns, chosen);
  // The times may only begin further down, as in a GPX file whose first track has none.
  const late = candidates.find(({ index }) => (written[index]?.sample.length ?? 0) < 2);
  const fallback = late && clockOf(late, columns);
  const clock = chosen ? named && rated(named).clock : (running[0]?.clock ?? fallback);
  const others = found
    .map((other) => other.clock)
    .filter((other) => rows.some((row) => other.read(row) > 0));
  const calendars = [clock, ...others].filter((each) => each?.dated);
  return { clock, calendar: calendars.find((each) => each?.zoned) ?? calendars[0] };
}
