import type { Sensor } from './flight-vocabulary';

export const layerLimits = {
  gigabytes: 16,
  gigapixels: 10,
  sidePixels: 500_000,
  /** One compressed strip or tile, once unpacked. */
  blockMegabytes: 256,
} as const;

/** A mosaic with larger pixels may not show a small mine, so it covers ground only with a reason. */
export const COARSEST_PIXEL_M = 0.05;

/** A map grid's scale can stretch a pixel of exactly the limit by a hair. */
export function isCoarse(pixelM: number): boolean {
  return pixelM > COARSEST_PIXEL_M * 1.005;
}

/** The sensors whose own mosaic shows what they covered. */
export const picturingSensors: Sensor[] = ['camera', 'thermal'];

/** Of a magnetic anomaly: blue through white to purple. Red, amber and green say something about hazard on our maps. */
export const anomalyColours = ['#08306b', '#4292c6', '#f4f4f4', '#9970ab', '#40004b'];

/** As far as Leaflet may ask for tiles. */
export const MAX_TILE_ZOOM = 24;

/** The side of the square of ground in a target's picture. It holds the search circle, unless that is very wide. */
export function pictureSideM(searchRadiusM: number): number {
  return Math.min(16, Math.max(4, Math.ceil(2.5 * searchRadiusM)));
}

/** The attribute by which a person's mark names its layer, in every list and export. */
export const PERSON_MARK = 'markedByPersonOn';

/** What an image and the files made from it share: `Field.tif` and `out/field.yolo.txt` give `field`. */
export function imageStem(path: string): string {
  const name = path.slice(-255).split(/[\\/]/).at(-1) ?? '';
  return name
    .normalize()
    .toLowerCase()
    .replace(
      /(?:\.(?:tiff?|cog|jpe?g|png|dng|txt|csv|tsv|json|xlsx|gz|zip|coco|yolo|boxes|results))+$/,
      '',
    );
}

/** Named as a camera names a single photo. A mosaic that is named after its first photo is a TIFF. */
export function isCameraFile(path: string): boolean {
  const isNumbered = /^(?:dji|img|dsc[fn]?|max|irx|gopr)_?\d{4,}(?:_\d+)*(?:_[a-z])?$/;
  return isNumbered.test(imageStem(path)) && !/\.tiff?$/i.test(path);
}

/** By its first four bytes, in either byte order, as TIFF or BigTIFF. */
export function startsAsTiff(head: Uint8Array): boolean {
  return /^(?:73,73,4[23],0|77,77,0,4[23])$/.test(head.subarray(0, 4).join());
}
