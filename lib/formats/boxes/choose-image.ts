// Boxes that were made on anything but the layer's own image would land in the wrong place.
import { AppError } from '@/lib/errors/app-error';
import { excerpt } from '@/lib/formats/storable';
import { imageStem, isCameraFile } from '@/lib/records/layer-vocabulary';
import type { NamedImage } from './box';
import type { BoxOptions } from './options';

const NAMES_LISTED = 5;
const TILE = /(?:tile|slice|crop|patch|chip)s?[ _-]?\d|(?:^|[_-])\d{1,5}_\d{1,5}_\d{1,5}_\d{1,5}$/;

export interface Size {
  width: number;
  height: number;
}

export interface Mosaic extends Size {
  filename: string;
  /** The files of the mission's other layers. */
  otherFilenames: string[];
}

export const sizeText = ({ width, height }: Partial<Size>): string => `${width}x${height}`;

const isNamesake = (name: string, filename: string): boolean =>
  imageStem(name) === imageStem(filename);

const hasSizeOf = (image: NamedImage, mosaic: Size): boolean =>
  sizeText(image) === sizeText(mosaic);

function isTile(name: string, { filename }: Mosaic): boolean {
  const [stem, whole] = [imageStem(name), imageStem(filename)];
  const isNumbered = stem.startsWith(whole) && /^(?:[_-]\d+)+$/.test(stem.slice(whole.length));
  return stem !== whole && (isNumbered || TILE.test(stem));
}

function isPhoto(image: NamedImage, mosaic: Mosaic): boolean {
  const { name } = image;
  if (isNamesake(name, mosaic.filename)) return false;
  const isJpeg = /\.(?:jpe?g|dng|heic)$/i.test(name);
  return isCameraFile(name) || (isJpeg && !hasSizeOf(image, mosaic) && !isTile(name, mosaic));
}

function oneOfSeveral(images: NamedImage[], mosaic: Mosaic, chosen?: string): NamedImage {
  const mayBeIt = (image: NamedImage): boolean =>
    (hasSizeOf(image, mosaic) || isNamesake(image.name, mosaic.filename)) &&
    images.every((other) => other === image || other.name !== image.name);
  const fitting = images.slice(0, 1000).filter(mayBeIt);
  const answer = fitting.find(({ name }) => name === chosen);
  if (answer) return answer;
  const names = (fitting.length > 0 ? fitting : images).map(({ name }) => excerpt(name));
  throw new AppError('image-needed', {
    key: fitting.length > 0 ? undefined : 'boxes.tiles',
    values: { count: images.length, names: names.slice(0, NAMES_LISTED).join(', ') },
    details: { images: fitting.slice(0, 20).map(({ name }) => name) },
  });
}

/** The one of a file's images that is the layer. Where a file names none, its own name is the only sign. */
export function chooseImage(
  images: NamedImage[],
  mosaic: Mosaic,
  { image: chosen, filename }: BoxOptions & { filename: string },
): NamedImage {
  const [first = { name: '' }] = images;
  const name = first.name === '' || /^#\d+$/.test(first.name) ? filename : first.name;
  const named = images.length > 1 ? images : [{ ...first, name }];
  const photos = named.filter((image) => isPhoto(image, mosaic));
  if (photos.length === named.length)
    throw new AppError('boxes-on-photos', { values: { image: excerpt(name) } });
  if (images.length > 1) return oneOfSeveral(images, mosaic, chosen);

  const values = { image: excerpt(name), layer: excerpt(mosaic.filename) };
  const mayBeTile = isTile(name, mosaic) && !hasSizeOf(first, mosaic);
  if (mayBeTile && first.width)
    throw new AppError('image-needed', { key: 'boxes.tile', values, details: { images: [] } });
  const isOthers =
    !isNamesake(name, mosaic.filename) &&
    mosaic.otherFilenames.some((other) => isNamesake(name, other));
  if ((isOthers || mayBeTile) && chosen !== name) {
    const key = isOthers ? 'boxes.otherLayer' : 'boxes.mayBeTile';
    throw new AppError('image-needed', { key, values, details: { images: [name] } });
  }
  return first;
}

/** The name that a file gives its image, or else its own, where that is not the layer's. */
export function otherName(image: NamedImage, mosaic: Mosaic, ownName: string): string | undefined {
  const name = /^(?:#\d+)?$/.test(image.name) ? ownName : image.name;
  return isNamesake(name, mosaic.filename) ? undefined : excerpt(name);
}

/** The size in which the boxes count pixels. Only a resized copy of the whole image can be scaled. */
export function sizeOf(image: NamedImage, mosaic: Size, answer?: Size): Size {
  const { width, height } = image.width && image.height ? image : (answer ?? mosaic);
  const size = { width: width ?? mosaic.width, height: height ?? mosaic.height };
  if (hasSizeOf({ name: '', ...size }, mosaic)) return size;
  // Resizing rounds each side to a whole pixel.
  const isSameShape =
    Math.abs(size.width * mosaic.height - size.height * mosaic.width) <=
    Math.max(mosaic.width, mosaic.height);
  if (isSameShape && answer && sizeText(answer) === sizeText(size)) return size;
  throw new AppError('size-differs', {
    key: isSameShape ? undefined : 'boxes.otherShape',
    values: { size: sizeText(size), layerSize: sizeText(mosaic) },
    details: isSameShape ? { imageSize: sizeText(size) } : { isSizeAsked: !image.width },
  });
}
