import { phrase } from '@/lib/errors/phrase';
import { WGS84 } from '@/lib/geo/reference-systems';
import type { Contents } from '@/lib/survey-files/contents';
import { isOwnHeader } from '@/lib/survey-files/flat-record';
import {
  emptyGeometry,
  type Geometry,
  type Layer,
  type TableOutline,
} from '@/lib/survey-files/layer';
import { excerpt, uniqueNames, type Values } from '@/lib/survey-files/storable';
import { unreadable } from '@/lib/survey-files/unreadable';
import type { IgnoredKind, LayerFormat } from '@/lib/survey-files/vocabulary';
import {
  findHeader,
  guessHeader,
  HEAD_ROWS,
  mayBeHeader,
  type ColumnChoice,
  type Header,
} from './find-header';
import { isUnitsRow } from './heading';
import { isTabular } from './is-tabular';
import { SYSTEM_HEADING, systemNamedIn } from './named-system';
import { cellText, filledCount, type Row } from './row';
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

export function columnChoice(name: string, contents: Contents): ColumnChoice | undefined {
  const { latColumn: lat, lonColumn: lon, positionColumn: position } = contents.options;
  return [contents.choiceFor(name).columns, { lat, lon, position }].find(
    (choice) => choice?.lat || choice?.lon || choice?.position,
  );
}

function rowText({ cells }: Row): string {
  return cells.filter((cell) => cell !== undefined).join(' ');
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

/** Signs that a row's cells are not where the header says, though they gave a position. */
function misalignment(
  { cells }: Row,
  geometry: Geometry,
  header: Header,
  table: Table,
  contents: Contents,
): Geometry | null {
  const overflows = header.index >= 0 && cells.length > header.headings.length;
  if (overflows && geometry.points[0]?.some(Number.isInteger))
    return emptyGeometry(phrase('row.shifted'));
  const swallowsRows = cells.some((cell) => {
    const lineEnd = typeof cell === 'string' ? cell.search(/[\r\n]/) : -1;
    const inner = lineEnd < 0 ? [] : (table.splitLines?.(cellText(cell).slice(lineEnd)) ?? []);
    return inner.some((row) => readSources(row.cells, header.sources, contents.mission).source);
  });
  return swallowsRows && !isOwnHeader(header.headings)
    ? emptyGeometry(phrase('row.swallowed'))
    : null;
}

/** Reads the rows under a header, and returns the index at which another table begins, if one does. */
function readBody(
  table: Table,
  header: Header,
  layer: Layer,
  contents: Contents,
): number | undefined {
  const { rows } = table;
  const names = layer.table?.headings ?? [];
  const spent = new Map(header.sources.map((source) => [source, new Set(columnsOf(source))]));
  const systemColumn = isOwnHeader(names)
    ? -1
    : names.findIndex((name) => SYSTEM_HEADING.test(name));
  const headerText = rowText(rows[header.index] ?? { number: 0, cells: [] });

  for (let index = header.index + 1, row = rows[index]; row; row = rows[++index]) {
    const { cells } = row;
    const { geometry, source } = readSources(cells, header.sources, contents.mission);
    if (!source || index === header.index + 1) {
      const texts = Array.from(cells, cellText);
      const isComment = filledCount(cells) === 1 && /^(?:#|\/\/)(?! ?\d)/.test(texts[0] ?? '');
      const isUnits =
        index === header.index + 1 &&
        isUnitsRow(
          texts,
          header.sources.flatMap(columnsOf).map((column) => texts[column] ?? ''),
        );
      if (isUnits || (!source && (isComment || rowText(row) === headerText))) {
        contents.ignore('text', rowText(row));
        continue;
      }
      const next =
        !source && mayBeHeader(row) && findHeader(rows.slice(index, index + 4), contents.mission);
      if (next && next.index === 0 && next.proven) return index;
    }

    const values: Values = {};
    const coordinates = source && spent.get(source);
    cells.forEach((cell, column) => {
      if (cell !== undefined && !coordinates?.has(column)) values[names[column] ?? ''] = cell;
    });
    const system =
      systemColumn < 0
        ? undefined
        : systemNamedIn(
            `${names[systemColumn]} ${cellText(cells[systemColumn])}`.replace(
              /^(?:srid|crs|srs|epsg.?code) (?=\d)/i,
              'EPSG ',
            ),
          );
    if (system && 'mention' in system) layer.declared = system;
    else if (system && 'code' in system && system.code !== WGS84) geometry.crs = system.code;
    contents.add(
      layer,
      row.number,
      values,
      (source && misalignment(row, geometry, header, table, contents)) ?? geometry,
    );
  }
  return undefined;
}

function headerOf({ name, format, rows }: Table, contents: Contents): Header | null {
  const choice = columnChoice(name, contents);
  const header = findHeader(rows, contents.mission, choice);
  // Columns chosen for a whole workbook need not be on every sheet.
  const forAllSheets = choice && format === 'xlsx' && choice !== contents.choiceFor(name).columns;
  return header ?? (forAllSheets ? findHeader(rows, contents.mission) : null);
}

/** A sheet or a text file. Further tables under the first, with other headings, become layers too. */
export function readTable(whole: Table, contents: Contents): void {
  for (let table: Table | undefined = whole; table;) {
    const { name, format, encoding, rows }: Table = table;
    const found: Header | null =
      table === whole
        ? headerOf(table, contents)
        : (headerOf(table, contents) ?? findHeader(rows, contents.mission));
    const isPlainTable =
      !table.mayBeProse &&
      rows.slice(0, HEAD_ROWS).filter(({ cells }) => cells.length > 1).length > 1;
    if (!found && !isPlainTable && !isTabular(rows)) {
      if (!table.mayBeProse) throw unreadable('format');
      return contents.ignore(table.mayBeProse, name);
    }

    const header: Header = found ?? guessHeader(rows, contents.mission);
    const layer = contents.addLayer(name, format, { encoding, table: outlineOf(rows, header) });
    if (!found) return;

    const titles = rows.slice(0, Math.max(0, header.index)).map(rowText);
    for (const title of titles) contents.ignore('text', title);
    const coordinateHeadings = header.sources
      .slice(0, 1)
      .flatMap(columnsOf)
      .map((column) => header.headings[column]);
    layer.declared =
      systemNamedIn(coordinateHeadings.join(' ')) ?? systemNamedIn([...titles, name].join(' '));

    const next: number | undefined = readBody(table, header, layer, contents);
    table =
      next === undefined
        ? undefined
        : { ...whole, name: `${whole.name}#${rows[next]?.number}`, rows: rows.slice(next) };
  }
}
