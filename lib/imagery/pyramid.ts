import { promisify } from 'node:util';
import { deflate, inflate } from 'node:zlib';
import sharp from 'sharp';
import { processWide } from '@/lib/process-wide';
import type { ColourScale } from '@/lib/records/schemas/layer';
import type { Raster } from './georeference';
import type { ByteSource } from './tiff';

// A pyramid holds the image in its own grid, and again at each half size, as tiles in any order.
// A table at its end gives each tile's offset (a double) and the lengths of its two parts: a JPEG,
// and a deflated byte for each pixel that is 0 where there is no data. One band has only those
// bytes, which are its steps on the colour scale. A full colour tile has only the JPEG.

export const TILE = 512;
/** A pixel is 32 bits, with red lowest. One with no data is 0. */
export const OPAQUE = 0xff << 24;
const ENTRY_BYTES = 16;
const TABLE_PAGE_BYTES = 256 * ENTRY_BYTES;
const CACHE_BYTES = 16e6;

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

export interface Level {
  across: number;
  down: number;
  /** Its first tile's place in the table. */
  first: number;
}

/** From full size down to one tile. */
export function levelsOf({ width, height }: Raster): Level[] {
  const levels = [];
  for (let side = TILE, first = 0; ; side *= 2) {
    const [across, down] = [Math.ceil(width / side), Math.ceil(height / side)];
    levels.push({ across, down, first });
    if (across * down === 1) return levels;
    first += across * down;
  }
}

function tableBytes(raster: Raster): number {
  return ((levelsOf(raster).at(-1)?.first ?? 0) + 1) * ENTRY_BYTES;
}

/** Each pixel is the mean of those of its four that have data, if at least two have. */
function halve(tile: Uint32Array, into: Uint32Array): void {
  const [pixels, half, side] = [new Int32Array(tile.buffer), new Int32Array(into.buffer), TILE];
  for (let y = 0, to = 0; y < side; y += 2) {
    for (let at = y * side, end = at + side; at < end; at += 2, to++) {
      const a = pixels[at] ?? 0;
      const b = pixels[at + 1] ?? 0;
      const c = pixels[at + side] ?? 0;
      const d = pixels[at + side + 1] ?? 0;
      const count = (a >>> 31) + (b >>> 31) + (c >>> 31) + (d >>> 31);
      if (count < 2) continue;
      const outer = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
      const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      const share = count === 4 ? 64 : count === 3 ? 85 : 128;
      half[to] =
        OPAQUE |
        ((((outer >> 16) * share + 128) >> 8) << 16) |
        ((green * share + 128) & 0xff00) |
        (((outer & 0xffff) * share + 128) >> 8);
    }
  }
}

/** Drops each pixel's alpha, four pixels at a time. True if all have data. */
function packColours(tile: Uint32Array, colours: Int32Array): boolean {
  const pixels = new Int32Array(tile.buffer);
  let all = -1;
  for (let at = 0, to = 0; at < pixels.length; at += 4, to += 3) {
    const a = pixels[at] ?? 0;
    const b = pixels[at + 1] ?? 0;
    const c = pixels[at + 2] ?? 0;
    const d = pixels[at + 3] ?? 0;
    all &= a & b & c & d;
    colours[to] = (a & 0xffffff) | (b << 24);
    colours[to + 1] = ((b >> 8) & 0xffff) | (c << 16);
    colours[to + 2] = ((c >> 16) & 0xff) | (d << 8);
  }
  return all < 0;
}

/** Takes the full-size tiles in any order, and gives the pyramid's bytes. */
export class PyramidWriter {
  private readonly levels: Level[];
  private readonly table: Buffer;
  /** Halved tiles that wait for their neighbours, by the entry of the tile that they will make. */
  private readonly waiting = new Map<number, { x: number; y: number; half: Uint32Array }[]>();
  private readonly colours = new Int32Array((3 * TILE * TILE) / 4);
  private readonly spread = new Uint32Array(TILE * TILE);
  /** Used again, since every 64 MB of new buffers costs a full garbage collection. */
  private readonly spare: Uint32Array[] = [];
  private readonly steps = new Uint8Array(TILE * TILE);
  private offset = 0;

  constructor(private readonly raster: Raster) {
    this.levels = levelsOf(raster);
    this.table = Buffer.alloc(tableBytes(raster));
  }

  /** Overwrites `tile`. */
  async *add(tile: Uint32Array, column: number, row: number): AsyncGenerator<Uint8Array> {
    for (const [depth, { first, across, down }] of this.levels.entries()) {
      const [x, y] = [column >> depth, row >> depth];
      const [jpeg, steps] = await Promise.all(this.encode(tile));
      const entry = (first + y * across + x) * ENTRY_BYTES;
      this.table.writeDoubleLE(this.offset, entry);
      this.table.writeUInt32LE(jpeg?.length ?? 0, entry + 8);
      this.table.writeUInt32LE(steps?.length ?? 0, entry + 12);
      for (const part of [jpeg, steps]) {
        this.offset += part?.length ?? 0;
        if (part) yield part;
      }

      const above = this.levels[depth + 1];
      if (!above) return;
      const parent = above.first + (y >> 1) * above.across + (x >> 1);
      const half = this.spare.pop()?.fill(0) ?? new Uint32Array(tile.length / 4);
      halve(tile, half);
      const parts = [...(this.waiting.get(parent) ?? []), { x, y, half }];
      this.waiting.set(parent, parts);
      if (parts.length < Math.min(2, across - (x & ~1)) * Math.min(2, down - (y & ~1))) return;
      this.waiting.delete(parent);
      tile.fill(0);
      const side = TILE / 2;
      for (const part of parts) {
        const corner = ((part.y & 1) * TILE + (part.x & 1)) * side;
        for (let line = 0; line < side; line++)
          tile.set(part.half.subarray(line * side, (line + 1) * side), corner + line * TILE);
        this.spare.push(part.half);
      }
    }
  }

  end(): Uint8Array {
    return this.table;
  }

  private encode(tile: Uint32Array): [Promise<Buffer> | null, Promise<Buffer> | null] {
    const { colours, steps } = this;
    const isBand = this.raster.kind === 'band';
    const isFull = !isBand && packColours(tile, colours);
    if (!isFull) {
      const pixels = new Int32Array(tile.buffer);
      // Empty pixels repeat the last colour, since JPEG would smear black into their neighbours.
      let colour = pixels.find((pixel) => pixel !== 0);
      if (colour === undefined) return [null, null];
      for (let at = 0; at < pixels.length; at++) {
        const pixel = pixels[at] ?? 0;
        steps[at] = isBand ? pixel : pixel >>> 31;
        this.spread[at] = colour = pixel || colour;
      }
      if (!isBand) packColours(this.spread, colours);
    }
    const jpeg = isBand
      ? null
      : sharp(new Uint8Array(colours.buffer), { raw: { width: TILE, height: TILE, channels: 3 } })
          .jpeg({ quality: 88, chromaSubsampling: '4:4:4', optimiseCoding: false })
          .toBuffer();
    return [jpeg, isFull ? null : promisify(deflate)(steps, { level: 2 })];
  }
}

const cache = processWide('pyramid-tiles', () => ({ held: new Map<string, Buffer>(), bytes: 0 }));

/** It shares no unfinished read: a caller in a transaction could wait for ever on one outside it. */
async function cached(key: string, load: () => Promise<Buffer>): Promise<Buffer> {
  const { held } = cache;
  const value = held.get(key) ?? (await load());
  const cost = ({ length }: Buffer): number => Math.max(length, TABLE_PAGE_BYTES);
  if (!held.delete(key)) cache.bytes += cost(value);
  held.set(key, value);
  for (const [oldest, bytes] of held) {
    if (cache.bytes <= CACHE_BYTES) break;
    held.delete(oldest);
    cache.bytes -= cost(bytes);
  }
  return value;
}

/** The pixel for each step of a scale. */
function paletteOf({ colours }: ColourScale): Uint32Array {
  const stops = colours.map((colour) => Buffer.from(colour.slice(1), 'hex'));
  return new Uint32Array(256).map((_, step) => {
    if (step === 0) return 0;
    const along = ((step - 1) / 254) * (stops.length - 1);
    const [from, to, share] = [stops[Math.floor(along)], stops[Math.ceil(along)], along % 1];
    const mixed = (channel: number): number =>
      Math.round((from?.[channel] ?? 0) * (1 - share) + (to?.[channel] ?? 0) * share);
    return OPAQUE | (mixed(2) << 16) | (mixed(1) << 8) | mixed(0);
  });
}

function pixelsOf(bytes: Buffer): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, TILE * TILE);
}

async function decode(
  jpeg: Uint8Array,
  deflated: Uint8Array,
  index: PyramidIndex,
): Promise<Buffer> {
  const [bytes, steps] = await Promise.all([
    jpeg.length > 0 ? sharp(jpeg).ensureAlpha().raw().toBuffer() : Buffer.alloc(4 * TILE * TILE),
    deflated.length > 0 ? promisify(inflate)(deflated, { chunkSize: TILE * TILE }) : null,
  ]);
  if (!steps) return bytes;
  const [pixels, palette] = [pixelsOf(bytes), index.scale && paletteOf(index.scale)];
  for (let at = 0; at < pixels.length; at++) {
    if (palette) pixels[at] = palette[steps[at] ?? 0] ?? 0;
    else if (steps[at] === 0) pixels[at] = 0;
  }
  return bytes;
}

/** The pixels of the tile at this place in the table, or null if it has none. */
export async function readTile(pyramid: Pyramid, place: number): Promise<Uint32Array | null> {
  const { key, raster, index, source } = pyramid;
  const entry = (place * ENTRY_BYTES) % TABLE_PAGE_BYTES;
  const start = source.sizeBytes - tableBytes(raster) + place * ENTRY_BYTES - entry;
  const page = await cached(`${key} table ${start}`, async () =>
    Buffer.from(await source.read(start, Math.min(source.sizeBytes, start + TABLE_PAGE_BYTES))),
  );
  const [offset, jpegBytes] = [page.readDoubleLE(entry), page.readUInt32LE(entry + 8)];
  const length = jpegBytes + page.readUInt32LE(entry + 12);
  if (length === 0) return null;
  const tile = await cached(`${key} ${place} ${index.scale?.colours}`, async () => {
    const bytes = await source.read(offset, offset + length);
    return decode(bytes.subarray(0, jpegBytes), bytes.subarray(jpegBytes), index);
  });
  return pixelsOf(tile);
}
