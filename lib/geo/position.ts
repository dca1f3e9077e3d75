/** Degrees on WGS 84. */
export interface Position {
  lat: number;
  lon: number;
}

export interface Box {
  south: number;
  west: number;
  north: number;
  east: number;
}

export const RADIANS_PER_DEGREE = Math.PI / 180;

export function isOnEarth({ lat, lon }: Position): boolean {
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
}

export function southToNorth(a: Position, b: Position): number {
  return a.lat - b.lat || a.lon - b.lon;
}

export function boxesMeet(a: Box, b: Box): boolean {
  return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

export function boxHolds(box: Box, { lat, lon }: Position): boolean {
  return lat >= box.south && lat <= box.north && lon >= box.west && lon <= box.east;
}

const UKRAINE: Box = { south: 44, west: 22, north: 52.5, east: 40.5 };

/** It would lie in Ukraine with its latitude and longitude swapped. As it is, it lies near the Gulf or the Caspian. */
export function looksSwapped({ lat, lon }: Position): boolean {
  return boxHolds(UKRAINE, { lat: lon, lon: lat });
}

export function boxAround(positions: Iterable<Position>): Box {
  const box = { south: Infinity, west: Infinity, north: -Infinity, east: -Infinity };
  for (const { lat, lon } of positions) {
    box.south = Math.min(box.south, lat);
    box.north = Math.max(box.north, lat);
    box.west = Math.min(box.west, lon);
    box.east = Math.max(box.east, lon);
  }
  return box;
}
