import { createHash } from 'node:crypto';
import sharp, { type OutputInfo, type Sharp } from 'sharp';
import { AppError } from '@/lib/errors/app-error';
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

export function photoTooLarge(): AppError {
  return new AppError('too-large', { key: 'photos.tooLarge', values: photoLimits });
}

function asJpeg(image: Sharp, side: number): Sharp {
  return image
    .clone()
    .autoOrient()
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 88 });
}

/** sharp writes no metadata unless it is asked to, so the camera's position and serial number are gone. */
export async function readPicture(bytes: Buffer): Promise<Picture> {
  if (bytes.length > photoLimits.megabytes * 1024 * 1024) throw photoTooLarge();
  if (!FIRST_BYTES.test(bytes.toString('hex', 0, 12)))
    throw new AppError('unreadable', { key: 'photos.format' });
  const damaged = (): never => {
    throw new AppError('unreadable', { key: 'photos.damaged' });
  };

  // Many cameras write files that draw a warning. One that is cut short is still refused.
  const image = sharp(bytes, { failOn: 'truncated', limitInputPixels: false });
  const { width, height } = await image.metadata().catch(damaged);
  if (width * height > photoLimits.megapixels * 1e6) throw photoTooLarge();

  const render = (side: number): Promise<{ data: Buffer; info: OutputInfo }> =>
    asJpeg(image, side).toBuffer({ resolveWithObject: true }).catch(damaged);
  const large = await render(LONGEST_SIDE);
  const { data, info } =
    large.data.length > MAX_SERVED_BYTES ? await render(LONGEST_SIDE / 2) : large;
  return {
    hash: createHash('sha256').update(bytes).digest('hex'),
    width: info.width,
    height: info.height,
    full: data,
    thumbnail: await asJpeg(sharp(data), THUMBNAIL_SIDE).toBuffer(),
  };
}
