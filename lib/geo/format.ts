import { toMgrs } from './grid-reference';
import type { Position } from './position';

export const coordinateFormats = ['decimal', 'dms', 'mgrs'] as const;
export type CoordinateFormat = (typeof coordinateFormats)[number];

function decimal(degrees: number): string {
  return degrees.toFixed(6).replace(/^-(?=[0.]+$)/, '');
}

function dms(degrees: number, hemispheres: string): string {
  // Rounding comes first, so that 59.999 seconds carries into the minutes.
  const hundredths = Math.round(Math.abs(degrees) * 360_000);
  const minutes = String(Math.floor(hundredths / 6000) % 60).padStart(2, '0');
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  const hemisphere = hemispheres.charAt(degrees < 0 && hundredths > 0 ? 1 : 0);
  return `${Math.floor(hundredths / 360_000)}°${minutes}′${seconds}″${hemisphere}`;
}

/** Near the poles, where there is no MGRS grid, that format gives decimal degrees. */
export function formatPosition(position: Position, format: CoordinateFormat): string {
  if (format === 'dms') return `${dms(position.lat, 'NS')} ${dms(position.lon, 'EW')}`;
  const reference = format === 'mgrs' ? toMgrs(position) : null;
  return reference ?? `${decimal(position.lat)}, ${decimal(position.lon)}`;
}
