import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { movedBy } from '@/lib/geo/offset';
import { areaM2, containsPosition, shapeFromCorners } from '@/lib/geo/shape';
import { shapeFault } from '@/lib/geo/shape-fault';
import { fixesOf, mown, rectangle, seeded, spaced, walked } from '@/test-support/tracks';
import { coveredBy } from './covers';
import { joinFixes } from './join';
import { measureZone, totalM2 } from './measure';

const origin = { lat: 50, lon: 36 };
const field = rectangle(origin, 0, 0, 100, 100);

async function flown(steps, swathM, sensor = 'camera', from = origin) {
  const { lines } = await joinFixes(fixesOf(from, steps), { maxHeightM: null, maxIntervalS: 5 });
  return { sensor, swathM, joined: lines.joined };
}

const measure = (flights, more = {}) =>
  measureZone({
    zone: field,
    exclusions: [],
    sensors: ['camera'],
    flights,
    toleranceM2: 1,
    ...more,
  });

const skipping = (...skipped) => spaced(10, 10).filter((north) => !skipped.includes(north));

test('a skipped line is one gap, as wide as the swaths leave it', async () => {
  const { share, sensors } = measure([await flown(mown(100, skipping(45)), 12)], {
    zone: rectangle(origin, 5, 0, 95, 100),
  });
  expect(share).toBeCloseTo(0.92, 4);
  expect(sensors[0].gaps.map((gap) => Math.round(gap.areaM2))).toEqual([720]);
  expect(measure([await flown(mown(100, skipping()), 12)]).share).toBe(1);
  expect(measure([])).toMatchObject({ share: 0, sensors: [{ gaps: [{}] }] });
});

test("a zone's share is the ground that every sensor covered", async () => {
  const flights = [
    await flown(
      mown(110, spaced(7, 10)).map(([x, y]) => [x - 5, y]),
      10.001,
    ),
    await flown(
      mown(110, spaced(7, 10)).map(([x, y]) => [x - 5, y + 30]),
      10.001,
      'thermal',
    ),
  ];
  const { share, sensors } = measure(flights, { sensors: ['camera', 'thermal'] });
  expect([share, ...sensors.map((one) => one.share)].map((one) => one.toFixed(3))).toEqual([
    '0.400',
    '0.700',
    '0.700',
  ]);
});

test('gaps under the tolerance count against the share, and are not listed', async () => {
  const flights = [await flown(mown(100, spaced(10, 10)), 9.98)];
  const [strict] = measure(flights, { toleranceM2: 1.5 }).sensors;
  const [lenient] = measure(flights, { toleranceM2: 4 }).sensors;
  expect([strict.gaps.length, lenient.gaps.length]).toEqual([9, 0]);
  expect(lenient.share).toBe(strict.share);
  expect(lenient.unlistedM2).toBeCloseTo(20, 0);
});

test('excluded ground is in no gap, and is not covered even where it was flown', async () => {
  const exclusions = [rectangle(origin, -9, 30, 109, 50), rectangle(origin, -9, 40, 109, 60)];
  const result = measure([await flown(mown(100, skipping(45)), 12)], { exclusions });
  expect(result.sensors[0].gaps).toEqual([]);
  expect(result.excludedM2).toBeCloseTo(3000, 0);
  expect(result.share).toBeCloseTo(0.7, 4);
  expect(measure([], { exclusions: [field] })).toMatchObject({
    share: 0,
    sensors: [{ gaps: [] }],
  });
});

test('a gap that runs through many bands is one sound polygon, and excluding it closes it', async () => {
  const zone = rectangle(origin, -20, -20, 420, 170);
  const flights = [await flown(mown(400, spaced(60, 2.5).toSpliced(30, 2), 0.3), 3.6)];
  const { gaps } = measure(flights, { zone }).sensors[0];
  expect(gaps).toHaveLength(1);
  expect(await shapeFault(gaps[0].geometry)).toBeNull();
  expect(areaM2(gaps[0].geometry) / gaps[0].areaM2).toBeCloseTo(1, 3);
  const closed = measure(flights, { zone, exclusions: [gaps[0].geometry] });
  expect(closed.sensors[0].gaps).toEqual([]);
});

test('a swath is as wide at the far end of a long zone, at any latitude', async () => {
  for (const lat of [-45, 0, 70]) {
    const south = { lat, lon: -60 };
    const north = { lat: lat + 0.4, lon: -60 };
    const corners = [
      movedBy(south, -50, 0),
      movedBy(south, 50, 0),
      movedBy(north, 50, 0),
      movedBy(north, -50, 0),
    ];
    const zone = shapeFromCorners(corners);
    const steps = Array.from({ length: 101 }, (_, at) => [0, -2000 + at * 10]);
    const { share } = measure([await flown(steps, 20, 'camera', north)], { zone });
    expect((share * areaM2(zone)) / (20_000 + Math.PI * 100)).toBeCloseTo(1, 2);
  }
});

test('a drone that hovers covers the ground round it', async () => {
  const random = seeded(1);
  const steps = Array.from({ length: 1500 }, () => [50 + random() - 0.5, 50 + random() - 0.5]);
  const { share } = measure([await flown(steps, 14)]);
  expect(share * 10_000).toBeCloseTo(Math.PI * 49 + 4 * 7 + 1, -0.7);
});

// From PostGIS, on the unthinned fixes: the zone less the union of their buffers, with 16 sides to a quadrant.
test.each([
  ['noisy', 1, 4, 0.36233, [388.17, 252.22, 124.81]],
  ['zigzag', 1, 4, 0.7298, [173.62, 100.25, 50.38]],
  ['zigzag', 2, 2.6, 0.98943, [8.25]],
  ['noisy', 20, 25, 0.72556, [1465.69, 383.9, 208.69]],
  ['hovering', 20, 25, 0.04776, [7141.77]],
])('a %s track %d m wide leaves what GEOS found, or a little more', async (...given) => {
  const [wiggle, swathM, spacingM, geosShare, geosGapsM2] = given;
  const flight = await flown(walked(wiggle, 3000, spacingM), swathM);
  const zone = rectangle(origin, 0, 0, 100, 3 * spacingM);
  const { share, gaps } = measure([flight], { zone }).sensors[0];
  expect(share).toBeLessThanOrEqual(geosShare);
  expect(share).toBeGreaterThan(geosShare - 0.001);
  expect(gaps.map(({ areaM2 }, at) => areaM2 / geosGapsM2[at])).toEqual(
    geosGapsM2.map(() => expect.closeTo(1, 2)),
  );
  for (const { geometry } of gaps) expect(await shapeFault(geometry)).toBeNull();
});

test('lines exactly one swath apart leave no gap, on any bearing', async () => {
  for (const angle of [0, 0.3, Math.PI / 2]) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const steps = mown(200, spaced(80, 2.5))
      .map(([x, y]) => [x - 100, y - 100])
      .map(([x, y]) => [50 + x * cos - y * sin, 50 + x * sin + y * cos]);
    expect(measure([await flown(steps, 2.5)]).sensors[0].gaps).toEqual([]);
  }
});

test('a zone with a hole and a second part is measured in all of them', async () => {
  const [outer, hole, island] = [
    [0, 0, 100, 100],
    [20, 20, 80, 80],
    [40, 40, 60, 60],
  ].map((sides) => rectangle(origin, ...sides).coordinates[0]);
  const zone = { type: 'MultiPolygon', coordinates: [[outer, hole], [island]] };
  const gapsOf = (flights) =>
    measure(flights, { zone }).sensors[0].gaps.map(
      ({ areaM2, geometry }) => `${Math.round(areaM2)} in ${geometry.coordinates.length}`,
    );
  expect(gapsOf([])).toEqual(['6400 in 2', '400 in 1']);
  expect(gapsOf([await flown(mown(100, [48]), 10)])).toEqual([
    '3080 in 1',
    '2920 in 1',
    '140 in 1',
    '60 in 1',
  ]);
});

const metres = fc.integer({ min: -100, max: 1100 }).map((tenths) => tenths / 10);
const anyFlight = fc.record({
  steps: fc.array(fc.tuple(metres, metres, fc.constant(NaN)), { minLength: 2, maxLength: 25 }),
  swathM: fc.constantFrom(0.5, 3, 10, 25),
});
const forAll = (check) =>
  fc.assert(fc.asyncProperty(anyFlight, anyFlight, check), { seed: 11, numRuns: 40 });

test('more track never lowers coverage', () =>
  forAll(async (one, other) => {
    const flights = [await flown(one.steps, one.swathM), await flown(other.steps, other.swathM)];
    const longer = await flown([...one.steps, ...other.steps], one.swathM);
    const least = measure(flights.slice(0, 1)).share - 2e-4;
    expect(measure(flights).share).toBeGreaterThanOrEqual(least);
    expect(measure([longer]).share).toBeGreaterThanOrEqual(least);
  }));

test('ground flown twice counts once', () =>
  forAll(async ({ steps, swathM }) => {
    const [once, back] = [await flown(steps, swathM), await flown(steps.toReversed(), swathM)];
    const twice = measure([once, back, once, { ...back, sensor: 'other' }], {
      sensors: ['camera', 'other'],
    });
    expect(twice.share).toBeCloseTo(measure([once]).share, 3);
  }));

test('a position is in a gap just when it is further than half a swath from the track', () =>
  forAll(async ({ steps, swathM }) => {
    const flight = await flown(steps, swathM);
    const { share, gaps, unlistedM2 } = measure([flight], { toleranceM2: 0.01 }).sensors[0];
    expect(share + (totalM2(gaps) + unlistedM2) / areaM2(field)).toBeCloseTo(1, 4);
    const [surely, perhaps] = [-0.2, 0.2].map((by) => coveredBy(flight.joined, swathM + by));
    const random = seeded(steps.length);
    for (let count = 0; count < 200; count++) {
      const position = movedBy(origin, 1 + random() * 98, 1 + random() * 98);
      const inGap = gaps.some(({ geometry }) => containsPosition(geometry, position));
      if (surely(position) || !perhaps(position)) expect(inGap).toBe(!perhaps(position));
    }
  }));
