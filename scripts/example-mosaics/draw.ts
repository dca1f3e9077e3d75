// Draws the example's two mosaics afresh. The same code always gives the same field.
import { writeFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { OPEN_SEA, positionOf } from '@/lib/example/ground';
import { MOSAIC_M, mosaicPath, mosaics, type Mosaic } from '@/lib/example/mosaics';
import { metresPerDegree } from '@/lib/geo/offset';
import { drawField } from './field';
import { photograph, thermogram } from './scene';

const TILE = 512;
const types = {
  text: [2, Uint8Array],
  short: [3, Uint16Array],
  long: [4, Uint32Array],
  double: [12, Float64Array],
} as const;
type Tag = [id: number, type: keyof typeof types, values: number[]];

const text = (words: string): number[] => [...Buffer.from(`${words}\0`)];

/** Tiles that jut out repeat the last row and column. */
function tilesOf({ width, height }: Mosaic, pixels: ArrayBufferLike): Buffer[] {
  const source = Buffer.from(pixels);
  const size = source.length / width / height;
  const across = Math.ceil(width / TILE);
  return Array.from({ length: across * Math.ceil(height / TILE) }, (_, index) => {
    const [left, top] = [(index % across) * TILE, Math.floor(index / across) * TILE];
    const tile = Buffer.alloc(TILE * TILE * size);
    for (let row = 0; row < TILE; row++) {
      const start = Math.min(height - 1, top + row) * width;
      const end = (start + Math.min(width, left + TILE)) * size;
      tile.fill(source.subarray(end - size, end), row * TILE * size, (row + 1) * TILE * size);
      source.copy(tile, row * TILE * size, (start + left) * size, end);
    }
    return tile;
  });
}

/** geotiff.js writes no compressed files, and sharp no position. */
function geoTiff(mosaic: Mosaic, tiles: Buffer[], own: Tag[]): Buffer {
  const parts: Buffer[] = [Buffer.from('II*\0\0\0\0\0')];
  let length = 8;
  function append(bytes: Buffer): number {
    const start = length;
    parts.push(bytes, Buffer.alloc(bytes.length % 2));
    length += bytes.length + (bytes.length % 2);
    return start;
  }
  const { lat, lon } = positionOf([MOSAIC_M.west, MOSAIC_M.north]);
  const { east, north } = metresPerDegree(OPEN_SEA.lat);
  const tags: Tag[] = [
    ...own,
    [256, 'long', [mosaic.width]],
    [257, 'long', [mosaic.height]],
    [270, 'text', text('Invented. Drawn by a script for the example survey of Terrasift.')],
    [322, 'short', [TILE]],
    [323, 'short', [TILE]],
    [324, 'long', tiles.map(append)],
    [325, 'long', tiles.map((tile) => tile.length)],
    [33550, 'double', [mosaic.pixelM / east, mosaic.pixelM / north, 0]],
    [33922, 'double', [0, 0, 0, lon, lat, 0]],
    // Degrees on WGS 84, with pixels as areas.
    [34735, 'short', [1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326]],
  ];
  const directory = Buffer.alloc(6 + 12 * tags.length);
  directory.writeUInt16LE(tags.length);
  for (const [index, [id, type, values]] of tags.sort((a, b) => a[0] - b[0]).entries()) {
    const [code, Values] = types[type];
    const [at, bytes] = [2 + 12 * index, Buffer.from(new Values(values).buffer)];
    directory.writeUInt16LE(id, at);
    directory.writeUInt16LE(code, at + 2);
    directory.writeUInt32LE(values.length, at + 4);
    if (bytes.length > 4) directory.writeUInt32LE(append(bytes), at + 8);
    else bytes.copy(directory, at + 8);
  }
  const start = append(directory);
  const file = Buffer.concat(parts);
  file.writeUInt32LE(start, 4);
  return file;
}

drawField();
const { camera, thermal } = mosaics;

const raw = { width: TILE, height: TILE, channels: 3 } as const;
const jpegs = await Promise.all(
  tilesOf(camera, photograph().buffer).map((tile) =>
    sharp(tile, { raw }).jpeg({ quality: 62, trellisQuantisation: true }).toBuffer(),
  ),
);
await writeFile(
  mosaicPath(camera),
  // Three bands of 8 bits, as JPEG in YCbCr.
  geoTiff(camera, jpegs, [
    [258, 'short', [8, 8, 8]],
    [259, 'short', [7]],
    [262, 'short', [6]],
    [277, 'short', [3]],
    [530, 'short', [2, 2]],
  ]),
);

const deflated = tilesOf(thermal, thermogram().buffer).map((tile) =>
  deflateSync(tile, { level: 9 }),
);
const unit = '<Item name="UNITTYPE" sample="0" role="unittype">°C</Item>';
await writeFile(
  mosaicPath(thermal),
  // One band of floats, with Deflate.
  geoTiff(thermal, deflated, [
    [258, 'short', [32]],
    [259, 'short', [8]],
    [262, 'short', [1]],
    [277, 'short', [1]],
    [339, 'short', [3]],
    [42112, 'text', text(`<GDALMetadata>${unit}</GDALMetadata>`)],
  ]),
);
