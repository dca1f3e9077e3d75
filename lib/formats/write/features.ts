import { geoJSONToWkt } from 'betterknown';
import type { Point } from 'geojson';
import { partsOf, rewound, type Shape } from '@/lib/geo/shape';
import { csvHead, csvLine, type CsvValue } from './csv-line';

export interface Row {
  geometry?: Point | Shape | null;
  values: Record<string, CsvValue>;
}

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

export async function* featuresAsGeoJson(
  { rows }: FeatureTable,
  name: string,
): AsyncGenerator<string> {
  let count = 0;
  const feature = ({ geometry: shape = null, values: properties }: Row): string => {
    const geometry = shape && shape.type !== 'Point' ? rewound(shape) : shape;
    return `${count++ > 0 ? ',' : ''}\n${JSON.stringify({ type: 'Feature', geometry, properties })}`;
  };
  yield `{"type":"FeatureCollection","name":${JSON.stringify(name)},"features":[`;
  for await (const batch of rows()) yield batch.map(feature).join('');
  yield '\n]}\n';
}
