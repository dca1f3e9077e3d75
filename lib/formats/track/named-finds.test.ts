import { expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { first, mission, sourceOf } from '@/test-support/survey-files';
import { readTrack } from './read-track';

test.each([
  ['camera-1 mines found.csv', '', {}, 'not-a-track'],
  ['Знайдені міни.csv', '', {}, 'not-a-track'],
  ['camera-1 mines found.csv', '', { as: 'track' }, 25],
  ['camera-1 mines found.csv', 'speed', {}, 25],
  ['mine-rows.track.csv', '', {}, 25],
  ['minefield-3.csv', '', {}, 25],
])('a row of points in %s, with “%s” and %j, gives %s', async (filename, more, options, wanted) => {
  const rows = Array.from({ length: 25 }, (_, at) => {
    const { lat, lon } = movedBy(first, 1.5 * at, 0);
    return [2 * at, lat, lon, ...(more ? [0.75] : [])].join();
  });
  const file = sourceOf([`time,lat,lon${more && `,${more}`}`, ...rows].join('\n'));
  const outcome = await readTrack(file, mission, options, { needsHeight: false, filename }).then(
    ({ fixes }) => fixes.lat.length,
    ({ code }) => code,
  );
  expect(outcome).toBe(wanted);
});
