import { AppError, isAppError } from '@/lib/errors/app-error';
import { checkInput, parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { Contents } from '@/lib/formats/contents';
import { isSavedFindings, savedEnvelope } from '@/lib/formats/read/dig-signs';
import { readFile } from '@/lib/formats/read/readers';
import { excerpt, isObject } from '@/lib/formats/storable';
import { cellText, rowText, type Row, type Table } from '@/lib/formats/table/row';
import { outcomes } from '@/lib/records/dig-vocabulary';
import { readFinding, type StatedFinding } from '@/lib/records/read-finding';
import { savedFindings } from '@/lib/records/schemas/finding';
import { findingIds } from './finding-id';
import { rowReader, type KnownList } from './read-row';
import type { Results, ResultsOptions } from './results';
import {
  allRows,
  cellsOf,
  likelyHeader,
  namesTarget,
  sheetTables,
  type SheetTable,
} from './sheet-tables';

const savedItem = savedFindings.shape.findings.element;

/** As the server would have read it from the phone. If it cannot be, `savedItem` says why. */
function salvaged(finding: unknown): StatedFinding | undefined {
  try {
    return readFinding(finding);
  } catch (error) {
    if (!isAppError(error)) throw error;
  }
}

/** Each finding is checked alone, so that one damaged finding does not cost the others. */
async function readSaved(json: unknown, into: Results): Promise<void> {
  into.isSaved = true;
  for (const [index, item] of parseInput(savedEnvelope, json).findings.entries()) {
    const label = isObject(item) && typeof item.target === 'string' ? excerpt(item.target) : '';
    const at = phrase('sheet.finding', { number: index + 1, suffix: label && ` (${label})` });
    const finding = salvaged(isObject(item) && item.finding);
    const checked = checkInput(savedItem, finding ? { ...Object(item), finding } : item);
    if (checked.fields) {
      const names = excerpt(checked.fields.map(({ path }) => path).join(', '));
      const stated = isObject(item) && isObject(item.finding) && item.finding.outcome;
      const outcome = outcomes.find((known) => known === stated);
      into.skipped.push({ at, outcome, reason: phrase('sheet.damaged', { names }) });
      continue;
    }
    const photos = checked.data.photos.map((photo) => Buffer.from(photo, 'base64'));
    into.results.push({ ...checked.data, ...(finding && { finding }), at, photos });
  }
}

/** Filled columns whose headings we do not know. A misspelt "found_lat" must not pass unnoticed. */
function unreadHeadings({ header, columns, rows }: SheetTable): string[] {
  const read = new Set(Object.values(columns));
  const unread = new Set<number>();
  for (const { cells } of rows.filter(namesTarget))
    cells.forEach((cell, index) => cell !== undefined && !read.has(index) && unread.add(index));
  return [...unread].map((index) => excerpt(cellText(header.cells[index]) || `#${index + 1}`));
}

async function readSheet(
  sheet: SheetTable,
  { list, options, idFor }: Reading,
  into: Results,
  contents: Contents,
): Promise<void> {
  const prefix = sheet.table.name && `${sheet.table.name}: `;
  const locate = (row: Row, label = ''): ReturnType<typeof phrase> =>
    phrase('row.at.row', { number: row.number, prefix, suffix: label && ` (${excerpt(label)})` });
  const names = unreadHeadings(sheet).join(', ');
  if (names)
    into.warnings.push({
      at: locate(sheet.header),
      reason: phrase('sheet.unusedColumns', { names }),
    });

  const readRow = rowReader(sheet, list, options);
  for (const row of sheet.rows) {
    const read = readRow(row);
    const at = locate(row, cellsOf(row, sheet.columns)('target'));
    if (read.kind === 'text') contents.ignore('text', rowText(row));
    else if (read.kind === 'bad') {
      into.skipped.push({ at, outcome: read.outcome, reason: read.reason });
      if (read.unknownWord) into.unknownOutcomes.add(read.unknownWord);
      if (read.otherList) into.otherLists.add(read.otherList);
    } else {
      into.warnings.push(...read.warnings.map((reason) => ({ at, reason })));
      if (read.kind === 'blank') into.blank++;
      else {
        const target = read.entry?.targetId ?? null;
        const finding = { id: idFor(target, read.stated), ...read.stated };
        into.results.push({ at, target, finding, photos: [] });
      }
    }
  }
}

interface Reading {
  list: KnownList;
  options: ResultsOptions;
  idFor: ReturnType<typeof findingIds>;
}

/** A filled dig sheet in any format that holds a table, or the file of findings that a phone saved. */
export async function readResults(
  bytes: Buffer,
  list: KnownList,
  options: ResultsOptions,
): Promise<Results & { contents: Contents; encoding: string | null }> {
  const { lat = 0, lon = 0 } = list.entries[0] ?? {};
  const contents = new Contents({ lat, lon, radiusKm: 0 }, { ...options, skipBad: false });
  const found: Results = {
    results: [],
    isSaved: false,
    blank: 0,
    skipped: [],
    warnings: [],
    unknownOutcomes: new Set(),
    otherLists: new Set(),
  };
  const headless: { name: string; headings: string[] }[] = [];
  let [anyRead, encoding] = [false, null as string | null];

  async function takeTable(table: Table): Promise<void> {
    encoding ??= table.encoding ?? null;
    const rows = await allRows(table, contents);
    const sheets = await sheetTables(table, rows, options);
    // A copy of the sheet on another tab, or in the same zip, repeats its findings and adds no items.
    const reading = { list, options, idFor: findingIds() };
    for (const sheet of sheets) await readSheet(sheet, reading, found, contents);
    anyRead ||= sheets.length > 0;
    if (sheets.length === 0 && rows.some(namesTarget)) {
      const headings = likelyHeader(rows)?.cells.filter((cell) => cell !== undefined) ?? [];
      headless.push({ name: table.name, headings: headings.map(cellText) });
    }
  }
  async function takeJson(json: unknown): Promise<boolean> {
    if (!isSavedFindings(json)) return false;
    await readSaved(json, found);
    return (anyRead = true);
  }
  await readFile(bytes, { contents, takeTable, takeJson });

  if (!anyRead) {
    const columns = headless[0]?.headings;
    throw columns?.length
      ? new AppError('columns-needed', { key: 'sheet.columns', details: { columns } })
      : new AppError('unreadable', { key: 'sheet.noResults' });
  }
  for (const { name } of headless)
    found.skipped.push({ at: name, reason: phrase('sheet.headless') });
  if (contents.pictures.size > 0) contents.ignore('file', undefined, contents.pictures.size);
  return { ...found, contents, encoding };
}
