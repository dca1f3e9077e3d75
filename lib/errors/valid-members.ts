import type { z } from 'zod';

/** For a page's query string, which people edit by hand: an empty or wrong member is left out. */
export function validMembers<Schema extends z.ZodObject>(
  schema: Schema,
  query: Record<string, unknown>,
): z.infer<Schema> {
  const valid = Object.entries(query).filter(
    ([name, value]) => value !== '' && schema.safeParse({ [name]: value }).success,
  );
  return schema.parse(Object.fromEntries(valid));
}
