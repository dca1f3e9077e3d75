import { expect, test } from '@jest/globals';
import { accuracy, reviewFigures, summarise } from './summary';

const nothing = {
  unreviewed: 0,
  confirmed: 0,
  dismissed: 0,
  removed: 0,
  zones: 0,
  unsettledZones: 0,
  progress: null,
  scannedM2: 0,
  scanHours: 0,
};

// Newcombe (1998), Statistics in Medicine 17, 857-872: the worked examples of the score method.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('%i confirmed of %i has the Wilson interval %f to %f', (confirmed, reviewed, low, high) => {
  expect(accuracy(confirmed, reviewed)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test('a perfect record is optimal only from 35 reviews on', () => {
  expect(
    [34, 35].map((removed) => reviewFigures({ ...nothing, removed }).performanceOptimal),
  ).toEqual([false, true]);
});

test('with no records there are no figures, and the threat is unknown rather than low', () => {
  expect(summarise(nothing, { heard: 0, keys: 0 })).toEqual({
    activeDetections: 0,
    threatLevel: 'UNKNOWN',
    systemStatus: null,
    progress: null,
    coverageRateKm2PerHour: null,
  });
  expect(reviewFigures(nothing)).toEqual({
    detectionAccuracy: null,
    falsePositives: null,
    performanceOptimal: false,
  });
});
