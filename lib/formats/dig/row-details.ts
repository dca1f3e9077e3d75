import { AppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import { textUpTo } from '@/lib/formats/fields/converters';
import { dateOfSerial, dateOrder, isoDate, type DateOrder } from '@/lib/formats/fields/dates';
import { depthReader } from '@/lib/formats/fields/depth';
import type { DigColumn } from '@/lib/formats/fields/dig-headings';
import { excerpt, storableText } from '@/lib/formats/storable';
import { cellText } from '@/lib/formats/table/row';
import { parseDecimal } from '@/lib/geo/angle';
import { catalogues } from '@/lib/i18n/catalogues';
import { textLimits } from '@/lib/records/vocabulary';
import type { Stated } from './finding-id';
import { cellsOf, type CellReader, type SheetTable } from './sheet-tables';
import { answerIn, categoryIn, conditionIn } from './words';

/** Nobody digs deeper by hand, so 30 under "depth_m" was meant as centimetres or is a slip. */
const DEEPEST_M = 10;
const TICK = /^[x+✓✔х]$/i;

type Details = Omit<Stated, 'outcome' | 'listId' | 'lat' | 'lon'>;

/** Spreadsheets save 30.04.2026 as 30.04.26. */
function withCentury(text: string): string {
  return text.replace(
    /^(\d\d?([-/.])\d\d?\2|\d\d?[ -]\p{L}{3,}\.?[ -])(\d\d)(?=$|[ ,])/u,
    '$120$3',
  );
}

/**
 * A time with no zone is UTC, and a bare date is its first minute. Seconds are dropped, because a
 * spreadsheet drops them when it saves as CSV, and the row must still be the same finding.
 */
function instantIn(text: string, order: DateOrder): string | null {
  const date = withCentury(text);
  const written = isoDate(date, order) ?? dateOfSerial(parseDecimal(text) ?? NaN);
  if (!written && !order && isoDate(date, 'day') && isoDate(date, 'month'))
    throw new AppError('date-order-needed', { values: { text }, details: { date: text } });
  if (!written) return null;
  const ms = Date.parse(/T[\d:.]+$/.test(written) ? `${written}Z` : written);
  return new Date(ms - (ms % 60_000)).toISOString();
}

/** Reads the optional columns of a table's rows. What cannot be read is kept in the note, with a warning. */
export function detailsReader(
  { header, columns, rows }: SheetTable,
  chosenOrder: DateOrder,
): (cell: CellReader) => { details: Details; warnings: Phrase[] } {
  const heading = (column: DigColumn): string => cellText(header.cells[columns[column] ?? -1]);
  const all = (column: DigColumn): string[] => rows.map((row) => cellsOf(row, columns)(column));
  const order = dateOrder(all('at').map(withCentury)) ?? chosenOrder;
  const metres = depthReader(heading('depth'), all('depth'), {});

  return (cell) => {
    const warnings: Phrase[] = [];
    const notes = [cell('note')];
    function read<Value>(column: DigColumn, convert: (text: string) => Value | null): Value | null {
      const text = storableText(cell(column));
      const value = text ? convert(text) : null;
      if (text && value === null) {
        notes.push(`${catalogues.en.digSheets.columns[column]}: ${text}`);
        warnings.push(phrase('sheet.toNote', { text: excerpt(text), heading: heading(column) }));
      }
      return value;
    }
    const wholeRadius = read('wholeRadius', (text) => (TICK.test(text) ? 'yes' : answerIn(text)));
    const details: Details = {
      wholeRadius: wholeRadius === 'yes',
      ...(wholeRadius === 'no' && { isPartSearch: true }),
      category: read('category', categoryIn),
      model: read('model', textUpTo(textLimits.ordnanceModel)),
      condition: read('condition', conditionIn),
      depthM: read('depth', (text) => {
        const depthM = metres(text, {});
        return depthM !== null && depthM <= DEEPEST_M ? Number(depthM.toFixed(3)) : null;
      }),
      by: read('by', textUpTo(textLimits.name)),
      at: read('at', (text) => instantIn(text, order)),
    };
    const note = storableText(notes.filter(Boolean).join('\n')) || null;
    return { details: { ...details, note }, warnings };
  };
}
