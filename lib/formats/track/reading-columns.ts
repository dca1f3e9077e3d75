import { cellText, type Cell } from '@/lib/formats/table/row';
import { anyWord, columnNamed, measureIn, quantile, type LogColumn } from './log-columns';

/** One magnetometer's columns in a log. */
export interface Probe {
  /** `partial` is an anomaly, a gradient or a lone component, in which zero is a true reading. */
  kind: 'total' | 'vector' | 'partial';
  /** One column, or the three components of a vector. None where only its flags were recognised. */
  columns: LogColumn[];
  /** The columns in which the instrument says whether this probe's reading is good. */
  flags: LogColumn[];
}

const MAX_PROBES = 16;
/** As `headingWords` cuts them: "nT" is "n t". */
export const TESLA = anyWord('[nuµμ] ?t|(?:н|мк) ?тл|(?:nano|micro) ?teslas?');
const NAME = anyWord(
  'mag|magn|magnet(?:ic|ics|ico|ometer)|magfield|tmi|tmf|total ?field|b ?tot(?:al)?|магніт\\S*|магнит\\S*',
);
/** These may head anything, so they count only over values that are the earth's field. */
const VAGUE_NAME = anyWord('field|total|reading|rdg|sensor|probe|[bft]|поле|campo');
/** All else that a reading's heading may say, when it has no unit to show what it is. */
const QUALIFIER =
  /^(?:\d+|[a-cxyz]|raw|value|data|field|total|intensity|strength|reading|rdg|sensor|probe|top|bottom|upper|lower|left|right|front|rear|поле|поля|повне|campo)$/;
const DERIVED = anyWord(
  'anomal\\S*|аномал\\S*|grad\\S*|градієнт|resid\\S*|diff\\S*|delta|filt\\S*|corr\\S*|comp|compensated|level+ed|rmi',
);
const NOT_THE_SURVEYS = anyWord(
  'base|igrf|diurnal|ref|reference|compass|imu|err|error|sd|std|sigma|rms|noise|offset|bias|range|threshold|min|max|mean',
);
const AXIS = /(?:^| )(?:(b|h|mag) ?)?[xyz](?= |$)/;
const FLAG =
  /^(?:(?:mag\S*|tmi|sensor|probe|reading|data|field|signal|is|\d+) ?)*(?:valid|validity|invalid|ok)(?: flag| \d+)?$|^(?:(?:mag\S*|tmi|sensor|probe|reading|\d+) )+(?:status|state|quality|lock|locked)(?: \d+)?$/;
const NO_VALUE = /^(?:nan|null|n\/?a|none|invalid|error|err|[*?-]+|#.*)$/i;
const BAD = /^(?:invalid|bad|error|err|fail(?:ed|ure)?|fault|dead(?: ?zone)?|off|unlocked|no .*)$/i;
const [NO, YES] = [/^(?:0|0[.,]0+|false|f|no|n|ні)$/i, /^(?:1|true|t|yes|y|так)$/i];
/** What instruments write in place of a reading. */
const DUMMIES = new Set([9999, 99_999, 99_999.9, 99_999.99, 99_999.999, 999_999]);

function valuesOf({ sample }: LogColumn): number[] {
  return sample.map(measureIn).filter((value) => value);
}

function holdsEarthsField(column: LogColumn): boolean {
  const values = valuesOf(column);
  const typical = quantile(values, 0.5);
  const isMicrotesla = typical > 20 && typical < 70 && !values.every(Number.isInteger);
  return (typical > 20_000 && typical < 70_000) || (isMicrotesla && /field/.test(column.words));
}

function isReading(column: LogColumn): boolean {
  const { words, sample } = column;
  if (NOT_THE_SURVEYS.test(words) || FLAG.test(words)) return false;
  const isNumeric =
    sample.some((cell) => Number.isFinite(measureIn(cell))) ||
    sample.every((cell) => NO_VALUE.test(cellText(cell)));
  if (!isNumeric) return false;
  if (TESLA.test(words)) return true;
  const spaced = words.replace(/\b(b|mag)([xyz])\b/, '$1 $2');
  const saysOnly = (name: RegExp): boolean =>
    name.test(spaced) &&
    spaced
      .replace(name, ' ')
      .split(' ')
      .every((word) => !word || QUALIFIER.test(word) || DERIVED.test(word) || NAME.test(word));
  const isDeadField = words === 'field' && sample.length > 0 && valuesOf(column).length === 0;
  return (
    saysOnly(NAME) ||
    /^b (?:\d+ )?[xyz](?: \d+)?$/.test(spaced) ||
    isDeadField ||
    (words !== 't' && saysOnly(VAGUE_NAME) && holdsEarthsField(column))
  );
}

function probesOf(readings: LogColumn[], all: LogColumn[]): Probe[] {
  const flags = all.filter(({ words }) => FLAG.test(words));
  const numberOf = ({ words }: LogColumn): string | undefined => /\d+/.exec(words)?.[0];
  const probe = (kind: Probe['kind'], columns: LogColumn[]): Probe => {
    const [own] = columns.map(numberOf);
    const isOwn = (flag: LogColumn): boolean => !own || [undefined, own].includes(numberOf(flag));
    return { kind, columns, flags: flags.filter(isOwn) };
  };
  const groups = new Map<string | number, LogColumn[]>();
  for (const column of readings) {
    const name = AXIS.test(column.words) ? column.words.replace(AXIS, ' $1') : column.index;
    groups.set(name, [...(groups.get(name) ?? []), column]);
  }
  return [...groups.values()].flatMap((group) => {
    const isDerived = group.some(({ words }) => DERIVED.test(words));
    if (group.length === 3 && !isDerived) return [probe('vector', group)];
    return group.map((column) =>
      probe(isDerived || AXIS.test(column.words) ? 'partial' : 'total', [column]),
    );
  });
}

/**
 * The magnetometers whose readings a log holds, or those in the `chosen` columns. Where it has both
 * raw readings and what was worked out from them, the raw ones are taken.
 */
export function findProbes(columns: LogColumn[], chosen?: string[]): Probe[] {
  const readings = chosen?.flatMap((name) => columnNamed(columns, name) ?? []);
  const probes = probesOf(readings ?? columns.filter(isReading), columns);
  if (readings) return probes.slice(0, MAX_PROBES);
  const flags = columns.filter(
    ({ words }) => FLAG.test(words) && /^(?:mag|tmi|reading)/.test(words),
  );
  if (probes.length === 0 && flags.length > 0) return [{ kind: 'partial', columns: [], flags }];
  const byKind = (['total', 'vector', 'partial'] as const)
    .map((kind) => probes.filter((probe) => probe.kind === kind))
    .filter((group) => group.length > 0);
  const isFilled = (probe: Probe): boolean => probe.columns.some(({ sample }) => sample.length > 0);
  return (byKind.find((group) => group.some(isFilled)) ?? byKind[0] ?? []).slice(0, MAX_PROBES);
}

/** Stands for a reading that the instrument itself marked as bad. */
export const INVALID = Infinity;

function isMarkedBad({ words }: LogColumn, cell: Cell): boolean {
  const text = cellText(cell);
  if (text === '1' && !words.includes('invalid')) return false;
  // A status of 0 means "no error" as often as "no signal".
  const denial = words.includes('invalid') ? YES : /stat/.test(words) ? undefined : NO;
  return BAD.test(text) || (denial?.test(text) ?? false);
}

/** A row's reading in the log's own unit, which for a vector is its length. NaN if it has none. */
export function readingIn(cells: Cell[], { columns, flags }: Probe): number {
  let value = Number(columns.length === 0);
  for (const { index } of columns) {
    const part = measureIn(cells[index]);
    value = columns.length === 1 ? part : Math.sqrt(value ** 2 + part ** 2);
  }
  if (Number.isNaN(value)) return NaN;
  const isDummy = DUMMIES.has(Math.abs(value)) || Math.abs(value) > 1e9;
  return isDummy || flags.some((flag) => isMarkedBad(flag, cells[flag.index])) ? INVALID : value;
}
