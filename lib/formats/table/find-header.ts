import { isOwnHeader } from '@/lib/formats/flat-record';
import { isOdk, isWkt } from '@/lib/formats/geometry';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { findSources } from './find-sources';
import { isUnitsRow, readHeading } from './heading';
import { pairSource, type TableHead } from './pair-source';
import { cellText, filledCount, type Cell, type Row } from './row';
import { readCoordinate, readPosition, readSources, type Source } from './source';

export interface Header {
  /** Among the rows; -1 for a table that has no header. */
  index: number;
  row?: Row;
  headings: string[];
  sources: Source[];
  /** A position was read from a row under it. */
  proven: boolean;
}

export interface ColumnChoice {
  lat?: string;
  lon?: string;
  position?: string;
}

/** The header is looked for among this many rows. */
export const HEAD_ROWS = 300;
const TRIAL_ROWS = 60;

function isMeasurement(cell: Cell): boolean {
  return /^-?\d+[.,]\d+$|^\d{5,}$|^[NSEW]? ?\d+ ?[°º]/.test(cellText(cell));
}

/** Blanks are filled from the row above: "Coordinates" over X and Y leaves "Notes" a row higher. */
function headingsAt(rows: Row[], index: number): string[] {
  const [own = [], above = []] = [rows[index]?.cells, rows[index - 1]?.cells];
  const twoRows =
    filledCount(above) > 1 && rows[index - 1]?.number === (rows[index]?.number ?? 0) - 1;
  const length = Math.max(own.length, twoRows ? above.length : 0);
  return Array.from({ length }, (_, column) =>
    cellText(own[column] ?? (twoRows ? above[column] : undefined)),
  );
}

export function tableHeadAt(rows: Row[], index: number, mission: Position): TableHead {
  return {
    headings: headingsAt(rows, index),
    sample: rows.slice(index + 1, index + 1 + TRIAL_ROWS),
    mission,
  };
}

/** For a table whose headings we do not know: the first full row of words above the first of numbers. */
export function guessHeader(rows: Row[], mission: Position): Header {
  const head = rows.slice(0, HEAD_ROWS);
  const holdsData = ({ cells }: Row): boolean =>
    cells.some((cell) => isMeasurement(cell) || readPosition(cellText(cell), mission));
  const firstData = head.findIndex(holdsData);
  const widths = head
    .slice(0, firstData < 0 ? undefined : firstData)
    .map(({ cells }) => filledCount(cells));
  const widest = Math.max(0, ...widths);
  const index =
    widest * 2 > filledCount(head[firstData]?.cells ?? []) ? widths.indexOf(widest) : -1;
  return { index, row: rows[index], headings: headingsAt(rows, index), sources: [], proven: false };
}

function chosenSources(
  tableHead: TableHead,
  { lat, lon, position }: ColumnChoice,
  byNumber: boolean,
): Source[] {
  const [north = -1, east = -1, whole = -1] = [lat, lon, position].map((name) => {
    if (!name) return -1;
    const column = tableHead.headings.findIndex(
      (heading) => heading.toLowerCase() === name.toLowerCase(),
    );
    return column < 0 && byNumber
      ? Number(/^(?:column )?(\d{1,4})$/i.exec(name)?.[1] ?? 0) - 1
      : column;
  });
  if (whole >= 0) {
    return [
      {
        kind: 'position',
        columns: [whole],
        eastFirst: readHeading(tableHead.headings[whole] ?? '')?.eastFirst ?? false,
      },
    ];
  }
  return north >= 0 && east >= 0 && north !== east ? [pairSource(tableHead, north, east)] : [];
}

/** Our own exports may carry attributes named X or Latitude, which are not to be weighed. */
function ownSources({ headings }: TableHead): Source[] {
  const outline = headings.flatMap((heading, column) => (/^wkt\d*$/.test(heading) ? [column] : []));
  if (outline.length > 0) return [{ kind: 'position', columns: outline, eastFirst: true }];
  const axis = (name: string): { columns: number[] } => ({ columns: [headings.indexOf(name)] });
  return [{ kind: 'pair', north: axis('lat'), east: axis('lon'), zone: [], headedXY: false }];
}

function firstPosition({ sample, mission }: TableHead, sources: Source[]): number {
  return sample.findIndex(({ cells }) => {
    const { geometry, source } = readSources(cells, sources, mission);
    return source && !geometry.problem;
  });
}

function holdsOdk({ cells }: Row): boolean {
  return cells.some((cell) => typeof cell === 'string' && isOdk(cell));
}

export function mayBeHeader({ cells }: Row): boolean {
  return (
    !cells.some(isMeasurement) &&
    cells.some((cell) => typeof cell === 'string' && readHeading(cell))
  );
}

/** The row that names the coordinate columns. Titles can look like one, so it is tested on the rows below. */
export function findHeader(rows: Row[], mission: Position, choice?: ColumnChoice): Header | null {
  let best: Header | null = null;
  let end = Math.min(rows.length, HEAD_ROWS);
  for (let index = 0; index < end; index++) {
    const row = rows[index];
    if (!row || row.cells.some(isMeasurement)) continue;
    const headsOdk = !holdsOdk(row) && rows.slice(index + 1, index + 2).some(holdsOdk);
    if (!choice && !mayBeHeader(row) && !(headsOdk && !best)) continue;
    const texts = Array.from(row.cells, cellText);
    if (best && isUnitsRow(texts, texts)) continue;
    const tableHead = tableHeadAt(rows, index, mission);
    const { headings } = tableHead;
    if (!choice && isOwnHeader(headings))
      return { index, row, headings, sources: ownSources(tableHead), proven: true };

    const sources = choice ? chosenSources(tableHead, choice, false) : findSources(tableHead);
    if (sources === 'tied') return null;
    if (sources.length === 0) continue;
    const below = firstPosition(tableHead, sources);
    const wider = filledCount(row.cells) >= filledCount(rows[best?.index ?? -1]?.cells ?? []);
    if (!best || (below >= 0 && (wider || !best.proven)))
      best = { index, row, headings, sources, proven: below >= 0 };
    if (below >= 0) end = Math.min(end, index + 1 + below);
  }
  if (best || !choice) return best;

  const guessed = findHeader(rows, mission) ?? guessHeader(rows, mission);
  const tableHead = tableHeadAt(rows, guessed.index, mission);
  const sources = chosenSources(tableHead, choice, true);
  return sources.length > 0
    ? { ...guessed, sources, proven: firstPosition(tableHead, sources) >= 0 }
    : null;
}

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
