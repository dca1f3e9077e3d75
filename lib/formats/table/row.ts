import type { Declaration } from '@/lib/formats/layer';
import { limits, pastLimit } from '@/lib/formats/limits';
import type { IgnoredKind, LayerFormat } from '@/lib/records/file-vocabulary';

/** An empty cell is `undefined`. */
export type Cell = string | number | boolean | undefined;

export interface Row {
  /** As a spreadsheet would number it. */
  number: number;
  cells: Cell[];
  /** For delimited text: how many cells the row has, with the empty ones at its end. */
  width?: number;
  /** For delimited text with line breaks in a cell: the row as written, that cell's quotes made inert. */
  lines?: string;
  /** In a track: the fix is not joined to the one before it. */
  startsLine?: boolean;
}

export interface Table {
  name: string;
  format: LayerFormat;
  encoding?: string;
  /** Read once. A blank row has no cells. */
  rows: Iterable<Row>;
  /** Where the rows are cut from a stream, it is to be filled after each blank row. */
  feed?: { fill(): Promise<void> };
  /** The reference system, where the format has a place for it outside the rows. */
  declared?: Declaration;
  /** The format itself says that the rows are the fixes of a track. */
  isLog?: boolean;
  /** What to list it as if it turns out to hold no table. Without this, that is a refusal. */
  mayBeProse?: IgnoredKind;
  /** For delimited text: reads each of a row's `lines` as a row of its own. */
  splitLines?(lines: string): Row[];
}

/** Neither opens nor closes a cell, and still reads as seconds of arc. */
export const INERT_QUOTE = '″';

/** What a column holds is judged from this many rows at the top of a table. */
export const SAMPLE_ROWS = 2000;

export function filledCount(cells: Cell[]): number {
  return cells.reduce<number>((count, cell) => count + Number(cell !== undefined), 0);
}

export function cellText(cell: Cell): string {
  return cell === undefined ? '' : String(cell);
}

export function rowText(row?: Row): string {
  return (row?.cells ?? []).filter((cell) => cell !== undefined).join(' ');
}

/** A value of JSON or of a database as a cell. */
export function cellOfValue(value: unknown): Cell {
  if (value === null) return undefined;
  return typeof value === 'object' ? JSON.stringify(value) : (value as Cell);
}

/** A table's rows, read once from top to bottom, so that a long table is never in memory whole. */
export class RowQueue {
  private readonly source: Iterator<Row>;
  private readonly ahead: Row[] = [];
  private readonly feed: Table['feed'];

  constructor({ rows, feed }: Pick<Table, 'rows' | 'feed'>) {
    this.feed = feed;
    this.source = rows[Symbol.iterator]();
  }

  private read(): Row | undefined {
    const { done, value } = this.source.next();
    if (done) return undefined;
    if (value.cells.length > limits.columns) throw pastLimit('columns');
    return value;
  }

  /** The next rows that are not blank. They stay in the queue. */
  async peek(count: number): Promise<Row[]> {
    while (this.ahead.length < count) {
      const row = this.read();
      if (!row) break;
      if (row.cells.length > 0) this.ahead.push(row);
      else await this.feed?.fill();
    }
    return this.ahead.slice(0, count);
  }

  /** The next row, which may be blank. */
  take(): Row | undefined {
    return this.ahead.shift() ?? this.read();
  }

  putBack(row: Row): void {
    this.ahead.unshift(row);
  }
}
