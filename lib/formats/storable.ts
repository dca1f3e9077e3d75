import { limits, pastLimit } from './limits';

export type Values = Record<string, unknown>;

const MAX_ATTRIBUTE_DEPTH = 12;
/** Several times quicker than the exact pattern. */
const MAY_BE_UNSTORABLE = /[\0\ud800-\udfff]/;
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export function isObject(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
export function storableText(text: string): string {
  if (text.length > limits.length) throw pastLimit('length');
  return MAY_BE_UNSTORABLE.test(text) ? text.replace(UNSTORABLE, '\ufffd') : text;
}

/** A short extract of a file's text, for a message. */
export function excerpt(value: unknown): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return storableText(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Repeated names are numbered, so that no value overwrites another. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Map([['__proto__', 1]]);
  return names.map((given) => {
    const base = storableText(given);
    let name = base;
    for (let count = taken.get(base) ?? 0; taken.has(name); taken.set(base, count)) {
      name = `${base} (${++count})`;
    }
    taken.set(name, 1);
    return name;
  });
}

/**
 * V8 turns an object that is given many keys one by one into a hash table, some five times larger.
 * Over 250,000 wide rows that is most of a gigabyte.
 */
export function compacted(values: Values, count: number): Values {
  return count > 16 ? Object.fromEntries(Object.entries(values)) : values;
}

export function valuesFrom(entries: [string, unknown][]): Values {
  if (entries.length > limits.columns) throw pastLimit('columns');
  const values: Values = {};
  uniqueNames(entries.map(([name]) => name)).forEach((name, index) => {
    values[name] = entries[index]?.[1];
  });
  return compacted(values, entries.length);
}

/** What nests deeper than an attribute may is kept as JSON text. */
export function storableValue(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return storableText(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_ATTRIBUTE_DEPTH) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map((item) => storableValue(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      storableText(name),
      storableValue(item, depth + 1),
    ]),
  );
}
