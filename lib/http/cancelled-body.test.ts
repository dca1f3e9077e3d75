import { expect, test } from '@jest/globals';
import { isDatabaseDown } from '@/lib/db/failure';
import { readBody } from './body';

test('a sender who leaves mid-upload is no outage of the database', async () => {
  const reset = Object.assign(new Error('aborted'), { code: 'ECONNRESET' });
  const body = new ReadableStream({ pull: (controller) => controller.error(reset) });
  const request = new Request('http://localhost/', { method: 'POST', body, duplex: 'half' });
  const error = await readBody(request, 1000).catch((thrown) => thrown);
  expect([error.code, isDatabaseDown(error)]).toEqual(['bad-request', false]);
});
