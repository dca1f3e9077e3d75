import type { MessageKeys, NestedKeyOf } from 'next-intl';
import type { Messages } from '@/lib/i18n/catalogues';

export type ErrorKey = MessageKeys<Messages['errors'], NestedKeyOf<Messages['errors']>>;

/** A message of the `errors` catalogue, not yet in any language. */
export interface Phrase {
  phrase: ErrorKey;
  values?: Record<string, string | number>;
}

// Attributes from users' files may hold any JSON, but never a symbol.
const brand = Symbol.for('terrasift.phrase');

export function phrase(key: ErrorKey, values?: Phrase['values']): Phrase {
  return Object.defineProperty({ phrase: key, values }, brand, { value: true });
}

export function isPhrase(value: unknown): value is Phrase {
  return typeof value === 'object' && value !== null && brand in value;
}
