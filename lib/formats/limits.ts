import { AppError } from '@/lib/errors/app-error';
import type { Phrase } from '@/lib/errors/phrase';
import type { Messages } from '@/lib/i18n/catalogues';

export const limits = {
  megabytes: 64,
  features: 250_000,
  /** Of JSON arrays and objects, XML elements and WKT brackets. */
  depth: 64,
  columns: 1000,
  layers: 1000,
  /** Of one value, in characters. An outline with the most corners allowed fits. */
  length: 2_000_000,
  /** Cells, properties and corners. A file can be small and still hold too many to keep in memory. */
  values: 8_000_000,
  /** Of names and values as stored: a shared string or a long heading repeats in every row. */
  characters: 128_000_000,
} as const;
type Limit = keyof typeof limits;

export const MAX_BYTES = limits.megabytes * 1024 * 1024;

export function pastLimit(limit: Limit, most: number = limits[limit]): AppError {
  return new AppError('too-large', {
    key: `file.limit.${limit}`,
    values: { limit: most },
  });
}

/** What one file has used of the limits, over all its sheets and layers. */
export class Budget {
  private readonly used = { megabytes: 0, features: 0, layers: 0, values: 0, characters: 0 };

  constructor(private readonly lowered: Partial<Record<Limit, number>> = {}) {}

  spend(limit: keyof Budget['used'], amount = 1): void {
    this.used[limit] += amount;
    const most = this.lowered[limit] ?? limits[limit];
    if (this.used[limit] > most) throw pastLimit(limit, most);
  }

  /** A corner is a list and two numbers. */
  spendCorners(parts: unknown[][][]): void {
    for (const rings of parts) for (const ring of rings) this.spend('values', ring.length * 3);
  }
}

type Cause = keyof Messages['errors']['file']['unreadable'];

export function unreadable(cause: Cause, values?: Phrase['values']): AppError {
  return new AppError('unreadable', { key: `file.unreadable.${cause}`, values });
}

/** A log is read as a stream, so it may be far larger than other files. */
export const logLimits = { megabytes: 1024, rows: 10_000_000 } as const;

/** `whole` is the limit of a log in a format that cannot be read as a stream. */
export function pastLogLimit(limit: keyof typeof logLimits | 'whole'): AppError {
  return new AppError('too-large', {
    key: `track.limit.${limit}`,
    values: { limit: limit === 'whole' ? limits.megabytes : logLimits[limit] },
  });
}
