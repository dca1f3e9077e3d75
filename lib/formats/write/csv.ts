import { escapeFormula, isPlainText } from '@/lib/formats/flat-record';
import { readCoordinate } from '@/lib/formats/table/source';
import {
  asScalars,
  attributeColumns,
  detectionColumns,
  flatDetection,
  type Export,
} from './flatten';

/** Where the decimal mark is a comma, as in Ukraine, Excel expects semicolons between the cells. */
type Separator = ',' | ';';
export type CsvValue = string | number | boolean | null | undefined;

function csvCell(value: CsvValue, separator: Separator): string {
  if (typeof value === 'number')
    return separator === ';' ? String(value).replace('.', ',') : String(value);
  const text = escapeFormula(String(value ?? ''));
  // A spreadsheet passes over a leading tab or line break, and would run a formula after it.
  const inert = /^[\t\r\n]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** One row of CSV with its line end. No text in it can run as a formula. */
export function csvLine(values: readonly CsvValue[], separator: Separator = ','): string {
  return `${values.map((value) => csvCell(value, separator)).join(separator)}\r\n`;
}

/** The first row of a CSV file. Without the byte order mark Excel reads Cyrillic as gibberish. */
export function csvHead(headings: readonly string[], separator: Separator = ','): string {
  return `\ufeff${csvLine(headings, separator)}`;
}

const LAT_COLUMN = detectionColumns.indexOf('lat');

/**
 * A note may hold a line that reads like a row, with a latitude in the right column. An import would
 * report it as a row swallowed by stray quotes, so such a note is written as JSON, on one line.
 */
function fits(value: unknown): value is string {
  const readsAsRow = (line: string): boolean =>
    [',', ';'].some((mark) => readCoordinate(line.split(mark)[LAT_COLUMN]?.trim() ?? ''));
  return (
    isPlainText(value) &&
    !(
      /[\r\n]/.test(value) &&
      value
        .split(/[\r\n]/)
        .slice(1)
        .some(readsAsRow)
    )
  );
}

export async function* writeCsv({ detections, separator }: Export): AsyncGenerator<string> {
  const names = [...detectionColumns, ...(await attributeColumns(detections)), 'exact'];
  const columns = new Set(names);

  yield csvHead(names, separator);
  for await (const batch of detections) {
    const rows = batch.map((detection) => asScalars(flatDetection(detection), { columns, fits }));
    yield rows
      .map((row) =>
        csvLine(
          names.map((name) => row.get(name)),
          separator,
        ),
      )
      .join('');
  }
}
