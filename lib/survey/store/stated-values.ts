// Compares what two sources say about one detection or zone. A value's name is that of its field,
// or a dot and the name of an attribute: `depthM`, `.amplitude_nT`.
import { isSizeField, sizeAmong } from '@/lib/formats/fields/sizes';
import type { ReportedDetection } from '@/lib/records/vocabulary';

/** The values of a detection, or of a zone. */
export type Stated = Partial<ReportedDetection> & { name?: string | null };
export type ValuesByName = Record<string, unknown>;

/** The ref and position are not among them: they say which detection is meant. */
const FIELDS = [
  'name',
  'category',
  'ordnanceModel',
  'confidence',
  'sensor',
  'depthM',
  'amplitudeNt',
  'momentAm2',
  'detectedAt',
  'notes',
] as const satisfies (keyof Stated)[];

export function isAttribute(name: string): boolean {
  return name.startsWith('.');
}

export function valueOf(stated: Stated, name: string): unknown {
  if (!isAttribute(name)) return stated[name as keyof Stated] ?? null;
  const attributes = stated.attributes ?? {};
  return Object.hasOwn(attributes, name.slice(1)) ? attributes[name.slice(1)] : null;
}

/** A time with no offset is taken as UTC, so that the server's own time zone never matters. */
function instantOf(time: string): string {
  const instant = Date.parse(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
  return Number.isNaN(instant) ? time : String(instant);
}

/** A value in the form in which it is compared, or '' if it is blank. A CSV cannot tell 7 from "7". */
export function comparable(stated: Stated, name: string): string {
  // A pick that was stored before sizes had fields may hold its size in an attribute alone.
  const value =
    valueOf(stated, name) ??
    (isSizeField(name) ? sizeAmong(name, stated.attributes ?? {}) : null) ??
    '';
  if (typeof value !== 'string') return JSON.stringify(value);
  return name === 'detectedAt' ? instantOf(value) : value;
}

/** The names of the values that are not blank. */
export function statedNames(stated: Stated): string[] {
  const names = [...FIELDS, ...Object.keys(stated.attributes ?? {}).map((name) => `.${name}`)];
  return names.filter((name) => (valueOf(stated, name) ?? '') !== '');
}

/** The values that `row` states and `other` does not share. A blank in `row` says nothing. */
export function differingNames(row: Stated, other: Stated): string[] {
  return statedNames(row).filter(
    (name) =>
      valueOf(row, name) !== valueOf(other, name) &&
      comparable(row, name) !== comparable(other, name),
  );
}

export function pickValues(stated: Stated, names: string[]): ValuesByName {
  return Object.fromEntries(names.map((name) => [name, valueOf(stated, name)]));
}

/** A copy with these values in it. A null empties a field, and takes an attribute away. */
export function withValues(stated: Stated, values: ValuesByName): Stated {
  const fields: ValuesByName = {};
  const attributes = new Map(Object.entries(stated.attributes ?? {}));
  for (const [name, value] of Object.entries(values)) {
    if (!isAttribute(name)) fields[name] = value;
    else if (value === null) attributes.delete(name.slice(1));
    else attributes.set(name.slice(1), value);
  }
  return { ...stated, ...fields, attributes: Object.fromEntries(attributes) };
}

/** A stored detection or zone, as far as a correction needs to know it. */
export interface Correctable {
  current: Stated;
  /** What was first reported. Null if that is `current`, or is not kept. */
  first: Stated | null;
  /** The names of the values that were taken from corrected files. */
  fromFiles: string[];
}

/**
 * The values that a corrected file's row would change. A row that only repeats the first value does
 * not take back a person's correction of it, but it does take back another file's.
 */
export function correctedNames(row: Stated, { current, first, fromFiles }: Correctable): string[] {
  return differingNames(row, current).filter(
    (name) =>
      !first || fromFiles.includes(name) || comparable(row, name) !== comparable(first, name),
  );
}
