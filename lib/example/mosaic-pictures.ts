// Pictures of the example's mosaics, drawn by the console's own code with no database.
import { buffer } from 'node:stream/consumers';
import sharp, { type Sharp } from 'sharp';
import type { Position } from '@/lib/geo/position';
import {
  drawGround,
  inspectGeoTiff,
  prepareRaster,
  type ByteSource,
  type Pyramid,
} from '@/lib/imagery/raster';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import { isOpen } from '@/lib/records/vocabulary';
import type { ReportPicture, ReportPictures } from '@/lib/report/contents';
import { MISSION_RADIUS_KM } from './cast';
import { OPEN_SEA } from './ground';
import { MOSAIC_M, mosaicFile, mosaicPath, mosaics, type Mosaic } from './mosaics';
import type { ExampleTarget } from './survey';

const sourceOf = (bytes: Buffer): ByteSource => ({
  sizeBytes: bytes.length,
  read: async (start, end) => new Uint8Array(bytes.subarray(start, end)),
});

async function prepare(mosaic: Mosaic): Promise<Pyramid> {
  const { bytes } = await mosaicFile(mosaic);
  const mission = { ...OPEN_SEA, radiusKm: MISSION_RADIUS_KM };
  const raster = await inspectGeoTiff(sourceOf(bytes), mission, {});
  const { stored, index } = await prepareRaster(mosaicPath(mosaic), raster, buffer);
  return { key: mosaic.name, raster, index, source: sourceOf(stored) };
}

const prepared = new Map<Mosaic, Promise<Pyramid>>();

function pyramidOf(mosaic: Mosaic): Promise<Pyramid> {
  const pyramid = prepared.get(mosaic) ?? prepare(mosaic);
  prepared.set(mosaic, pyramid);
  return pyramid;
}

/** The ground round a position, `widthM` across and with north up. It is no taller than it is wide. */
export async function groundPicture(
  mosaic: Mosaic,
  centre: Position,
  widthM: number,
  size: { width: number; height: number },
): Promise<Sharp> {
  const square = { centre, sideM: widthM, mostPixels: size.width };
  const drawn = await drawGround(await pyramidOf(mosaic), square);
  if (!drawn) throw new Error(`${mosaic.name} does not show that ground.`);
  return sharp(drawn.bytes).resize(size).flatten();
}

export const WHOLE_SIZE = {
  width: 1368,
  height: Math.round((1368 * MOSAIC_M.height) / MOSAIC_M.width),
};

export async function wholePicture(mosaic: Mosaic): Promise<Buffer> {
  const picture = await groundPicture(mosaic, OPEN_SEA, MOSAIC_M.width, WHOLE_SIZE);
  return picture.webp({ quality: 55 }).toBuffer();
}

/** For every open target and every find. */
export async function reportPictures(targets: ExampleTarget[]): Promise<ReportPictures> {
  const byId = new Map<string, ReportPicture[]>();
  const shown = targets.filter(({ status }) => isOpen(status) || status === 'REMOVED');
  for (const { id, lat, lon, searchRadiusM } of shown) {
    const sideM = pictureSideM(searchRadiusM);
    const pictures = (['camera', 'thermal'] as const).map(async (sensor) => {
      const size = { width: 160, height: 160 };
      const picture = await groundPicture(mosaics[sensor], { lat, lon }, sideM, size);
      const bytes = await picture.jpeg({ quality: 65 }).toBuffer();
      const src = `data:image/jpeg;base64,${bytes.toString('base64')}`;
      return { sensor, sideM, searchRadiusM, src };
    });
    byId.set(id, await Promise.all(pictures));
  }
  return { byId, leftOut: 0 };
}
