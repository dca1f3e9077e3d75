import type { Box, Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { MissionArea } from '@/lib/records/mission-area';
import type { ColourScale } from '@/lib/records/schemas/layer';

/** A file that is read by ranges. */
export interface ByteSource {
  sizeBytes: number;
  /** The bytes from `start` up to, but not including, `end`. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/** What a GeoTIFF's header says. It is stored as JSON. */
export interface Raster {
  kind: 'colour' | 'band';
  width: number;
  height: number;
  /** The longer side of a pixel on the ground. */
  pixelM: number;
  /** As `EPSG:n`. */
  crs: string;
  /** From a column and row, counted from the top left corner of the image, to the reference system, in GDAL's order. */
  transform: [number, number, number, number, number, number];
  /** What the shift to WGS 84 may add to a position's error. */
  positionErrorM: number | null;
  bounds: Box;
}

/** What drawing needs besides the pyramid's bytes. It is stored as JSON, and is small. */
export interface PyramidIndex {
  scale: ColourScale | null;
}

export interface Pyramid {
  /** Names its bytes, which never change, for a cache. */
  key: string;
  raster: Raster;
  index: PyramidIndex;
  source: ByteSource;
}

/** Reads the header alone, and refuses with the cause what could not be prepared. `crs` answers `crs-needed`. */
export async function inspectGeoTiff(
  source: ByteSource,
  mission: MissionArea,
  options: { crs?: string },
): Promise<Raster> {
  throw new Error(String([source, mission, options]));
}

/** Makes the pyramid of the file at `path`, and gives its bytes to `store`. The footprint is the ground that it shows. */
export async function prepareRaster<Stored>(
  path: string,
  raster: Raster,
  store: (content: AsyncIterable<Uint8Array>) => Promise<Stored>,
): Promise<{ stored: Stored; index: PyramidIndex; footprint: Shape | null }> {
  throw new Error(String([path, raster, store]));
}

/** Gives the position of a column and row, counted from the image's top left corner. */
export function pixelPlacer(raster: Raster): (column: number, row: number) => Position {
  throw new Error(String(raster));
}

export interface Drawn {
  bytes: Uint8Array<ArrayBuffer>;
  contentType: string;
}

/** A web-mercator tile of 256 pixels, see-through where there is no data. */
export async function drawTile(pyramid: Pyramid, z: number, x: number, y: number): Promise<Drawn> {
  throw new Error(String([pyramid, z, x, y]));
}

/**
 * A square of ground with true north up, at the layer's own resolution but in at most `mostPixels`
 * each way. Null if the layer shows none of it.
 */
export async function drawGround(
  pyramid: Pyramid,
  square: { centre: Position; sideM: number; mostPixels: number },
): Promise<Drawn | null> {
  throw new Error(String([pyramid, square]));
}
