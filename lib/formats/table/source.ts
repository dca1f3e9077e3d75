import { phrase } from '@/lib/errors/phrase';
import { parseAngle, parseMetres, type Angle } from '@/lib/geo/angle';
import { latinCapitals, mgrsSquareM, parseMgrs, parseUtm } from '@/lib/geo/grid-reference';
import { pairToPosition, parsePair } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { emptyGeometry, GRID_FROM, pointGeometry, type Geometry } from '@/lib/formats/layer';
import { parseOdk, parseWkt } from '@/lib/formats/geometry';
import { excerpt } from '@/lib/formats/storable';
import { cellText, type Cell } from './row';

/** One coordinate. Its minutes, seconds and hemisphere may have columns of their own. */
export interface AxisColumns {
  columns: number[];
  hemisphere?: string;
}

export interface PairSource {
  kind: 'pair';
  north: AxisColumns;
  east: AxisColumns;
  /** The UTM zone, and its band where that stands apart. */
  zone: number[];
  headedXY: boolean;
}

/** Where a table keeps its positions. Text too long for one cell runs on through several. */
export type Source = PairSource | { kind: 'position'; columns: number[]; eastFirst: boolean };

const UTM_ZONE = /^(?:UTM ?)?(?:ZONE ?)?(\d\d?) ?([C-X]|NORTH|SOUTH|NORTE|SUR)?$/;

export function columnsOf(source: Source): number[] {
  return source.kind === 'pair'
    ? [...source.north.columns, ...source.east.columns, ...source.zone]
    : source.columns;
}

function joined(cells: Cell[], columns: number[], gap = ' '): string {
  if (columns.length === 1) return cellText(cells[columns[0] ?? 0]);
  return columns
    .map((column) => cellText(cells[column]))
    .join(gap)
    .trim();
}

export function readCoordinate(text: string): Angle | null {
  const metres = parseMetres(text);
  const plain = metres === null ? null : { degrees: metres, axis: null, parts: 1 };
  if (plain && !/[^\d.,-]/.test(text)) return plain;
  const angle = parseAngle(text);
  if (angle && (angle.axis || !plain)) return angle;
  // The ways in which a spreadsheet is told to keep a number as text.
  const unwrapped = /^(?:'(.+)|=?"(.+)")$/.exec(text);
  return plain ?? (unwrapped && parseAngle(unwrapped[1] ?? unwrapped[2] ?? ''));
}

function readAxis(cells: Cell[], { columns, hemisphere }: AxisColumns): Angle | null {
  const angle = readCoordinate(joined(cells, columns));
  return angle && hemisphere && !angle.axis
    ? { ...angle, degrees: -Math.abs(angle.degrees) }
    : angle;
}

export function utmZone(text: string): { number: number; letter: string } | null {
  const [, number, letter = ''] = UTM_ZONE.exec(latinCapitals(text.slice(0, 30))) ?? [];
  return Number(number) >= 1 && Number(number) <= 60
    ? { number: Number(number), letter: letter.charAt(0) }
    : null;
}

function utmCode(text: string, mission: Position): string | undefined {
  const zone = utmZone(text);
  if (!zone) return undefined;
  // S is the southern hemisphere, and also the band from 32° to 40° north.
  const south =
    zone.letter === ''
      ? mission.lat < 0
      : zone.letter < 'N' || (zone.letter === 'S' && mission.lat < 20);
  return `EPSG:${(south ? 32_700 : 32_600) + zone.number}`;
}

function fromAngles(first: Angle, second: Angle): Geometry | null {
  const position = pairToPosition(first, second);
  return (
    position &&
    pointGeometry(position.lon, position.lat, first.axis || second.axis ? 'axes' : undefined)
  );
}

/** Autopilots write degrees × 10⁷ as whole numbers. No grid's metres land near the mission when so divided. */
function fromScaled([x = 0, y = 0]: number[], { lat, lon }: Position): Geometry | null {
  if (Math.max(Math.abs(x), Math.abs(y)) < 1e7 || !Number.isInteger(x) || !Number.isInteger(y))
    return null;
  const [east, north] = [x / 1e7, y / 1e7];
  const isNear = Math.abs(north - lat) < 3 && Math.abs(east - lon) < 3;
  return isNear ? pointGeometry(east, north) : null;
}

function readPair(cells: Cell[], source: PairSource, mission: Position): Geometry | null {
  const north = readAxis(cells, source.north);
  const east = readAxis(cells, source.east);
  const geometry = north && east && fromAngles(north, east);
  if (!geometry) return null;
  if (source.zone.length === 0) return fromScaled(geometry.points[0] ?? [], mission) ?? geometry;
  const sizes = [north.degrees, east.degrees].map(Math.abs);
  if (Math.max(...sizes) < GRID_FROM) return geometry;
  const crs = utmCode(joined(cells, source.zone), mission);
  if (!crs) return null;
  // No UTM easting is this large, so the zone is of some other grid.
  return Math.min(...sizes) >= 1_000_000 ? geometry : { ...geometry, crs };
}

/** The standard deviation, along each axis, of a place that may be anywhere in a square. A metre is not coarse. */
function squareErrorM(sideM: number): number | undefined {
  return sideM > 1 ? Math.round((sideM / Math.sqrt(12)) * 10) / 10 : undefined;
}

export function readPosition(text: string, mission: Position, eastFirst = false): Geometry | null {
  const shape = parseWkt(text) ?? (eastFirst ? null : parseOdk(text));
  if (shape || text.length > 200) return shape;
  const square = parseMgrs(text);
  const onGrid = square ?? parseUtm(text, mission);
  if (onGrid) {
    const errorM = square ? squareErrorM(mgrsSquareM(text)) : undefined;
    return { ...pointGeometry(onGrid.lon, onGrid.lat, 'system'), errorM };
  }
  const pair = parsePair(text);
  if (!pair) return null;
  const [first, second] = pair;
  const isGrid = Math.abs(first.degrees) >= GRID_FROM && Math.abs(second.degrees) >= GRID_FROM;
  return eastFirst || isGrid ? fromAngles(second, first) : fromAngles(first, second);
}

/** The geometry from the first source that is filled in. A wrong one is never passed over. */
export function readSources(
  cells: Cell[],
  sources: Source[],
  mission: Position,
): { geometry: Geometry; source?: Source } {
  for (const source of sources) {
    const geometry =
      source.kind === 'pair'
        ? readPair(cells, source, mission)
        : readPosition(joined(cells, source.columns, ''), mission, source.eastFirst);
    if (geometry) return { geometry, source };
    const text = joined(cells, columnsOf(source));
    if (text)
      return { geometry: emptyGeometry(phrase('row.badPosition', { text: excerpt(text) })) };
  }
  return { geometry: emptyGeometry() };
}
