import { on } from 'node:events';
import { join } from 'node:path';
import { limits, pastLimit, unreadable } from '@/lib/formats/limits';
import type { Cell, Row } from '@/lib/formats/table/row';
import type { InputFile, ReadContext, Reader } from './reader';
import { hasElement, rootName } from './xml';
import type { Archive } from './zip';

/** Some rows of a sheet, as workbook-worker.mjs sends them. */
interface Batch {
  name: string;
  from1904: boolean;
  rows: { number: number; cells: (Cell | [value: number, format: string])[] }[];
}

/** An XLS file, the XML of ODS, or the unpacked entries of XLSX. */
type Source = Buffer | string | Map<string, Buffer>;
type Format = 'xls' | 'xlsx' | 'ods';

const WORKER = 'lib/formats/read/workbook-worker.mjs';
const [HEAP_MB, TIMEOUT_MS] = [500, 45_000];
const DAY_MS = 86_400_000;

function refusalFor({ code, message }: Error & { code?: string }): Error {
  if (code === 'ERR_WORKER_OUT_OF_MEMORY' || code === 'TOO_MANY_VALUES') return pastLimit('values');
  // Our own installation is at fault then, and not the file.
  if (String(code).includes('MODULE_NOT_FOUND')) return new Error(message);
  return unreadable(/password|encrypt/i.test(message) ? 'spreadsheet' : 'damaged');
}

/**
 * SheetJS reads a workbook in one go, and a damaged one can send it round in circles. In a thread
 * with limits of its own it neither holds up the server nor uses up its memory.
 */
async function batchesOf(source: Source, format: Format): Promise<Batch[]> {
  // Not imported, or the bundler would take the worker for its own to pack.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const worker = new Worker(join(/* turbopackIgnore: true */ process.cwd(), WORKER), {
    // Half the limit of values is about what the heap holds.
    workerData: { source, format, maxCopies: limits.values / 2 },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  const batches: Batch[] = [];
  try {
    const until = { close: ['exit'], signal: AbortSignal.timeout(TIMEOUT_MS) };
    for await (const [batch] of on(worker, 'message', until)) batches.push(batch);
    return batches;
  } catch (error) {
    throw refusalFor(error as Error);
  } finally {
    await worker.terminate();
  }
}

/** Surveyors keep degrees, minutes and seconds as a duration, with a format such as [h]°mm'ss". */
function durationOf(days: number): string {
  const ms = Math.round(Math.abs(days) * DAY_MS);
  const rest = new Date(ms % 3_600_000).toISOString().slice(14, 23).replace('.000', '');
  return `${days < 0 ? '-' : ''}${Math.floor(ms / 3_600_000)}:${rest}`;
}

/** A serial date has no time zone, and is given none: that is what keeps its day. */
function dateOf(serial: number, from1904: boolean): string {
  if (serial < 1) return durationOf(serial);
  const ms = Math.round((serial - (from1904 ? 24_107 : 25_569)) * 86_400) * 1000;
  return new Date(ms).toISOString().slice(0, 19).replace('T00:00:00', '');
}

/** What a number stands for by its cell's format, without the rounding that the format shows. */
function formatted(number: number, format: string, from1904: boolean): Cell {
  if (!(Math.abs(number) < 2_900_000)) return number;
  if (/\[h+\]/i.test(format)) return durationOf(number);
  const symbols = format.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, '');
  if (symbols.includes('%')) return `${Number((number * 100).toPrecision(14))}%`;
  const isDate = /[dmyhs]/i.test(symbols) && !/[0#]/.test(symbols.replace(/s\.0+/i, 's'));
  return isDate ? dateOf(number, from1904) : number;
}

function* rowsOf(batches: Batch[]): Generator<Row> {
  for (const { rows, from1904 } of batches) {
    for (const { number, cells: given } of rows.splice(0)) {
      const cells: Cell[] = [];
      given.forEach((cell, column) => {
        const value = Array.isArray(cell) ? formatted(...cell, from1904) : cell;
        const trimmed = typeof value === 'string' ? value.trim() : value;
        if (trimmed !== undefined && trimmed !== '') cells[column] = trimmed;
      });
      yield { number, cells };
    }
  }
}

/** Every sheet is read, hidden ones too. */
async function readWorkbook(
  source: Source,
  format: Format,
  { prefix }: InputFile,
  context: ReadContext,
): Promise<void> {
  // Each workbook starts a thread, and an archive could hold thousands of empty ones.
  if (prefix) context.contents.budget.spend('layers');
  const batches = await batchesOf(source, format);
  for (const sheet of new Set(batches.map(({ name }) => name))) {
    const rows = rowsOf(batches.filter(({ name }) => name === sheet));
    const name = prefix + String(sheet).slice(0, 100);
    await context.takeTable({ name, format, rows, mayBeProse: 'sheet' });
  }
}

/** SheetJS's own unzipping checks neither sizes nor checksums, so it is given the entries. */
async function entriesOf(archive: Archive): Promise<Map<string, Buffer>> {
  const entries = new Map<string, Buffer>();
  for (const [path, unpack] of archive) entries.set(path, await unpack());
  return entries;
}

/** Also recognises the other files of Microsoft Office, to refuse them. */
export const xlsxReader: Reader = {
  recognises: ({ archive }) => archive.has('[Content_Types].xml'),
  async read(file, context) {
    if (file.archive.has('xl/workbook.bin')) throw unreadable('spreadsheet');
    if (![...file.archive.keys()].some((path) => /^xl\/workbook\d*\.xml$/i.test(path)))
      throw unreadable('format');
    return readWorkbook(await entriesOf(file.archive), 'xlsx', file, context);
  },
};

export const odsReader: Reader = {
  recognises: ({ archive }) => archive.has('mimetype'),
  async read(file, context) {
    const entry = async (path: string): Promise<string> =>
      (await file.archive.get(path)?.())?.toString() ?? '';
    if (!(await entry('mimetype')).includes('opendocument.spreadsheet')) throw unreadable('format');
    if ((await entry('META-INF/manifest.xml')).includes('encryption-data'))
      throw unreadable('spreadsheet');
    return readWorkbook(await entry('content.xml'), 'ods', file, context);
  },
};

/** ODS as one XML file. */
export const flatOdsReader: Reader = {
  recognises: ({ text }) => rootName(text) === 'document' && hasElement(text, 'spreadsheet'),
  read: (file, context) => readWorkbook(file.text.trimStart(), 'ods', file, context),
};

/** Excel 95 to 2003. Word documents and protected workbooks use the same container, with other streams in it. */
export const xlsReader: Reader = {
  recognises: ({ bytes }) => bytes.toString('hex', 0, 4) === 'd0cf11e0',
  read(file, context) {
    const hasStream = (name: string): boolean => file.bytes.includes(`${name}\0`, 0, 'utf16le');
    if (hasStream('EncryptedPackage')) throw unreadable('spreadsheet');
    if (!['Workbook', 'WORKBOOK', 'Book', 'BOOK'].some(hasStream))
      throw unreadable(hasStream('Root Entry') ? 'format' : 'damaged');
    return readWorkbook(file.bytes, 'xls', file, context);
  },
};

/** The XML or HTML that other programs save under the name XLS. */
export const markupXlsReader: Reader = {
  recognises({ name, text }) {
    const root = rootName(text) ?? '';
    // A web page inside an archive is more likely a report than the survey itself.
    return (
      root === 'Workbook' || (/^(?:html|table)$/i.test(root) && !name && /<table\b/i.test(text))
    );
  },
  read: (file, context) => readWorkbook(file.text.trimStart(), 'xls', file, context),
};
