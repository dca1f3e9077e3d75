import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { destination, distanceM, rangeAndBearing, withinRadius } from './geodesic';
import { overlapAreaM2 } from './clip';
import { areaM2, circleShape, containsPosition, shapeFromCorners, shapeFromParts } from './shape';
import { MAX_CORNERS, shapeFault } from './shape-fault';

const centre = { lat: 49.31, lon: 37.11 };
const ring = (...pairs) => [...pairs, pairs[0]].map(([x, y]) => [37.1 + x / 1000, 49.3 + y / 1000]);
const square = (x, y, size) => ring([x, y], [x + size, y], [x + size, y + size], [x, y + size]);
const shape = (...parts) => shapeFromParts(parts);

test('area leaves out holes, adds up parts and ignores winding', () => {
  const field = shape([square(1, 9, 4), square(2, 10, 1)], [square(10, 15, 2).reverse()]);
  expect(areaM2(field)).toBeCloseTo(153_651, -1);
});

test('a bearing to the west is 270 degrees, not negative', () => {
  const { rangeM, bearingDeg } = rangeAndBearing(centre, destination(centre, 270, 500));
  expect([rangeM, bearingDeg]).toEqual([expect.closeTo(500, 5), expect.closeTo(270, 5)]);
});

test('the quick radius check agrees with the exact distance', () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(upTo(178), upTo(360), upTo(5_000_000), upTo(400), (lat, bearing, radiusM, step) => {
      const from = { lat: lat - 89.5, lon: 179 };
      const to = destination(from, bearing, radiusM * (0.98 + step / 10_000));
      expect(withinRadius(from, radiusM)(to)).toBe(distanceM(from, to) <= radiusM);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test.each([1, 250, 50_000])(
  'a circle of %d m covers its whole rim, and little more',
  async (radiusM) => {
    const circle = circleShape(centre, radiusM);
    const rim = Array.from({ length: 720 }, (_, step) => destination(centre, step / 2, radiusM));
    expect(rim.filter((position) => !containsPosition(circle, position))).toEqual([]);
    expect(areaM2(circle) / (Math.PI * radiusM ** 2)).toBeLessThan(1.001);
    expect(await shapeFault(circle)).toBeNull();
  },
);

test('edges count as inside and holes do not', () => {
  const field = shape([square(0, 0, 4), square(1, 1, 2)]);
  const inside = ring([0, 2], [1, 2], [2, 2], [5, 2])
    .slice(0, 4)
    .map(([lon, lat]) => containsPosition(field, { lat, lon }));
  expect(inside).toEqual([true, true, false, false]);
});

test('overlap is the area that two shapes share', async () => {
  const [a, b, c] = [square(0, 0, 2), square(1, 1, 2), square(5, 5, 1)].map((r) => shape([r]));
  expect(await overlapAreaM2(a, b)).toBeCloseTo(areaM2(shape([square(1, 1, 1)])), 2);
  expect(await overlapAreaM2(a, c)).toBe(0);
});

test.each([
  [null, 'a repeated corner', [[ring([0, 0], [1, 0], [1, 0], [2, 0], [2, 2])]]],
  [null, 'parts that share an edge', [[square(0, 0, 1)], [square(1, 0, 1)]]],
  [null, 'a hole that touches the edge', [[square(0, 0, 4), ring([0, 2], [2, 1], [2, 3])]]],
  [null, 'an island in a hole', [[square(0, 0, 9), square(2, 2, 5)], [square(3, 3, 1)]]],
  ['self-crossing', 'a bow tie', [[ring([0, 0], [2, 2], [2, 0], [0, 2])]]],
  ['self-crossing', 'a knot at a corner', [[ring([0, 0], [1, 1], [3, 3], [3, 0], [1, 1], [0, 2])]]],
  ['self-crossing', 'a spike', [[ring([0, 0], [4, 0], [2, 0], [2, 2])]]],
  ['no-area', 'a straight line', [[ring([0, 0], [1, 1], [2, 2])]]],
  ['too-few-corners', 'two corners', [[ring([0, 0], [1, 1])]]],
  ['too-few-corners', 'no rings', [[]]],
  ['hole-outside', 'a hole elsewhere', [[square(0, 0, 4), square(5, 5, 1)]]],
  ['hole-outside', 'a hole across the edge', [[square(0, 0, 4), square(3, 3, 2)]]],
  ['hole-outside', 'a hole in a hole', [[square(0, 0, 9), square(1, 1, 5), square(2, 2, 1)]]],
  ['overlapping-parts', 'crossing parts', [[square(0, 0, 2)], [square(1, 1, 2)]]],
  ['overlapping-parts', 'a part in a part', [[square(0, 0, 4)], [square(1, 1, 1)]]],
  ['overlapping-parts', 'the same part twice', [[square(0, 0, 4)], [square(0, 0, 4)]]],
  ['off-earth', 'a corner past the pole', [[ring([0, 0], [1, 0], [1, 50_000])]]],
  ['antimeridian', 'a leap round the world', [[ring([142_000, 0], [-217_000, 0], [142_000, 9])]]],
])('the fault is %s for %s', async (fault, _name, parts) => {
  expect(await shapeFault(shapeFromParts(parts))).toBe(fault);
});

test('a shape may have corners up to the limit', async () => {
  const round = (count) =>
    shapeFromCorners(
      Array.from({ length: count }, (_, step) => destination(centre, (360 * step) / count, 5000)),
    );
  expect(await shapeFault(round(MAX_CORNERS))).toBeNull();
  expect(await shapeFault(round(MAX_CORNERS + 1))).toBe('too-many-corners');
});
