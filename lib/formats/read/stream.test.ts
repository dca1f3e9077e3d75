import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { identifyFile } from '@/lib/formats/identify';
import { readTrack } from '@/lib/formats/track/read-track';
import { first, inArrays, mission, sourceOf, zipOf } from '@/test-support/survey-files';
import { delimitedRows } from './delimited-rows';
import { linesOf, TextFeed } from './text-feed';
import { streamZip } from './zip';

/** What a reader cuts from text that arrives so many characters at a time. */
async function cutInPieces(text, length, cut) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += length) yield text.slice(at, at + length);
  }
  const feed = new TextFeed('', pieces());
  const all = [];
  for (const each of cut(feed)) {
    all.push(each);
    await feed.fill();
  }
  return all;
}

test.each([1, 2, 3, 7])('rows and lines are the same in pieces of %i', async (length) => {
  const text =
    'a,b\r\n"x ""y""\r\nz" ,1\r\r\n"open,2\n3,12°5"\r"q",""\n\n4, "r,s"\r\n"never,5\n6,7';
  const rows = (all) => all.filter(({ cells }) => cells.length > 0);
  for (const separator of [',', ' ']) {
    const cut = (source) => delimitedRows(source, separator);
    expect(rows(await cutInPieces(text, length, cut))).toEqual(rows([...cut(text)]));
  }
  const lines = (all) => all.filter(([line]) => line);
  expect(lines(await cutInPieces(text, length, linesOf))).toEqual(lines([...linesOf(text)]));
});

const read = (source) => readTrack(source, mission, {}, { needsHeight: false }).then(inArrays);
/** Its long remarks take it past the start of a file that is read at once. */
const logWith = (remark) =>
  `time,lat,lon,speed,remark\r\n${Array.from(
    { length: 3000 },
    (_, at) => `${at},${first.lat + at / 1e5},${first.lon},1,"${remark}"\r\n`,
  ).join('')}`;
const long = logWith('ґ'.repeat(800));

test.each([
  ['padded UTF-8', () => `\ufeff${long}${'\0'.repeat(100_000)}`],
  ['UTF-16', () => Buffer.from(`\ufeff${long}`, 'utf16le')],
  ['gzip', () => gzipSync(long, { level: 1 })],
])('a long log in %s is read as a short one is', async (_, content) => {
  const { fixes, withoutFix } = await read(sourceOf(content(), 99_999));
  expect(withoutFix).toBe(0);
  expect(fixes).toEqual((await read(sourceOf(logWith('ґ')))).fixes);
});

test('a long log is identified, and refused if it is cut short in its packing', async () => {
  const packed = gzipSync(long, { level: 1 });
  expect((await identifyFile(sourceOf(packed), mission)).kind).toBe('track');
  await expect(read(sourceOf(packed.subarray(0, -20)))).rejects.toMatchObject({
    particulars: { key: 'file.unreadable.damaged' },
  });
});

test('the entries of a zip are read as streams', async () => {
  const [entry] = await streamZip(sourceOf(zipOf({ 'log.csv': logWith('') })));
  expect((await read(entry)).fixes.lat).toHaveLength(3000);
});

test.each([
  ['megabytes', 'time,lat,lon\n', 2 ** 30 + 1],
  ['whole', `<gpx>${' '.repeat(5 << 20)}`, 2 ** 27],
])('a log past the limit of %s is refused from its start', async (limit, start, sizeBytes) => {
  const source = { sizeBytes, read: (from, to) => sourceOf(start).read(from, to) };
  await expect(read(source)).rejects.toMatchObject({
    particulars: { key: `track.limit.${limit}` },
  });
});
