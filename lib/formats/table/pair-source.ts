import type { Position } from '@/lib/geo/position';
import { headingWords } from '@/lib/formats/heading-words';
import { readHeading } from './heading';
import { cellText, type Row } from './row';
import { utmZone, type AxisColumns, type PairSource } from './source';

/** A possible header row, and the rows under it by which to test it. */
export interface TableHead {
  headings: string[];
  sample: Row[];
  mission: Position;
}

const SUBDIVISION = /^(?:min|minutes?|minutos|m|sec|seconds?|segundos|s|хв|хвилини|сек|секунди)$/;
const AXIS =
  /^(?:lat|lon|lng|long|latitude?|longitude?|широт.|довгот.|долгот.|[blnexy]|gps|decimal|dec|\d+)$/;

/** "Lat (m)" and "Min" head minutes. "Altitude [m]" and a bare "[m]" are metres. */
function headsSubdivision(heading: string): boolean {
  const words = headingWords(heading);
  const rest = words.filter((word) => !SUBDIVISION.test(word));
  if (rest.length === words.length) return words.length === 0;
  return rest.length > 0
    ? rest.every((word) => AXIS.test(word))
    : !/[[(] ?[ms] ?[\])]/i.test(heading);
}

export function textsOf({ sample }: TableHead, column: number): string[] {
  return sample.map(({ cells }) => cellText(cells[column])).filter(Boolean);
}

export function mostly(texts: string[], test: (text: string) => unknown): boolean {
  return texts.filter(test).length > texts.length / 2;
}

/** Whole degrees alone would put a point tens of kilometres off, so the columns after them are joined on. */
export function axisAt(tableHead: TableHead, column: number): AxisColumns {
  const columns = [column];
  const next = (): number => column + columns.length;
  const isPart = (): boolean => {
    const numbersIn = (at: number): string[] =>
      textsOf(tableHead, at).filter((text) => /\d/.test(text));
    // A receiver writes 0 while it has no fix, which says nothing of how it writes a position.
    const before = numbersIn(next() - 1);
    const telling = before.some((text) => text !== '0')
      ? before.filter((text) => text !== '0')
      : before;
    const whole = mostly(telling, (text) => /^-?\d{1,3}[°']?$/.test(text));
    const small = mostly(numbersIn(next()), (text) => /^[0-5]?\d(?:[.,]\d+)?['"]?$/.test(text));
    return whole && small && headsSubdivision(tableHead.headings[next()] ?? '');
  };
  while (columns.length < 3 && isPart()) columns.push(next());
  const letters = textsOf(tableHead, next());
  const isHemisphere = (pattern: RegExp): boolean => mostly(letters, (text) => pattern.test(text));
  const heading = tableHead.headings[next()] ?? '';
  if (
    /^$|hem|ref|dir|lat|lon|^[ne]\W?[swo]$|півкул/i.test(heading) &&
    (isHemisphere(/^[NS]$/i) || isHemisphere(/^[EWO]$/i))
  ) {
    columns.push(next());
  }
  return { columns, hemisphere: readHeading(tableHead.headings[column] ?? '')?.hemisphere };
}

/** "Zone" is as often a part of the site, so a bare number counts only near the mission's own zone. */
function zoneColumns(tableHead: TableHead): number[] {
  const ownZone = Math.floor(tableHead.mission.lon / 6) + 31;
  const headed = (pattern: RegExp, test: (text: string) => unknown): number =>
    tableHead.headings.findIndex(
      (heading, column) => pattern.test(heading) && mostly(textsOf(tableHead, column), test),
    );
  const zone = headed(
    /zon[ea]|huso|зона|utm|gzd/i,
    (text) => Math.abs((utmZone(text)?.number ?? NaN) - ownZone) <= 3,
  );
  if (zone < 0) return [];
  const lettered = mostly(textsOf(tableHead, zone), (text) => utmZone(text)?.letter);
  const band = lettered
    ? -1
    : headed(/band|hemis|letter|півкул/i, (text) => utmZone(`1${text}`)?.letter);
  return band < 0 ? [zone] : [zone, band];
}

export function pairSource(
  tableHead: TableHead,
  northColumn: number,
  eastColumn: number,
  headedXY = false,
): PairSource {
  const [north, east] = [axisAt(tableHead, northColumn), axisAt(tableHead, eastColumn)];
  // Spare cells after one coordinate alone are not its minutes.
  if (north.columns.length !== east.columns.length) {
    for (const axis of [north, east]) {
      axis.columns = axis.columns.filter(
        (column, index) => index === 0 || tableHead.headings[column],
      );
    }
  }
  return { kind: 'pair', north, east, zone: zoneColumns(tableHead), headedXY };
}
