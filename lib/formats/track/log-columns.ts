import { headingWords } from '@/lib/formats/heading-words';
import { cellText, type Cell } from '@/lib/formats/table/row';
import { parseDecimal, parseMetres } from '@/lib/geo/angle';
import type { Numbers } from '@/lib/records/flight-vocabulary';

/** One column of a log, with enough of its values to tell what it holds. */
export interface LogColumn {
  index: number;
  heading: string;
  /** The heading and its unit as lower-case words with single spaces: "height agl m". */
  words: string;
  /** The filled cells among the first rows. */
  sample: Cell[];
}

export function logColumns(
  headings: string[],
  rows: Cell[][],
  units: Record<string, string> = {},
): LogColumn[] {
  return headings.map((heading, index) => ({
    index,
    heading,
    words: headingWords(`${heading} ${Object.hasOwn(units, heading) ? units[heading] : ''}`).join(
      ' ',
    ),
    sample: rows.map((cells) => cells[index]).filter((cell) => cell !== undefined),
  }));
}

/** The column with this heading, or with this number counted from 1. */
export function columnNamed(columns: LogColumn[], name: string): LogColumn | undefined {
  return (
    columns.find(({ heading }) => heading.toLowerCase() === name.toLowerCase()) ??
    columns[Number(name) - 1]
  );
}

/** A pattern that finds any of these alternatives as whole words. */
export function anyWord(alternatives: string): RegExp {
  return new RegExp(`(?:^| )(?:${alternatives})(?: |$)`);
}

/** NaN for a cell that holds no number. */
export function numberIn(cell: Cell): number {
  if (typeof cell === 'number') return cell;
  return typeof cell === 'string' ? (parseDecimal(cell) ?? NaN) : NaN;
}

/** A number that may have its unit after it, an exponent, or its thousands set apart. */
export function measureIn(cell: Cell): number {
  const plain = numberIn(cell);
  if (!Number.isNaN(plain) || typeof cell !== 'string') return plain;
  const digits = cell.replace(/(?<=\d) ?\p{L}{1,6}$/u, '');
  return /^-?[\d.]+e[+-]?\d+$/i.test(digits) ? Number(digits) : (parseMetres(digits) ?? NaN);
}

/** The value below which this share of the numbers lie. NaNs are left out, and none gives NaN. */
export function quantile(numbers: Numbers, share: number): number {
  // A few thousand, evenly spread, tell as much as a million.
  const step = Math.ceil(numbers.length / 5000) | 1;
  const sample: number[] = [];
  for (let at = 0; at < numbers.length; at += step) sample.push(numbers.at(at) ?? NaN);
  const sorted = sample.filter((number) => !Number.isNaN(number)).sort((a, b) => a - b);
  return sorted[Math.floor((sorted.length - 1) * share)] ?? NaN;
}

const RECEIVER = '(?:(?:gps|gnss|rtk|gga|osd|pos|position|solution) ?)*';
const STATUS = new RegExp(
  `^${RECEIVER}(?:fix(?: ?(?:type|quality|status|mode|valid))?|quality|qual|q|status|valid|(?:num |n |no of )?(?:sat|sats|satellites)(?: used| count)?|nsats?|ns|num sv|gps num|супутники)$`,
);
const NO_FIX = /^(?:no[ _-]?(?:fix|gps|solution)|none|invalid|void|v|false|lost|немає)$/i;
const KIND =
  /^(?:(?:point|record|row|msg|message) )?(?:type|kind|name|label|source|event|id|тип|назва)$/;
const STATION =
  /^(?:home|base|take[ _-]?off|launch|pilot|operator|rc|gcs|база|дім)(?:[ _-]?(?:point|station|position|location))?$/i;

/**
 * What a row's own columns say of its position: that it is the home point's or the base station's,
 * that the receiver had no fix, or a bare zero, which some loggers also write in a column they never fill.
 */
export type FixStatus = 'good' | 'station' | 'none' | 'zero';

export function statusReader(columns: LogColumn[]): (cells: Cell[]) => FixStatus {
  const kinds = columns.filter(({ words }) => KIND.test(words));
  const matching = columns.filter(({ words }) => STATUS.test(words));
  const isUsed = ({ sample }: LogColumn): boolean => sample.some((cell) => numberIn(cell) !== 0);
  const statuses = matching.some(isUsed) ? matching.filter(isUsed) : matching;
  return (cells) => {
    if (kinds.some(({ index }) => STATION.test(cellText(cells[index])))) return 'station';
    for (const { index, words } of statuses) {
      const number = numberIn(cells[index]);
      // Autopilots count 1 as "no fix" among their types of fix.
      if (number === 0 || (number === 1 && words.endsWith('type'))) return 'zero';
      if (Number.isNaN(number) && NO_FIX.test(cellText(cells[index]))) return 'none';
    }
    return 'good';
  };
}
