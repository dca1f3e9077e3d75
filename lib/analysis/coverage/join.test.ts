import { expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { fixesOf, mown, spaced } from '@/test-support/tracks';
import { coveredBy } from './covers';
import { joinFixes } from './join';

const origin = { lat: 50, lon: 36 };
const join = (steps, rules = {}, lineStarts = []) =>
  joinFixes(fixesOf(origin, steps, lineStarts), { maxHeightM: null, maxIntervalS: 5, ...rules });

test('fixes 5 s apart are joined, and fixes further apart are not', async () => {
  const start = 1_778_486_400.1;
  const { figures, lines } = await join([
    [0, 0, start],
    [10, 0, start + 5],
    [20, 0, start + 10.1],
    [30, 0, start + 11.1],
  ]);
  expect(figures.lengthM).toBeCloseTo(20);
  expect(figures.durationS).toBeCloseTo(6);
  expect(figures.unjoined.interval).toBe(1);
  expect([lines.joined.length, lines.passed.length]).toEqual([2, 1]);
});

test('a fix that is too high, or has no height, takes both its legs out', async () => {
  const steps = [1, 2, 2.1, 1, 1, NaN, 1, 1].map((heightM, at) => [at * 10, 0, at, heightM]);
  const { figures } = await join(steps, { maxHeightM: 2 });
  expect(figures.lengthM).toBeCloseTo(30);
  expect(figures.unjoined).toMatchObject({ tooHigh: 2, unknownHeight: 2 });
  expect((await join(steps)).figures.lengthM).toBeCloseTo(70);
});

test('a jump of the receiver is reported, and covers nothing', async () => {
  const { figures, lines } = await join([
    [0, 0],
    [3, 0],
    [6, 200],
    [9, 0],
    [12, 0],
  ]);
  expect(figures.lengthM).toBeCloseTo(6);
  expect(figures.jumps.map(({ fix }) => fix)).toEqual([2, 3]);
  expect(coveredBy(lines.joined, 10)(movedBy(origin, 5, 100))).toBe(false);
  expect(lines.passed).toEqual([]);
});

test('a log that samples faster than its receiver has no jumps', async () => {
  const steps = Array.from({ length: 2001 }, (_, at) => [Math.floor(at / 1000) * 8, 0, at / 1000]);
  const { figures } = await join(steps);
  expect(figures.jumps).toEqual([]);
  expect(figures.lengthM).toBeCloseTo(16);
});

test('a new line is not joined to the one before, and a track with no times takes none', async () => {
  const steps = [0, 500, 600, 700].map((east) => [east, 0, NaN]);
  const { figures } = await join(steps, {}, [2]);
  expect(figures.lengthM).toBeCloseTo(600, 1);
  expect(figures.durationS).toBe(0);
});

test('thinning leaves every fix within 1 cm, and does not part a long straight line', async () => {
  const steps = mown(300, spaced(10, 3), 0.02);
  const { lines } = await join(steps);
  expect(lines.joined).toHaveLength(1);
  expect(lines.joined[0].length).toBeLessThan(steps.length / 2);
  const isNear = coveredBy(lines.joined, 0.02);
  expect(steps.filter(([east, north]) => !isNear(movedBy(origin, east, north)))).toEqual([]);
});
