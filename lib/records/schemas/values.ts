import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { textLimits } from '@/lib/records/vocabulary';
import { bases } from '@/lib/records/flight-vocabulary';

const MAX_ATTRIBUTE_DEPTH = 16;

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
function isStorable(text: string): boolean {
  return !/[\0\p{Surrogate}]/u.test(text);
}

function isStorableJson(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return isStorable(value);
  if (typeof value !== 'object' || value === null) return true;
  if (depth > MAX_ATTRIBUTE_DEPTH) return false;
  return Object.entries(value).every(
    ([key, inner]) => isStorable(key) && isStorableJson(inner, depth + 1),
  );
}

export function text(maxLength: number): z.ZodString {
  return z.string().trim().max(maxLength).refine(isStorable, because('field.control'));
}

export const storableJson = z.refine<unknown>(
  (value) => isStorableJson(value),
  because('records.attributes', { depth: MAX_ATTRIBUTE_DEPTH }),
);

export const lat = z.number().min(-90).max(90);
export const lon = z.number().min(-180).max(180);
export const share = z.number().min(0).max(1);
export const basis = z
  .enum(bases)
  .describe('Whether coverage comes from tracks, from scans that an operator typed, or from both.');
export const count = z.int().min(0);
export const instant = z.iso.datetime({ offset: true });
export const attributes = z.record(z.string(), z.unknown());
export const note = text(textLimits.notes).nullish().describe('Why. It is kept in the history.');
export const seenVersion = z
  .int()
  .min(1)
  .max(2 ** 31 - 1)
  .describe(
    'The version last read. The change is refused with 409 if the record has changed since.',
  );
export const version = seenVersion.optional();

export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item> }> {
  return z.object({ items: z.array(item) });
}

export const nextCursor = z
  .string()
  .nullable()
  .describe('Pass it as `cursor` for the next page; null on the last.');

export const paging = {
  cursor: z
    .string()
    .regex(/^\d{1,15}$/)
    .optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
};
