import sharp from 'sharp';
import {
  JPEG,
  numbersOf,
  UNCOMPRESSED,
  unreadable,
  YCBCR,
  type ByteSource,
  type TiffImage,
} from './tiff';
import { tiffOfStrips, type Tags } from './tiff-writer';

/** About this much is decoded in one call. */
const RUN_BYTES = 4e6;
const PREDICTED = [5, 8, 32946];

export type Samples = ArrayLike<number> & { fill(value: number): unknown };

/** The bytes as the image's kind of number. */
export function samplesOf({ bits, format }: TiffImage, bytes: Uint8Array): Samples {
  const range = [bytes.buffer as ArrayBuffer, bytes.byteOffset, (bytes.length * 8) / bits] as const;
  if (format === 3) return bits === 32 ? new Float32Array(...range) : new Float64Array(...range);
  if (bits === 32) return format === 2 ? new Int32Array(...range) : new Uint32Array(...range);
  if (bits === 16) return format === 2 ? new Int16Array(...range) : new Uint16Array(...range);
  return format === 2 ? new Int8Array(...range) : bytes;
}

/**
 * geotiff.js decodes in JavaScript, several times slower than the libtiff in sharp. So blocks are
 * stacked as the strips of a small TIFF. Unless they are JPEG, it calls their bytes grey pixels,
 * which sharp gives back unchanged whatever they stand for.
 */
async function decompress(image: TiffImage, blocks: Uint8Array[], rows: number): Promise<Buffer> {
  const { compression, rowBytes, blockWidth, blockHeight, photometric } = image;
  if (compression === UNCOMPRESSED) return Buffer.concat(blocks);
  const channels = compression === JPEG ? rowBytes / blockWidth : 1;
  const tags: Tags = {
    ...{ 256: [rowBytes / channels], 257: [rows], 258: new Uint16Array(channels).fill(8) },
    ...{ 259: [compression], 277: [channels], 278: [blockHeight] },
    262: [channels < 3 ? 1 : photometric === YCBCR ? YCBCR : 2],
  };
  if (channels % 2 === 0) tags[338] = [2];
  const tables = numbersOf(image.tags, 'JPEGTables');
  if (compression === JPEG && tables.length > 0) tags[347] = Uint8Array.from(tables);
  const subsampling = numbersOf(image.tags, 'YCbCrSubSampling');
  if (photometric === YCBCR && subsampling.length === 2) tags[530] = Uint16Array.from(subsampling);

  const { data, info } = await sharp(tiffOfStrips(tags, blocks), {
    limitInputPixels: false,
    unlimited: true,
  })
    .toColourspace(channels < 3 ? 'b-w' : 'srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  if (info.channels !== channels) throw new RangeError('The bands differ from the header.');
  return data;
}

function addUp(values: Uint8Array | Uint16Array | Uint32Array, row: number, step: number): void {
  for (let start = 0; start < values.length; start += row) {
    for (let first = start; first < start + step; first++) {
      for (let at = first, sum = 0, end = start + row; at < end; at += step)
        values[at] = sum = (sum + (values[at] ?? 0)) | 0;
    }
  }
}

/** Undoes the file's byte order and predictor, in place. */
function restore(image: TiffImage, data: Buffer): void {
  const { rowBytes, bits } = image;
  const [size, step] = [bits / 8, image.samples / image.planes];
  const predictor = PREDICTED.includes(image.compression) ? image.predictor : 1;
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.length);
  if (predictor === 3) {
    // Each row holds the highest byte of every number, then the next byte of every number.
    addUp(bytes, rowBytes, step);
    const [row, count] = [new Uint8Array(rowBytes), rowBytes / size];
    for (let start = 0; start < bytes.length; start += rowBytes) {
      row.set(bytes.subarray(start, start + rowBytes));
      for (let byte = 0; byte < size; byte++) {
        for (let at = 0, from = (size - 1 - byte) * count; at < count; at++)
          bytes[start + at * size + byte] = row[from + at] ?? 0;
      }
    }
    return;
  }
  if (!image.isLittleEndian && size > 1)
    data[size === 2 ? 'swap16' : size === 4 ? 'swap32' : 'swap64']();
  if (predictor !== 2 || size < 1) return;
  const range = [data.buffer, data.byteOffset, data.length / size] as const;
  const values =
    size === 1 ? bytes : size === 2 ? new Uint16Array(...range) : new Uint32Array(...range);
  addUp(values, rowBytes / size, step);
}

/** An uncompressed strip can be read a row at a time, however large it is. */
function inSingleRows(image: TiffImage): TiffImage {
  const { height, blockHeight, rowBytes, planes } = image;
  const [offsets, byteCounts] = [
    new Float64Array(planes * height),
    new Uint32Array(planes * height),
  ];
  for (let at = 0; at < offsets.length; at++) {
    const [plane, row] = [Math.floor(at / height), at % height];
    const strip = plane * Math.ceil(height / blockHeight) + Math.floor(row / blockHeight);
    const [skipped, length = 0] = [(row % blockHeight) * rowBytes, image.byteCounts[strip]];
    if (length > 0 && length < skipped + rowBytes) throw unreadable('imagery.damaged');
    offsets[at] = (image.offsets[strip] ?? 0) + skipped;
    byteCounts[at] = Math.min(length, rowBytes);
  }
  return { ...image, blockHeight: 1, offsets, byteCounts };
}

interface Block {
  index: number;
  column: number;
  top: number;
  rows: number;
}

/** Reads one plane of an image from top to bottom, between two columns, and holds only a band of rows. */
export class RowReader {
  /** The rows from `firstRow` on, each of `stride` bytes, from the column `left`. */
  readonly bytes: Uint8Array;
  readonly stride: number;
  left = 0;
  firstRow = 0;
  private endRow = 0;
  private readonly image: TiffImage;
  private readonly pixelBytes: number;

  constructor(
    private readonly source: ByteSource,
    image: TiffImage,
    private readonly plane: number,
    private readonly band: { width: number; height: number },
    /** What a block that the file leaves out holds. */
    private readonly absent: number,
  ) {
    const isPlain = image.compression === UNCOMPRESSED && !image.isTiled;
    this.image = isPlain ? inSingleRows(image) : image;
    const { blockHeight, height } = this.image;
    this.pixelBytes = (image.bits * image.samples) / image.planes / 8;
    this.stride = Math.ceil(Math.min(band.width, image.width) * this.pixelBytes);
    const rows = band.height + (band.height % blockHeight === 0 ? 0 : blockHeight);
    this.bytes = new Uint8Array(this.stride * Math.min(height, rows));
  }

  /** Makes sure that it holds the band with this corner. Bands must be asked for from the top down. */
  async load(left: number, top: number): Promise<void> {
    const { width, height, blockWidth, blockHeight, rowBytes, isTiled, byteCounts } = this.image;
    if (top === 0) [this.left, this.firstRow, this.endRow] = [left, 0, 0];
    const bottom = Math.min(height, top + this.band.height);
    if (bottom <= this.endRow) return;
    const startOf = (row: number): number => (row - this.firstRow) * this.stride;
    this.bytes.copyWithin(0, startOf(top), startOf(this.endRow));
    this.firstRow = top;

    const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
    const right = Math.min(width, left + this.band.width);
    let run: Block[] = [];
    for (; this.endRow < bottom; this.endRow += blockHeight) {
      const rows = isTiled ? blockHeight : Math.min(blockHeight, height - this.endRow);
      for (let column = Math.floor(left / blockWidth); column * blockWidth < right; column++) {
        const index = (this.plane * down + this.endRow / blockHeight) * across + column;
        const block = { index, column, top: this.endRow, rows };
        if (byteCounts[index]) run.push(block);
        else this.place(block, this.absentRow(), 0, 0);
        if (run.length * blockHeight * rowBytes < RUN_BYTES) continue;
        await this.decode(run);
        run = [];
      }
    }
    if (run.length > 0) await this.decode(run);
  }

  private absentRow(): Uint8Array {
    const row = new Uint8Array(this.image.rowBytes);
    if (this.absent !== 0) samplesOf(this.image, row).fill(this.absent);
    return row;
  }

  /** Blocks that lie close together in the file are read at once. */
  private async read(run: Block[]): Promise<Uint8Array[]> {
    const { offsets, byteCounts, rowBytes, compression } = this.image;
    const ranges = run.map(({ index, rows }): [number, number] => {
      // No compression doubles a block, so a longer count is not believed.
      const most = compression === UNCOMPRESSED ? rows * rowBytes : 2 * rows * rowBytes + 4096;
      const start = offsets[index] ?? 0;
      return [start, start + Math.min(most, byteCounts[index] ?? 0)];
    });
    const first = ranges.reduce((least, [start]) => Math.min(least, start), Infinity);
    const last = ranges.reduce((most, [, end]) => Math.max(most, end), 0);
    const wanted = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    if (last - first > 2 * wanted)
      return Promise.all(ranges.map((range) => this.source.read(...range)));
    const all = await this.source.read(first, last);
    return ranges.map(([start, end]) => all.subarray(start - first, end - first));
  }

  private async decode(run: Block[]): Promise<void> {
    const { rowBytes, blockHeight } = this.image;
    const rows = run.reduce((sum, block) => sum + block.rows, 0);
    const decoded = await decompress(this.image, await this.read(run), rows).catch(() => null);
    if (decoded?.length !== rows * rowBytes)
      throw unreadable('imagery.damagedPixels', { row: run[0]?.top ?? 0 });
    restore(this.image, decoded);
    run.forEach((block, at) => this.place(block, decoded, at * blockHeight * rowBytes, rowBytes));
  }

  private place({ column, top, rows }: Block, from: Uint8Array, start: number, step: number): void {
    const { rowBytes, height } = this.image;
    const shift = column * rowBytes - this.left * this.pixelBytes;
    const [first, end] = [Math.max(0, -shift), Math.min(rowBytes, this.stride - shift)];
    for (let row = 0; row < Math.min(rows, height - top); row++) {
      const at = start + row * step;
      const to = (top + row - this.firstRow) * this.stride + shift + first;
      this.bytes.set(from.subarray(at + first, at + end), to);
    }
  }
}
