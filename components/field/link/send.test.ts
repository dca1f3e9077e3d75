import { expect, test } from '@jest/globals';
import { ApiError } from '@/lib/api/client';
import { refusalReason } from './send';

test('a refusal is shown without the name that a program has for the field', () => {
  const reason = 'Точка лежить за 7 540 км від місії.';
  const refusal = { message: `lat: ${reason}`, fields: [{ path: 'lat', reason }] };
  expect(refusalReason(new ApiError(422, refusal))).toBe(reason);
  expect(refusalReason(new ApiError(404, { message: 'Not found.' }))).toBe('Not found.');
});
