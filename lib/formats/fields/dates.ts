import { z } from 'zod';

/** Which comes first in a date such as 03/04/2026, where the column shows it. */
export type DateOrder = 'day' | 'month' | null;

const iso = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);
const MONTHS = [
  'jan|ene|січ',
  'feb|лют',
  'mar|бер',
  'apr|abr|кві',
  'may|тра',
  'jun|чер',
  'jul|лип',
  'aug|ago|сер',
  'sep|вер',
  'oct|жов',
  'nov|лис',
  'dec|dic|гру',
].map((stems) => new RegExp(`^(?:${stems})`, 'i'));

const TIME =
  /^(.{6,30}?)(?:(?:T|,? )(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.:]?)(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?: ?р\.?)?$/;
const WORDED =
  /^(?:(\d\d?)[ -](?:de )?(\p{L}{3,})\.?|(\p{L}{3,})\.? (\d\d?)),?[ -](?:de )?(\d{4})(?: ?р\.?)?$/u;

export function dateOrder(values: unknown[]): DateOrder {
  let [dayFirst, monthFirst] = [false, false];
  for (const value of values) {
    const match = typeof value === 'string' && /^(\d\d?)[-/.](\d\d?)[-/.]\d{4}/.exec(value);
    if (!match) continue;
    dayFirst ||= Number(match[1]) > 12;
    monthFirst ||= Number(match[2]) > 12;
  }
  return dayFirst === monthFirst ? null : dayFirst ? 'day' : 'month';
}

function calendarDay(text: string, order: DateOrder): (string | number | undefined)[] | null {
  const [, year, mark, month, day] = YEAR_FIRST.exec(text) ?? [];
  if (year) return mark || text.length === 8 ? [year, month, day] : null;

  const [, first, separator, second, lastYear] = YEAR_LAST.exec(text) ?? [];
  if (lastYear) {
    // Nobody writes the month first with dots.
    const known = order ?? (separator === '.' || Number(first) === Number(second) ? 'day' : null);
    return known && (known === 'day' ? [lastYear, second, first] : [lastYear, first, second]);
  }
  const [, dayBefore, nameAfter, nameBefore, dayAfter, wordedYear] = WORDED.exec(text) ?? [];
  const index = MONTHS.findIndex((pattern) => pattern.test(nameAfter ?? nameBefore ?? ''));
  return index < 0 ? null : [wordedYear, index + 1, dayBefore ?? dayAfter];
}

function offsetOf(zone = ''): string {
  const [, hours, minutes = '00'] = /^([+-]\d\d):?(\d\d)?$/.exec(zone) ?? [];
  return hours ? `${hours}:${minutes}` : zone && 'Z';
}

/** ISO 8601, as exact as it was written and in the zone it was written in; `null` if in doubt. */
export function isoDate(text: string, order: DateOrder): string | null {
  if (/^\d{4}-\d\d-\d\d(?:T|$)/.test(text) && iso.safeParse(text).success) return text;
  const [, date = '', hour, minute, second = '00', fraction = '', half, zone] =
    TIME.exec(text) ?? [];
  const two = (part: string | number | undefined): string => String(part).padStart(2, '0');
  const day = calendarDay(date, order)?.map(two).join('-');
  if (!day || (half && Number(hour) > 12)) return null;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const written = hour
    ? `${day}T${two(hours)}:${minute}:${second}${fraction.replace(',', '.')}${offsetOf(zone)}`
    : day;
  return iso.safeParse(written).success ? written : null;
}

/** A spreadsheet's count of days, such as 46115 for 3 April 2026. `null` outside the years 1990 to 2099. */
export function dateOfSerial(days: number, { fractions = false } = {}): string | null {
  if (!(days >= 32_874 && days < 73_051)) return null;
  const tickMs = fractions ? 10 : 1000;
  const ms = Math.round(((days - 25_569) * 86_400_000) / tickMs) * tickMs;
  const text = new Date(ms).toISOString();
  return fractions ? text : text.slice(0, 19).replace('T00:00:00', '');
}

const GPS_EPOCH_S = Date.UTC(1980, 0, 6) / 1000;
/** GPS time has been this far ahead of UTC since 2017. */
export const GPS_AHEAD_S = 18;

/** Seconds since 1970 in UTC, from a GPS week and the seconds into it. NaN for the week of a receiver with no fix. */
export function gpsTimeS(week: number, seconds: number): number {
  return week > 0 ? GPS_EPOCH_S + week * 604_800 + seconds - GPS_AHEAD_S : NaN;
}
