import type { Point } from 'geojson';
import type { Values } from '@/lib/formats/storable';
import { rewound, type Shape } from '@/lib/geo/shape';
import { flatDetection, flatZone, type Export, type ExportedPoint } from './flatten';

export interface FeatureRow<Properties = Values> {
  geometry?: Point | Shape | null;
  values: Properties;
}

/** One feature a line, written as the batches arrive. */
export async function* featureCollection(
  name: string,
  batches: AsyncIterable<FeatureRow[]> | Iterable<FeatureRow[]>,
): AsyncGenerator<string> {
  let count = 0;
  const feature = ({ geometry: shape = null, values: properties }: FeatureRow): string => {
    const geometry = shape && shape.type !== 'Point' ? rewound(shape) : shape;
    return `${count++ > 0 ? ',' : ''}\n${JSON.stringify({ type: 'Feature', geometry, properties })}`;
  };
  yield `{"type":"FeatureCollection","name":${JSON.stringify(name)},"features":[`;
  for await (const batch of batches) yield batch.map(feature).join('');
  yield '\n]}\n';
}

export function pointFeature(point: ExportedPoint): FeatureRow {
  return {
    geometry: { type: 'Point', coordinates: [point.lon, point.lat] },
    values: flatDetection(point),
  };
}

export function writeGeoJson({ title, detections, zones }: Export): AsyncGenerator<string> {
  async function* batches(): AsyncGenerator<FeatureRow[]> {
    for (const zone of zones) yield [{ geometry: zone.geometry, values: flatZone(zone) }];
    for await (const batch of detections) yield batch.map(pointFeature);
  }
  return featureCollection(title, batches());
}
