import type { Contents } from '@/lib/formats/contents';
import { fieldColumns } from '@/lib/formats/fields/names';
import { isOwnRecord } from '@/lib/formats/flat-record';
import type { Feature, Layer } from '@/lib/formats/layer';
import { cellText } from '@/lib/formats/table/row';
import { featureLog } from './feature-log';
import type { Log } from './log';
import { anyWord, numberIn, quantile, type LogColumn } from './log-columns';
import { timesOf } from './log-times';

const FEWEST_FIXES = 10;
const FIXES_JUDGED = 2000;
/** What instruments write of themselves in every sample. */
const TELEMETRY = anyWord(
  'speed|velocity|heading|course|yaw|pitch|roll|battery|voltage|throttle|gimbal|track|trackpoint|trksegid|fiducial|fid line|counter|gga|agl|takeoff|швидкість|курс|velocidad|rumbo',
);
const READING = anyWord('mag|tmi|nt|total field|sats?|satellites|hdop|alt|altitude|ele|height');
/** The names of track points, and of the photos in a camera's log. */
const NAMES_A_SAMPLE = /^(?:tp|trk|track)|\.(?:jpe?g|tiff?|dng)$/i;

/** Whether each row is described as a thing of its own: by a name, a confidence, a type or a depth. */
export function describesFinds({ columns, count }: Log): boolean {
  const fields = fieldColumns(columns.map(({ heading }) => heading));
  const rows = Math.min(count, Math.max(...columns.map(({ sample }) => sample.length)));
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

/** The share of steps that go on in about the direction of the step before. */
function straightShare(steps: [number, number][]): number {
  const moves = steps.filter(([east, north]) => east !== 0 || north !== 0);
  const straight = moves.filter(([east, north], index) => {
    const [lastEast = 0, lastNorth = 0] = moves[index - 1] ?? [];
    const lengths = Math.hypot(east, north) * Math.hypot(lastEast, lastNorth);
    return east * lastEast + north * lastNorth > 0.7 * lengths;
  });
  return straight.length / Math.max(1, moves.length);
}

function firstFixes(features: Feature[]): Feature[] {
  const fixes: Feature[] = [];
  for (const feature of features) {
    if (feature.point?.[0] && fixes.push(feature) === FIXES_JUDGED) break;
  }
  return fixes;
}

/**
 * Whether a layer's points look like the samples of a moving instrument, and not like things that
 * it found. Mines laid in a row also follow a line, so a line alone is never enough.
 */
export async function isLog(layer: Layer): Promise<boolean> {
  const fixes = firstFixes(layer.features);
  if (layer.isLog) return layer.features.length > 0;
  if (fixes.length < FEWEST_FIXES || fixes.some(({ values }) => isOwnRecord(values))) return false;
  const log = await featureLog(layer, fixes, {});
  const has = (pattern: RegExp): boolean => log.columns.some(({ words }) => pattern.test(words));
  const isTrackPoint = (cell: unknown): boolean => /^(?:track ?point|trkpt)$/i.test(String(cell));
  if (log.columns.some(({ sample }) => sample.some(isTrackPoint))) return true;
  const described = describesFinds(log);
  const times = await timesOf(log);

  const steps = Array.from({ length: log.count }, (_, index) => log.stepM(index)).slice(1);
  const lengthsM = steps.map((step) => Math.hypot(...step));
  const gapsS = times?.slice(1).map((time, index) => Math.abs(time - (times[index] ?? 0))) ?? [];
  const [stepM, gapS] = [quantile(lengthsM, 0.75), quantile(gapsS, 0.75)];
  const followsPath = straightShare(steps) > 0.6;

  if (described) {
    const isDense = has(READING) && gapS <= 0.5 && stepM < 1 && followsPath;
    return isDense || (has(TELEMETRY) && gapS <= 1.01 && (followsPath || stepM < 1));
  }
  if (!times) return followsPath && (has(TELEMETRY) || (has(READING) && stepM < 2));
  // Nobody marks finds every other second.
  if (gapS <= 2.01) return stepM <= 60;
  // A handheld may log a fix only every half minute, but it numbers waypoints and not fixes.
  const isNumbered = fieldColumns(log.columns.map(({ heading }) => heading)).ref !== undefined;
  return gapS <= 31 && stepM <= 200 && followsPath && (!isNumbered || has(TELEMETRY));
}

/** The first layer that an import would take, and that looks like a log. */
export async function findLog(contents: Contents): Promise<Layer | undefined> {
  for (const layer of contents.layers)
    if (!contents.choiceFor(layer.name).ignore && (await isLog(layer))) return layer;
  return undefined;
}
