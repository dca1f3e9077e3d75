import type { Feature, FeatureCollection, MultiPolygon } from 'geojson';
import collection from './outline.geo.json' with { type: 'json' };

interface Properties {
  kind: 'country' | 'region' | 'border';
  id: string;
}

const { features } = collection as FeatureCollection<MultiPolygon, Properties>;

/** Countries, Ukraine's regions, or its national border, as scripts/cut-outline.ts cut them. */
export function outlines(kind: Properties['kind']): Feature<MultiPolygon, Properties>[] {
  return features.filter(({ properties }) => properties.kind === kind);
}
