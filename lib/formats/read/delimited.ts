import type { Contents } from '@/lib/formats/contents';
import { isDigSheet } from '@/lib/formats/table/dig-header';
import { findHeader, HEAD_ROWS, isTabular } from '@/lib/formats/table/find-header';
import { systemInComment } from '@/lib/formats/table/named-system';
import { columnChoice } from '@/lib/formats/table/read-table';
import { filledCount, type Row, type Table } from '@/lib/formats/table/row';
import { delimitedRows } from './delimited-rows';
import { startOf, type InputFile, type Reader } from './reader';
import type { TextFeed } from './text-feed';

const SEPARATORS = ['\t', ';', ',', '|', ' '];
const HEAD_LENGTH = 1_000_000;

/** In "# lat lon" the mark is not a column. */
function* withoutMarks(rows: Iterable<Row>): Generator<Row> {
  let marked: Row | undefined;
  let count = 0;
  for (const row of rows) {
    if (row.cells.length === 0) {
      yield row;
      continue;
    }
    if (marked && marked.cells.length > row.cells.length) marked.cells.shift();
    if (marked) yield marked;
    marked = count++ < HEAD_ROWS && /^[#/%]+$/.test(String(row.cells[0])) ? row : undefined;
    if (!marked) yield row;
  }
  if (marked) yield marked;
}

function rowsOf(text: string | TextFeed, separator: string): Iterable<Row> {
  const rows = delimitedRows(text, separator);
  return separator === ' ' ? withoutMarks(rows) : rows;
}

function headOf(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  for (const row of rowsOf(text.slice(0, HEAD_LENGTH), separator)) {
    if (row.cells.length > 0 && rows.push(row) === HEAD_ROWS) break;
  }
  return rows;
}

/** How many rows share the commonest width, where that is more than one cell. */
function evenness(rows: Row[]): number {
  const widths = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...widths.values());
}

/** The separator under which the coordinates can be read, or else the one that gives even rows. */
function chooseSeparator(text: string, name: string, contents: Contents): string {
  const trials = [];
  for (const separator of SEPARATORS) {
    const rows = headOf(text, separator);
    // A dig sheet may have no coordinates, and its half-filled rows are uneven.
    if (isDigSheet(rows)) return separator;
    const header = findHeader(rows, contents.mission, columnChoice(name, contents));
    const headings = rows[header?.index ?? -1]?.cells ?? [];
    // Cut at its spaces, "Start lat,Start lon" also looks like a header, but has no numbers under it.
    const isLikely = separator !== ' ' || rows.length < 2 || isTabular(rows, { numeric: true });
    // Spaces would also cut a table of tabs whose rows stray quotes have joined, and shift its cells.
    const isJoined = separator === ' ' && rows.some(({ lines }) => lines);
    const found = !header ? 0 : header.proven && !isJoined ? 2 : Number(isLikely);
    // Headings hold spaces, so splitting at them must do strictly better than the alternatives.
    const width =
      separator === ' '
        ? header?.sources[0]?.kind === 'position'
          ? 0
          : 1.5
        : filledCount(headings);
    const even =
      separator === ' ' ? 0.5 * Number(isTabular(rows, { numeric: true })) : evenness(rows);
    trials.push({ separator, found, width: found && width, even });
  }
  const [best] = trials.toSorted(
    (a, b) => b.found - a.found || b.width - a.width || b.even - a.even,
  );
  return best?.separator ?? ',';
}

/** In an archive, text with no table in it is a note to pass over. On its own it is refused. */
function delimitedTable(file: InputFile, contents: Contents): Table {
  const { name, encoding, feed } = file;
  const [hint = '', hinted] = /^"?sep=([^"\r\n\f])"?[;,\t]*(?=[\r\n])/i.exec(file.text) ?? [];
  const text = (feed.text = file.text.slice(hint.length));
  const separator = hinted ?? chooseSeparator(text, name, contents);
  return {
    name,
    format: 'delimited',
    encoding,
    declared: systemInComment(startOf(text)),
    rows: rowsOf(feed, separator),
    feed,
    splitLines: (lines) =>
      lines.split(/[\r\n]+/, HEAD_ROWS).flatMap((line) => headOf(line, separator)),
    mayBeProse: name ? 'file' : undefined,
  };
}

export const delimitedReader: Reader = {
  recognises: () => true,
  streams: true,
  read: (file, context) => context.takeTable(delimitedTable(file, context.contents)),
};
