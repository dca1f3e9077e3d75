import { expect, test } from '@jest/globals';
import { destination } from '@/lib/geo/geodesic';
import { farFrom } from './far-position';

const target = { lat: 34.500117, lon: -42.499826 };
const targets = [destination(target, 180, 5000), target];
const north = (metres) => destination(target, 0, metres);

test.each([
  ['a forgotten minus', { lat: 34.500117, lon: 42.499826 }, 7540],
  ['swapped degrees', { lat: -42.499826, lon: 34.500117 }, 11_570],
])('a position with %s is asked about, with its distance', (_slip, position, km) => {
  expect(farFrom(targets, position) / 1000).toBeCloseTo(km, -1);
});

test('a position near any target passes, as does any once its list has gone', () => {
  expect(farFrom(targets, north(190))).toBeNull();
  expect(farFrom(targets, north(900))).toBeCloseTo(900);
  expect(farFrom([], north(80_000))).toBeNull();
});
