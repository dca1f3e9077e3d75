import { GeoTIFF, type ImageFileDirectory } from 'geotiff';
import { AppError, isAppError } from '@/lib/errors/app-error';
import type { ErrorKey, Phrase } from '@/lib/errors/phrase';
import { layerLimits } from '@/lib/records/layer-vocabulary';

/** A file that is read by ranges. */
export interface ByteSource {
  sizeBytes: number;
  /** The bytes from `start` up to, but not including, `end`. */
  read(start: number, end: number): Promise<Uint8Array>;
}

/** How one image of a TIFF is stored. A block is a strip or a tile. */
export interface TiffImage {
  width: number;
  height: number;
  samples: number;
  bits: number;
  /** 1 is unsigned, 2 signed and 3 floating point. */
  format: number;
  photometric: number;
  compression: number;
  predictor: number;
  planes: number;
  isLittleEndian: boolean;
  isTiled: boolean;
  blockWidth: number;
  blockHeight: number;
  /** Of one row of one block. */
  rowBytes: number;
  offsets: ArrayLike<number>;
  byteCounts: ArrayLike<number>;
  tags: ImageFileDirectory;
}

export interface Tiff {
  kind: 'colour' | 'band';
  image: TiffImage;
  mask: TiffImage | null;
  /** Which sample is alpha, or -1. */
  alpha: number;
  noData: number | null;
  unit: string | null;
}

export const [UNCOMPRESSED, JPEG] = [1, 7];
export const [PALETTE, YCBCR] = [3, 6];
const [LZW, DEFLATE, OLD_DEFLATE, PACKBITS] = [5, 8, 32946, 32773];
const UNREAD_COMPRESSIONS: Record<number, string> = {
  ...{ 2: 'CCITT', 3: 'CCITT', 4: 'CCITT', 6: 'JPEG (TIFF 6.0)', 34712: 'JPEG 2000' },
  ...{ 34887: 'LERC', 34925: 'LZMA', 50000: 'ZSTD', 50001: 'WebP' },
  ...{ 50002: 'JPEG XL', 52546: 'JPEG XL' },
};

// Far above what any real header needs.
const [MAX_HEADER_BYTES, MAX_TAGS, MAX_IMAGES, MAX_SAMPLES] = [32e6, 200, 64, 16];

export function unreadable(key: ErrorKey, values?: Phrase['values']): AppError {
  return new AppError('unreadable', { key, values });
}

type TagName = Parameters<ImageFileDirectory['loadValue']>[0];

/** Every tag has been loaded, which the library's types cannot know. */
function valueOf(tags: ImageFileDirectory, name: TagName): unknown {
  return tags.getValue(name as Parameters<ImageFileDirectory['getValue']>[0]);
}

/** A tag's numbers, whether it has one or many. */
export function numbersOf(tags: ImageFileDirectory, name: TagName): ArrayLike<number> {
  const value = valueOf(tags, name);
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value ? (value as ArrayLike<number>) : [];
}

/** geotiff.js believes every count in a header, so what it may read is rationed. */
async function readDirectories(
  source: ByteSource,
): Promise<{ directories: ImageFileDirectory[]; isLittleEndian: boolean }> {
  const magic = Buffer.from(await source.read(0, Math.min(4, source.sizeBytes))).toString('hex');
  if (!/^(?:49492[ab]00|4d4d002[ab])$/.test(magic)) throw unreadable('imagery.notTiff');

  let [bytesLeft, passedEnd] = [MAX_HEADER_BYTES, false];
  const read = async (slice: { offset: number; length: number }): Promise<ArrayBuffer> => {
    const { offset, length } = slice;
    if ((bytesLeft -= length) < 0) throw unreadable('imagery.damaged');
    if (offset >= source.sizeBytes) throw unreadable('imagery.cutShort');
    passedEnd = offset + length > source.sizeBytes;
    const end = Math.min(offset + length, source.sizeBytes);
    return new Uint8Array(await source.read(offset, end)).buffer;
  };
  try {
    const tiff = await GeoTIFF.fromSource({
      fetch: (slices) => Promise.all(slices.map(read)),
      fetchSlice: async (slice) => ({ ...slice, data: await read(slice) }),
      fileSize: source.sizeBytes,
      close: async () => undefined,
    });
    // Its lazy arrays are allocated before they are read, and are always read as little-endian.
    tiff.parser.eager = true;
    const directories = [];
    for (let at = tiff.firstIFDOffset; at !== 0;) {
      const start = await tiff.getSlice(at, 8);
      const tagCount = tiff.bigTiff ? start.readUint64(at) : start.readUint16(at);
      if (tagCount > MAX_TAGS || directories.length === MAX_IMAGES)
        throw unreadable('imagery.damaged');
      const directory = await tiff.parser.parseFileDirectoryAt(at);
      directories.push(directory);
      at = directory.nextIFDByteOffset;
    }
    return { directories, isLittleEndian: tiff.littleEndian };
  } catch (error) {
    if (isAppError(error) || !/^(?:Range|Type)?Error$/.test((error as Error).name)) throw error;
    // The store's and the database's failures have a code, and are no fault of the file.
    if ('code' in (error as Error)) throw error;
    throw unreadable(passedEnd ? 'imagery.cutShort' : 'imagery.damaged');
  }
}

function imageOf(tags: ImageFileDirectory, isLittleEndian: boolean): TiffImage {
  const one = (name: TagName, otherwise = 0): number => numbersOf(tags, name)[0] ?? otherwise;
  const [width, height, isTiled] = [one('ImageWidth'), one('ImageLength'), one('TileWidth') > 0];
  const [samples, bits] = [one('SamplesPerPixel', 1), one('BitsPerSample', 1)];
  const planes = one('PlanarConfiguration') === 2 ? samples : 1;
  const blockWidth = isTiled ? one('TileWidth') : width;
  return {
    ...{ width, height, samples, bits, planes, isLittleEndian, isTiled, blockWidth, tags },
    blockHeight: isTiled ? one('TileLength') : Math.min(height, one('RowsPerStrip') || height),
    rowBytes: Math.ceil((blockWidth * (samples / planes) * bits) / 8),
    format: one('SampleFormat', 1),
    photometric: one('PhotometricInterpretation', 1),
    compression: one('Compression', UNCOMPRESSED),
    predictor: one('Predictor', 1),
    offsets: numbersOf(tags, isTiled ? 'TileOffsets' : 'StripOffsets'),
    byteCounts: numbersOf(tags, isTiled ? 'TileByteCounts' : 'StripByteCounts'),
  };
}

function assertReadable(image: TiffImage, isMask: boolean): void {
  const { width, height, samples, bits, format, photometric, compression } = image;
  const { blockWidth, blockHeight, offsets, byteCounts } = image;
  const { gigapixels, sidePixels, blockMegabytes } = layerLimits;
  if (width * height > gigapixels * 1e9 || Math.max(width, height) > sidePixels) {
    const values = { width, height, gigapixels, sidePixels };
    throw new AppError('too-large', { key: 'imagery.tooManyPixels', values });
  }
  const sizes = [width, height, samples, blockWidth, blockHeight];
  if (!sizes.every((size) => Number.isInteger(size) && size > 0))
    throw unreadable('imagery.damaged');
  if (![UNCOMPRESSED, LZW, JPEG, DEFLATE, OLD_DEFLATE, PACKBITS].includes(compression)) {
    const name = UNREAD_COMPRESSIONS[compression] ?? `TIFF ${compression}`;
    throw unreadable('imagery.compression', { name });
  }

  const depths = isMask
    ? [1, 8]
    : compression === JPEG
      ? [8]
      : format === 3
        ? [32, 64]
        : [8, 16, 32];
  const isKnown =
    depths.includes(bits) &&
    Array.from(numbersOf(image.tags, 'BitsPerSample')).every((other) => other === bits) &&
    [format, image.predictor].every((code) => [1, 2, 3].includes(code)) &&
    (bits < 64 || image.predictor !== 2) &&
    samples <= (isMask ? 1 : compression === JPEG && image.planes === 1 ? 4 : MAX_SAMPLES) &&
    (isMask || photometric <= PALETTE || (photometric === YCBCR && compression === JPEG));
  if (!isKnown) throw unreadable('imagery.pixelKind', { samples, bits });

  const blocks = Math.ceil(width / blockWidth) * Math.ceil(height / blockHeight) * image.planes;
  if (offsets.length < blocks || byteCounts.length < blocks) throw unreadable('imagery.damaged');
  const isReadInParts = compression === UNCOMPRESSED && !image.isTiled;
  // Even a narrow block is read with its neighbours.
  const blockBytes =
    (Math.max(blockWidth, Math.min(width, 512)) * blockHeight * samples * bits) / 8;
  if (!isReadInParts && blockBytes > blockMegabytes * 1e6)
    throw new AppError('too-large', { key: 'imagery.largeBlocks', values: { blockMegabytes } });
}

function assertWhole({ offsets, byteCounts }: TiffImage, sizeBytes: number): void {
  for (let block = 0; block < offsets.length; block++) {
    if ((offsets[block] ?? 0) + (byteCounts[block] ?? 0) > sizeBytes)
      throw unreadable('imagery.cutShort');
  }
}

function textOf(tags: ImageFileDirectory, name: TagName): string {
  const value = valueOf(tags, name);
  return typeof value === 'string' ? value.slice(0, 100_000).replaceAll('\0', '').trim() : '';
}

/** Reads the header, and refuses with the cause a file whose pixels could not be read. */
export async function openTiff(source: ByteSource): Promise<Tiff> {
  const { directories, isLittleEndian } = await readDirectories(source);
  const images = directories.map((tags) => imageOf(tags, isLittleEndian));
  const [image] = images;
  if (!image) throw unreadable('imagery.damaged');
  const isFullMask = ({ tags }: TiffImage): boolean => numbersOf(tags, 'NewSubfileType')[0] === 4;
  const mask = images.slice(1).find(isFullMask) ?? null;
  assertReadable(image, false);
  if (mask) assertReadable(mask, true);
  if (mask && (mask.width !== image.width || mask.height !== image.height))
    throw unreadable('imagery.damaged');
  for (const one of images) assertWhole(one, source.sizeBytes);

  const { tags, samples, photometric } = image;
  const extras = Array.from(numbersOf(tags, 'ExtraSamples'));
  const extra = extras.findIndex((meaning) => meaning === 1 || meaning === 2);
  const alpha = extra < 0 || extras.length >= samples ? -1 : samples - extras.length + extra;
  const noData = Number(textOf(tags, 'GDAL_NODATA') || NaN);
  const unit = /role="unittype">([^<&]{1,20})</.exec(textOf(tags, 'GDAL_METADATA'))?.[1] ?? null;
  const isColour = photometric === PALETTE || (alpha < 0 ? samples : alpha) >= 3;
  const isSingle = image.format === 3 && image.bits === 32;
  return {
    ...{ kind: isColour ? 'colour' : 'band', image, mask, alpha, unit },
    noData: Number.isNaN(noData) ? null : isSingle ? Math.fround(noData) : noData,
  };
}
