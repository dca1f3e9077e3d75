import { parsePosition } from '@/lib/geo/parse';
import { isWkt } from '@/lib/formats/geometry';
import { HEAD_ROWS } from './find-header';
import { cellText, filledCount, type Cell, type Row } from './row';
import { readCoordinate } from './source';

function isNumeric(cell: Cell): boolean {
  return cell !== undefined && readCoordinate(cellText(cell)) !== null;
}

function isPosition(cell: Cell): boolean {
  return typeof cell === 'string' && (isWkt(cell) || parsePosition(cell) !== null);
}

/**
 * Tells a table from a cover sheet, which is lines of text or labels with their values. With
 * `numeric`, only numbers count: any prose makes a table when split at its spaces.
 */
export function isTabular(allRows: Row[], { numeric = false } = {}): boolean {
  const rows = allRows.slice(0, HEAD_ROWS).map(({ cells }) => cells);
  const count = (test: (cells: Cell[]) => boolean): number => rows.filter(test).length;
  const withPairs = count((cells) => cells.filter(isNumeric).length >= 2);
  if (numeric) return withPairs > rows.length / 3;

  const withPositions = count((cells) => cells.some(isPosition));
  const [, ...body] = rows.filter((cells) => filledCount(cells) === 2);
  const evenColumn =
    body.length >= 2 &&
    [0, -1].some((side) =>
      body.every((cells) => isNumeric(cells.filter((cell) => cell !== undefined).at(side))),
    );
  return (
    withPairs > 0 ||
    withPositions >= Math.min(2, Math.max(1, rows.length - 1)) ||
    count((cells) => filledCount(cells) >= 3) >= 2 ||
    evenColumn ||
    body.length > 30
  );
}
