import { expect, test } from '@jest/globals';
import { placeLabels } from './zone-labels';

const at = (id, x) => ({ id, x, top: 0, bottom: 100, width: 100, height: 20 });

test('a label that would cover an earlier one goes below, and then is left out', () => {
  const sides = placeLabels([at('threat', 0), at('west', -40), at('east', 40), at('far', 100)]);
  expect(Object.fromEntries(sides)).toEqual({ threat: 'top', west: 'bottom', far: 'top' });
});
