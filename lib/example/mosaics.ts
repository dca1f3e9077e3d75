// The two invented orthomosaics. scripts/example-mosaics draws the files, which are committed.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { metresPerDegree } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { FIELD_M, OPEN_SEA, positionOf, type Spot } from './ground';

const MARGIN_M = 3;

/** The ground that both show, from its north-west corner. */
export const MOSAIC_M = {
  west: -MARGIN_M,
  north: FIELD_M.height + MARGIN_M,
  width: FIELD_M.width + 2 * MARGIN_M,
  height: FIELD_M.height + 2 * MARGIN_M,
};

export interface Mosaic {
  name: string;
  pixelM: number;
  width: number;
  height: number;
}

function mosaic(name: string, pixelM: number): Mosaic {
  const [width, height] = [MOSAIC_M.width / pixelM, MOSAIC_M.height / pixelM];
  return { name, pixelM, width: Math.round(width), height: Math.round(height) };
}

export const mosaics = {
  camera: mosaic('1-camera-invented.tif', 0.025),
  thermal: mosaic('2-thermal-invented.tif', 0.05),
};

/** None for the magnetometer. */
export function mosaicOf(sensor: string): Mosaic | undefined {
  return sensor === 'camera' || sensor === 'thermal' ? mosaics[sensor] : undefined;
}

/** next.config.mjs names these files, so that a deployment has them. */
export function mosaicPath({ name }: Mosaic): string {
  return join(process.cwd(), 'lib/example/mosaics', name);
}

export async function mosaicFile(one: Mosaic): Promise<{ name: string; bytes: Buffer }> {
  return { name: one.name, bytes: await readFile(mosaicPath(one)) };
}

export function pixelAt({ pixelM }: Mosaic, [east, north]: Spot): [column: number, row: number] {
  return [(east - MOSAIC_M.west) / pixelM, (MOSAIC_M.north - north) / pixelM];
}

/** Exactly where the file places a column and row. */
export function positionAt({ pixelM }: Mosaic, column: number, row: number): Position {
  const { lat, lon } = positionOf([MOSAIC_M.west, MOSAIC_M.north]);
  const { east, north } = metresPerDegree(OPEN_SEA.lat);
  return { lat: lat - (row * pixelM) / north, lon: lon + (column * pixelM) / east };
}

export function spotAt({ pixelM }: Mosaic, column: number, row: number): Spot {
  return [MOSAIC_M.west + column * pixelM, MOSAIC_M.north - row * pixelM];
}
