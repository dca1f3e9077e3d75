// Runs in a thread of its own: see workbook.ts. It is plain JavaScript because Node loads it as it stands.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';

// The CommonJS build brings the code pages of old workbooks with it.
const { CFB, parse_zip: parseZip, read, utils } = createRequire(import.meta.url)('@e965/xlsx');
const { source, format, maxCopies } = workerData;
const ROWS_A_MESSAGE = 1000;

// SheetJS would fill the log with remarks on the number formats of an ordinary LibreOffice file.
console.error = () => {};

/** Rewrites what SheetJS would misread in an OpenDocument spreadsheet. */
function repairedOds(xml) {
  const repeats = (tag) => Number(/-repeated=["'](\d+)/.exec(tag)?.[1] ?? 1);
  let [rows, copies] = [1, 0];
  return xml.replace(/<table:table-(row|cell)(?=[\s/>])[^<>]*>|<text:s [^<>]*>/g, (tag, kind) => {
    if (!kind) return '<text:s/>';
    if (kind === 'row') rows = repeats(tag);
    if (kind === 'row' || (tag.endsWith('/>') && !/:(?:value-type|formula)=/.test(tag))) return tag;
    // One cell can stand for a billion equal ones, and SheetJS makes them all.
    copies += rows * repeats(tag) - 1;
    if (copies > maxCopies) throw Object.assign(new Error(), { code: 'TOO_MANY_VALUES' });
    const text = tag.includes(':value-type=') ? '' : '=';
    return (
      tag
        // It drops the fractions of a second, which in an angle are up to 30 m.
        .replace(/:time-value="(-?)PT(\d+)H(\d+)M([\d.]+)S"/, ':string-value="$1$2:$3:$4"')
        .replaceAll(':value-type="time"', ':value-type="string"')
        // It passes over a cell that has a value or a formula but no text.
        .replace(/\/>$/, `><text:p>${text}</text:p></table:table-cell>`)
    );
  });
}

/** SheetJS takes a sheet that is cut short for an empty one. */
function assertWhole(xml) {
  const root = /<(?:\w+:)?(worksheet|document(?:-content)?)[\s>]/.exec(
    xml.toString('latin1', 0, 500),
  );
  if (root && !xml.subarray(-100).includes(`${root[1]}>`)) throw new Error('A sheet is damaged');
}

function readEntries(entries, options) {
  const zip = CFB.utils.cfb_new();
  for (const [path, content] of entries) {
    const bytes = Buffer.from(content);
    assertWhole(bytes);
    CFB.utils.cfb_add(zip, path, bytes, { unsafe: true });
  }
  return parseZip(zip, options);
}

function readBook() {
  const options = {
    dense: true,
    cellNF: true,
    cellFormula: false,
    cellHTML: false,
    cellText: false,
  };
  // Only a stub tells a formula that was never calculated from a zero.
  if (format === 'xlsx')
    return readEntries(source, { ...options, cellFormula: true, sheetStubs: true });
  if (format === 'ods') {
    // The cells are all in one entry, but SheetJS knows ODS by the other two.
    const entries = {
      'content.xml': repairedOds(source),
      'styles.xml': '',
      'META-INF/manifest.xml': '<manifest/>',
    };
    // A percentage may have its format on the column, and then only its text shows it.
    return readEntries(Object.entries(entries), { ...options, cellText: true });
  }
  const isText = typeof source === 'string';
  return read(isText ? source : Buffer.from(source), {
    ...options,
    raw: true,
    type: isText ? 'string' : 'buffer',
  });
}

/** A number goes with its format, which says whether it is a date. */
function cellOf(cell) {
  const { t: type, v: value, z: code, w: shown, f: formula } = cell;
  if (type === 'e') return utils.format_cell(cell) || '#N/A';
  if (type === 'z') return formula && `=${formula}`;
  if (type !== 'n') return value;
  if (shown?.endsWith('%') && !code) return [value, '%'];
  return code && code !== 'General' ? [value, String(code)] : value;
}

const book = readBook();
const from1904 = Boolean(book.Workbook?.WBProps?.date1904);
if (new Set(book.SheetNames).size < book.SheetNames.length)
  throw new Error('Two sheets have one name');
for (const name of book.SheetNames) {
  const sheet = book.Sheets[name];
  // The library passes over a sheet that it cannot read.
  if (!sheet) throw new Error('A sheet is damaged');
  const data = sheet['!data'] ?? [];
  const indexes = Object.keys(data);
  for (let from = 0; from < indexes.length; from += ROWS_A_MESSAGE) {
    const rows = indexes.slice(from, from + ROWS_A_MESSAGE).map((index) => ({
      number: Number(index) + 1,
      cells: (data[index] ?? []).map((cell) => cell && cellOf(cell)),
    }));
    parentPort.postMessage({ name, from1904, rows });
  }
}
