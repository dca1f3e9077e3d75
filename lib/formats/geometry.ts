// A geometry as GeoJSON, well-known text (WKT) or ODK gives it.
import { wktToGeoJSON } from 'betterknown';
import { phrase } from '@/lib/errors/phrase';
import { parseDecimal } from '@/lib/geo/angle';
import { epsgCode } from '@/lib/geo/reference-systems';
import { emptyGeometry, type Geometry } from './layer';
import { limits, pastLimit } from './limits';
import { excerpt, isObject, type Values } from './storable';

export const GEOMETRY_TYPE = /^(?:(?:Multi)?(?:Point|LineString|Polygon)|GeometryCollection)$/i;
const WKT_TYPE = '(?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION';
const WKT_START = new RegExp(
  String.raw`^(?:SRID=(\d+) ?; ?)?(?=(?:${WKT_TYPE}) ?(?:ZM?|M)?\s*(?:\(|EMPTY))`,
  'i',
);
const WKT_KEYWORD = new RegExp(String.raw`^(${WKT_TYPE})\s*(ZM?|M)?\s*(EMPTY)?$`);

export function typeOf(value: Values): string {
  return typeof value.type === 'string' ? value.type.toLowerCase() : '';
}

/** The `crs` member of the 2008 format, which GIS software still writes. */
export function crsOf({ crs }: Values): string | undefined {
  if (crs === undefined || crs === null) return undefined;
  const { name, code } =
    isObject(crs) && isObject(crs.properties) ? crs.properties : { name: crs, code: undefined };
  return epsgCode(excerpt(name ?? code ?? crs));
}

function gather(given: unknown, geometry: Geometry): Geometry {
  const fail = (): [] => {
    geometry.problem ??= phrase('row.badPosition', { text: excerpt(given) });
    return [];
  };
  const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : fail());
  const pair = (value: unknown): number[] => {
    const [x, y, z] = list(value).map((item) =>
      typeof item === 'string' ? parseDecimal(item) : item,
    );
    if (typeof x !== 'number' || typeof y !== 'number' || Number.isNaN(x + y)) return fail();
    return typeof z === 'number' ? [x, y, z] : [x, y];
  };
  const rings = (value: unknown): number[][][] => list(value).map((ring) => list(ring).map(pair));

  if (given === null || given === undefined) return geometry;
  const member = isObject(given) ? given : {};
  const type = typeOf(member);
  const each = (): unknown[] =>
    type.startsWith('multi') ? list(member.coordinates) : [member.coordinates];
  geometry.crs = crsOf(member) ?? geometry.crs;
  if (!GEOMETRY_TYPE.test(type)) fail();
  else if (type.endsWith('point')) for (const point of each()) geometry.points.push(pair(point));
  else if (type.endsWith('polygon')) for (const part of each()) geometry.parts.push(rings(part));
  else if (type.endsWith('linestring')) geometry.lines++;
  else for (const inner of list(member.geometries)) gather(inner, geometry);
  return geometry;
}

/** `crs` is the system that is named around the geometry. */
export function fromGeoJson(given: unknown, crs?: string): Geometry {
  return gather(given, { ...emptyGeometry(), crs });
}

export function isWkt(text: string): boolean {
  return WKT_START.test(text);
}

/**
 * The text with x, y and z in every coordinate, or `null` if it is not sound. PostGIS writes heights
 * with no Z, which the library refuses. And it would read "37°06" as 37, and drop a second geometry.
 */
function normalisedWkt(text: string): string | null {
  let [depth, measured, sound] = [0, false, true];
  const result = text.replace(/[()]|[^(),]+/g, (token, at: number) => {
    if (token === '(' && ++depth > limits.depth) throw pastLimit('depth');
    if (token === ')' && --depth === 0 && at < text.length - 1) sound = false;
    const piece = token.trim();
    if (['(', ')', ''].includes(piece)) return piece;
    const [, type, dimensions, empty = ''] = WKT_KEYWORD.exec(piece) ?? [];
    if (type) {
      measured = dimensions === 'M';
      return `${type} Z ${empty}`;
    }
    const numbers = piece.split(/\s+/, 5).map(Number);
    sound &&= numbers.length >= 2 && numbers.length <= 4 && numbers.every(Number.isFinite);
    return `${numbers[0]} ${numbers[1]} ${measured ? 0 : (numbers[2] ?? 0)}`;
  });
  return sound ? result : null;
}

/** Reads the SRID prefix that PostGIS adds, too. `null` if the text is not WKT at all. */
export function parseWkt(text: string): Geometry | null {
  const start = WKT_START.exec(text);
  if (!start) return null;
  if (text.length > limits.length) throw pastLimit('length');
  const wkt = normalisedWkt(text.slice(start[0].length).trim().toUpperCase());
  try {
    const geometry = wkt && fromGeoJson(wktToGeoJSON(wkt), start[1] && epsgCode(start[1]));
    if (geometry && !geometry.problem) return geometry;
  } catch {
    // The library throws on malformed text, which makes a bad row like any other fault.
  }
  return emptyGeometry(phrase('row.badPosition', { text: excerpt(text) }));
}

const ODK_NUMBER = String.raw`-?\d+(?:\.\d+)?(?:E-?\d+)?`;
const ODK_POINT = new RegExp(
  String.raw`^(-?\d\d?\.\d+) (-?\d{1,3}\.\d+)(?: (${ODK_NUMBER})(?: (${ODK_NUMBER}))?)?$`,
);
const ODK_START = new RegExp(
  String.raw`^-?\d\d?\.\d+ -?\d{1,3}\.\d+ ${ODK_NUMBER} ${ODK_NUMBER}(?:$| ?;)`,
);

/** Whether the text can hardly be anything but ODK's, whatever its column is called. */
export function isOdk(text: string): boolean {
  return ODK_START.test(text);
}

/**
 * The answers of ODK, KoboToolbox and SurveyCTO. A geopoint is "latitude longitude altitude accuracy".
 * Several with semicolons between them are a geoshape if they end where they began, and a geotrace if not.
 */
export function parseOdk(text: string): Geometry | null {
  if (!/^-?\d\d?\.\d+ -?\d{1,3}\.\d+(?: -?\d| ?;)/.test(text)) return null;
  const matches = text
    .replace(/;\s*$/, '')
    .split(';')
    .map((point) => ODK_POINT.exec(point.trim()));
  const points = matches.flatMap((match) => (match ? [[Number(match[2]), Number(match[1])]] : []));
  if (points.length < matches.length) return null;
  const geometry = emptyGeometry();
  if (points.length > 1) {
    const closed = String(points[0]) === String(points.at(-1));
    return closed ? { ...geometry, parts: [[points]] } : { ...geometry, lines: 1 };
  }
  const [, , , altitude, accuracy] = matches[0] ?? [];
  const point = [...(points[0] ?? []), Number(altitude ?? 0)];
  return { ...geometry, points: [point], accuracyM: Number(accuracy) || undefined };
}
