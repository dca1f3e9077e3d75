import { rowText, type Row, type Table } from '@/lib/formats/table/row';
import { delimitedRows } from './delimited-rows';
import { startOf, tableReader, type InputFile } from './reader';
import type { TextFeed } from './text-feed';

const LINE = /^(?:Line|Tie|Trend|Test|Base|Random|Special)[ \t]+(\S.{0,60})$/i;

function isGeosoft(text: string): boolean {
  const start = startOf(text).trimStart();
  return (
    start.startsWith('/') &&
    /^\/ ?(?:XYZ|CSV) EXPORT|^\/=+[ ,]+=|^(?:Line|Tie)[ \t]+[\w.:-]+[ \t]*$/im.test(start)
  );
}

/** The headings are the last comment above the data that has as many cells as the data. */
function* withHeadings(comments: Row[], first: Row): Generator<Row> {
  const header = comments.findLast(({ cells }) => cells.length === first.cells.length);
  yield* comments.filter((row) => row !== header);
  if (header) yield { number: 0, cells: [...header.cells, 'Line'] };
}

function* rowsOf(feed: TextFeed): Generator<Row> {
  const firstData = /^[ \t]*[^/\s][^\r\n]*\d[ \t,]+[^\r\n]*\d/m.exec(startOf(feed.text))?.[0] ?? '';
  let comments: Row[] | undefined = [];
  let line: string | undefined;
  let [startsLine, width] = [false, 0];
  for (const row of delimitedRows(feed, firstData.split(',').length > 2 ? ',' : ' ')) {
    const [mark] = row.cells;
    const lineName = row.cells.length <= 3 && LINE.exec(rowText(row))?.[1];
    if (lineName) [line, startsLine] = [lineName, true];
    if (String(mark).startsWith('/')) {
      const rest = String(mark).replace(/^\/+\s*/, '');
      const cells = [...(rest ? [rest] : []), ...row.cells.slice(1)];
      if (comments && comments.length < 200 && /[^-= ]/.test(cells.join(' ')))
        comments.push({ number: row.number, cells });
    } else if (!lineName && row.cells.length > 0) {
      if (comments) {
        yield* withHeadings(comments, { ...row, cells: Array(row.width) });
        [comments, width] = [undefined, row.width ?? 0];
      }
      // A star stands for "no value".
      const cells = row.cells.map((cell) => (cell === '*' ? undefined : cell));
      if (line && cells.length <= width) cells[width] = line;
      yield { ...row, cells, startsLine };
      startsLine = false;
      continue;
    }
    yield { number: row.number, cells: [] };
  }
}

/** Geosoft XYZ: comments start with a slash, and a "Line" row names the survey line of the rows under it. */
function geosoftTable({ name, feed, encoding }: InputFile): Table {
  const splitLines = (lines: string): Row[] =>
    lines
      .split(/[\r\n]+/, 300)
      .flatMap((one) => [...delimitedRows(one, one.split(',').length > 2 ? ',' : ' ')]);
  return { name, format: 'geosoft', encoding, rows: rowsOf(feed), splitLines };
}

export const geosoftReader = tableReader(isGeosoft, geosoftTable);
