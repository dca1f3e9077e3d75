import { geoJSONToWkt } from 'betterknown';
import { partsOf, type Shape } from '@/lib/geo/shape';
import { csvHead, csvLine, type CsvValue } from './csv';
import { featureCollection, type FeatureRow } from './geojson';

export type Row = FeatureRow<Record<string, CsvValue>>;

/** A table whose rows may have a place. `WKT` among the columns puts the outlines into the CSV. */
export interface FeatureTable {
  columns: readonly string[];
  rows: () => AsyncIterable<Row[]> | Iterable<Row[]>;
}

function wktOf(shape: Shape): string {
  return geoJSONToWkt({ type: 'MultiPolygon', coordinates: partsOf(shape) });
}

export async function* featuresAsCsv({ columns, rows }: FeatureTable): AsyncGenerator<string> {
  const cell = ({ geometry, values }: Row, column: string): CsvValue =>
    column === 'WKT' && geometry && geometry.type !== 'Point' ? wktOf(geometry) : values[column];
  yield csvHead(columns);
  for await (const batch of rows())
    yield batch.map((row) => csvLine(columns.map((column) => cell(row, column)))).join('');
}

export function featuresAsGeoJson({ rows }: FeatureTable, name: string): AsyncGenerator<string> {
  return featureCollection(name, rows());
}
