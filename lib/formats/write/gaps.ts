import type { Shape } from '@/lib/geo/shape';
import type { ListedGap } from '@/lib/records/schemas/coverage';
import { featureCollection, type FeatureRow } from './geojson';
import { outline } from './kml';
import { escapeXml, XML_DECLARATION } from './markup';

/** A gap, for a pilot's planning software. */
export interface Gap {
  name: string;
  geometry: Shape;
  values: Record<string, string | number>;
}

type StoredGap = Pick<ListedGap, 'zoneId' | 'sensor' | 'rank' | 'areaM2'> & { geometry: Shape };

export function namedGap({ zoneId: zone, sensor, rank, areaM2, geometry }: StoredGap): Gap {
  const values = { zone, sensor, rank, areaM2: Math.round(areaM2 * 100) / 100 };
  return { name: `${zone} ${sensor} ${rank}`, geometry, values };
}

export function gapFeature({ name, geometry, values }: Gap): FeatureRow {
  return { geometry, values: { name, ...values } };
}

/** As blue, green and red. */
const COLOUR = 'ef46d9';

async function* writeKml(title: string, gaps: Gap[]): AsyncGenerator<string> {
  yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>${escapeXml(title)}</name>\n`;
  yield `<Style id="gap"><LineStyle><color>ff${COLOUR}</color><width>2</width></LineStyle><PolyStyle><color>60${COLOUR}</color></PolyStyle></Style>\n`;
  for (const gap of gaps) {
    const data = Object.entries(gap.values).map(
      ([name, value]) => `<Data name="${name}"><value>${escapeXml(value)}</value></Data>`,
    );
    yield `<Placemark><name>${escapeXml(gap.name)}</name><styleUrl>#gap</styleUrl><ExtendedData>${data.join('')}</ExtendedData>${outline(gap)}</Placemark>\n`;
  }
  yield '</Document></kml>\n';
}

function writeGeoJson(title: string, gaps: Gap[]): AsyncGenerator<string> {
  return featureCollection(
    title,
    gaps.map((gap) => [gapFeature(gap)]),
  );
}

export const gapWriters = { kml: writeKml, geojson: writeGeoJson };
