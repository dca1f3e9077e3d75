import { expect, test } from '@jest/globals';
import { areaM2, boundsOf } from '@/lib/geo/shape';
import { rectangle } from '@/test-support/tracks';
import { newAreasM2, overlapping } from './count-once';

const square = (east, north = 0) =>
  rectangle({ lat: 49, lon: 36 }, east, north, east + 100, north + 100);
const pieceOf = (shape) => ({
  areaM2: areaM2(shape),
  shape: { type: 'MultiPolygon', coordinates: [shape.coordinates] },
});

test('each of 2,000 missions on nearly the same field adds only its own strip', () => {
  const [first, ...others] = newAreasM2(
    Array.from({ length: 2000 }, (_, index) => pieceOf(square(index / 10))),
  );
  expect(first).toBeCloseTo(10_000, 0);
  expect(others.filter((added) => Math.abs(added - 10) > 0.01)).toEqual([]);
});

test('fields that only touch or lie apart are not compared', () => {
  const shapes = { a: square(0), b: square(90), beside: square(-100), north: square(50, 200) };
  const zones = Object.entries(shapes).map(([name, zone]) => ({
    name,
    zone,
    areaM2: areaM2(zone),
    ...boundsOf(zone),
  }));
  const groups = overlapping(zones).map((group) => group.map(({ name }) => name).join());
  expect(groups.sort()).toEqual(['a,b', 'beside', 'north']);
});
