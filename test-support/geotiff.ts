import { deflateSync } from 'node:zlib';
import { metresPerDegree } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { tiffOfStrips, type Tags } from '@/lib/imagery/tiff-writer';

export interface Mosaic {
  /** Its top left corner. North is up, and `movedBy(corner, column * pixelM, -row * pixelM)` is a pixel. */
  corner: Position;
  width?: number;
  height?: number;
  pixelM?: number;
  /** Red, green and blue, or one number for a band of floats. Null is no data. */
  pixel?: (column: number, row: number) => number[] | number | null;
  kind?: 'colour' | 'band';
  /** Replaces tags, by number. */
  tags?: Tags;
}

/** A small GeoTIFF in WGS 84. Unless told otherwise it shows 8 m by 6 m of grass, in pixels of 4 cm. */
export function geoTiff(mosaic: Mosaic): Buffer<ArrayBuffer> {
  const { corner, width = 200, height = 150, pixelM = 0.04, kind = 'colour', tags } = mosaic;
  const isBand = kind === 'band';
  const { pixel = (x, y) => (isBand ? 15 + ((x + y) % 7) / 7 : [90, 120 + ((x + y) % 7), 60]) } =
    mosaic;
  const bytes = Buffer.alloc(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    const value = pixel(at % width, Math.floor(at / width));
    if (isBand) bytes.writeFloatLE((value as number | null) ?? NaN, 4 * at);
    else if (value) bytes.set([...(value as number[]), 255], 4 * at);
  }
  const { east, north } = metresPerDegree(corner.lat);
  const samples: Tags = isBand
    ? { 258: [32], 262: [1], 277: [1], 339: [3] }
    : { 258: Uint16Array.of(8, 8, 8, 8), 262: [2], 277: [4], 338: [2] };
  return tiffOfStrips(
    {
      ...{ 256: [width], 257: [height], 259: [8], 278: [height], ...samples },
      33550: Float64Array.of(pixelM / east, pixelM / north, 0),
      33922: Float64Array.of(0, 0, 0, corner.lon, corner.lat, 0),
      34735: Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326),
      ...tags,
    },
    [deflateSync(bytes, { level: 1 })],
  );
}
