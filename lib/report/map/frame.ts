import { sizeOfM } from '@/lib/analysis/coverage/view';
import { distanceM } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { boundsOf, cornersOf } from '@/lib/geo/shape';
import type { MapView } from '@/lib/records/schemas/detection';
import type { Zone } from '@/lib/records/schemas/zone';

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

export const [FULL_WIDTH, HALF_WIDTH] = [690, 339];
const MOST_CLOSE_UPS = 12;
/** A zone gets a map of its own when the mission's map is this many times as wide. */
const SPECK = 6;

export function positionsOf(zones: Zone[], { points, cells }: MapView): Position[] {
  return [...points, ...cells, ...zones.flatMap(({ geometry }) => cornersOf(geometry))];
}

/** The zones that are too small to be read on the mission's map, those with a hazard first. */
export function zonesForCloseUps(zones: Zone[], open: MapView): Zone[] {
  if (zones.length === 0) return [];
  const wholeM = sizeOfM(boxAround(positionsOf(zones, open)));
  return zones
    .filter(({ geometry }) => sizeOfM(boundsOf(geometry)) * SPECK < wholeM)
    .sort((a, b) => Number(b.status === 'THREAT') - Number(a.status === 'THREAT'))
    .slice(0, MOST_CLOSE_UPS);
}

/** All the ground that a zone's own map can show, with some to spare. */
export function closeUpBox({ geometry }: Zone): Box {
  const bounds = boundsOf(geometry);
  return widened(bounds, Math.max(sizeOfM(bounds), 60) * 1.75);
}

/** A frame that is no taller than its contents need. */
export function fittedFrame(positions: Position[], width: number, tallest: number): MapFrame {
  const { project } = frameAround(positions, width, tallest);
  const { south, north, west } = boxAround(positions);
  const needed = project({ lat: south, lon: west })[1] - project({ lat: north, lon: west })[1];
  const height = Math.min(tallest, Math.max(tallest * 0.6, needed + 90));
  return frameAround(positions, width, Math.round(height));
}
