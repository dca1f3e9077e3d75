import type { Position } from '@/lib/geo/position';
import type { Header } from './find-header';
import { cellText, INERT_QUOTE, type Cell, type Row, type Table } from './row';
import { columnsOf, readSources } from './source';

/** Of a coordinate, in degrees or in metres. Other numbers that slip into its columns are further off. */
const NEARBY_SHARE = 0.02;
const WRAPPED = new RegExp(`^${INERT_QUOTE}(.+)${INERT_QUOTE}$`);

/** A coordinate may be rightly quoted, on a line whose quotes were all made inert. */
function unwrapped(cell: Cell): Cell {
  return typeof cell === 'string' ? cell.replace(WRAPPED, '$1') : cell;
}

/**
 * Two stray quotes, such as ditto marks, make one row of all the lines between them. That is told
 * from a note with line breaks by reading each line alone: it then holds a further position.
 */
export function swallowsRows(row: Row, header: Header, table: Table, mission: Position): boolean {
  if (!row.lines || !table.splitLines) return false;
  const columns = header.sources.flatMap(columnsOf);
  const coordinates = ({ cells }: Row): string => columns.map((column) => cells[column]).join();
  const isPlaced = ({ cells }: Row): boolean =>
    readSources(cells, header.sources, mission).source !== undefined;
  // An outline may be set out over several lines.
  if (/[\r\n]/.test(coordinates(row)) && isPlaced(row)) return false;

  // Further stray quotes on a line can pair up and shift its cells, so it is also read with no quoting at all.
  const width = header.row?.width ?? Infinity;
  const unquoted = table
    .splitLines(row.lines.replaceAll('"', INERT_QUOTE))
    .map((line) => ({ ...line, cells: line.cells.map(unwrapped) }));
  if (unquoted.filter((line) => line.width === width && isPlaced(line)).length > 1) return true;

  // The first line's position may be inside a cell, while a later line's stands in its place.
  const [[x = NaN, y = NaN] = [], [firstX = NaN, firstY = NaN] = []] = [row, unquoted[0]].map(
    (line) => readSources(line?.cells ?? [], header.sources, mission).geometry.points[0],
  );
  const apart = Math.hypot(firstX - x, firstY - y);
  if (apart > 0 && apart < Math.hypot(x, y) * NEARBY_SHARE) return true;

  // After a note's last line come the row's later cells, whose numbers are no further position.
  const endsNote = (line: Row): boolean =>
    (row.width ?? 0) <= width &&
    coordinates(line) !== coordinates(row) &&
    line.cells.slice(0, Math.min(...columns)).some((cell) => cellText(cell).endsWith(INERT_QUOTE));
  const placedIn = (lines: Row[]): Row[] =>
    lines.filter((line, index) => (index === 0 || !endsNote(line)) && isPlaced(line));
  const placed = placedIn(table.splitLines(row.lines));
  if (placed.length > 1 || placed.some((line) => coordinates(line) !== coordinates(row)))
    return true;
  // Rows may also stop short of the header's last columns. Joined, they seldom come to its exact width.
  return row.width !== width && placedIn(unquoted).length > 1;
}
