import type { Row } from '@/lib/formats/table/row';
import { xmlRecords, type Element } from './xml';

/** One gx:Track or LineString. A track lists its times apart from its positions. */
interface Path {
  element?: Element;
  times: string[];
  tuples: string[];
  isRelative: boolean;
}

/** Drone tools fill `relativeToGround` with the height above take-off, so it is not taken at its word. */
const HEADINGS = ['lat', 'lon', 'time', 'altitude', 'relative height'];

function* rowsOf({ times, tuples, isRelative }: Path): Generator<Row> {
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
export function* kmlTrackRows(xml: string, kind: 'Track' | 'LineString'): Generator<Row> {
  yield { number: 0, cells: HEADINGS };
  let path: Path = { times: [], tuples: [], isRelative: false };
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
