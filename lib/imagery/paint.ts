import type { ColourScale } from '@/lib/records/schemas/layer';
import { BLANK, DOUBTFUL, HOLE, type Blanks } from './footprint';
import { OPAQUE, TILE } from './pyramid';
import { numbersOf, PALETTE, type Tiff } from './tiff';
import type { Square } from './tiff-squares';
import { isMeasured } from './values';

/** Writes a square's pixels into a cleared tile, and notes those that show no ground. */
export type Painter = (square: Square, tile: Uint32Array) => void;

/** Fill lies this near to black or white. JPEG's noise at its edge strays further. */
const [FILL_WITHIN, NOISE_WITHIN] = [10, 48];
/** A real pixel may equal the no-data colour by chance, so a few of them make no hole. */
const NO_DATA_WEIGHT = 4 * BLANK;

function toByte(value: number): number {
  return value >= 255 ? 255 : value > 0 ? (value + 0.5) | 0 : 0;
}

/** `white` is the value of a channel at its brightest. */
export function colourPainter({ image, noData }: Tiff, white: number, blanks: Blanks): Painter {
  const palette = image.photometric === PALETTE ? numbersOf(image.tags, 'ColorMap') : null;
  const [entries, gain] = [(palette?.length ?? 0) / 3, 255 / white];
  const isPlain = !palette && image.bits === 8 && image.format === 1;
  const hasNoData = noData !== null || !isPlain;

  return ({ left, top, width, height, channels, hidden }, tile) => {
    const [{ values: reds, start, stride, step }, { values: greens }, { values: blues }] = channels;
    const [toGreen, toBlue] = [channels[1].start - start, channels[2].start - start];
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = start + y * stride, to = y * TILE; x < width; x++, at += step, to++) {
        if (hidden[to]) {
          blanks.note(left + x, top + y, HOLE);
          continue;
        }
        let red = reds[at] ?? 0;
        let green = greens[at + toGreen] ?? 0;
        let blue = blues[at + toBlue] ?? 0;
        const isEmpty =
          hasNoData &&
          !isMeasured(red, noData) &&
          !isMeasured(green, noData) &&
          !isMeasured(blue, noData);
        if (isEmpty) {
          blanks.note(left + x, top + y, NO_DATA_WEIGHT);
          continue;
        }
        if (palette) {
          blue = (palette[red + 2 * entries] ?? 0) >> 8;
          green = (palette[red + entries] ?? 0) >> 8;
          red = (palette[red] ?? 0) >> 8;
        } else if (!isPlain) {
          red = toByte(red * gain);
          green = toByte(green * gain);
          blue = toByte(blue * gain);
        }
        tile[to] = OPAQUE | (blue << 16) | (green << 8) | red;
        if (green > NOISE_WITHIN && green < 255 - NOISE_WITHIN) continue;
        const off = green < 128 ? Math.max(red, green, blue) : 255 - Math.min(red, green, blue);
        if (off <= NOISE_WITHIN)
          blanks.note(left + x, top + y, off <= FILL_WITHIN ? BLANK : DOUBTFUL);
      }
    }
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
