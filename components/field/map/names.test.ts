import { expect, test } from '@jest/globals';
import { groundOf } from '@/components/field/list/ground';
import { movedBy } from '@/lib/geo/offset';
import { NAME_SIZE, placeNames } from './names';
import { pointOf } from './view';

const view = { centre: { lat: 49, lon: 36 }, widthM: 360 };
const WIDTH = 60;

/** Targets in a line from west to east, `apart` pixels from each other, with a neighbour above the first. */
function crowd(apart = 14) {
  const circle = (east, north) => ({ ...movedBy(view.centre, east, north), searchRadiusM: 2 });
  const entries = Array.from({ length: 12 }, (_, index) => {
    const issued = { ...circle(index * apart - 80, 0), status: 'UNREVIEWED' };
    return { ...issued, targetId: `T-${index}`, now: issued, findings: [] };
  });
  return { id: 'L-1', entries, neighbours: [circle(-80, 16)], unlisted: [] };
}
const namesOn = (list, chosen) =>
  placeNames(view, 360, { list, ground: groundOf(list, []), fix: null, chosen }, () => WIDTH);

test('no name on the map covers a mark or another name', () => {
  const list = crowd(42);
  const names = namesOn(list).map(({ x, y }) => [x, y - NAME_SIZE * 0.8, x + WIDTH, y]);
  const marks = [...list.entries, ...list.neighbours]
    .map((position) => pointOf(view, 360, position))
    .map(([x, y]) => [x - 8, y - 8, x + 8, y + 8]);
  const meet = (a, b) => a !== b && a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  expect(names.length).toBeGreaterThan(3);
  expect(names.filter((name) => [...names, ...marks].some((box) => meet(name, box)))).toEqual([]);
});

test('in a crowd, the chosen target and reported ordnance are named first', () => {
  const list = crowd(42);
  list.entries[3].findings = [{ outcome: 'ordnance', stands: true }];
  const names = namesOn(list, list.entries[5]).map(({ text }) => text);
  expect(names.slice(0, 2)).toEqual(['T-5', 'T-3']);
});

test('in a close row, where a name would sit over several marks, only the ends are named', () => {
  expect(namesOn(crowd()).map(({ text }) => text)).toEqual(['T-0', 'T-11']);
});

test('the chosen target is named even in the middle of a close row', () => {
  const list = crowd();
  const [{ text, leader }] = namesOn(list, list.entries[5]);
  expect(text).toBe('T-5');
  expect(leader.slice(0, 2)).toEqual(pointOf(view, 360, list.entries[5]));
});

test('each name is nearer to its own mark than to any other, and a line joins the two', () => {
  for (const searchRadiusM of [2, 15, 30]) {
    const list = crowd();
    list.entries = list.entries
      .filter((_, index) => index % 3 === 0)
      .map((entry, index) => {
        const issued = { ...entry, ...movedBy(entry, 0, (index % 2) * 25), searchRadiusM };
        return { ...issued, now: issued };
      });
    const names = namesOn(list);
    expect(names.length).toBeGreaterThan(2);
    for (const { text, x, y, leader } of names) {
      const gap = (entry) => {
        const [atX, atY] = pointOf(view, 360, entry);
        return Math.hypot(
          Math.max(x - atX, 0, atX - x - WIDTH),
          Math.max(y - NAME_SIZE * 0.8 - atY, 0, atY - y),
        );
      };
      const [nearest] = [...list.entries, ...list.neighbours].sort((a, b) => gap(a) - gap(b));
      expect(nearest.targetId).toBe(text);
      expect(leader.slice(0, 2)).toEqual(pointOf(view, 360, nearest));
    }
  }
});
