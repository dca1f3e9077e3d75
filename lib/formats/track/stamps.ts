import { dateOfSerial, isoDate, type DateOrder } from '@/lib/formats/fields/dates';
import { parseDecimal } from '@/lib/geo/angle';

const STAMP =
  /^(?:(.{6,30}?)[T ,_]+)?(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([AP]M)? ?(Z|UTC|GMT)?(?: ?([+-])(\d\d?):?(\d\d)?)?$/i;
const SECONDS = /^\d\d(?:[.,]\d+)?$/;
/** What a spreadsheet leaves of a time with fractions when it saves a log: 07:31.2. */
const MINUTES_ONLY = /^(\d\d):(\d\d[.,]\d+)$/;

/** What a written time holds: a date too, only the time of day, or only the minutes and seconds. */
export function stampKind(text: string): 'dated' | 'day' | 'hour' | null {
  if (MINUTES_ONLY.test(text)) return 'hour';
  const match = STAMP.exec(text);
  return match && (match[1] ? 'dated' : 'day');
}

export function statesZone(text: string): boolean {
  const [utc, sign] = STAMP.exec(text)?.slice(6) ?? [];
  return Boolean(utc ?? sign);
}

/** How far a zone such as "UTC+3" or "+05:30" is ahead, in seconds. A bare number is hours, or else minutes. */
export function zoneS(text: string): number {
  const offset = text.replace(/^(?:UTC|GMT|Z) ?/i, '').replace('−', '-');
  const [, sign, hours, minutes] =
    /^([+-]?)(\d\d?):(\d\d)$/.exec(offset) ?? /^([+-])(\d\d)(\d\d)$/.exec(offset) ?? [];
  if (hours) return Number(`${sign}60`) * (Number(hours) * 60 + Number(minutes));
  const count = text ? Number(offset) : NaN;
  return count * (Math.abs(count) <= 14 ? 3600 : Math.abs(count) <= 840 ? 60 : 1);
}

export function withFullYear(text: string): string {
  return text.replace(/^(\d\d?([./])\d\d?\2)(\d\d)(?= |$)/, '$120$3');
}

/** Reads dates as seconds since 1970. A log has one date in most rows, so the last is remembered. */
export function dayReader(order: DateOrder): (text: string) => number {
  let [lastText, lastS] = ['', NaN];
  return (text) => {
    if (text !== lastText) {
      const date = /^\d{5}$/.test(text)
        ? dateOfSerial(Number(text))
        : isoDate(withFullYear(text), order);
      lastS = Date.parse(date?.slice(0, 10) ?? '') / 1000;
      lastText = text;
    }
    return lastS;
  };
}

/** Reads a time as seconds, since 1970 if it has a date. One with no zone is taken as UTC. NaN if it is no time. */
export function stampReader(order: DateOrder): (text: string) => number {
  const readDay = dayReader(order);
  const number = (digits = '0'): number => Number(digits.replace(',', '.'));
  // In a fast log, most stamps differ from the one above only in their seconds.
  let last = { before: '', after: '', length: -1, minuteS: NaN, aheadS: 0 };
  return (text) => {
    const { before, after } = last;
    if (
      text.length === last.length &&
      text.slice(0, before.length) === before &&
      text.endsWith(after)
    ) {
      const second = text.slice(before.length, text.length - after.length);
      if (SECONDS.test(second)) return last.minuteS + (parseDecimal(second) ?? NaN) - last.aheadS;
    }
    const match = STAMP.exec(text);
    if (!match) {
      const [, minutes = 'none', seconds] = MINUTES_ONLY.exec(text) ?? [];
      return number(minutes) * 60 + number(seconds);
    }
    const [, date, hour, minute, second, half, , sign, zoneHour, zoneMinute] = match;
    const hours = half ? (number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : number(hour);
    const aheadS = sign ? Number(`${sign}60`) * (number(zoneHour) * 60 + number(zoneMinute)) : 0;
    const minuteS = (date ? readDay(date) : 0) + hours * 3600 + number(minute) * 60;
    if (second && text.length < 60) {
      const start = text.indexOf(`:${minute}:`, date?.length) + 4;
      const [head, tail] = [text.slice(0, start), text.slice(start + second.length)];
      last = { before: head, after: tail, length: text.length, minuteS, aheadS };
    }
    return minuteS + number(second) - aheadS;
  };
}
