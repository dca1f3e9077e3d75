import type { Values } from './storable';
import { fieldNames, type LayerFormat } from '@/lib/records/file-vocabulary';

/**
 * Our exports hold a record as one flat list of named values, which any GIS or spreadsheet can show.
 * This is how such a list is written so that it reads back exactly.
 */

/** Ours to assign or compute, so an import leaves them behind. */
const BOOKKEEPING = [
  'kind',
  'id',
  'status',
  'lat',
  'lon',
  'mgrs',
  'areaM2',
  'scannedShare',
  'surveyFlight',
  'requiredSensors',
  'notSurveyedM2',
  'exact',
];
/** A detection's fields that read back as they were written. */
const OWN_FIELDS: string[] = [...fieldNames, 'positionErrorM'];
const RESERVED = new Set([...BOOKKEEPING, ...OWN_FIELDS, 'name'].map((name) => name.toLowerCase()));
const PREFIX = 'attr_';
/** What XML cannot hold, and what readers trim. */
const FRAGILE = /^$|^\s|\s$|[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/;
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** The `exact` value: which values are written as JSON, and any attributes that have no column. */
export interface Exact {
  json?: string[];
  more?: Values;
}

export function isOwnRecord({ kind, id }: Values): boolean {
  return (
    (kind === 'detection' || kind === 'zone') && typeof id === 'string' && /^[DZ]-\d+$/.test(id)
  );
}

export function isOwnHeader(headings: string[]): boolean {
  const has = (...names: string[]): boolean => names.every((name) => headings.includes(name));
  return has('kind', 'id', 'status') && (has('lat', 'lon', 'mgrs') || has('areaM2', 'wkt'));
}

/** The name that a map or a handheld shows. */
export function labelOf({ kind, id, ref, name }: Values): string {
  const given = kind === 'zone' ? name : ref;
  return isPlainText(given) ? given : String(id);
}

/** False once someone has renamed the record in other software, which is worth keeping. */
export function isOwnLabel(label: string, values: Values): boolean {
  return label === labelOf(values) || label === values.id;
}

/** An attribute's name, marked if it could be taken for one of ours or would not survive as it is. */
export function attributeColumn(name: string): string {
  const plain =
    !RESERVED.has(name.toLowerCase()) &&
    !/^attr_|^wkt\d*$|^__proto__$|[\t\r\n]/i.test(name) &&
    !FRAGILE.test(name) &&
    !FORMULA.test(name);
  return plain ? name : PREFIX + name.replace(/[%\s\0-\x1f\ufffe\uffff]/g, encodeURIComponent);
}

function attributeName(column: string): string {
  try {
    return column.startsWith(PREFIX) ? decodeURIComponent(column.slice(PREFIX.length)) : column;
  } catch {
    return column;
  }
}

export function isPlainText(value: unknown): value is string {
  return typeof value === 'string' && !FRAGILE.test(value);
}

/** A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first. */
export function escapeFormula(text: string): string {
  return FORMULA.test(text) && !/^-\d+(?:[.,]\d+)?$/.test(text) ? `'${text}` : text;
}

function parsed(text: unknown): unknown {
  try {
    return typeof text === 'string' && text.length < 1e6 && !/[[{]{64}/.test(text)
      ? JSON.parse(text.replace(/^(-?\d+),(\d+(?:e[+-]?\d+)?)$/, '$1.$2'))
      : text;
  } catch {
    // It was edited by hand, and is now just text.
    return text;
  }
}

/** The fields and attributes of a record that we exported. */
export function unflatten(
  values: Values,
  format: LayerFormat,
): { fields: Values; attributes: Values } {
  const { json, more }: Exact = Object(parsed(values.exact));
  const fields: Values = {};
  const attributes: [string, unknown][] = [];
  for (const [column, written] of Object.entries(values)) {
    if (BOOKKEEPING.includes(column)) continue;
    const rearmed =
      format === 'delimited' &&
      typeof written === 'string' &&
      written.startsWith("'") &&
      FORMULA.test(written);
    const text = rearmed ? written.slice(1) : written;
    const value = Array.isArray(json) && json.includes(column) ? parsed(text) : text;
    if (column === 'name' || OWN_FIELDS.includes(column)) fields[column] = value;
    else attributes.push([attributeName(column), value]);
  }
  for (const [column, value] of Object.entries(typeof more === 'object' ? { ...more } : {}))
    attributes.push([attributeName(column), value]);
  return { fields, attributes: Object.fromEntries(attributes) };
}
