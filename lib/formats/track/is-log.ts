import { fieldColumns } from '@/lib/formats/fields/names';
import { cellText } from '@/lib/formats/table/row';
import type { Series } from '@/lib/series';
import type { Log } from './log';
import { anyWord, numberIn, quantile, type LogColumn } from './log-columns';

/** What a set of points may be. Both may hold, and then an import and a track each ask. */
interface Classification {
  /** The samples of a moving instrument. */
  log: boolean;
  /** Things that were found. */
  finds: boolean;
}

type Step = [east: number, north: number];

const FEWEST_ROWS = 10;
export const FIXES_JUDGED = 2000;
/** What instruments write of themselves in every sample. */
const TELEMETRY = anyWord(
  'speed|spd|velocity|heading|course|yaw|pitch|roll|battery|voltage|throttle|gimbal|track|trackpoint|trksegid|fiducial|fid line|counter|gga|agl|takeoff|швидкість|курс|velocidad|rumbo',
);
const READING = anyWord(
  'mag|tmi|nt|total field|sats?|satellites|hdop|alt|altitude|ele|elevation|height|count ?rate|cps',
);
const RECEIVER = anyWord('sats?|satellites|hdop');
/** The names of track points, and of the photos in a camera's log. */
const NAMES_A_SAMPLE = /^(?:tp|trk|track)|\.(?:jpe?g|tiff?|dng)$/i;
/** What a planner tells the drone to do at each waypoint. */
const ORDERS = anyWord('curve ?size|action ?type|rotation ?dir|turn ?mode|wait ?time|autocontinue');

/** Whether the columns are those of a flight plan's waypoints. */
export function listsWaypoints({ columns }: Log): boolean {
  return columns.some(({ words }) => ORDERS.test(words));
}

/** Whether each row is described as a thing of its own: by a name, a confidence, a type or a depth. */
export function describesFinds({ columns, count }: Log): boolean {
  const fields = fieldColumns(columns.map(({ heading }) => heading));
  const rows = Math.min(count, Math.max(0, ...columns.map(({ sample }) => sample.length)));
  const filled = (heading?: string): LogColumn['sample'] => {
    const { sample = [] } = columns.find((column) => column.heading === heading) ?? {};
    return sample.length * 2 > rows ? sample : [];
  };
  // A plain count may as well number the samples of a log.
  const names = new Set(filled(fields.ref).filter((cell) => Number.isNaN(numberIn(cell))));
  const isType = (cell: unknown): boolean => !/^(?:t|tp|gps|fix|tra?c?k.*)$/i.test(String(cell));
  return (
    (names.size * 2 > rows && ![...names].some((name) => NAMES_A_SAMPLE.test(cellText(name)))) ||
    filled(fields.confidence).length > 0 ||
    filled(fields.depthM).some(numberIn) ||
    filled(fields.category).filter(isType).length * 2 > rows
  );
}

/** Whether nothing but the way its points lie says that an instrument wrote it. Finds have heights too. */
export function isBare({ layer, probes, columns }: Log): boolean {
  const isInstruments = ({ words }: LogColumn): boolean =>
    TELEMETRY.test(words) || RECEIVER.test(words);
  return !layer.isLog && probes.length === 0 && !columns.some(isInstruments);
}

/** The cosine of each turn: 1 goes straight on, and -1 straight back. */
function turnsOf(steps: Step[]): number[] {
  const moves = steps.filter(([east, north]) => east !== 0 || north !== 0);
  return moves.slice(1).map(([east, north], index) => {
    const [lastEast = 0, lastNorth = 0] = moves[index] ?? [];
    const lengths = Math.hypot(east, north) * Math.hypot(lastEast, lastNorth);
    return (east * lastEast + north * lastNorth) / lengths;
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function isSteady(numbers: number[]): boolean {
  return quantile(numbers, 0.75) <= 1.3 * quantile(numbers, 0.25);
}

/** Whether the points go to and fro as a survey does, where a row of mines ends far from its start. */
function sweeps(steps: Step[], lengthsM: number[]): boolean {
  const [pathM, typicalM] = [sum(lengthsM), quantile(lengthsM, 0.5)];
  const aheadM = Math.hypot(sum(steps.map(([east]) => east)), sum(steps.map(([, north]) => north)));
  // Rows that are each listed from the same end are half made of the jumps back.
  const jumpsM = sum(lengthsM.filter((lengthM) => lengthM > 3 * typicalM && typicalM > 0));
  return steps.length >= 20 && pathM > 2 * aheadM && jumpsM < pathM / 3;
}

/**
 * Judges the first fixes of a log that `timesOf` has put in order. Mines laid in a row also follow
 * a line, so a line alone is never enough to make a log.
 */
export function classifyPoints(log: Log, times: Series | null): Classification {
  const has = (pattern: RegExp): boolean => log.columns.some(({ words }) => pattern.test(words));
  const isTrackPoint = (cell: unknown): boolean => /^(?:track ?point|trkpt)$/i.test(String(cell));
  if (log.layer.isLog || log.columns.some(({ sample }) => sample.some(isTrackPoint)))
    return { log: true, finds: false };

  const legs = Array.from({ length: Math.min(log.count, FIXES_JUDGED) }, (_, fix) => fix).slice(1);
  const steps = legs.map((fix) => log.offsetM(fix - 1, fix));
  const lengthsM = steps.map((step) => Math.hypot(...step));
  const gapsS = legs.map((fix) => Math.abs((times?.at(fix) ?? NaN) - (times?.at(fix - 1) ?? NaN)));
  const [stepM, gapS] = [quantile(lengthsM, 0.75), quantile(gapsS, 0.75)];
  const turns = turnsOf(steps);
  const followsPath = turns.filter((turn) => turn > 0.7).length > 0.6 * (turns.length + 1);
  const isScattered =
    turns.length >= 4 &&
    quantile(lengthsM, 0.5) > 3 &&
    turns.filter((turn) => turn < -0.2).length > 0.35 * turns.length;
  const [hasTelemetry, hasReadings] = [has(TELEMETRY), has(READING) || log.probes.length > 0];
  const isNumbered = fieldColumns(log.columns.map(({ heading }) => heading)).ref !== undefined;
  const isDescribed = describesFinds(log);
  const ticks = isSteady(gapsS);

  const isPlainly = (): boolean => {
    if (isDescribed) {
      const isDense = gapS <= 0.5 && stepM < 1 && (followsPath || ticks);
      if (hasReadings && (isDense || (gapS <= 1.01 && ticks && followsPath))) return true;
      return hasTelemetry && gapS <= 1.01 && (followsPath || stepM < 1);
    }
    if (!times) return followsPath && (hasTelemetry || (hasReadings && stepM < 2));
    // Nobody marks finds every other second, or by the clock every ten.
    if (gapS <= 2.01) return stepM <= 60;
    if (gapS <= 10.01 && ticks && followsPath) return true;
    // A handheld may log a fix only every half minute, but it numbers waypoints and not fixes.
    return gapS <= 31 && stepM <= 200 && followsPath && (!isNumbered || hasTelemetry);
  };
  const isPlainLog = log.count + log.withoutFix >= FEWEST_ROWS && log.count > 2 && isPlainly();

  const isLong = log.count >= 200 || (log.count >= 20 && hasReadings && !isNumbered);
  const isByHand = gapS > 2.01 && !ticks;
  const mayBeBareLog =
    !isDescribed &&
    !(gapS > 31 && !ticks) &&
    (followsPath
      ? sweeps(steps, lengthsM) || (isLong && (hasReadings || stepM < 1))
      : log.count >= 200 && hasTelemetry);
  const speeds = lengthsM.map((lengthM, leg) => lengthM / (gapsS[leg] ?? NaN));
  const isListed =
    isDescribed ||
    (isByHand && !isSteady(speeds)) ||
    (isNumbered && gapS > 10.01 && log.count >= FEWEST_ROWS);
  return {
    log: isPlainLog || mayBeBareLog,
    finds: isScattered || (times !== null && !isPlainLog && isListed),
  };
}
