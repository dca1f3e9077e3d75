import { phrase } from '@/lib/errors/phrase';
import type { Contents } from '@/lib/formats/contents';
import { isDepthHeading } from '@/lib/formats/fields/depth';
import { emptyGeometry, isWorkbook, type Layer, type TableOutline } from '@/lib/formats/layer';
import { excerpt, uniqueNames } from '@/lib/formats/storable';
import { unreadable } from '@/lib/formats/limits';
import {
  findHeader,
  guessHeader,
  HEAD_ROWS,
  isTabular,
  tableHeadAt,
  type ColumnChoice,
  type Header,
} from './find-header';
import { carrierSources } from './find-sources';
import { systemInTitles, systemNamedIn } from './named-system';
import { holdsUnits, readBody, type OpenTable, type RowReader } from './read-body';
import { cellText, RowQueue, rowText, SAMPLE_ROWS, type Row, type Table } from './row';
import { columnsOf, readSources } from './source';

export function columnChoice(name: string, contents: Contents): ColumnChoice | undefined {
  const { latColumn: lat, lonColumn: lon, positionColumn: position } = contents.options;
  return [contents.choiceFor(name).columns, { lat, lon, position }].find(
    (choice) => choice?.lat || choice?.lon || choice?.position,
  );
}

function outlineOf(rows: Row[], { index, headings, sources: [source] }: Header): TableOutline {
  const width = rows.reduce(
    (widest, { cells }, at) => (at < index ? 0 : Math.max(widest, cells.length)),
    0,
  );
  const names = uniqueNames(
    Array.from(
      { length: Math.max(width, headings.length) },
      (_, column) => headings[column] || `Column ${column + 1}`,
    ),
  );
  const nameOf = ({ columns: [column = 0] }: { columns: number[] }): string =>
    names[column] ?? `Column ${column + 1}`;
  return {
    headings: names,
    sample: rows
      .slice(index + 1, index + 4)
      .map(({ cells }) => names.map((_, column) => excerpt(cellText(cells[column])))),
    columns: !source
      ? {}
      : source.kind === 'pair'
        ? { lat: nameOf(source.north), lon: nameOf(source.east) }
        : { position: nameOf(source) },
    headedXY: source?.kind === 'pair' && source.headedXY,
  };
}

/** A title may give the site's position. Several rows that read as data are more likely a table sorted with its header. */
function readTitles(
  rows: Row[],
  { index, sources }: Header,
  layer: Layer,
  contents: Contents,
): string[] {
  const above = rows.slice(0, Math.max(0, index));
  const placed = above.filter(({ cells }) => readSources(cells, sources, contents.mission).source);
  const strays = placed.length > 2 ? placed : [];
  for (const { number } of strays)
    contents.add(layer, number, {}, emptyGeometry(phrase('row.aboveHeader')));
  const titles = above.filter((row) => !strays.includes(row)).map(rowText);
  for (const title of titles) contents.ignore('text', title);
  return titles;
}

function headerOf({ name, format }: Table, rows: Row[], contents: Contents): Header | null {
  const choice = columnChoice(name, contents);
  const header = findHeader(rows, contents.mission, choice);
  if (header && !choice && contents.purpose === 'track') {
    const sources = carrierSources(tableHeadAt(rows, header.index, contents.mission));
    if (sources !== 'tied' && sources.length > 0) return { ...header, sources };
  }
  // Columns chosen for a whole workbook need not be on every sheet.
  const forAllSheets = choice && isWorkbook(format) && choice !== contents.choiceFor(name).columns;
  return header ?? (forAllSheets ? findHeader(rows, contents.mission) : null);
}

function unitsOf(
  { header, layer, sample: [first] }: OpenTable,
  titles: string[],
): TableOutline['units'] {
  const names = layer.table?.headings ?? [];
  if (first && holdsUnits(first, header))
    return Object.fromEntries(names.map((name, column) => [name, cellText(first.cells[column])]));
  const unit =
    /(?:depths?|глибин[аи]|profundidad(?:es)?)(?: are| is)?[ ,:(]+(?:in |en |[ув] )?(\p{L}+)/iu.exec(
      titles.join(' '),
    )?.[1];
  return unit
    ? Object.fromEntries(names.filter(isDepthHeading).map((name) => [name, unit]))
    : undefined;
}

/** Makes a layer of the table that starts with these rows. Nothing comes back unless its positions can be read. */
function openTable(
  table: Table,
  rows: Row[],
  isFirst: boolean,
  contents: Contents,
): OpenTable | null {
  const { name, format, encoding, isLog } = table;
  const found =
    headerOf(table, rows, contents) ?? (isFirst ? null : findHeader(rows, contents.mission));
  const isPlainTable =
    !table.mayBeProse &&
    rows.slice(0, HEAD_ROWS).filter(({ cells }) => cells.length > 1).length > 1;
  if (!found && !isPlainTable && !isTabular(rows)) {
    if (!table.mayBeProse) throw unreadable('format');
    contents.ignore(table.mayBeProse, name);
    return null;
  }

  const header = found ?? guessHeader(rows, contents.mission);
  const outline = outlineOf(rows, header);
  const layer = contents.addLayer(name, format, { encoding, table: outline, isLog });
  if (!found) return null;

  const titles = readTitles(rows, header, layer, contents);
  const coordinateHeadings = header.sources
    .slice(0, 1)
    .flatMap(columnsOf)
    .map((column) => header.headings[column]);
  layer.declared =
    table.declared ??
    systemNamedIn(coordinateHeadings.join(' ')) ??
    systemInTitles([...titles, name]);
  const opened = { table, header, layer, sample: rows.slice(header.index + 1) };
  outline.units = unitsOf(opened, titles);
  return opened;
}

/** A sheet or a text file. Further tables under the first, with other headings, become layers too. */
export async function readTable(
  whole: Table,
  contents: Contents,
  readerFor: (opened: OpenTable, contents: Contents) => RowReader,
  inspect?: (firstRows: Row[]) => Promise<void>,
): Promise<void> {
  const queue = new RowQueue(whole);
  await inspect?.(await queue.peek(SAMPLE_ROWS));
  for (let isFirst = true; ; isFirst = false) {
    const rows = await queue.peek(SAMPLE_ROWS);
    if (rows.length === 0) {
      if (isFirst && !whole.mayBeProse) throw unreadable('empty');
      if (isFirst && whole.mayBeProse === 'file') contents.ignore('file', whole.name);
      return;
    }
    const table = isFirst ? whole : { ...whole, name: `${whole.name}#${rows[0]?.number}` };
    const opened = openTable(table, rows, isFirst, contents);
    if (!opened) return;
    for (let titles = opened.header.index; titles > 0; titles--) queue.take();
    await readBody(opened, queue, readerFor(opened, contents), contents);
  }
}
