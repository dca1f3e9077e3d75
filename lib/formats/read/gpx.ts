import { phrase } from '@/lib/errors/phrase';
import { isOwnLabel, isOwnRecord } from '@/lib/formats/flat-record';
import {
  cornerKey,
  emptyGeometry,
  pointGeometry,
  type Geometry,
  type Path,
} from '@/lib/formats/layer';
import { excerpt, valuesFrom, type Values } from '@/lib/formats/storable';
import type { Row } from '@/lib/formats/table/row';
import { parseDecimal } from '@/lib/geo/angle';
import type { InputFile, ReadContext, Reader } from './reader';
import { child, childText, hasElement, rootName, xmlRecords, type Element } from './xml';

/** A GPX file's track points, or its route points, as the rows of a table. */
function* gpxTrackRows(xml: string, point: 'trkpt' | 'rtept'): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'ele', 'fix'] };
  let segment: Element | undefined;
  let number = 0;
  for (const element of xmlRecords(xml, [point], ['extensions'])) {
    if (!element) {
      yield { number, cells: [] };
      continue;
    }
    const { lat, lon } = element.attributes;
    const [time, ...values] = ['time', 'ele', 'fix'].map(
      (name) => childText(element, name) || undefined,
    );
    const startsLine = element.parent !== segment;
    segment = element.parent;
    // A route's times say when it was drawn, or when it is to be flown.
    yield {
      number: ++number,
      cells: [lat, lon, point === 'trkpt' ? time : undefined, ...values],
      startsLine,
    };
  }
}

function leavesOf(element: Element | undefined): [string, string][] {
  return (element?.children ?? []).flatMap((inner): [string, string][] => {
    if (inner.name === 'link') return [['link', inner.attributes.href ?? inner.text]];
    if (inner.children.length > 0) return leavesOf(inner);
    return inner.text.trim() ? [[inner.attributes.name ?? inner.name, inner.text.trim()]] : [];
  });
}

function valuesOf(waypoint: Element): Values {
  const extensions = leavesOf(child(waypoint, 'extensions'));
  const extended = valuesFrom(extensions);
  if (!isOwnRecord(extended)) return valuesFrom(leavesOf(waypoint));
  // Our own standard elements only repeat the extensions, unless someone has edited them since.
  const [name, notes] = [childText(waypoint, 'name'), childText(waypoint, 'desc')];
  if (name && !isOwnLabel(name, extended)) extensions.push(['name', name]);
  if (notes && notes !== extended.notes) extensions.push(['desc', notes]);
  return valuesFrom(extensions);
}

function geometryOf({ attributes: { lat = '', lon = '' } }: Element): Geometry {
  const [x, y] = [parseDecimal(lon), parseDecimal(lat)];
  if (x !== null && y !== null) return pointGeometry(x, y);
  return emptyGeometry(
    lat || lon ? phrase('row.badPosition', { text: excerpt(`${lat} ${lon}`) }) : undefined,
  );
}

const CORNERS_NOTED = 1000;

function pathOf(xml: string, point: 'trkpt' | 'rtept'): Path {
  const corners: string[] = [];
  const most = point === 'trkpt' ? 1 : CORNERS_NOTED;
  for (const [tag] of xml.matchAll(new RegExp(`[<:]${point}\\s[^<>]{0,200}`, 'g'))) {
    const pair = [/lon=["']([^"']*)/, /lat=["']([^"']*)/].map((at) => Number(at.exec(tag)?.[1]));
    if (corners.push(cornerKey(pair)) === most) break;
  }
  return { kind: point === 'trkpt' ? 'track' : 'route', corners };
}

async function readGpx(
  { name, text: xml, encoding }: InputFile,
  context: ReadContext,
): Promise<void> {
  const { contents } = context;
  await context.inspectXml?.(xml);
  // A route is only a plan, so it is offered as a track only where the file has no other.
  const point = (['trkpt', 'rtept'] as const).find((tag) => hasElement(xml, tag));
  if (contents.purpose === 'track' && point)
    return context.takeTable({
      name,
      format: 'gpx',
      encoding,
      rows: gpxTrackRows(xml, point),
      isLog: true,
    });

  const layer = contents.addLayer(name, 'gpx', { encoding, path: point && pathOf(xml, point) });
  let number = 0;
  for (const element of xmlRecords(xml, ['wpt', 'trk', 'rte'], ['trkseg', 'rtept'])) {
    if (!element) continue;
    if (element.name === 'wpt') {
      const values = valuesOf(element);
      contents.budget.spend('values', Object.keys(values).length);
      contents.add(layer, ++number, values, geometryOf(element));
    } else {
      contents.ignore(element.name === 'trk' ? 'track' : 'route', childText(element, 'name'));
    }
  }
}

export const gpxReader: Reader = {
  recognises: ({ text }) => rootName(text) === 'gpx',
  read: readGpx,
};
