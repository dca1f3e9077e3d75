import type { Sensor } from './flight-vocabulary';

export const layerLimits = { gigabytes: 16, gigapixels: 10 } as const;

/** A mosaic with larger pixels may not show a small mine, so it covers ground only with a reason. */
export const COARSEST_PIXEL_M = 0.05;

/** A map grid's scale can stretch a pixel of exactly the limit by a hair. */
export function isCoarse(pixelM: number): boolean {
  return pixelM > COARSEST_PIXEL_M * 1.005;
}

/** The sensors whose own mosaic shows what they covered. */
export const picturingSensors: Sensor[] = ['camera', 'thermal'];

/** As far as Leaflet may ask for tiles. */
export const MAX_TILE_ZOOM = 24;

/** The side of the square of ground in a target's picture. It holds the search circle, unless that is very wide. */
export function pictureSideM(searchRadiusM: number): number {
  return Math.min(16, Math.max(4, Math.ceil(2.5 * searchRadiusM)));
}
