import { boxAround, type Position } from '@/lib/geo/position';
import { distanceM } from '@/lib/geo/geodesic';

export const [WIDTH, HEIGHT] = [690, 380];
const MARGIN = 44;
/** About 200 m, so that a single point is not shown on a map of nothing. */
const MIN_SPAN_DEG = 0.002;

export interface GridLine {
  at: number;
  label: string;
}

export interface MapFrame {
  project(position: Position): [x: number, y: number];
  parallels: GridLine[];
  meridians: GridLine[];
  scale: { metres: number; length: number };
}

/** The largest of 1, 2 or 5 times a power of ten that is no more than the value. */
function roundDown(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([5, 2].find((factor) => factor * power <= value) ?? 1) * power;
}

function gridLines(
  middle: number,
  span: number,
  place: (degrees: number) => number,
  hemispheres: string,
): GridLine[] {
  const step = roundDown(span / 2.5);
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const lines: GridLine[] = [];
  for (
    let index = Math.ceil((middle - span * 0.45) / step);
    index * step < middle + span * 0.43;
    index++
  ) {
    const degrees = index * step;
    lines.push({
      at: place(degrees),
      label: `${Math.abs(degrees).toFixed(decimals)}°${hemispheres.charAt(Number(degrees < 0))}`,
    });
  }
  return lines;
}

/** A plain north-up projection that holds all the positions, true to scale at its middle. */
export function frameAround(positions: Position[]): MapFrame {
  const { south, west, north, east } = boxAround(positions);
  const middle = { lat: (south + north) / 2, lon: (west + east) / 2 };
  const degreeM = (lat: number, lon: number): number =>
    distanceM(middle, {
      lat: middle.lat - lat * Math.sign(middle.lat || 1),
      lon: middle.lon + lon,
    }) * 1000;
  const [northM, eastM] = [degreeM(0.001, 0), Math.max(1, degreeM(0, 0.001))];
  const unitsPerM = Math.min(
    (HEIGHT - 2 * MARGIN) / (Math.max(north - south, MIN_SPAN_DEG) * northM),
    (WIDTH - 2 * MARGIN) / ((east - west) * eastM),
  );
  const tenth = (value: number): number => Math.round(value * 10) / 10;
  const x = (lon: number): number => tenth(WIDTH / 2 + (lon - middle.lon) * eastM * unitsPerM);
  const y = (lat: number): number => tenth(HEIGHT / 2 - (lat - middle.lat) * northM * unitsPerM);
  const metres = roundDown(WIDTH / 5 / unitsPerM);
  return {
    project: ({ lat, lon }) => [x(lon), y(lat)],
    parallels: gridLines(middle.lat, HEIGHT / unitsPerM / northM, y, 'NS'),
    meridians: gridLines(middle.lon, WIDTH / unitsPerM / eastM, x, 'EW'),
    scale: { metres, length: metres * unitsPerM },
  };
}
