import type { ColourScale } from '@/lib/records/schemas/layer';
import { BLANK, CELL, DOUBTFUL, HOLE, type Blanks } from './footprint';
import { OPAQUE, TILE } from './pyramid';
import { numbersOf, PALETTE, type Tiff } from './tiff';
import type { Channel, Square } from './tiff-squares';
import { isMeasured } from './values';

/** Writes a square's pixels into a cleared tile, and notes those that show no ground. */
export type Painter = (square: Square, tile: Uint32Array) => void;

/** Fill lies this near to black or white. JPEG's noise at its edge strays further. */
const [BLACK_WITHIN, WHITE_WITHIN, NOISE_WITHIN] = [10, 5, 48];
/** A real pixel may equal the no-data colour by chance, so a few of them make no hole. */
const NO_DATA_WEIGHT = 4 * BLANK;
/** Marks such a pixel in a square's `hidden`. */
const NO_DATA = 2;

function toByte(value: number): number {
  return value >= 255 ? 255 : value > 0 ? (value + 0.5) | 0 : 0;
}

/** A square's colours in 8 bits, written into `bytes`. Pixels with no data are marked in `hidden`. */
function inBytes(
  square: Square,
  { image, noData }: Tiff,
  white: number,
  bytes: Uint8Array,
): Square {
  const palette = image.photometric === PALETTE ? numbersOf(image.tags, 'ColorMap') : null;
  const [entries, gain] = [(palette?.length ?? 0) / 3, 255 / white];
  const { width, height, hidden } = square;
  const emptyChannels = new Uint8Array(hidden.length);
  square.channels.forEach(({ values, start, stride, step }, channel) => {
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = start + y * stride, to = y * TILE; x < width; x++, at += step, to++) {
        const value = values[at] ?? NaN;
        bytes[3 * to + channel] = palette
          ? (palette[value + channel * entries] ?? 0) >> 8
          : toByte(value * gain);
        if (isMeasured(value, noData)) continue;
        emptyChannels[to] = (emptyChannels[to] ?? 0) + 1;
        if (emptyChannels[to] === 3) hidden[to] ||= NO_DATA;
      }
    }
  });
  const channel = (start: number): Channel => ({ values: bytes, start, stride: 3 * TILE, step: 3 });
  return { ...square, channels: [channel(0), channel(1), channel(2)] };
}

/** Every pixel of a colour mosaic passes here, so `blanks` is told only once for each cell. */
function paintRow(
  square: Square,
  y: number,
  tile: Int32Array,
  noData: number,
  blanks: Blanks,
): void {
  const { left, top, width, hidden, channels } = square;
  const { values: reds, start, stride, step } = channels[0];
  const { values: greens, start: greenStart } = channels[1];
  const { values: blues, start: blueStart } = channels[2];
  const row = y * TILE;
  for (let first = 0, at = y * stride; first < width; first += CELL) {
    let weight = 0;
    for (
      let to = row + first, end = row + Math.min(width, first + CELL);
      to < end;
      to++, at += step
    ) {
      const red = reds[start + at] ?? 0;
      const green = greens[greenStart + at] ?? 0;
      const blue = blues[blueStart + at] ?? 0;
      if (hidden[to] !== 0 || (green === noData && red === noData && blue === noData)) {
        weight += hidden[to] === 1 ? HOLE : NO_DATA_WEIGHT;
        continue;
      }
      tile[to] = (0xff << 24) | (blue << 16) | (green << 8) | red;
      if (green > NOISE_WITHIN && green < 255 - NOISE_WITHIN) continue;
      const off = green < 128 ? Math.max(red, green, blue) : 255 - Math.min(red, green, blue);
      if (off <= (green < 128 ? BLACK_WITHIN : WHITE_WITHIN)) weight += BLANK;
      else if (off <= NOISE_WITHIN) weight |= DOUBTFUL;
    }
    if (weight > 0) blanks.note(left + first, top + y, weight);
  }
}

/** `white` is the value of a channel at its brightest. */
export function colourPainter(tiff: Tiff, white: number, blanks: Blanks): Painter {
  const { bits, format, photometric } = tiff.image;
  const isPlain = photometric !== PALETTE && bits === 8 && format === 1;
  const [bytes, noData] = [new Uint8Array(3 * TILE * TILE), isPlain ? (tiff.noData ?? -1) : -1];
  return (square, tile) => {
    const plain = isPlain ? square : inBytes(square, tiff, white, bytes);
    const pixels = new Int32Array(tile.buffer);
    for (let y = 0; y < plain.height; y++) paintRow(plain, y, pixels, noData, blanks);
  };
}

/** A pixel's red is its step on the scale, from 1 to 255. */
export function bandPainter(
  { noData }: Tiff,
  { low, high }: ColourScale,
  fills: number[],
  blanks: Blanks,
): Painter {
  const gain = 254 / (high - low);
  return ({ left, top, width, height, channels: [band], hidden }, tile) => {
    const { values, start, stride, step } = band;
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = start + y * stride, to = y * TILE; x < width; x++, at += step, to++) {
        const value = values[at] ?? NaN;
        if (hidden[to] || !isMeasured(value, noData)) {
          blanks.note(left + x, top + y, HOLE);
          continue;
        }
        tile[to] = OPAQUE | Math.max(1, toByte(1 + (value - low) * gain));
        if (fills.length > 0 && fills.includes(value)) blanks.note(left + x, top + y, BLANK);
      }
    }
  };
}
