import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect, test } from '@jest/globals';
import sharp from 'sharp';
import { movedBy } from '@/lib/geo/offset';
import { areaM2, containsPosition, cornersOf } from '@/lib/geo/shape';
import { shapeFault } from '@/lib/geo/shape-fault';
import { geoTiff } from '@/test-support/geotiff';
import { drawGround, drawTile, inspectGeoTiff, prepareRaster } from './raster';

const fixture = (name) => readFileSync(path.join('lib/imagery/fixtures', name));
const cases = JSON.parse(fixture('expected.json').toString());
const corner = { lat: 49.31, lon: 37.11 };
const folder = mkdtempSync(path.join(tmpdir(), 'imagery-'));
afterAll(() => rmSync(folder, { recursive: true }));

const sourceOf = (bytes) => ({
  sizeBytes: bytes.length,
  read: async (start, end) => bytes.subarray(start, end),
});
const inspect = (bytes, mission = corner, options = {}) =>
  inspectGeoTiff(sourceOf(bytes), { ...mission, radiusKm: 1 }, options);

async function prepare(bytes, mission = corner) {
  const [key, raster] = [randomUUID(), await inspect(bytes, mission)];
  writeFileSync(path.join(folder, key), bytes);
  const { stored, index, footprint } = await prepareRaster(path.join(folder, key), raster, buffer);
  return { key, raster, index, footprint, source: sourceOf(stored) };
}

const pixelsOf = ({ bytes }) => sharp(bytes).ensureAlpha().raw().toBuffer();

async function colourAt(pyramid, z, { lat, lon }) {
  const x = ((lon + 180) / 360) * 2 ** z;
  const y = ((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * 2 ** z;
  const pixels = await pixelsOf(await drawTile(pyramid, z, Math.floor(x), Math.floor(y)));
  const at = 4 * (Math.floor((y % 1) * 256) * 256 + Math.floor((x % 1) * 256));
  return [...pixels.subarray(at, at + 4)];
}

test.each(cases.filter(({ points }) => points))('$file is drawn in its place', async (sample) => {
  const layer = await prepare(fixture(sample.file), sample.mission);
  const isMarker = ([red, green, blue]) =>
    sample.markers === 'warm' ? red > 200 : red - green > 100 && blue - green > 100;
  for (const [lat, lon] of sample.points) {
    for (const z of [20, 24]) expect(isMarker(await colourAt(layer, z, { lat, lon }))).toBe(true);
    const square = { centre: { lat, lon }, sideM: 39.9 * layer.raster.pixelM, mostPixels: 40 };
    const pixels = await pixelsOf(await drawGround(layer, square));
    const marked = [...Array(1600).keys()].filter((at) => isMarker(pixels.subarray(4 * at)));
    const off = (along) => marked.reduce((sum, at) => sum + along(at) - 19.5, 0) / marked.length;
    const offPixels = Math.hypot(
      off((at) => at % 40),
      off((at) => Math.floor(at / 40)),
    );
    expect(offPixels).toBeLessThan(0.7);
    expect(containsPosition(layer.footprint, { lat, lon })).toBe(true);
  }
  const [lat, lon] = sample.noData ?? [0, 0];
  expect((await colourAt(layer, 22, { lat, lon }))[3]).toBe(0);
  expect(containsPosition(layer.footprint, { lat, lon })).toBe(false);
  expect(await shapeFault(layer.footprint)).toBeNull();
});

test.each([
  ['notPlaced', 'crs-needed', () => fixture('no-reference.tif')],
  ['notTiff', 'unreadable', () => Buffer.from('lat,lon')],
  ['cutShort', 'unreadable', () => fixture('cog-jpeg-mask.tif').subarray(0, -500)],
  ['cutShort', 'unreadable', () => geoTiff({ corner }).subarray(0, -30)],
  ['outside', 'invalid', () => fixture('strips-alpha.tif')],
  ['compression', 'unreadable', () => geoTiff({ corner, tags: { 259: [50000] } })],
  ['tooManyPixels', 'too-large', () => geoTiff({ corner, tags: { 256: [4e5], 257: [4e5] } })],
  ['damaged', 'unreadable', () => geoTiff({ corner, tags: { 257: [9000] } })],
  ['damagedPixels', 'unreadable', () => geoTiff({ corner }).fill(7, 40, 200)],
])('a file is refused as %s', async (key, code, file) => {
  await expect(prepare(file())).rejects.toMatchObject({
    code,
    particulars: { key: `imagery.${key}` },
  });
});

test('the sender may name a reference system that the file leaves out', async () => {
  const file = geoTiff({ corner, tags: { 34735: Uint16Array.of(1, 1, 0, 0) } });
  await expect(inspect(file)).rejects.toMatchObject({ code: 'crs-needed' });
  expect(await inspect(file, corner, { crs: '4326' })).toMatchObject({ pixelM: 0.04 });
});

test.each([
  ['colour', null],
  ['colour', [2, 0, 3]],
  ['colour', [255, 253, 255]],
  ['band', 0],
  ['band', -9999],
  ['band', -40],
])('in a %s mosaic, fill of %j is a hole but an island in it is ground', async (kind, fill) => {
  const ground = (x, y) => (kind === 'band' ? 15 + ((x + y) % 7) : [90, 120, 60]);
  const reach = (x, y) => Math.hypot(x - 100, y - 75);
  const pixel = (x, y) => (reach(x, y) > 20 && reach(x, y) < 50 ? fill : ground(x, y));
  const { footprint, index } = await prepare(geoTiff({ corner, kind, pixel }));
  expect(footprint.coordinates.map((rings) => rings.length)).toEqual([2, 1]);
  const covered = [...Array(200 * 150).keys()]
    .map((at) => [at % 200, Math.floor(at / 200)])
    .filter(([x, y]) => (x + y) % 5 === 0 && pixel(x, y) === fill)
    .filter(([x, y]) =>
      containsPosition(footprint, movedBy(corner, (x + 0.5) / 25, -(y + 0.5) / 25)),
    );
  expect(covered).toEqual([]);
  expect(index.scale?.low ?? 15).toBeGreaterThan(13);
});

test('small shadows and stones leave the footprint whole', async () => {
  const pixel = (x, y) =>
    x % 30 < 5 && y % 30 < 5 ? Array(3).fill(x < 99 ? 0 : 255) : [90, 120, 60];
  const { footprint } = await prepare(geoTiff({ corner, pixel }));
  expect(cornersOf(footprint)).toHaveLength(4);
  expect(areaM2(footprint)).toBeCloseTo(48, 2);
});

test('empty pixels do not darken their neighbours when the map is zoomed out', async () => {
  const pixel = (x) => (x % 2 ? null : [200, 180, 160]);
  const layer = await prepare(geoTiff({ corner, width: 600, height: 100, pixel }));
  const [red, , , alpha] = await colourAt(layer, 19, movedBy(corner, 22, -2));
  expect([red, alpha]).toEqual([expect.closeTo(200, -1), 255]);
  expect(layer.footprint).toBeNull();
});
