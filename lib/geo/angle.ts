/** One coordinate as it was typed. */
export interface Angle {
  degrees: number;
  /** Known when the text names a hemisphere. */
  axis: 'lat' | 'lon' | null;
  /** How many of degrees, minutes and seconds were written. */
  parts: number;
}

const MAX_LENGTH = 60;
const PLAIN = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^-?\d{1,3}(?:([ ,.'’])\d{3})(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;

const HEMISPHERE_WORDS: Record<string, string> = {
  N: 'north|norte|північн\\p{L}*(?: широт.)?|пн(?:\\.? ?ш)?|с(?:\\.? ?ш)?',
  S: 'south|sur|південн\\p{L}*(?: широт.)?|пд(?:\\.? ?ш)?|ю(?:\\.? ?ш)?',
  E: 'east|este|східн\\p{L}*(?: довгот.)?|сх(?:\\.? ?д)?|в(?:\\.? ?д)?|е',
  W: 'west|oeste|o|західн\\p{L}*(?: довгот.)?|зх(?:\\.? ?д)?|з(?:\\.? ?д)?',
};
const HEMISPHERES = Object.entries(HEMISPHERE_WORDS).map(
  ([letter, words]) =>
    [
      letter,
      new RegExp(`(?<!\\p{L})(?:${words}|${letter.toLowerCase()})(?!\\p{L})\\.?`, 'gu'),
    ] as const,
);
const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const SEXAGESIMAL = new RegExp(
  `^([NSEW])? ?([+-])? ?${NUMBER}(?:(?: ?° ?| ?: ?|[ _-])${NUMBER}(?:(?: ?' ?| ?: ?|[ _-])${NUMBER} ?"?| ?')?| ?°)? ?,? ?([NSEW])?$`,
);

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Up to 15 digits, perhaps with a point among them, or else NaN. Both sides of the division are exact,
 * so it gives what `Number` does, in a third of the time. A large log has fifty million numbers.
 */
function shortDecimal(text: string): number {
  let whole = 0;
  let point = -1;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) whole = whole * 10 + digit;
    else if (point < 0 && at > 0 && text[at] === '.') point = at;
    else return NaN;
  }
  if (text.length === 0 || text.length > 15) return NaN;
  return point < 0 ? whole : whole / (POWERS_OF_TEN[text.length - 1 - point] ?? NaN);
}

/** A number with a decimal point or comma, or `null`. "362,325" is therefore 362.325. */
export function parseDecimal(text: string): number | null {
  if (text.length > MAX_LENGTH) return null;
  const short = shortDecimal(text);
  if (!Number.isNaN(short)) return short;
  if (PLAIN.test(text)) {
    const value = Number(text.includes(',') ? text.replace(',', '.') : text);
    return Number.isFinite(value) ? value : null;
  }
  const tidy = text.trim().replace(/^[−–]/, '-');
  return tidy === text ? null : parseDecimal(tidy);
}

/** A grid coordinate, which may have its thousands grouped: "5 463 689,57" or "5,463,689.57". */
export function parseMetres(text: string): number | null {
  const plain = parseDecimal(text);
  if (plain !== null || text.length > MAX_LENGTH) return plain;
  const bare = text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?[mм]? ?[EN]?$/i, '');
  const separator = GROUPED.exec(bare)?.[1];
  return parseDecimal(bare) ?? (separator ? parseDecimal(bare.replaceAll(separator, '')) : null);
}

/** Brings the many marks and hemisphere words in use down to ° ' " and N S E W. */
export function normaliseAngles(text: string): string {
  const marked = text
    .toLowerCase()
    .replace(/[\u200b-\u200f\u202a-\u202e\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[−–—‑]/g, '-')
    .replace(/[′’‘ʼ´`ʹ]/g, "'")
    .replace(/[″”“ʺ˝]|''/g, '"')
    .replace(/(\d ?)m( ?[\d.,]+ ?)s(?=[\s,;]|[nsew](?!\p{L})|$)/gu, `$1'$2"`)
    .replace(/â?[°º˚⁰*^]|(?<=\d)[oо](?= ?\d[\d.,]* ?')|(?<=\d ?)(?:deg(?:rees)?|град\.?|d)/g, '°')
    .replace(/(?<=\d ?)(?:min|хв\.?|мин\.?|m)/g, "'")
    .replace(/(?<=\d ?)(?:sec|seg|сек\.?)/g, '"')
    // Surveyors put the mark above the decimal point: 37".483
    .replace(/(\d)([°'"])(\.\d+)/g, '$1$3$2');
  return HEMISPHERES.reduce(
    (result, [letter, words]) => result.replace(words, letter),
    marked,
  ).trim();
}

/** Degrees and minutes run together, as receivers and notices write them: 4918.6247N, 0370621E. */
function splitCompact(digits: string, axis: Angle['axis']): string[] {
  const pattern =
    axis === 'lat'
      ? /^(\d\d)(?:(\d\d)(?=\d\d))?(\d\d(?:[.,]\d+)?)$/
      : /^(\d{3}|\d\d(?=\d\d[.,]))(?:(\d\d)(?=\d\d))?(\d\d(?:[.,]\d+)?)$/;
  return pattern.exec(digits)?.slice(1).filter(Boolean) ?? [digits];
}

/** For text that has been through `normaliseAngles`. */
export function readAngle(text: string): Angle | null {
  const [, before, sign, first, second, third, after] = SEXAGESIMAL.exec(text.trim()) ?? [];
  if (first === undefined || (before && after)) return null;
  const hemisphere = before ?? after;
  const negative = hemisphere === 'S' || hemisphere === 'W';
  if (hemisphere && sign && negative !== (sign === '-')) return null;

  const axis = hemisphere ? ('NS'.includes(hemisphere) ? 'lat' : 'lon') : null;
  const written = [first, second, third].filter((part) => part !== undefined);
  const parts = axis && written.length === 1 ? splitCompact(first, axis) : written;
  if (parts.slice(0, -1).some((part) => /[.,]/.test(part))) return null;
  const [whole = NaN, minutes = 0, seconds = 0] = parts.map((part) =>
    Number(part.replace(',', '.')),
  );
  const size = whole + minutes / 60 + seconds / 3600;
  if (minutes >= 60 || seconds >= 60) return null;
  if ((axis || parts.length > 1) && size > (axis === 'lat' ? 90 : 180)) return null;
  return { degrees: negative || sign === '-' ? -size : size, axis, parts: parts.length };
}

/** One coordinate in decimal degrees, decimal minutes or DMS. A bare number is not range-checked. */
export function parseAngle(text: string): Angle | null {
  const degrees = parseDecimal(text);
  if (degrees !== null) return { degrees, axis: null, parts: 1 };
  return text.length > MAX_LENGTH ? null : readAngle(normaliseAngles(text));
}
