import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { withUploadSlot } from './slots';

const megabytes = (count) => Buffer.alloc(count * 1024 * 1024);

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

test('large files are read one at a time, a gzipped one too, and a small one passes them', async () => {
  const { open, opened } = gate();
  const started = [];
  const read = (name, file, work) => withUploadSlot(file, async () => (started.push(name), work));
  const large = [read('first', megabytes(3), opened), read('gzip', gzipSync(megabytes(3)))];
  await read('small', megabytes(1));
  expect(started).toEqual(['first', 'small']);
  open();
  await Promise.all(large);
  expect(started).toEqual(['first', 'small', 'gzip']);
});

test('a file that would not fit in the queue gets 429, and is taken once there is room', async () => {
  const { open, opened } = gate();
  const file = megabytes(43);
  const queued = Array.from({ length: 5 }, () => withUploadSlot(file, () => opened));
  await expect(withUploadSlot(file, () => opened)).rejects.toMatchObject({
    status: 429,
    particulars: { headers: { 'retry-after': '30' } },
  });
  open();
  await Promise.all(queued);
  await expect(withUploadSlot(file, () => Promise.reject(new Error('bad')))).rejects.toThrow('bad');
  expect(await withUploadSlot(file, async () => 'stored')).toBe('stored');
});
