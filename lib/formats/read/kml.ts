import { phrase } from '@/lib/errors/phrase';
import { isOwnLabel, isOwnRecord } from '@/lib/formats/flat-record';
import { cornerKey, emptyGeometry, type Geometry, type Path } from '@/lib/formats/layer';
import { limits } from '@/lib/formats/limits';
import { linkedPictures } from '@/lib/formats/photo-names';
import { excerpt, valuesFrom, type Values } from '@/lib/formats/storable';
import type { Row } from '@/lib/formats/table/row';
import { shapeFaultPhrase } from '@/lib/geo/shape-fault';
import type { IgnoredKind } from '@/lib/records/file-vocabulary';
import { htmlTable } from './html-table';
import { startOf, type InputFile, type ReadContext, type Reader } from './reader';
import {
  child,
  childText,
  descendants,
  hasElement,
  rootName,
  xmlRecords,
  type Element,
} from './xml';

/** One gx:Track or LineString. A track lists its times apart from its positions. */
interface TrackPath {
  element?: Element;
  times: string[];
  tuples: string[];
  isRelative: boolean;
}

/** Drone tools fill `relativeToGround` with the height above take-off, so it is not taken at its word. */
const HEADINGS = ['lat', 'lon', 'time', 'altitude', 'relative height'];

function* rowsOf({ times, tuples, isRelative }: TrackPath): Generator<Row> {
  // Times and positions are paired by their order alone, so unequal lists cannot be trusted.
  const paired = times.length === tuples.length;
  for (const [index, tuple] of tuples.entries()) {
    const [lon = '0', lat = '0', z] = tuple ? tuple.split(/[\s,]+/, 3) : [];
    const time = (paired && times[index]) || undefined;
    const heights = isRelative ? [undefined, z] : [z];
    yield { number: index + 1, cells: [lat, lon, time, ...heights], startsLine: index === 0 };
  }
}

/** A KML document's tracks, or its lines, as the rows of a table. */
function* kmlTrackRows(xml: string, kind: 'Track' | 'LineString'): Generator<Row> {
  yield { number: 0, cells: HEADINGS };
  let path: TrackPath = { times: [], tuples: [], isRelative: false };
  let relativeGroup: Element | undefined;
  const wanted = ['altitudeMode', ...(kind === 'Track' ? ['when', 'coord'] : ['coordinates'])];
  for (const element of xmlRecords(xml, wanted, ['ExtendedData', 'Polygon', 'Model'])) {
    yield { number: 0, cells: [] };
    const { name, parent } = element ?? {};
    const text = element?.text.trim() ?? '';
    if (parent?.name === 'MultiTrack' && text === 'relativeToGround') relativeGroup = parent;
    if (parent?.name !== kind) continue;
    if (parent !== path.element) {
      yield* rowsOf(path);
      const isRelative = relativeGroup !== undefined && parent.parent === relativeGroup;
      path = { element: parent, times: [], tuples: [], isRelative };
    }
    if (name === 'altitudeMode') path.isRelative = text === 'relativeToGround';
    else if (name === 'when') path.times.push(text);
    else if (name === 'coord') path.tuples.push(text);
    else path.tuples = text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').split(' ');
  }
  yield* rowsOf(path);
}

const FEATURES_IGNORED: Record<string, IgnoredKind> = {
  GroundOverlay: 'overlay',
  ScreenOverlay: 'overlay',
  PhotoOverlay: 'overlay',
  NetworkLink: 'link',
  Tour: 'model',
};
const LINES = ['LineString', 'LinearRing'];
const TRACKS = ['Track', 'MultiTrack'];
const PLAN = /xmlns:wpml=|<name>[^<]{0,60} Plan KML<\/name>/;
/** How much of a line's text is compared with the placemarks beside it. */
const PATH_LENGTH = 50_000;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Tuples are split by spaces and their numbers by commas, though many writers space those too. */
function tuplesOf(element: Element, geometry: Geometry): number[][] {
  const text = childText(element, 'coordinates');
  if (text.length > limits.length) {
    geometry.problem ??= shapeFaultPhrase('too-many-corners');
    return [];
  }
  const written = text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').split(' ');
  const tuples = written.map((tuple) => tuple.replace(/,$/, '').split(','));
  const sound = (tuple: string[]): boolean =>
    tuple.length >= 2 &&
    tuple.every((number) => NUMBER.test(number)) &&
    // "37,1,49,3" is a pair with decimal commas, not a place at 37°E 1°N.
    (tuple.length <= 3 || (tuple.length === 4 && tuple.join().includes('.')));
  if (tuples.every(sound)) return tuples.map((tuple) => tuple.map(Number));
  geometry.problem ??= text
    ? phrase('row.badPosition', { text: excerpt(text) })
    : phrase('row.noPosition');
  return [];
}

function gather(element: Element, geometry: Geometry): Geometry {
  for (const inner of element.children) {
    if (inner.name === 'Point') {
      for (const point of tuplesOf(inner, geometry)) geometry.points.push(point);
    } else if (inner.name === 'Polygon') {
      const rings = (boundary: string): number[][][] =>
        descendants(inner, boundary)
          .flatMap((side) => descendants(side, 'LinearRing'))
          .map((ring) => tuplesOf(ring, geometry));
      const [outer = [], ...further] = rings('outerBoundaryIs');
      geometry.parts.push([outer, ...rings('innerBoundaryIs')]);
      for (const ring of further) geometry.parts.push([ring]);
    } else if (LINES.includes(inner.name)) {
      geometry.lines++;
    } else if (/^Multi|^GeometryCollection$/.test(inner.name)) {
      gather(inner, geometry);
    }
  }
  return geometry;
}

function dataOf(element: Element | undefined): [string, string][] {
  return (element?.children ?? []).flatMap((inner): [string, string][] => {
    const name = inner.attributes.name ?? inner.name;
    if (inner.name === 'Data') return [[name, childText(inner, 'value')]];
    return inner.children.length > 0 ? dataOf(inner) : [[name, inner.text.trim()]];
  });
}

/** A folder's name is noted in its `text` when the name's own element goes by. */
function folderOf({ parent }: Element): string[] {
  if (!parent) return [];
  const isFolder =
    parent.name === 'Folder' || (parent.name === 'Document' && parent.parent?.parent);
  return isFolder && parent.text ? [...folderOf(parent), parent.text] : folderOf(parent);
}

function valuesOf(placemark: Element): Values {
  const filled = ([, value]: [string, string]): boolean => value !== '';
  const data = dataOf(child(placemark, 'ExtendedData')).filter(filled);
  const extended = valuesFrom(data);
  const own = isOwnRecord(extended);
  const name = childText(placemark, 'name');
  const description = childText(placemark, 'description');
  const table = own ? null : htmlTable(description);
  // The table often repeats the name, and the extended data.
  const tabled = (table?.pairs ?? []).filter(
    ([key, value]) => extended[key] !== value && !(/^name$/i.test(key) && value === name),
  );
  const standard: [string, string][] = [
    ['name', own && isOwnLabel(name, extended) ? '' : name],
    ['description', table ? (table.rest === name ? '' : table.rest) : description],
    ['photos', table ? linkedPictures(description).join('; ') : ''],
    ['address', childText(placemark, 'address')],
    ['time', childText(child(placemark, 'TimeStamp'), 'when')],
    ['begin', childText(child(placemark, 'TimeSpan'), 'begin')],
    ['end', childText(child(placemark, 'TimeSpan'), 'end')],
    ['folder', own ? '' : folderOf(placemark).join(' / ')],
  ];
  const added = standard.filter(([key, value]) => value !== '' && extended[key] !== value);
  return valuesFrom(own ? [...data, ...added] : [...added, ...data, ...tabled]);
}

function pathOf(xml: string): Path | undefined {
  const [, first] = /[<:]coord>([^<]{0,100})/.exec(xml) ?? [];
  const keyOf = (tuple: string): string =>
    cornerKey(
      tuple
        .trim()
        .split(/[\s,]+/)
        .map(Number),
    );
  if (first !== undefined) return { kind: 'track', corners: [keyOf(first)] };
  const start = xml.search(/[<:]LineString[\s>]/);
  if (start < 0) return undefined;
  const [, tuples = ''] = /coordinates>([^<]*)/.exec(xml.slice(start, start + PATH_LENGTH)) ?? [];
  return { kind: 'line', corners: tuples.trim().split(/\s+/).map(keyOf) };
}

/** DJI's WPML numbers each waypoint in an element of its own, and QGroundControl in the description. */
function isWaypoint(placemark: Element): boolean {
  return (
    child(placemark, 'index') !== undefined ||
    /^Index: \d+\s[^]{0,200}Alt AMSL:/.test(childText(placemark, 'description'))
  );
}

async function readKml(
  { name, text: xml, encoding }: InputFile,
  context: ReadContext,
): Promise<void> {
  const { contents } = context;
  await context.inspectXml?.(xml);
  if (contents.purpose === 'track') {
    const kind = hasElement(xml, 'coord') ? 'Track' : 'LineString';
    await context.takeTable({
      name,
      format: 'kml',
      encoding,
      rows: kmlTrackRows(xml, kind),
      isLog: true,
    });
    // Beside a line, which has no times, the fixes may be listed as placemarks that have them.
    if (kind === 'Track' || !hasElement(xml, 'TimeStamp')) return;
  }

  const isPlan = PLAN.test(startOf(xml));
  const layer = contents.addLayer(name, 'kml', { encoding, isPlan, path: pathOf(xml) });
  const skipsWaypoints = isPlan && contents.options.as !== 'detections';
  const wanted = ['Placemark', 'Point', 'Polygon', 'name', ...Object.keys(FEATURES_IGNORED)];
  let number = 0;
  for (const element of xmlRecords(xml, wanted, [...TRACKS, 'LineString', 'Style', 'Model'])) {
    if (!element) continue;
    const ignoredAs = FEATURES_IGNORED[element.name];
    if (ignoredAs) {
      contents.ignore(ignoredAs, childText(element, 'name'));
    } else if (element.name === 'name') {
      if (element.parent) element.parent.text = element.text.trim().slice(0, 1000);
    } else if (skipsWaypoints && isWaypoint(element)) {
      number++;
      contents.ignore('waypoint', childText(element, 'name'));
    } else {
      number++;
      // KML 2.0 let a schema give placemarks a tag of its own, so only their geometry is known to us.
      const bare = element.name !== 'Placemark';
      const geometry = gather(
        bare ? { ...element, children: [element] } : element,
        emptyGeometry(),
      );
      const values = bare ? { name: element.parent?.text ?? '' } : valuesOf(element);
      contents.budget.spend('values', Object.keys(values).length);
      contents.budget.spendCorners(geometry.parts);
      const tracked = TRACKS.some((tag) => descendants(element, tag).length > 0);
      const modelled = descendants(element, 'Model').length > 0;
      if (tracked || modelled) contents.ignore(tracked ? 'track' : 'model', values.name);
      const more =
        geometry.problem || geometry.points.length + geometry.parts.length + geometry.lines > 0;
      if (more || !(tracked || modelled)) contents.add(layer, number, values, geometry);
    }
  }
}

export const kmlReader: Reader = {
  recognises: ({ text }) =>
    ['kml', 'Document', 'Folder', 'Placemark'].includes(rootName(text) ?? ''),
  read: readKml,
};
