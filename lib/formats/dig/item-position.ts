import { phrase, type Phrase } from '@/lib/errors/phrase';
import { excerpt } from '@/lib/formats/storable';
import { parseAngle } from '@/lib/geo/angle';
import { distanceM } from '@/lib/geo/geodesic';
import { mgrsSquareM, parseMgrs, toMgrs } from '@/lib/geo/grid-reference';
import { pairToPosition, parsePosition } from '@/lib/geo/parse';
import { isOnEarth, type Position } from '@/lib/geo/position';
import type { CellReader } from './sheet-tables';

const DEGREE_M = 111_320;
/** A handheld's two readings of one place can differ by this much. */
const AGREE_M = 5;
/** Three decimals of a degree, or six digits of MGRS, could put a hazard 50 m from where it lies. */
const COARSE_M = 50;

/** A position, and how far the rounding of its digits may have moved it. */
interface WrittenPosition extends Position {
  stepM: number;
  /** Set if it was written as a grid reference. */
  isGrid?: boolean;
  text: string;
}
export type PositionRead = { position?: WrittenPosition; problem?: Phrase };

function unreadable(text: string): PositionRead {
  return { problem: phrase('row.badPosition', { text: excerpt(text) }) };
}

/** A spreadsheet drops a number's last zeros, so the longer of the two says how exact they are. */
function stepOfDegrees(text: string): number {
  if (/['′"″]|\d[°:] ?\d/.test(text)) return 1;
  const decimals = Array.from(text.matchAll(/\d[.,](\d+)/g), ([, digits = '']) => digits.length);
  return DEGREE_M / 10 ** Math.max(0, ...decimals);
}

function inOneCell(text: string): PositionRead {
  if (!text) return {};
  const position = parsePosition(text);
  if (!position) return unreadable(text);
  const isGrid = parseMgrs(text) !== null;
  const isUtm = /\d{6}\D.*\d{7}/.test(text) && !/[.,]\d{6}/.test(text);
  const stepM = isGrid ? mgrsSquareM(text) : isUtm ? 1 : stepOfDegrees(text);
  return { position: { ...position, stepM, isGrid, text } };
}

function inTwoCells(lat: string, lon: string): PositionRead {
  if (!lat && !lon) return {};
  const text = `${lat} ${lon}`.trim();
  const [north, east] = [parseAngle(lat), parseAngle(lon)];
  const position = north && east && pairToPosition(north, east);
  if (!position || !isOnEarth(position)) return unreadable(text);
  const stepM = north.parts > 1 ? 1 : stepOfDegrees(text);
  return { position: { ...position, stepM, text } };
}

/** Each position that a row has in the target's own columns, and that can be read. */
export function printedPositions(cell: CellReader): WrittenPosition[] {
  return [inTwoCells(cell('lat'), cell('lon')), inOneCell(cell('mgrs'))].flatMap(
    ({ position }) => position ?? [],
  );
}

/** Whether it is the target's position as the sheet printed it, to six decimals or more. */
export function isCopyOf(written: WrittenPosition, target: Position): boolean {
  return written.isGrid
    ? written.stepM === 1 && toMgrs(written) === toMgrs(target)
    : Math.abs(written.lat - target.lat) < 5.6e-7 && Math.abs(written.lon - target.lon) < 5.6e-7;
}

/** The position in the columns for the find, or else in those that are printed for a target. */
export function positionIn(cell: CellReader, which: 'found' | 'printed'): PositionRead {
  const [grid, lat, lon] =
    which === 'found'
      ? [cell('foundMgrs'), cell('foundLat'), cell('foundLon')]
      : [cell('mgrs'), cell('lat'), cell('lon')];
  const reads = [inTwoCells(lat, lon), inOneCell(grid)];
  const failed = reads.find(({ problem }) => problem);
  if (failed) return failed;

  const [best, other] = reads
    .flatMap(({ position }) => position ?? [])
    .sort((a, b) => a.stepM - b.stepM);
  if (!best) return {};
  if (best.lat === 0 && best.lon === 0) return { problem: phrase('row.zero') };
  if (best.stepM > COARSE_M)
    return { problem: phrase('sheet.coarse', { text: excerpt(best.text) }) };
  const distance = other ? Math.round(distanceM(best, other)) : 0;
  if (other && distance > AGREE_M + best.stepM + other.stepM)
    return { problem: phrase('sheet.twoPositions', { distance }) };
  return { position: best };
}
