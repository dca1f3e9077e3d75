export const layerLimits = {
  gigabytes: 16,
  gigapixels: 10,
  sidePixels: 500_000,
  /** One compressed strip or tile, once unpacked. */
  blockMegabytes: 256,
} as const;

/** A mosaic with larger pixels may not show a small mine, so it covers ground only with a reason. */
export const COARSEST_PIXEL_M = 0.05;

/** As far as Leaflet may ask for tiles. */
export const MAX_TILE_ZOOM = 24;

/** The side of the square of ground in a target's picture. It holds the search circle, unless that is very wide. */
export function pictureSideM(searchRadiusM: number): number {
  return Math.min(16, Math.max(4, Math.ceil(2.5 * searchRadiusM)));
}
