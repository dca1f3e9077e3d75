import { phrase } from '@/lib/errors/phrase';
import type { Position } from '@/lib/geo/position';
import type { Contents } from '@/lib/survey-files/contents';
import { isOwnHeader } from '@/lib/survey-files/flat-record';
import { emptyGeometry, type Geometry, type Layer } from '@/lib/survey-files/layer';
import { compacted, type Values } from '@/lib/survey-files/storable';
import type { IgnoredKind, LayerFormat } from '@/lib/survey-files/vocabulary';
import { findHeader, mayBeHeader, type Header } from './find-header';
import { isUnitsRow } from './heading';
import { systemColumnReader } from './named-system';
import { cellText, filledCount, rowText, type Cell, type Row } from './row';
import { columnsOf, readSources } from './source';

export interface Table {
  name: string;
  format: LayerFormat;
  encoding?: string;
  rows: Row[];
  /** What to list it as if it turns out to hold no table. Without this, that is a refusal. */
  mayBeProse?: IgnoredKind;
  /** For delimited text: reads the lines inside a quoted cell as rows. */
  splitLines?(lines: string): Row[];
}

/** Testing a row as a header is slow. Past this many bad rows, a further one is only a bad row. */
const MAX_HEADER_TRIALS = 2000;
const NO_CELLS: Cell[] = [];

function swallowsRows(
  { cells }: Row,
  { sources }: Header,
  { splitLines }: Table,
  mission: Position,
): boolean {
  return cells.some((cell) => {
    // No row with a position fits in fewer characters.
    const lineEnd = typeof cell === 'string' && cell.length > 12 ? cell.search(/[\r\n]/) : -1;
    if (!splitLines || lineEnd < 0) return false;
    return splitLines(cellText(cell).slice(lineEnd)).some(
      (inner) => readSources(inner.cells, sources, mission).source,
    );
  });
}

/** A row that gave a position may still have its cells out of line with the header. */
function aligned(
  geometry: Geometry,
  row: Row,
  header: Header,
  table: Table,
  mission: Position,
): Geometry {
  const last = row.cells.length - 1;
  const overflows =
    header.index >= 0 &&
    last >= header.headings.length &&
    !header.sources.flatMap(columnsOf).includes(last);
  const isWholeDegrees = (value: number): boolean =>
    Number.isInteger(value) && Math.abs(value) <= 180;
  if (overflows && geometry.points[0]?.slice(0, 2).some(isWholeDegrees))
    return emptyGeometry(phrase('row.shifted'));
  const swallowed = swallowsRows(row, header, table, mission) && !isOwnHeader(header.headings);
  return swallowed ? emptyGeometry(phrase('row.swallowed')) : geometry;
}

function holdsUnits({ cells }: Row, { sources }: Header): boolean {
  const coordinates = sources.flatMap(columnsOf).map((column) => cellText(cells[column]));
  return isUnitsRow(Array.from(cells, cellText), coordinates);
}

function isComment({ cells }: Row): boolean {
  return filledCount(cells) === 1 && /^(?:#|\/\/)(?! ?\d)/.test(cellText(cells[0]));
}

/** Reads the rows under a header, and returns the index at which another table begins, if one does. */
export function readBody(
  table: Table,
  header: Header,
  layer: Layer,
  contents: Contents,
): number | undefined {
  const { rows } = table;
  const { mission } = contents;
  const names = layer.table?.headings ?? [];
  const spent = new Map(header.sources.map((source) => [source, new Set(columnsOf(source))]));
  const applySystem = isOwnHeader(names) ? null : systemColumnReader(layer, names);
  const headerText = rowText(rows[header.index]);
  let trials = 0;

  for (let index = header.index + 1, row = rows[index]; row; row = rows[++index]) {
    const { geometry, source } = readSources(row.cells, header.sources, mission);
    const isUnits = index === header.index + 1 && holdsUnits(row, header);
    if (isUnits || (!source && (isComment(row) || rowText(row) === headerText))) {
      contents.ignore('text', rowText(row));
      continue;
    }
    if (!source && trials++ < MAX_HEADER_TRIALS && mayBeHeader(row)) {
      const next = findHeader(rows.slice(index, index + 4), mission);
      if (next?.index === 0 && next.proven) return index;
    }

    const values: Values = {};
    const coordinates = source && spent.get(source);
    row.cells.forEach((cell, column) => {
      if (cell !== undefined && !coordinates?.has(column)) values[names[column] ?? ''] = cell;
    });
    if (source) applySystem?.(row, geometry);
    contents.budget.spendCorners(geometry.parts);
    contents.add(
      layer,
      row.number,
      compacted(values, row.cells.length),
      source ? aligned(geometry, row, header, table, mission) : geometry,
    );
    // A wide table would otherwise be in memory twice.
    row.cells = NO_CELLS;
  }
  return undefined;
}
