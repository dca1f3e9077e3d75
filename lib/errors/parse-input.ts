import type { z } from 'zod';
import { AppError, type ErrorCode } from './app-error';
import { isPhrase, phrase, type Phrase } from './phrase';

/** For `refine`: the failure is described by a message of the `errors` catalogue. */
export function because(...args: Parameters<typeof phrase>): { params: { reason: Phrase } } {
  return { params: { reason: phrase(...args) } };
}

function reasonFor(issue: z.core.$ZodIssue): Phrase {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? phrase('field.required')
        : phrase('field.type', { expected: issue.expected });
    case 'too_small': {
      const limit = Number(issue.minimum);
      if (issue.origin === 'number')
        return phrase(issue.inclusive ? 'field.min' : 'field.above', { limit });
      return limit === 1 ? phrase('field.required') : phrase('field.tooShort', { limit });
    }
    case 'too_big':
      return phrase(issue.origin === 'number' ? 'field.max' : 'field.tooLong', {
        limit: Number(issue.maximum),
      });
    case 'invalid_value':
      return phrase('field.oneOf', { values: issue.values.join(', ') });
    case 'invalid_format':
      return phrase('field.format', { format: issue.format });
    case 'unrecognized_keys':
      return phrase('field.unknown', { keys: issue.keys.join(', ').slice(0, 200) });
    default:
      return issue.code === 'custom' && isPhrase(issue.params?.reason)
        ? issue.params.reason
        : phrase('field.other');
  }
}

type Checked<T> = { data: T; fields?: never } | { fields: { path: string; reason: Phrase }[] };

export function checkInput<T>(schema: z.ZodType<T>, input: unknown): Checked<T> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return { data: result.data };
  return {
    fields: result.error.issues.map((issue) => ({
      path: issue.path.join('.'),
      reason: reasonFor(issue),
    })),
  };
}

/** The validated input, or an error that names each field at fault. */
export function parseInput<T>(
  schema: z.ZodType<T>,
  input: unknown,
  code: ErrorCode = 'invalid',
): T {
  const checked = checkInput(schema, input);
  if (checked.fields) throw new AppError(code, { fields: checked.fields });
  return checked.data;
}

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
