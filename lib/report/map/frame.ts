import { boxAround, type Position } from '@/lib/geo/position';
import { distanceM } from '@/lib/geo/geodesic';

/** Room round the edge for the grid's labels and the scale bar. */
const MARGIN = 36;
/** About 50 m, so that a single point is not shown on a map of nothing. */
const MIN_SPAN_DEG = 0.00045;

interface GridLine {
  at: number;
  label: string;
}

export interface MapFrame {
  /** In the drawing's units. 690 of them fill the width of an A4 page, at one CSS pixel each. */
  width: number;
  height: number;
  unitsPerM: number;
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
export function frameAround(positions: Position[], width = 690, height = 380): MapFrame {
  const { south, west, north, east } = boxAround(positions);
  const middle = { lat: (south + north) / 2, lon: (west + east) / 2 };
  const degreeM = (lat: number, lon: number): number =>
    distanceM(middle, {
      lat: middle.lat - lat * Math.sign(middle.lat || 1),
      lon: middle.lon + lon,
    }) * 1000;
  const [northM, eastM] = [degreeM(0.001, 0), Math.max(1, degreeM(0, 0.001))];
  const unitsPerM = Math.min(
    (height - 2 * MARGIN) / (Math.max(north - south, MIN_SPAN_DEG) * northM),
    (width - 2 * MARGIN) / ((east - west) * eastM),
  );
  const tenth = (value: number): number => Math.round(value * 10) / 10;
  const x = (lon: number): number => tenth(width / 2 + (lon - middle.lon) * eastM * unitsPerM);
  const y = (lat: number): number => tenth(height / 2 - (lat - middle.lat) * northM * unitsPerM);
  const metres = roundDown(width / 5 / unitsPerM);
  return {
    width,
    height,
    unitsPerM,
    project: ({ lat, lon }) => [x(lon), y(lat)],
    parallels: gridLines(middle.lat, height / unitsPerM / northM, y, 'NS'),
    meridians: gridLines(middle.lon, width / unitsPerM / eastM, x, 'EW'),
    scale: { metres, length: metres * unitsPerM },
  };
}
