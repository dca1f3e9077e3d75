import { parse } from 'csv-parse/sync';
import { limits, pastLimit } from '@/lib/formats/limits';
import { INERT_QUOTE, type Cell, type Row } from '@/lib/formats/table/row';
import { TextFeed } from './text-feed';

/** One row of delimited text, ready to be split into cells. */
interface WrittenRow {
  text: string;
  /** Set where a cell holds line breaks: see `Row.lines`. */
  lines?: string;
}

/** Put before a stray quote, so that it no longer starts its cell. It is trimmed off with the blanks. */
const GUARD = '\f';
const MAX_ROW_LENGTH = limits.length * 2;

/**
 * Cuts delimited text into rows, under the rule that a stray quote must not cost a row: a quote
 * opens a cell only if it also closes at the end of one. So `"never closed` is taken as it stands,
 * where a CSV parser would swallow the rows after it. A space as the separator means any run of blanks.
 * It stops before a row that the next piece of the file may change.
 */
function* writtenRows(feed: TextFeed, separator: string): Generator<WrittenRow> {
  const { text, isLast } = feed;
  const spaced = separator === ' ';
  const isBlank = (at: number): boolean =>
    text[at] === ' ' || (text[at] === '\t' && separator !== '\t');
  const pastBlanks = (from: number, step: number): number => {
    let at = from;
    while (isBlank(at)) at += step;
    return at;
  };
  /** Whether nothing but blanks lies between this quote and the edge of a cell, on one side. */
  const isAtEdge = (quote: number, step: number): boolean => {
    const next = text[pastBlanks(quote + step, step)] ?? '\n';
    return next === separator || '\r\n'.includes(next) || (spaced && isBlank(quote + step));
  };
  /** -1 if the cell does not close, and nothing if that is not yet known. */
  const closingQuote = (open: number): number | undefined => {
    let at = text.indexOf('"', open + 1);
    while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
    if (at < 0 && !isLast && text.length - open <= limits.length) return undefined;
    return at >= 0 && isAtEdge(at, 1) ? at : -1;
  };
  const lineBreak = /[\r\n]/g;
  const lineEnd = (from: number): number => {
    lineBreak.lastIndex = from;
    return lineBreak.test(text) ? lineBreak.lastIndex - 1 : text.length;
  };
  const unquoted = (from: number, to: number): string =>
    spaced ? text.slice(from, to).replace(/[ \t]+/g, ' ') : text.slice(from, to);

  let quote = text.indexOf('"');
  for (let start = 0; start < text.length;) {
    let end = lineEnd(start);
    let [row, rowTo, lines, linesTo] = ['', start, '', start];
    for (; quote >= 0 && quote < end; quote = text.indexOf('"', quote + 1)) {
      if (end - start > MAX_ROW_LENGTH) throw pastLimit('length');
      if (!isAtEdge(quote, -1)) continue;
      const close = closingQuote(quote);
      if (close === undefined) return feed.needMoreFrom(start);
      if (close < 0) {
        row += unquoted(rowTo, quote) + GUARD;
        rowTo = quote;
        continue;
      }
      if (close - quote > limits.length) throw pastLimit('length');
      const cell = text.slice(quote, close + 1);
      row += unquoted(rowTo, spaced ? quote : pastBlanks(quote - 1, -1) + 1) + cell;
      rowTo = spaced ? close + 1 : pastBlanks(close + 1, 1);
      if (close > end) {
        lines += text.slice(linesTo, quote) + cell.replaceAll('"', INERT_QUOTE);
        linesTo = close + 1;
        end = lineEnd(close);
      }
      quote = close;
    }
    if (end - start > MAX_ROW_LENGTH) throw pastLimit('length');
    if (!isLast && end >= text.length - 1) return feed.needMoreFrom(start);
    row += unquoted(rowTo, end);
    yield {
      text: spaced ? row.replace(/^ | $/g, '') : row,
      lines: lines ? lines + text.slice(linesTo, end) : undefined,
    };
    start = end + (text.startsWith('\r\n', end) ? 2 : 1);
  }
  feed.needMoreFrom(text.length);
}

type Batch = (WrittenRow & { number: number })[];

/** Rows are split in batches, as each call of the parser has a cost. */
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

/** `String.split` calls out of compiled code, and takes twice as long over short rows. */
function cutAt(separator: string, text: string): string[] {
  const record: string[] = [];
  let start = 0;
  for (let end; (end = text.indexOf(separator, start)) >= 0; start = end + 1)
    record.push(text.slice(start, end));
  record.push(text.slice(start));
  return record;
}

function split(batch: Batch, separator: string): Row[] {
  // Only a row with quotes needs the parser, which is several times slower than a plain split.
  const quoted = batch.map(({ text }) => text).filter((text) => text.includes('"'));
  const records =
    quoted.length === 0
      ? []
      : parse(quoted.join('\n'), {
          delimiter: separator,
          record_delimiter: '\n',
          relax_quotes: true,
          relax_column_count: true,
        });
  let cells: Cell[] = [];
  let next = 0;
  return batch.map(({ number, lines, text }) => {
    const record = text.includes('"') ? (records[next++] ?? []) : cutAt(separator, text);
    cells = cellsOf(record, cells);
    return { number, cells, width: record.length, lines };
  });
}

/** The rows of delimited text. A blank one stands for a wait for more of it. */
export function* delimitedRows(source: string | TextFeed, separator: string): Generator<Row> {
  const feed = typeof source === 'string' ? new TextFeed(source) : source;
  let batch: Batch = [];
  for (let [number, length] = [0, 0]; ; yield { number, cells: [] }) {
    const { isLast } = feed;
    for (const row of writtenRows(feed, separator)) {
      number++;
      if (row.text) batch.push({ text: row.text, lines: row.lines, number });
      length += row.text.length;
      if (length < BATCH_LENGTH) continue;
      yield* split(batch, separator);
      [batch, length] = [[], 0];
    }
    if (isLast) return yield* split(batch, separator);
  }
}
