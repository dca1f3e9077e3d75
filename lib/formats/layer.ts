import type { Phrase } from '@/lib/errors/phrase';
import type { Datum } from '@/lib/geo/reference-systems';
import type { Ring } from '@/lib/geo/shape';
import type { Values } from './storable';
import type { ColumnRole, LayerFormat } from '@/lib/records/file-vocabulary';

/** No coordinate in degrees is this large. */
export const GRID_FROM = 1000;

/** What a file says of one place. Pairs are east first, in the file's own system. */
export interface Geometry {
  points: number[][];
  parts: Ring[][];
  lines: number;
  /** Why some of it could not be read. */
  problem?: Phrase;
  /** A system named for this geometry alone, as "EPSG:n". */
  crs?: string;
  /** Hemisphere letters fix the order of the axes. A grid reference fixes the system too. */
  fixed?: 'axes' | 'system';
  /** What a coarse grid reference adds to the error of the position. */
  errorM?: number;
  /** The receiver's own estimate, where it is written as part of the position. */
  accuracyM?: number;
}

/** One point, one zone, or one row that has neither. */
export interface Feature extends Pick<Geometry, 'problem' | 'crs' | 'fixed' | 'errorM'> {
  /** Its row, or its place among the layer's features, from 1. */
  number: number;
  values: Values;
  point?: number[];
  parts?: Ring[][];
}

/** A file's word on its system: a code, a .prj, or the mere name of a datum other than WGS 84. */
export type Declaration = { code: string } | { wkt: string } | { mention: string; datum?: Datum };

export interface TableOutline {
  headings: string[];
  sample: string[][];
  /** Empty when no coordinate columns were recognised. */
  columns: Partial<Record<ColumnRole, string>>;
  /** The coordinates are headed X and Y, so which is north depends on the system. */
  headedXY?: boolean;
  /** By heading, what a row of units under the header says, or a title says of depths. */
  units?: Record<string, string>;
}

/** A line that an import does not read. A `track` was recorded, a `route` planned, and a `line` may be either. */
export interface Path {
  kind: 'track' | 'route' | 'line';
  /** By `cornerKey`: the start of a track, or the first corners of the others. */
  corners: string[];
}

/** A sheet, a Shapefile's layer, or the whole of a simpler file, whose name is then empty. */
export interface Layer {
  name: string;
  format: LayerFormat;
  encoding?: string;
  declared?: Declaration;
  table?: TableOutline;
  /** The format itself says that the rows are the fixes of a track. */
  isLog?: boolean;
  /** The file itself says that it is a flight plan. */
  isPlan?: boolean;
  path?: Path;
  features: Feature[];
}

export function cornerKey([x = NaN, y = NaN]: number[]): string {
  return `${x.toFixed(5)} ${y.toFixed(5)}`;
}

export function emptyGeometry(problem?: Phrase): Geometry {
  return { points: [], parts: [], lines: 0, problem };
}

export function pointGeometry(x: number, y: number, fixed?: Geometry['fixed']): Geometry {
  return { points: [[x, y]], parts: [], lines: 0, fixed };
}

export function needsColumns({ table }: Layer): boolean {
  return table !== undefined && Object.keys(table.columns).length === 0;
}

export function isWorkbook(format: LayerFormat): boolean {
  return format === 'xlsx' || format === 'xls' || format === 'ods';
}
