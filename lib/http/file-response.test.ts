import { createHash } from 'node:crypto';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { withSettings } from '@/test-support/in-process';
import { fileResponse } from './file-response';

const file = (write, name = 'list.csv') => ({ name, contentType: 'text/csv', write });
const fiveMegabytes = () => Array(5).fill('50.1,30.2\n'.repeat(100_000));

test('a download states its length and checksum, so that a cut one can be told', async () => {
  const response = await fileResponse(file(() => ['міна,', Buffer.from('1\n')]));
  expect(await response.text()).toBe('міна,1\n');
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-length': '11',
    'x-file-bytes': '11',
    etag: `"${createHash('sha256').update('міна,1\n').digest('hex')}"`,
    'content-disposition': 'attachment; filename="list.csv"',
  });
});

test('a file that fails half way is an error, and none of it is sent', async () => {
  async function* write() {
    yield 'ref,lat,lon\n';
    throw new Error('The database went away');
  }
  await expect(fileResponse(file(write))).rejects.toThrow('The database went away');
});

test('a name with quotes or Cyrillic letters is kept', async () => {
  const { headers } = await fileResponse(file(() => [], 'Яр "2".csv'));
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="__ _2_.csv"; filename*=UTF-8''%D0%AF%D1%80%20%222%22.csv`,
  );
});

test('your own server sends a file of any size', async () => {
  const response = await fileResponse(file(fiveMegabytes));
  expect((await response.arrayBuffer()).byteLength).toBe(5_000_000);
});

describe('on a serverless host', () => {
  withSettings({ VERCEL: '1' });
  afterEach(() => jest.useRealTimers());

  test('a large file comes whole, or in ranges that join up to it', async () => {
    const ask = (headers) =>
      fileResponse(file(fiveMegabytes), new Request('http://localhost/', { headers }));
    const whole = await (await ask({})).text();
    const first = await ask({ range: 'bytes=0-' });
    const rest = await ask({ range: 'bytes=4400000-', 'if-range': first.headers.get('etag') });
    expect([whole.length, first.status, rest.status]).toEqual([5_000_000, 206, 206]);
    expect((await first.text()) + (await rest.text()) === whole).toBe(true);
  });

  test('a slow file is refused before the host would stop the function', async () => {
    jest.useFakeTimers();
    async function* stuck() {
      yield await new Promise(() => undefined);
    }
    const answer = fileResponse(file(stuck)).catch((error) => error);
    await jest.advanceTimersByTimeAsync(50_000);
    expect(await answer).toMatchObject({ code: 'file-too-slow' });
  });
});
