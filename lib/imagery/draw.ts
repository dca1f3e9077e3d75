import sharp from 'sharp';
import { movedBy } from '@/lib/geo/offset';
import { RADIANS_PER_DEGREE, type Position } from '@/lib/geo/position';
import { pixelFinder } from './georeference';
import { levelsOf, readTile, TILE, type Pyramid } from './pyramid';

const MAP_TILE = 256;

export interface Drawn {
  bytes: Uint8Array<ArrayBuffer>;
  contentType: string;
}

/** A north-up square picture: how its columns and rows, from its top left corner, lie on the earth. */
interface View {
  side: number;
  west: number;
  east: number;
  latOf(row: number): number;
  rowOf(lat: number): number;
}

/** The tiles that a picture needs, as a block of `across` columns that starts at the pixel `left`, `top`. */
interface Patch {
  tiles: (Uint32Array | null)[];
  across: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Fills `line` with the nearest pixels along a straight path, and counts those that have data. */
function sampleLine(line: Uint32Array, patch: Patch, path: number[]): number {
  const { tiles, across, left, top, right, bottom } = patch;
  const [startX = 0, startY = 0, stepX = 0, stepY = 0] = path;
  let shown = 0;
  for (let at = 0; at < line.length; at++) {
    const x = startX + at * stepX;
    const y = startY + at * stepY;
    if (!(x >= left && y >= top && x < right && y < bottom)) continue;
    const column = (x - left) | 0;
    const row = (y - top) | 0;
    const tile = tiles[((row / TILE) | 0) * across + ((column / TILE) | 0)];
    const pixel = tile?.[(row % TILE) * TILE + (column % TILE)] ?? 0;
    line[at] = pixel;
    shown += pixel >>> 31;
  }
  return shown;
}

async function draw(pyramid: Pyramid, view: View): Promise<Drawn | null> {
  const { raster } = pyramid;
  const { side, west, east } = view;
  const columnOf = (lon: number): number => ((lon - west) / (east - west)) * side;
  const { bounds } = raster;
  // Only the part over the layer is worked out, since far from it the layer's grid means nothing.
  const [x0, x1] = [Math.max(0, columnOf(bounds.west)), Math.min(side, columnOf(bounds.east))];
  const y0 = Math.max(0, view.rowOf(bounds.north));
  const y1 = Math.min(side, view.rowOf(bounds.south));
  if (!(x0 < x1 && y0 < y1)) return null;

  const find = pixelFinder(raster);
  const corner = (x: number, y: number): [number, number] =>
    find({ lat: view.latOf(y), lon: west + (x / side) * (east - west) });
  const [nw, ne, sw, se] = [corner(x0, y0), corner(x1, y0), corner(x0, y1), corner(x1, y1)];
  const shrink = Math.max(
    Math.hypot(ne[0] - nw[0], ne[1] - nw[1]) / (x1 - x0),
    Math.hypot(sw[0] - nw[0], sw[1] - nw[1]) / (y1 - y0),
  );
  const levels = levelsOf(raster);
  const depth = Math.min(levels.length - 1, Math.max(0, Math.floor(Math.log2(shrink) + 0.25)));
  const [level, scale] = [levels[depth], 2 ** -depth];
  if (!level) return null;

  const span = (axis: 0 | 1, size: number): [number, number] => {
    const all = [nw, ne, sw, se].map((point) => point[axis]);
    const first = Math.floor((Math.max(0, Math.min(...all)) * scale) / TILE) * TILE;
    return [first, Math.min(size, Math.max(...all)) * scale];
  };
  const [[left, right], [top, bottom]] = [span(0, raster.width), span(1, raster.height)];
  if (!(left < right && top < bottom)) return null;
  const [across, down] = [Math.ceil((right - left) / TILE), Math.ceil((bottom - top) / TILE)];
  const first = level.first + (top / TILE) * level.across + left / TILE;
  const tiles = await Promise.all(
    Array.from({ length: across * down }, (_, at) =>
      readTile(pyramid, first + Math.floor(at / across) * level.across + (at % across)),
    ),
  );

  const [pixels, patch] = [
    new Uint32Array(side * side),
    { tiles, across, left, top, right, bottom },
  ];
  let shown = 0;
  for (let y = Math.floor(y0); y < y1; y++) {
    const share = (y + 0.5 - y0) / (y1 - y0);
    const along = (axis: 0 | 1): [number, number] => {
      const from = (nw[axis] + (sw[axis] - nw[axis]) * share) * scale;
      const step = ((ne[axis] + (se[axis] - ne[axis]) * share) * scale - from) / (x1 - x0);
      return [from + (0.5 - x0) * step, step];
    };
    const [[startX, stepX], [startY, stepY]] = [along(0), along(1)];
    const line = pixels.subarray(y * side, (y + 1) * side);
    shown += sampleLine(line, patch, [startX, startY, stepX, stepY]);
  }
  if (shown === 0) return null;
  // JPEG cannot be seen through, and would blur the edges of enlarged pixels.
  return encode(pixels, side, shown === pixels.length && shrink > 0.4 ? 'jpeg' : 'png');
}

async function encode(pixels: Uint32Array, side: number, format: 'jpeg' | 'png'): Promise<Drawn> {
  const raw = { width: side, height: side, channels: 4 } as const;
  const picture = sharp(new Uint8Array(pixels.buffer), { raw });
  const encoded =
    format === 'png'
      ? picture.png({ compressionLevel: 3 })
      : picture.removeAlpha().jpeg({ quality: 90, chromaSubsampling: '4:4:4' });
  return { bytes: new Uint8Array(await encoded.toBuffer()), contentType: `image/${format}` };
}

let emptyTile: Drawn | undefined;

/** A web-mercator tile of 256 pixels, see-through where there is no data. */
export async function drawTile(pyramid: Pyramid, z: number, x: number, y: number): Promise<Drawn> {
  const count = 2 ** z;
  const drawn = await draw(pyramid, {
    side: MAP_TILE,
    west: (x / count) * 360 - 180,
    east: ((x + 1) / count) * 360 - 180,
    latOf: (row) =>
      Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + row / MAP_TILE)) / count))) / RADIANS_PER_DEGREE,
    rowOf: (lat) =>
      (((1 - Math.asinh(Math.tan(lat * RADIANS_PER_DEGREE)) / Math.PI) / 2) * count - y) * MAP_TILE,
  });
  return drawn ?? (emptyTile ??= await encode(new Uint32Array(MAP_TILE ** 2), MAP_TILE, 'png'));
}

/**
 * A square of ground with true north up, at the layer's own resolution but in at most `mostPixels`
 * each way. Null if the layer shows none of it.
 */
export function drawGround(
  pyramid: Pyramid,
  { centre, sideM, mostPixels }: { centre: Position; sideM: number; mostPixels: number },
): Promise<Drawn | null> {
  const side = Math.min(mostPixels, Math.ceil(sideM / pyramid.raster.pixelM));
  const { lat: north, lon: west } = movedBy(centre, -sideM / 2, sideM / 2);
  const { lat: south, lon: east } = movedBy(centre, sideM / 2, -sideM / 2);
  return draw(pyramid, {
    ...{ side, west, east },
    latOf: (row) => north + (row / side) * (south - north),
    rowOf: (lat) => ((lat - north) / (south - north)) * side,
  });
}
