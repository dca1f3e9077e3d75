import { createHash } from 'node:crypto';
import { Semaphore, withTimeout } from 'async-mutex';
import sharp, { type Metadata, type OutputInfo, type Sharp } from 'sharp';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';
import { photoLimits } from '@/lib/records/file-vocabulary';

/** A photo as it is stored and served: upright JPEGs that hold nothing but pixels. */
export interface Picture {
  hash: string;
  width: number;
  height: number;
  full: Buffer;
  thumbnail: Buffer;
}

const [LONGEST_SIDE, THUMBNAIL_SIDE] = [4096, 480];
/** A serverless host answers with at most 4.5 MB. */
const MAX_SERVED_BYTES = 4_000_000;

/** JPEG, PNG or WebP. sharp reads many more formats, some of which can name other files. */
const FIRST_BYTES = /^(?:ffd8ff|89504e470d0a1a0a|52494646.{8}57454250)/;

/** Decoding that holds more than this is heavy. The most is a progressive colour JPEG of 64 megapixels. */
const [HEAVY_BYTES, MAX_HELD_BYTES] = [64e6, 6 * photoLimits.megapixels * 1e6];
const MAX_WAITING_BYTES = 256 * 1024 * 1024;
const WAIT_MS = 120_000;

// Heavy photos queue apart, so that a phone's photo never waits for them. Together they take three
// of Node's four pool threads, which leaves one for files and name look-ups.
const decoding = processWide('picture-slots', () => ({
  heavy: new Semaphore(1),
  light: new Semaphore(2),
  waitingBytes: 0,
}));

// No photo is read twice, and the cache would keep a decoder's memory after it has finished.
sharp.cache(false);

export function photoTooLarge(): AppError {
  return new AppError('too-large', { key: 'photos.tooLarge', values: photoLimits });
}

function damaged(): never {
  throw new AppError('unreadable', { key: 'photos.damaged' });
}

/** What a decoder must hold at once, however small the file is. Other kinds are read in strips. */
function heldBytes(about: Metadata): number {
  const { format, width, height, channels, depth, isProgressive, chromaSubsampling } = about;
  if (format === 'webp') return width * height * 4;
  if (!isProgressive) return 0;
  if (format === 'png') return width * height * channels * (depth === 'ushort' ? 2 : 1);
  // Two bytes for each sample. sharp calls any subsampling 4:2:0, so the finest is assumed.
  const samples = channels === 3 && chromaSubsampling === '4:2:0' ? 2 : channels;
  return width * height * samples * 2;
}

async function inTurn<Result>(
  bytes: Buffer,
  isHeavy: boolean,
  work: () => Promise<Result>,
): Promise<Result> {
  const busy = new AppError('uploads-busy', { headers: { 'retry-after': '30' } });
  if (decoding.waitingBytes + bytes.length > MAX_WAITING_BYTES) throw busy;
  decoding.waitingBytes += bytes.length;
  try {
    const slots = isHeavy ? decoding.heavy : decoding.light;
    return await withTimeout(slots, WAIT_MS, busy).runExclusive(work);
  } finally {
    decoding.waitingBytes -= bytes.length;
  }
}

function asJpeg(
  image: Sharp,
  side: number,
  optimiseCoding = true,
): Promise<{ data: Buffer; info: OutputInfo }> {
  return image
    .autoOrient()
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 88, optimiseCoding })
    .toBuffer({ resolveWithObject: true })
    .catch(damaged);
}

async function open(bytes: Buffer): Promise<{ image: Sharp; held: number }> {
  if (bytes.length > photoLimits.megabytes * 1024 * 1024) throw photoTooLarge();
  if (!FIRST_BYTES.test(bytes.toString('hex', 0, 12)))
    throw new AppError('unreadable', { key: 'photos.format' });

  // Many cameras write files that draw a warning. One that is cut short is still refused.
  const image = sharp(bytes, { failOn: 'truncated', limitInputPixels: false });
  const about = await image.metadata().catch(damaged);
  if (about.width * about.height > photoLimits.megapixels * 1e6) throw photoTooLarge();
  const held = heldBytes(about);
  if (held > MAX_HELD_BYTES) throw new AppError('too-large', { key: 'photos.tooHeavy' });
  return { image, held };
}

/** A picture for the public site, within the given size. It keeps its transparency, and no metadata. */
export async function readPublicPicture(
  bytes: Buffer,
  { format, width, height }: { format: 'webp' | 'png'; width: number; height: number },
): Promise<{ data: Buffer; info: OutputInfo }> {
  const { image, held } = await open(bytes);
  return inTurn(bytes, held > HEAVY_BYTES, () =>
    image
      .autoOrient()
      .resize(width, height, { fit: 'inside', withoutEnlargement: true })
      .toFormat(format)
      .toBuffer({ resolveWithObject: true })
      .catch(damaged),
  );
}

/** sharp writes no metadata unless it is asked to, so the camera's position and serial number are gone. */
export async function readPicture(bytes: Buffer): Promise<Picture> {
  const { image, held } = await open(bytes);
  const isHeavy = held > HEAVY_BYTES;
  // The heaviest leave no room for wide strips. At this size, the decoder itself shrinks them.
  const side = held > (MAX_HELD_BYTES * 5) / 6 ? LONGEST_SIDE / 2 : LONGEST_SIDE;
  return inTurn(bytes, isHeavy, async () => {
    // Optimised coding saves a few percent, but holds the whole result while the decoder holds its input.
    const large = await asJpeg(image, side, !isHeavy);
    const { data, info } =
      large.data.length > MAX_SERVED_BYTES
        ? await asJpeg(sharp(large.data), LONGEST_SIDE / 2)
        : large;
    return {
      hash: createHash('sha256').update(bytes).digest('hex'),
      width: info.width,
      height: info.height,
      full: data,
      thumbnail: (await asJpeg(sharp(data), THUMBNAIL_SIDE)).data,
    };
  });
}
