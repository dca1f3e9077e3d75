import { phrase } from '@/lib/errors/phrase';
import type { Contents } from '@/lib/formats/contents';
import { emptyGeometry, type Geometry } from '@/lib/formats/layer';
import { excerpt, valuesFrom, type Values } from '@/lib/formats/storable';
import { parseDecimal } from '@/lib/geo/angle';
import { WGS84 } from '@/lib/geo/reference-systems';
import type { InputFile, Reader } from './reader';
import {
  child,
  childText,
  descendants,
  hasElement,
  rootName,
  xmlRecords,
  type Element,
} from './xml';

/** What TAK writes for a height or an error that it does not know. */
const UNKNOWN = 9_999_999;

function geometryOf(event: Element): Geometry {
  const geometry = emptyGeometry();
  const pair = (lat = '', lon = ''): number[] => {
    const [x, y] = [parseDecimal(lon), parseDecimal(lat)];
    if (x === null || y === null)
      geometry.problem ??= phrase('row.badPosition', { text: excerpt(`${lat} ${lon}`) });
    return [x ?? NaN, y ?? NaN];
  };
  const corners = [
    ...descendants(event, 'link').flatMap(({ attributes: { point } }) =>
      point ? [pair(...(point.split(',', 2) as [string, string]))] : [],
    ),
    ...descendants(event, 'vertex').map(({ attributes: { lat, lon } }) => pair(lat, lon)),
  ];
  if (corners.length < 2) {
    const { lat, lon } = child(event, 'point')?.attributes ?? {};
    geometry.points.push(pair(lat, lon));
    return geometry;
  }
  // The point of a drawn shape is only its centre. A rectangle does not repeat its first corner.
  const closed =
    event.attributes.type === 'u-d-r' ||
    descendants(event, 'polyline')[0]?.attributes.closed === 'true' ||
    String(corners[0]) === String(corners.at(-1));
  if (closed) geometry.parts.push([corners]);
  else geometry.lines++;
  return geometry;
}

function valuesOf(event: Element): Values {
  const detail = child(event, 'detail');
  const { hae, ce } = child(event, 'point')?.attributes ?? {};
  const known = (metres?: string): string | undefined =>
    Number(metres) < UNKNOWN ? metres : undefined;
  const entries = Object.entries({
    name: child(detail, 'contact')?.attributes.callsign,
    remarks: childText(detail, 'remarks'),
    time: event.attributes.time,
    uid: event.attributes.uid,
    cot_type: event.attributes.type,
    elevation: known(hae),
    accuracy_m: known(ce),
    radius_m: descendants(event, 'ellipse')[0]?.attributes.major,
  });
  return valuesFrom(entries.filter(([, value]) => value));
}

/** Cursor on Target, the XML of TAK. A data package has a file for each marker, and they all make one layer. */
function readCot({ text, encoding }: InputFile, contents: Contents): void {
  const layer =
    contents.layers.find(({ format }) => format === 'cot') ??
    contents.addLayer('', 'cot', { encoding, declared: { code: WGS84 } });
  for (const event of xmlRecords(text, ['event'])) {
    if (!event) continue;
    const values = valuesOf(event);
    const { type = '' } = event.attributes;
    if (type.startsWith('b-m-r')) {
      contents.ignore('route', values.name);
    } else if (/^(?:t-|b-t-f)/.test(type)) {
      // Chat and the network's own messages carry the position of whoever sent them.
      contents.ignore('text', values.remarks ?? type);
    } else {
      const geometry = geometryOf(event);
      contents.budget.spend('values', Object.keys(values).length);
      contents.budget.spendCorners(geometry.parts);
      contents.add(layer, layer.features.length + 1, values, geometry);
    }
  }
}

export const cotReader: Reader = {
  recognises: ({ text }) => /^events?$/.test(rootName(text) ?? '') && hasElement(text, 'point'),
  read: (file, { contents }) => readCot(file, contents),
};
