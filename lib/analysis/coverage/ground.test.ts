import { expect, test } from '@jest/globals';
import { containment } from '@/lib/geo/containment';
import { movedBy } from '@/lib/geo/offset';
import { mown, rectangle, seeded, spaced } from '@/test-support/tracks';
import { groundHolds } from './ground';
import { measureZone, totalM2 } from './measure';

const origin = { lat: 48, lon: 37 };
const zone = rectangle(origin, 0, 0, 100, 100);

function corner(eastM: number, northM: number) {
  const { lat, lon } = movedBy(origin, eastM, northM);
  return [lon, lat];
}

/** A ring in steps of one metre, as the edge of a mosaic's pixels is. */
function ragged(random, east: number, north: number, half: number) {
  const ring = [];
  for (const way of [1, -1]) {
    for (let step = -half; step < half; step++) {
      const edge = north - way * (half + Math.floor(random() * 4));
      ring.push(corner(east + way * step, edge), corner(east + way * (step + 1), edge));
    }
  }
  return [...ring, ring[0]];
}

test.each(['areas', 'within'])('gaps hold just the points that a ragged `%s` leaves', (role) => {
  const random = seeded(3);
  const holed = [ragged(random, 40, 50, 45), ragged(random, 30, 30, 6), ragged(random, 55, 70, 9)];
  const shapes = [holed, [ragged(random, 80, 70, 15)]].map((coordinates) => ({
    type: 'Polygon',
    coordinates,
  }));
  const joined = [mown(100, spaced(10, 10), 1).map(([east, north]) => corner(east, north))];
  const ground = { joined, swathM: 9, [role]: shapes };

  const flights = [{ ...ground, sensor: 'camera' }];
  const given = { zone, exclusions: [], sensors: ['camera'], flights, toleranceM2: 0 };
  const [{ gaps, share }] = measureZone(given).sensors;
  expect(totalM2(gaps)).toBeCloseTo((1 - share) * 10_000, 0);

  const [isCovered, inGaps] = [
    groundHolds(ground),
    gaps.map(({ geometry }) => containment(geometry)),
  ];
  const points = Array.from({ length: 2000 }, () =>
    movedBy(origin, random() * 100, random() * 100),
  );
  const wrong = points.filter((point) => isCovered(point) === inGaps.some((holds) => holds(point)));
  expect(wrong).toEqual([]);
});
