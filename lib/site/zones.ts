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

export interface Zone extends Position {
  id: string;
  level: Level;
  radiusKm: number;
}

/** What an admin may put on the public map. A centre lies where the map can be panned to. */
export const zoneLimits = {
  count: 100,
  name: 60,
  source: 200,
  url: 500,
  lat: { min: 40, max: 60 },
  lon: { min: 20, max: 50 },
  radiusKm: { min: 1, max: 200 },
};
