import type { Position } from '@/lib/geo/position';

/** From most to least contaminated. `heat` is a level's strength in the heat layer, up to 1. */
export const levels = {
  high: { colour: '#dc2626', heat: 1 },
  mediumHigh: { colour: '#ff4500', heat: 0.8 },
  medium: { colour: '#ff9500', heat: 0.6 },
  lowMedium: { colour: '#fdc453', heat: 0.42 },
  low: { colour: '#fde910', heat: 0.25 },
} as const;

export type Level = keyof typeof levels;
export const levelNames = Object.keys(levels) as Level[];

/** The public map's zones, centred on regional capitals. An id is a key of `riskMapping.regions`. */
export const zones = [
  { id: 'kharkiv', level: 'high', radiusKm: 45, lat: 49.9935, lon: 36.2304 },
  { id: 'kherson', level: 'high', radiusKm: 50, lat: 46.6354, lon: 32.6169 },
  { id: 'donetsk', level: 'high', radiusKm: 55, lat: 48.0159, lon: 37.8028 },
  { id: 'luhansk', level: 'high', radiusKm: 50, lat: 48.574, lon: 39.3078 },
  { id: 'zaporizhzhia', level: 'mediumHigh', radiusKm: 45, lat: 47.8388, lon: 35.1396 },
  { id: 'mykolaiv', level: 'mediumHigh', radiusKm: 40, lat: 46.975, lon: 31.9946 },
  { id: 'sumy', level: 'medium', radiusKm: 35, lat: 50.9077, lon: 34.7981 },
  { id: 'chernihiv', level: 'medium', radiusKm: 35, lat: 51.4982, lon: 31.2893 },
  { id: 'kyiv', level: 'lowMedium', radiusKm: 30, lat: 50.4501, lon: 30.5234 },
  { id: 'odesa', level: 'lowMedium', radiusKm: 30, lat: 46.4825, lon: 30.7233 },
  { id: 'dnipropetrovsk', level: 'lowMedium', radiusKm: 30, lat: 48.4647, lon: 35.0462 },
] as const satisfies readonly Zone[];

export interface Zone extends Position {
  id: string;
  level: Level;
  radiusKm: number;
}
