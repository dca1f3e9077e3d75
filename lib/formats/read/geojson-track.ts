import { isObject, type Values } from '@/lib/formats/storable';
import { cellOfValue, type Row } from '@/lib/formats/table/row';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A feature's lines, each with the times that converters from GPX put beside it. */
export function linesIn(feature: Values): { corners: unknown[]; times: unknown[] }[] {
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
export function* lineRows(features: Values[]): Generator<Row> {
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
