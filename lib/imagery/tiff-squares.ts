import { TILE } from './pyramid';
import type { ByteSource, Tiff, TiffImage } from './tiff';
import { RowReader, samplesOf, type Samples } from './tiff-rows';

/** A file is read in upright panels, so that memory does not grow with its width. */
const TILED_PANEL_BYTES = 16e6;
/** Strips are decoded anew for each panel, so their panels are wider. */
const STRIP_PANEL_BYTES = 128e6;

/** The sample of a square's column and row is `values[start + row * stride + column * step]`. */
export interface Channel {
  values: Samples;
  start: number;
  stride: number;
  step: number;
}

/** The part of the file that becomes one tile of the pyramid. It lasts until the next is read. */
export interface Square {
  left: number;
  top: number;
  width: number;
  height: number;
  /** With one band, all three are the same. */
  channels: [Channel, Channel, Channel];
  /** In rows of `TILE`: 1 where alpha or the mask hides the pixel. */
  hidden: Uint8Array;
}

function hideByAlpha({ width, height, hidden }: Square, alpha: Channel, least: number): void {
  const { values, start, stride, step } = alpha;
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = start + y * stride; x < width; x++, at += step)
      if (!((values[at] ?? 0) >= least)) hidden[y * TILE + x] = 1;
  }
}

function hideByMask(square: Square, mask: RowReader, bits: number): void {
  const { left, top, width, height, hidden } = square;
  const { bytes, stride } = mask;
  for (let y = 0; y < height; y++) {
    const start = (top + y - mask.firstRow) * stride + ((left - mask.left) * bits) / 8;
    for (let x = 0; x < width; x++) {
      const isShown =
        bits === 8 ? bytes[start + x] : (bytes[start + (x >> 3)] ?? 0) & (128 >> (x & 7));
      if (!isShown) hidden[y * TILE + x] = 1;
    }
  }
}

function panelWidth({ isTiled, blockWidth, blockHeight, samples, bits }: TiffImage): number {
  const columnBytes = (Math.max(TILE, isTiled ? blockHeight : 0) * samples * bits) / 8;
  const columns = (isTiled ? TILED_PANEL_BYTES : STRIP_PANEL_BYTES) / columnBytes;
  return Math.ceil(Math.max(columns, isTiled ? blockWidth : 0) / TILE) * TILE;
}

/** Every square of the image once. `onProgress` is told the share that has been read. */
export async function* squaresOf(
  source: ByteSource,
  { image, mask, alpha, noData, kind }: Tiff,
  onProgress: (share: number) => void,
): AsyncGenerator<Square> {
  const { width, height, samples, bits, planes } = image;
  const band = { width: panelWidth(image), height: TILE };
  const maskReader = mask && new RowReader(source, mask, 0, band, 0);
  const readers = new Map<number, RowReader>();
  const channelOf = (sample: number): ((left: number, top: number) => Channel) => {
    const [plane, first, step] = planes > 1 ? [sample, 0, 1] : [0, sample, samples];
    const absent = noData ?? (image.format === 3 ? NaN : 0);
    const reader = readers.get(plane) ?? new RowReader(source, image, plane, band, absent);
    readers.set(plane, reader);
    const [values, stride] = [samplesOf(image, reader.bytes), (reader.stride * 8) / bits];
    return (left, top) => {
      const start = (top - reader.firstRow) * stride + (left - reader.left) * step + first;
      return { values, start, stride, step };
    };
  };
  const red = channelOf(0);
  const [green, blue] =
    kind === 'colour' && samples >= 3 ? [channelOf(1), channelOf(2)] : [red, red];
  const opacity = alpha < 0 ? null : channelOf(alpha);

  const hidden = new Uint8Array(TILE * TILE);
  let done = 0;
  for (let panel = 0; panel < width; panel += band.width) {
    for (let top = 0; top < height; top += TILE) {
      for (const reader of [...readers.values(), maskReader]) await reader?.load(panel, top);
      for (let left = panel; left < Math.min(width, panel + band.width); left += TILE) {
        const square: Square = {
          ...{
            left,
            top,
            width: Math.min(TILE, width - left),
            height: Math.min(TILE, height - top),
          },
          channels: [red(left, top), green(left, top), blue(left, top)],
          hidden: hidden.fill(0),
        };
        // Only in 8 bits is it agreed which value is opaque.
        if (opacity) hideByAlpha(square, opacity(left, top), bits === 8 ? 128 : Number.MIN_VALUE);
        if (maskReader) hideByMask(square, maskReader, mask.bits);
        yield square;
        done += square.width * square.height;
      }
      onProgress(done / (width * height));
    }
  }
}
