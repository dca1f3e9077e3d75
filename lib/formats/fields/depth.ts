import { headingWords, wordSet } from '@/lib/formats/heading-words';
import type { Values } from '@/lib/formats/storable';
import { parseDecimal } from '@/lib/geo/angle';

const UNITS_PER_METRE: [RegExp, number][] = [
  [/^(?:cm|см|centimet(?:er|re|ro)s?|сантиметр\p{L}*)$/u, 100],
  [/^(?:mm|мм|mill?imet(?:er|re|ro)s?|м[іи]лл?[іи]метр\p{L}*)$/u, 1000],
  [/^(?:dm|дм|decimet(?:er|re|ro)s?)$/u, 10],
  [/^(?:ft|feet|foot|pies|фут\p{L}*)$/u, 1 / 0.3048],
  [/^(?:m|м|met(?:er|re|ro)s?|метр\p{L}*)$/u, 1],
  [/^(?:in|inch|inches|pulgadas)$/u, 1 / 0.0254],
];

/** How many of the unit that these words name make a metre. "In" is inches only if no other unit follows it. */
export function lengthUnitIn(words: string[]): number | undefined {
  return UNITS_PER_METRE.find(([pattern]) => words.some((word) => pattern.test(word)))?.[1];
}

const DEPTH = /^(?:depth|глибина|глубина|profundidad)(\p{L}*)$/u;
/** Words that leave it a depth under the ground, as "bgl" (below ground level) does. */
const QUALIFIERS =
  wordSet(`est estimated estimate approx target anomaly object item burial buried model modelled modeled
  fit fitted calc calculated in en de of to the top bgl bgs below ground surface level залягання залегания орієнтовна в у estimada`);
/** With no unit stated, a column with many depths beyond this is not in metres. */
const DEEPEST_M = 10;

/** The words of a heading, with a unit that is run on ("depthmm") set apart. */
function wordsOf(heading: string): string[] {
  return headingWords(heading).flatMap((word) => {
    const unit = DEPTH.exec(word)?.[1]?.replace(/^in(?=[cm])/, '');
    return unit === undefined ? [word] : unit ? ['depth', unit] : ['depth'];
  });
}

/** "Depth (cm bgl)" is a depth. "Water depth" and "Depth (fathoms)" are not, and stay attributes. */
export function isDepthHeading(heading: string): boolean {
  const words = wordsOf(heading);
  return (
    words.includes('depth') &&
    words.every((word) => word === 'depth' || QUALIFIERS.has(word) || lengthUnitIn([word]))
  );
}

export function depthUnitColumn(names: string[]): string | undefined {
  const named = (pattern: RegExp): string | undefined =>
    names.find((name) => pattern.test(headingWords(name).join('')));
  return (
    named(/^depth(?:units?|uom)$|^одиниц\p{L}+глибини$/u) ??
    named(/^(?:units?|uom|одиниц[яі]|unidad(?:es)?)$/)
  );
}

/** What is known of a depth column's unit, apart from its heading and cells. */
export interface DepthUnits {
  /** From a row of units under the header, or from a title. */
  stated?: string;
  /** The column that gives each row's unit. */
  column?: string;
}

/** Reads depths as metres. The unit is the cell's own, else its column's, else the one that its row names. */
export function depthReader(
  heading: string,
  values: unknown[],
  { stated = '', column }: DepthUnits,
): (value: unknown, row: Values) => number | null {
  const numberOf = (value: unknown): number | null =>
    typeof value === 'number' ? value : typeof value === 'string' ? parseDecimal(value) : null;
  const ofColumn = lengthUnitIn(wordsOf(heading)) ?? lengthUnitIn(headingWords(stated));
  const numbers = ofColumn ? [] : values.map(numberOf).filter((number) => number !== null);
  const inDoubt = numbers.filter((number) => number > DEEPEST_M).length * 4 > numbers.length;
  const unitOf = (text: string): number | undefined => lengthUnitIn(headingWords(text).slice(0, 1));

  return (value, row) => {
    const [, digits = value, unit] =
      (typeof value === 'string' && /^([\d.,]+) ?(\p{L}+)\.?(?: bg[ls])?$/u.exec(value)) || [];
    const number = numberOf(digits);
    const ofRow = column && typeof row[column] === 'string' ? unitOf(row[column]) : undefined;
    const perMetre = unit ? unitOf(unit) : (ofColumn ?? ofRow ?? (inDoubt ? undefined : 1));
    if (number === null || !(number >= 0 && number < Infinity) || !perMetre) return null;
    return perMetre === 1 ? number : Number((number / perMetre).toPrecision(12));
  };
}
