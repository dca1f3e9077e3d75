import { parseDecimal } from '@/lib/geo/angle';
import { categories, textLimits, type Category } from '@/lib/records/vocabulary';
import { headingWords } from '@/lib/formats/heading-words';
import type { FieldName } from '@/lib/records/file-vocabulary';
import type { Values } from '@/lib/formats/storable';
import { dateOfSerial, dateOrder, isoDate } from './dates';
import { depthReader, type DepthUnits } from './depth';
import { sizeReader } from './sizes';

/** The value as the field holds it, or `null` when it does not fit and stays an attribute. */
export type Converter = (value: unknown, row: Values) => string | number | null;

const CATEGORY_WORDS: Record<Category, RegExp> = {
  mine: /^(?:mine|landmine|міна|mina)$/,
  'cluster-munition': /^(?:clustermunition|касетнийбоєприпас|municion(?:en|de)racimo)$/,
  uxo: /^(?:uxo|unexplodedordnance|нерозірванийбоєприпас|muse|municionsinexplotar)$/,
  axo: /^(?:axo|abandoned(?:explosive)?ordnance|(?:покинутий|залишений)боєприпас|municionabandonada)$/,
  'booby-trap': /^(?:boobytrap|мінапастка|trampaexplosiva)$/,
  ied: /^(?:ied|improviseddevice|свп|aei)$/,
  other: /^(?:other|інше|otro)$/,
  unknown: /^(?:unknown|невідомо|desconocido)$/,
};

function numberOf(value: unknown): number | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  return typeof value === 'string' ? parseDecimal(value) : null;
}

function scaled(number: number, divisor: number): number {
  return divisor === 1 ? number : Number((number / divisor).toPrecision(12));
}

export function textUpTo(limit: number): (value: unknown) => string | null {
  return (value) => {
    const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
    return text !== '' && text.length <= limit ? text : null;
  };
}

export function categoryReader(): (value: unknown) => Category | null {
  const seen = new Map<string, Category | null>();
  return (value) => {
    if (typeof value !== 'string' || value.length > 40) return null;
    if (!seen.has(value)) {
      const text = headingWords(value).join('');
      seen.set(value, categories.find((name) => CATEGORY_WORDS[name].test(text)) ?? null);
    }
    return seen.get(value) ?? null;
  };
}

function confidence(heading: string, column: () => unknown[]): Converter {
  const inPercent = /%|pct|percent/i.test(heading);
  const numbers = column()
    .map(numberOf)
    .filter((number) => number !== null);
  // On a scale of 1 to 5, or of 100, a 1 is not certainty.
  const otherScale =
    !inPercent && numbers.filter((number) => number > 1).length * 4 > numbers.length;
  return (value) => {
    const marked = typeof value === 'string' && value.endsWith('%');
    const number = numberOf(marked ? value.slice(0, -1) : value);
    if (number === null || (otherScale && !marked)) return null;
    const share = scaled(number, marked || inPercent ? 100 : 1);
    return share >= 0 && share <= 1 ? share : null;
  };
}

function detectedAt(heading: string, column: unknown[]): Converter {
  const order = dateOrder(column);
  // Under "Time", 46115 is as likely a count of seconds.
  const holdsDays = /date|detected|дата|fecha/i.test(heading);
  // Most rows have the date of the row above.
  let last: { value?: unknown; date: string | null } = { date: null };
  return (value) => {
    if (value === last.value) return last.date;
    const written =
      typeof value === 'string' && value.length < 60 ? isoDate(value.trim(), order) : null;
    last = { value, date: written ?? (holdsDays ? dateOfSerial(numberOf(value) ?? NaN) : null) };
    return last.date;
  };
}

/** `column` gives all the column's values, for what one value alone does not show. */
export function converterFor(
  field: FieldName,
  heading: string,
  column: () => unknown[],
  units: DepthUnits,
): Converter {
  switch (field) {
    case 'category':
      return categoryReader();
    case 'confidence':
      return confidence(heading, column);
    case 'depthM':
      return depthReader(heading, column(), units);
    case 'amplitudeNt':
    case 'momentAm2':
      return sizeReader(field, heading);
    case 'detectedAt':
      return detectedAt(heading, column());
    default:
      return textUpTo(textLimits[field]);
  }
}
