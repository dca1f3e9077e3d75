import type { Contents } from '@/lib/formats/contents';
import { crsOf, fromGeoJson, GEOMETRY_TYPE, typeOf } from '@/lib/formats/geometry';
import type { Layer } from '@/lib/formats/layer';
import { limits, pastLimit, unreadable } from '@/lib/formats/limits';
import { isObject, valuesFrom, type Values } from '@/lib/formats/storable';
import { cellOfValue, type Row } from '@/lib/formats/table/row';
import { esriFeatureSets, readEsriJson } from './esri-json';
import { parseJson } from './json';
import { isPlanJson, readPlanJson } from './plans';
import type { InputFile, ReadContext, Reader } from './reader';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A feature's lines, each with the times that converters from GPX put beside it. */
function linesIn(feature: Values): { corners: unknown[]; times: unknown[] }[] {
  const { type, coordinates } = isObject(feature.geometry) ? feature.geometry : feature;
  const { coordTimes, coordinateProperties, times } = isObject(feature.properties)
    ? feature.properties
    : ({} as Values);
  const all = listOf(
    coordTimes ?? (isObject(coordinateProperties) ? coordinateProperties.times : times),
  );
  if (type === 'LineString') return [{ corners: listOf(coordinates), times: all }];
  if (type !== 'MultiLineString') return [];
  return listOf(coordinates).map((line, index) => ({
    corners: listOf(line),
    times: listOf(all[index]),
  }));
}

/** GeoJSON's lines as the rows of a table. */
function* lineRows(features: Values[]): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'altitude'] };
  let number = 0;
  for (const { corners, times } of features.flatMap(linesIn)) {
    for (const [index, corner] of corners.entries()) {
      const [x = 0, y = 0, z] = listOf(corner);
      const time = times.length === corners.length ? times[index] : undefined;
      yield { number: ++number, cells: [y, x, time, z].map(cellOfValue), startsLine: index === 0 };
    }
  }
}

const FEATURE_MEMBERS = ['type', 'geometry', 'properties', 'bbox', 'crs'];

function isGeoJson(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isGeoJson);
  if (!isObject(value)) return false;
  const isGeometry =
    GEOMETRY_TYPE.test(typeOf(value)) && ('coordinates' in value || 'geometries' in value);
  return (
    isGeometry ||
    Array.isArray(value.features) ||
    typeOf(value) === 'feature' ||
    isObject(value.geometry)
  );
}

function valuesOf(feature: Values): Values {
  const properties = isObject(feature.properties) ? feature.properties : {};
  const foreign = Object.entries(feature).filter(
    ([name, value]) => !FEATURE_MEMBERS.includes(name) && value !== properties[name],
  );
  return valuesFrom([...Object.entries(properties), ...foreign]);
}

/** Each feature, however the collections nest, with the system that is named for it. */
function* featuresIn(item: unknown, inherited?: string): Generator<[Values, string | undefined]> {
  if (Array.isArray(item)) {
    for (const inner of item) yield* featuresIn(inner, inherited);
    return;
  }
  const member = isObject(item) ? item : {};
  const crs = crsOf(member) ?? inherited;
  if (Array.isArray(member.features)) yield* featuresIn(member.features, crs);
  else yield [member, crs];
}

async function readFeatures(json: unknown, layer: Layer, contents: Contents): Promise<void> {
  let number = 0;
  for (const [member, crs] of featuresIn(json)) {
    const bare = GEOMETRY_TYPE.test(typeOf(member)) && !('geometry' in member);
    const geometry = fromGeoJson(bare ? member : member.geometry, crs);
    if (geometry.lines > 0 && linesIn(member).some(({ times }) => times.length > 0))
      layer.path = { kind: 'track', corners: [] };
    contents.add(layer, ++number, bare ? {} : valuesOf(member), geometry);
  }
}

/** Hands on the lines as a track, and says whether there were any. */
async function takeLines(
  json: unknown,
  { name, encoding }: InputFile,
  context: ReadContext,
): Promise<boolean> {
  const lines = [...featuresIn(json)].filter(([feature]) => linesIn(feature).length > 0);
  if (lines.length === 0) return false;
  const code = lines[0]?.[1];
  const rows = lineRows(lines.map(([feature]) => feature));
  await context.takeTable({
    name,
    format: 'geojson',
    encoding,
    rows,
    isLog: true,
    declared: code ? { code } : undefined,
  });
  return true;
}

function* recordRows(records: Values[]): Generator<Row> {
  const names = new Set<string>();
  for (const record of records) for (const name in record) names.add(name);
  if (names.size > limits.columns) throw pastLimit('columns');
  const headings = [...names];
  yield { number: 0, cells: headings };
  for (const [index, record] of records.entries()) {
    const cells = headings.map((name) =>
      Object.hasOwn(record, name) ? cellOfValue(record[name]) : undefined,
    );
    yield { number: index + 1, cells };
  }
}

/** GeoJSON, Esri JSON, or a plain list of records, which is read as a table. */
async function readJson(file: InputFile, context: ReadContext): Promise<void> {
  const { name, text, encoding } = file;
  const { contents } = context;
  const json = parseJson(text, contents.budget);
  if (await context.takeJson?.(json)) return;
  if (isPlanJson(json)) return readPlanJson(json, file, contents);
  const sets = esriFeatureSets(json);
  if (sets.length > 0) return readEsriJson(sets, file, contents);
  if (isGeoJson(json)) {
    if (contents.purpose === 'track' && (await takeLines(json, file, context))) return;
    return readFeatures(json, contents.addLayer(name, 'geojson', { encoding }), contents);
  }
  if (!Array.isArray(json) || json.length === 0 || !json.every(isObject))
    throw unreadable('format');
  // Parsing has counted these values already, and the table counts them again as its cells.
  contents.budget.spend('values', -json.reduce((sum, row) => sum + Object.keys(row).length, 0));
  return context.takeTable({ name, format: 'json', encoding, rows: recordRows(json) });
}

export const jsonReader: Reader = {
  recognises: ({ text }) => /^\x1e?(?:\{|\[\s*[[\]{])/.test(text.trimStart().slice(0, 200)),
  read: readJson,
};
