// Small pictures of the ground that leave the console: on paper, on a phone and in the report.
import { and, desc, eq, isNotNull, isNull } from 'drizzle-orm';
import sharp from 'sharp';
import type { Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { layers } from '@/lib/db/schema/layers';
import type { Position } from '@/lib/geo/position';
import { circleTest } from '@/lib/geo/reach';
import { drawGround, type Drawn } from '@/lib/imagery/raster';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { COARSEST_PIXEL_M, pictureSideM } from '@/lib/records/layer-vocabulary';
import { pyramidOf, type LayerRow } from './layers';

export type Circle = Position & { searchRadiusM: number };

export interface ShowingLayer {
  id: number;
  sensor: Sensor | null;
}

/**
 * Finds up to `most` of the mission's layers that show a circle. Every sensor gets its first before
 * any gets a second. Fine layers come before coarse ones, and then newer before older.
 */
export async function layerSearch(
  db: Database,
  missionId: number,
  most: number,
): Promise<(circle: Circle) => ShowingLayer[]> {
  const { id, raster, footprint } = layers;
  const found = await db
    .select({ id, raster, footprint, sensor: flights.sensor })
    .from(layers)
    .leftJoin(flights, eq(flights.id, layers.flightId))
    .where(
      and(
        eq(layers.missionId, missionId),
        isNotNull(layers.pyramidSha256),
        isNull(layers.anomalyMap),
      ),
    )
    .orderBy(desc(id));
  const ready = found
    .flatMap(({ footprint: shape, raster: { kind, pixelM }, ...layer }) => {
      const rank = { sort: layer.sensor ?? kind, isCoarse: pixelM > COARSEST_PIXEL_M };
      return shape ? { layer, ...rank, touches: circleTest(shape) } : [];
    })
    .sort((a, b) => Number(a.isCoarse) - Number(b.isCoarse));

  return (circle) => {
    const reachM = Math.min(circle.searchRadiusM, pictureSideM(circle.searchRadiusM) / 2);
    const showing = ready.filter(({ touches }) => touches(circle, reachM));
    const firsts = showing.filter((one) => one === showing.find(({ sort }) => sort === one.sort));
    return [...new Set([...firsts, ...showing])]
      .slice(0, most)
      .map(({ layer }) => layer)
      .sort((a, b) => a.id - b.id);
  };
}

const QUALITY = 65;
/** A JPEG of grass needs about a byte for this many pixels. */
const PIXELS_PER_BYTE = 7;
/** Ground that the layer lacks. */
const NO_DATA = '#9aa3a4';

/** The square round a circle, as a JPEG that is shrunk until it fits in `mostBytes`. */
export async function carriedPicture(
  layer: LayerRow,
  { lat, lon, searchRadiusM }: Circle,
  mostBytes: number,
): Promise<Drawn | null> {
  let side = Math.floor(Math.sqrt(mostBytes * PIXELS_PER_BYTE));
  const square = { centre: { lat, lon }, sideM: pictureSideM(searchRadiusM), mostPixels: side };
  const drawn = await drawGround(pyramidOf(layer), square);
  if (!drawn) return null;
  for (; ; side = Math.floor(side * 0.8)) {
    const jpeg = await sharp(drawn.bytes)
      .flatten({ background: NO_DATA })
      .resize(side, side, { withoutEnlargement: true })
      .jpeg({ quality: QUALITY })
      .toBuffer();
    if (jpeg.length <= mostBytes) return { bytes: new Uint8Array(jpeg), contentType: 'image/jpeg' };
  }
}
