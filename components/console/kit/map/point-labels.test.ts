import { expect, test } from '@jest/globals';
import { labelPlacer } from './point-labels';

const view = [-100, -100, 100, 100];

test('a label goes to the other side of its mark rather than cover a hazard or be cut', () => {
  const [target, hazard] = [
    [0, 0],
    [20, 0],
  ];
  expect(labelPlacer([target], view)(target, 'T-00001').x).toBeGreaterThan(0);
  expect(labelPlacer([target, hazard], view)(target, 'T-00001').x).toBeLessThan(-30);
  expect(labelPlacer([target], [-100, -100, 20, 100])(target, 'T-00001').x).toBeLessThan(-30);
});

test('a mark in the middle of a crowd gets no label', () => {
  const steps = [-24, -12, 0, 12, 24];
  const crowd = steps.flatMap((x) => steps.map((y) => [x, y]));
  expect(labelPlacer(crowd, view)([0, 0], '!12')).toBeUndefined();
});
