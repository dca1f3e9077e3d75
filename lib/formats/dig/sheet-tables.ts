import type { Contents } from '@/lib/formats/contents';
import type { DigColumn } from '@/lib/formats/fields/dig-headings';
import {
  digColumnsIn,
  digHeader,
  targetIdIn,
  type DigColumns,
} from '@/lib/formats/table/dig-header';
import { cellText, filledCount, RowQueue, type Row, type Table } from '@/lib/formats/table/row';
import type { ResultsOptions } from './results';

/** A header and the rows that it heads. */
export interface SheetTable {
  table: Table;
  header: Row;
  columns: DigColumns;
  rows: Row[];
}

/** A row's text under one of the sheet's columns, or ''. */
export type CellReader = (column: DigColumn) => string;

/**
 * Spaces and line breaks become one space, since programs rewrite them. A cell that holds only a dash
 * is empty, and the apostrophe that keeps a CSV cell from running as a formula is dropped.
 */
export function cellsOf({ cells }: Row, columns: DigColumns): CellReader {
  return (column) =>
    cellText(cells[columns[column] ?? -1])
      .normalize('NFC')
      .replace(/[\s\u200b\0]+/g, ' ')
      .trim()
      .replace(/^[-–—]+$|^'(?=[=+\-@])/, '');
}

export async function allRows(table: Table, { budget }: Contents): Promise<Row[]> {
  const queue = new RowQueue(table);
  const rows: Row[] = [];
  for (let row = queue.take(); row; row = queue.take()) {
    if (row.cells.length === 0) continue;
    budget.spend('features');
    budget.spend('values', row.cells.length);
    rows.push(row);
  }
  return rows;
}

export function namesTarget({ cells }: Row): boolean {
  return cells.some((cell) => typeof cell === 'string' && targetIdIn(cell));
}

/** For headings that we do not know: the fullest row above the first that names a target. */
export function likelyHeader(rows: Row[]): Row | undefined {
  return rows
    .slice(0, Math.max(0, rows.findIndex(namesTarget)))
    .reverse()
    .sort((a, b) => filledCount(b.cells) - filledCount(a.cells))[0];
}

function chosenHeader(row: Row, options: ResultsOptions): DigColumns | null {
  const indexOf = (name: string | undefined): number | undefined => {
    const index = row.cells.findIndex(
      (cell) => cellText(cell).toLowerCase() === name?.toLowerCase(),
    );
    return index < 0 ? undefined : index;
  };
  const [target, outcome] = [indexOf(options.targetColumn), indexOf(options.outcomeColumn)];
  if (target === undefined && outcome === undefined) return null;
  const others = Object.entries(digColumnsIn(row)).filter(
    ([, index]) => index !== target && index !== outcome,
  );
  const known: DigColumns = Object.fromEntries(others);
  const columns = { ...known, target: target ?? known.target, outcome: outcome ?? known.outcome };
  return columns.target !== undefined && columns.outcome !== undefined ? columns : null;
}

/**
 * Cuts the rows at each header, as two sheets may be pasted one under the other. Rows above the first
 * header are its too: they are titles, or were sorted there.
 */
export async function sheetTables(
  table: Table,
  rows: Row[],
  options: ResultsOptions,
): Promise<SheetTable[]> {
  const tables: SheetTable[] = [];
  const above: Row[] = [];
  for (const row of rows) {
    const columns = chosenHeader(row, options) ?? digHeader(row);
    if (columns) tables.push({ table, header: row, columns, rows: above.splice(0) });
    else (tables.at(-1)?.rows ?? above).push(row);
  }
  return tables;
}
