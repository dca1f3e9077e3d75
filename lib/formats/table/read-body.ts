import { phrase } from '@/lib/errors/phrase';
import type { Contents } from '@/lib/formats/contents';
import { isOwnHeader } from '@/lib/formats/flat-record';
import { emptyGeometry, type Geometry, type Layer } from '@/lib/formats/layer';
import { compacted, uniqueNames, type Values } from '@/lib/formats/storable';
import { findHeader, mayBeHeader, type Header } from './find-header';
import { isUnitsRow } from './heading';
import { systemColumnReader } from './named-system';
import { cellText, filledCount, rowText, type Row, type RowQueue, type Table } from './row';
import { columnsOf, readSources, type Source } from './source';
import { swallowsRows } from './swallowed-rows';

/** A table whose header has been found. */
export interface OpenTable {
  table: Table;
  header: Header;
  layer: Layer;
  /** The first rows under the header. */
  sample: Row[];
}

/** Takes each row of data. `source` is where its position was read from, if it has one. */
export type RowReader = (row: Row, geometry: Geometry, source?: Source) => void;

/** Testing a row as a header is slow. Past this many bad rows, a further one is only a bad row. */
const MAX_HEADER_TRIALS = 2000;

/** A row that gave a position may still have its cells out of line with the header. */
function aligned(geometry: Geometry, row: Row, header: Header): Geometry {
  const last = row.cells.length - 1;
  const overflows =
    header.index >= 0 &&
    last >= header.headings.length &&
    !header.sources.flatMap(columnsOf).includes(last);
  const isWholeDegrees = (value: number): boolean =>
    Number.isInteger(value) && Math.abs(value) <= 180;
  if (overflows && geometry.points[0]?.slice(0, 2).some(isWholeDegrees))
    return emptyGeometry(phrase('row.shifted'));
  return geometry;
}

export function holdsUnits({ cells }: Row, { sources }: Header): boolean {
  const coordinates = sources.flatMap(columnsOf).map((column) => cellText(cells[column]));
  return isUnitsRow(Array.from(cells, cellText), coordinates);
}

function isComment({ cells }: Row): boolean {
  return filledCount(cells) === 1 && /^(?:#|\/\/)(?! ?\d)/.test(cellText(cells[0]));
}

function nameFurtherColumns(names: string[], { cells }: Row): void {
  const all = uniqueNames(
    Array.from(cells, (_, column) => names[column] ?? `Column ${column + 1}`),
  );
  names.push(...all.slice(names.length));
}

/** Reads a table from its header down. It stops where another table begins, and leaves that in the queue. */
export async function readBody(
  { table, header, layer, sample }: OpenTable,
  queue: RowQueue,
  readRow: RowReader,
  contents: Contents,
): Promise<void> {
  const { mission } = contents;
  const names = layer.table?.headings ?? [];
  const applySystem = isOwnHeader(names) ? null : systemColumnReader(layer, names);
  const headerText = rowText(header.row);
  let trials = 0;

  for (let row = queue.take(); row; row = queue.take()) {
    if (row.cells.length === 0) {
      await table.feed?.fill();
      continue;
    }
    if (swallowsRows(row, header, table, mission)) {
      readRow({ number: row.number, cells: [] }, emptyGeometry(phrase('row.swallowed')));
      continue;
    }
    if (row === header.row) continue;
    const { geometry, source } = readSources(row.cells, header.sources, mission);
    const isUnits = row === sample[0] && holdsUnits(row, header);
    if (isUnits || (!source && (isComment(row) || rowText(row) === headerText))) {
      contents.ignore('text', rowText(row));
      continue;
    }
    if (!source && trials++ < MAX_HEADER_TRIALS && mayBeHeader(row)) {
      const next = findHeader([row, ...(await queue.peek(3))], mission);
      if (next?.index === 0 && next.proven) return queue.putBack(row);
    }

    if (row.cells.length > names.length) nameFurtherColumns(names, row);
    if (source) applySystem?.(row, geometry);
    readRow(row, source ? aligned(geometry, row, header) : geometry, source);
  }
}

/** Makes a feature of each row. Every cell that is not part of the position becomes one of its values. */
export function featureRows({ header, layer }: OpenTable, contents: Contents): RowReader {
  const names = layer.table?.headings ?? [];
  const spent = new Map(header.sources.map((source) => [source, new Set(columnsOf(source))]));
  return ({ number, cells }, geometry, source) => {
    const values: Values = {};
    const coordinates = source && spent.get(source);
    cells.forEach((cell, column) => {
      if (cell !== undefined && !coordinates?.has(column)) values[names[column] ?? ''] = cell;
    });
    contents.budget.spend('values', cells.length);
    contents.budget.spendCorners(geometry.parts);
    contents.add(layer, number, compacted(values, cells.length), geometry);
  };
}
