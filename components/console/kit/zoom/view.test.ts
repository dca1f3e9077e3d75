import { MAX_SCALE, moved, spotUnder, WHOLE } from './view';

test('what is under the pointer stays there while the picture is enlarged', () => {
  const at = { x: 0.25, y: -0.375 };
  expect(spotUnder(moved(moved(WHOLE, 2, at), 2, at), at)).toEqual(at);
});

test('a drag carries the picture along, as far as its edge', () => {
  const close = moved(WHOLE, 4);
  expect(moved(close, 1, { x: 0, y: 0 }, { x: 0.5, y: 0 })).toEqual({ scale: 4, x: -0.125, y: 0 });
  expect(moved(close, 1, { x: 0, y: 0 }, { x: 9, y: -9 })).toMatchObject({ x: -0.375, y: 0.375 });
});

test('the scale has two ends', () => {
  expect(moved(WHOLE, 1000).scale).toBe(MAX_SCALE);
  expect(moved({ scale: 4, x: 0.3, y: 0.3 }, 0)).toEqual(WHOLE);
});
