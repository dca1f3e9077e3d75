import { zlibSync } from 'fflate';
import { metresPerDegree, movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { tiffOfStrips } from '@/lib/imagery/tiff-writer';
import { anomalyColours } from '@/lib/records/layer-vocabulary';
import type { ColourScale } from '@/lib/records/schemas/layer';
import type { AnomalyMap } from './process';

/** Levelled readings, in metres east and north of some origin. NaN where there is none. */
export interface Samples {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  nT: ArrayLike<number>;
}

/** Square cells in rows from north to south, in the same metres. */
export interface Grid {
  westM: number;
  northM: number;
  cellM: number;
  width: number;
  height: number;
}

const FINEST_CELL_M = 0.25;
const MOST_CELLS = 4_000_000;
const LONGEST_SIDE = 8192;
const NO_DATA = -99_999;
const STRIP_ROWS = 64;

/** How far a reading speaks for the ground round it: a little over halfway to the next line. */
export function filledWithinM(swathM: number): number {
  return Math.min(3, Math.max(0.5, 0.65 * swathM));
}

/** Weighs the readings by inverse distance. A cell with none within `withinM` is NaN. */
export function gridded({ x, y, nT }: Samples, grid: Grid, withinM: number): Float32Array {
  const { westM, northM, cellM, width, height } = grid;
  const [sums, weights] = [new Float32Array(width * height), new Float32Array(width * height)];
  const isNear = new Uint8Array(width * height);
  const near = Math.max(0.75, withinM / cellM);
  const far = 1.4 * near;
  for (let at = 0; at < nT.length; at++) {
    const value = nT[at] ?? NaN;
    if (Number.isNaN(value)) continue;
    const across = ((x[at] ?? NaN) - westM) / cellM - 0.5;
    const down = (northM - (y[at] ?? NaN)) / cellM - 0.5;
    const lastRow = Math.min(height - 1, down + far);
    for (let row = Math.max(0, Math.ceil(down - far)); row <= lastRow; row++) {
      const rise = (row - down) * (row - down);
      const half = Math.sqrt(far * far - rise);
      const lastColumn = Math.min(width - 1, across + half);
      for (let column = Math.max(0, Math.ceil(across - half)); column <= lastColumn; column++) {
        const squared = rise + (column - across) * (column - across);
        const weight = (far * far - squared) / ((squared + 0.5) * (squared + 0.5));
        const cell = row * width + column;
        sums[cell] = (sums[cell] ?? 0) + weight * value;
        weights[cell] = (weights[cell] ?? 0) + weight;
        if (squared <= near * near) isNear[cell] = 1;
      }
    }
  }
  for (let cell = 0; cell < sums.length; cell++)
    sums[cell] = isNear[cell] ? (sums[cell] ?? 0) / (weights[cell] ?? 1) : NaN;
  return sums;
}

/** A larger survey gets larger cells, so that the map's size is bounded. */
export function anomalyMap(samples: Samples, origin: Position, swathM: number): AnomalyMap {
  const withinM = filledWithinM(swathM);
  let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < samples.nT.length; at++) {
    west = Math.min(west, samples.x[at] ?? west);
    east = Math.max(east, samples.x[at] ?? east);
    south = Math.min(south, samples.y[at] ?? south);
    north = Math.max(north, samples.y[at] ?? north);
  }
  const [wideM, tallM] = [east - west + 2 * withinM, north - south + 2 * withinM];
  const cellM = Math.max(
    FINEST_CELL_M,
    withinM / 5,
    Math.sqrt((wideM * tallM) / MOST_CELLS),
    Math.max(wideM, tallM) / LONGEST_SIDE,
  );
  const [width, height] = [Math.ceil(wideM / cellM), Math.ceil(tallM / cellM)];
  const grid = { westM: west - withinM, northM: north + withinM, cellM, width, height };
  const corner = movedBy(origin, grid.westM, grid.northM);
  const degree = metresPerDegree(origin.lat);
  return {
    ...{ west: corner.lon, north: corner.lat, width, height },
    ...{ cellLon: cellM / degree.east, cellLat: cellM / degree.north },
    nT: gridded(samples, grid, withinM),
  };
}

/** One band of 32-bit floats in WGS 84, with its unit and its no-data value as GDAL writes them. */
export function anomalyGeoTiff(map: AnomalyMap): Buffer<ArrayBuffer> {
  const { west, north, cellLon, cellLat, width, height, nT } = map;
  const strips = Array.from({ length: Math.ceil(height / STRIP_ROWS) }, (_, strip) => {
    const values = nT
      .subarray(strip * STRIP_ROWS * width, (strip + 1) * STRIP_ROWS * width)
      // Steps of 1/64 nT are far below any sensor's noise, and compress well.
      .map((value) => (Number.isNaN(value) ? NO_DATA : Math.round(64 * value) / 64));
    return zlibSync(new Uint8Array(values.buffer), { level: 1 });
  });
  const short = (value: number): Uint16Array => Uint16Array.of(value);
  return tiffOfStrips(
    {
      ...{ 256: [width], 257: [height], 278: [STRIP_ROWS] },
      ...{ 258: short(32), 259: short(8), 262: short(1), 277: short(1), 339: short(3) },
      33550: Float64Array.of(cellLon, cellLat, 0),
      33922: Float64Array.of(0, 0, 0, west, north, 0),
      34735: Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326),
      42112:
        '<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">nT</Item></GDALMetadata>',
      42113: String(NO_DATA),
    },
    strips,
  );
}

/** Even about zero. It ends at a few times the threshold, so that a fence cannot wash out a weak pick. */
export function anomalyScale(thresholdNt: number): ColourScale {
  const high = Math.max(5, 5 * Math.round((3 * thresholdNt) / 5));
  return { low: -high, high, unit: 'nT', colours: anomalyColours };
}
