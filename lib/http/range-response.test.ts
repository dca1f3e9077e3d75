import { describe, expect, test } from '@jest/globals';
import { withSettings } from '@/test-support/in-process';
import { rangeResponse } from './range-response';
import { errorResponse } from './respond';

function get(headers = {}, content = Buffer.from('0123456789')) {
  const request = new Request('http://localhost/', { headers });
  const file = { name: 'a.zip', contentType: 'application/zip', sha256: 'abc' };
  async function* read(start, end) {
    yield content.subarray(start, end);
  }
  try {
    return rangeResponse(request, { ...file, sizeBytes: content.length, read });
  } catch (error) {
    return errorResponse(request, error);
  }
}

test.each([
  ['bytes=0-0', '0', 'bytes 0-0/10'],
  ['bytes=2-4', '234', 'bytes 2-4/10'],
  ['bytes=7-', '789', 'bytes 7-9/10'],
  ['bytes=8-99', '89', 'bytes 8-9/10'],
  ['bytes=-3', '789', 'bytes 7-9/10'],
  ['bytes=-99', '0123456789', 'bytes 0-9/10'],
])('%s gives that part', async (range, text, stated) => {
  const response = get({ range, 'if-range': '"abc"' });
  expect([response.status, await response.text()]).toEqual([206, text]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-range': stated,
    'content-length': String(text.length),
    etag: '"abc"',
  });
});

test.each(['bytes=10-', 'bytes=5-2', 'bytes=-0'])('%s is refused with the size', (range) => {
  const { status, headers } = get({ range });
  expect([status, headers.get('content-range')]).toEqual([416, 'bytes */10']);
});

test.each([
  {},
  { range: 'bytes=0-1,4-5' },
  { range: 'lines=1-2' },
  { range: 'bytes=2-4', 'if-range': '"another"' },
])('%j gives the whole file', async (headers) => {
  const response = get(headers);
  expect([response.status, await response.text()]).toEqual([200, '0123456789']);
});

test('an empty file is sent, though it has no range to give', () => {
  expect(get({ range: 'bytes=0-' }, Buffer.alloc(0)).status).toBe(200);
});

describe('on a serverless host', () => {
  withSettings({ VERCEL: '1' });
  const large = Buffer.alloc(5_000_000);

  test('a large file is sent whole, and a long range ends early', async () => {
    expect((await get({}, large).arrayBuffer()).byteLength).toBe(5_000_000);
    const { headers } = get({ range: 'bytes=100-' }, large);
    expect(headers.get('content-range')).toBe('bytes 100-4400099/5000000');
  });
});
