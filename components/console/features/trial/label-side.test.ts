import { labelSide } from './label-side';

const at = (x, y) => ({ x, y });
const [label, map] = [at(140, 40), at(600, 400)];

test.each([
  ['away from seeds on its left', at(300, 200), [at(250, 200)], 'right'],
  ['away from seeds on its right', at(300, 200), [at(350, 210)], 'left'],
  [
    'below, with seeds elsewhere',
    at(300, 200),
    [at(200, 200), at(400, 200), at(300, 160)],
    'bottom',
  ],
  ['on the map at its edge', at(590, 200), [at(500, 200)], 'left'],
])('a miss’s label stands %s', (_, miss, others, side) => {
  expect(labelSide(miss, [miss, ...others], label, map)).toBe(side);
});
