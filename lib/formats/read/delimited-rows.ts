import { parse } from 'csv-parse/sync';
import { limits, pastLimit } from '@/lib/formats/limits';
import type { Cell, Row } from '@/lib/formats/table/row';
import { writtenRows, type WrittenRow } from './written-rows';

type Batch = (WrittenRow & { number: number })[];

/** Rows are split a few milliseconds' worth at a time. */
const BATCH_LENGTH = 20_000;

function cellsOf(record: string[], above: Cell[]): Cell[] {
  const cells: Cell[] = [];
  for (let column = 0; column < record.length; column++) {
    const cell = record[column]?.trim();
    if (!cell) continue;
    if (cell.length > limits.length) throw pastLimit('length');
    // Sharing the text of the cell above saves much memory in a large file. One cell past the
    // limit of columns is enough for the row to be refused.
    cells[Math.min(column, limits.columns)] = cell === above[column] ? above[column] : cell;
  }
  return cells;
}

function split(batch: Batch, separator: string): Row[] {
  // Only a row with quotes needs the parser, which is several times slower than a plain split.
  const quoted = batch.map(({ text }) => text).filter((text) => text.includes('"'));
  const records = parse(quoted.join('\n'), {
    delimiter: separator,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
  });
  let cells: Cell[] = [];
  let next = 0;
  return batch.map(({ number, lines, text }) => {
    const record = text.includes('"') ? (records[next++] ?? []) : text.split(separator);
    cells = cellsOf(record, cells);
    return { number, cells, width: record.length, lines };
  });
}

/** The rows of delimited text. Some may be blank, which lets the reader pause in a file of empty lines. */
export function* delimitedRows(text: string, separator: string): Generator<Row> {
  let batch: Batch = [];
  let [number, length] = [0, 0];
  for (const row of writtenRows(text, separator)) {
    number++;
    if (row.text) batch.push({ text: row.text, lines: row.lines, number });
    length += row.text.length + 1;
    if (length < BATCH_LENGTH) continue;
    yield* batch.length > 0 ? split(batch, separator) : [{ number, cells: [] }];
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield* split(batch, separator);
}
