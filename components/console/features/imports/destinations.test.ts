import { expect, test } from '@jest/globals';
import { destinationsOf, mayBeFinds } from './destinations';

const file =
  (kind) =>
  (name, more = {}) => ({ key: name, kind, state: 'open', sender: { file: { name } }, ...more });
const [log, results] = [file('track'), file('results')];
const flight = (id, name, sensor, more = {}) => ({
  id,
  name,
  sensor,
  track: {},
  resultsAt: null,
  ...more,
});
const processed = { resultsAt: '2026-04-03T10:00:00Z' };

function placed(files, flights = [], meantFor?) {
  const found = [...destinationsOf(files, flights, meantFor)];
  return Object.fromEntries(found.map(([key, { to }]) => [key, to]));
}

test('a day’s results are paired with its logs by name, and logs get the sensor that they name', () => {
  const day = [
    results('Mag_01 targets.csv'),
    results('mag-2.csv'),
    log('mag-1.track.csv'),
    log('mag-2.gpx'),
    log('x.gpx'),
  ];
  expect(placed(day)).toEqual({
    'Mag_01 targets.csv': 'mag-1.track.csv',
    'mag-2.csv': 'mag-2.gpx',
    'mag-1.track.csv': 'magnetometer',
    'mag-2.gpx': 'magnetometer',
    'x.gpx': '',
  });
});

const morning = flight('F-001', 'morning 1', 'thermal');
test.each([
  ['the one flight of its sensor that awaits results', ['thermal.csv'], [morning], 'F-001'],
  ['no flight, where none awaits results', ['thermal.csv'], [{ ...morning, ...processed }], 'none'],
  [
    'a question, with two such flights',
    ['thermal.csv'],
    [morning, flight('F-002', 'b', 'thermal')],
    '',
  ],
  ['a question, with two such files', ['thermal a.csv', 'thermal b.csv'], [morning], ''],
  ['a question, where the numbers differ', ['thermal-2.csv'], [morning], ''],
  ['a question, where the name tells nothing', ['finds.csv'], [morning], ''],
  [
    'a question, where its namesake has results',
    ['morning 1.csv'],
    [{ ...morning, ...processed }],
    '',
  ],
])('results go to %s', (_case, names, flights, to) => {
  expect(
    placed(
      names.map((name) => results(name)),
      flights,
    )[names[0]],
  ).toBe(to);
});

test('results whose log is left out are asked about again', () => {
  const left = log('mag.gpx', { state: 'left' });
  const files = [left, results('mag.csv'), results('b.csv', { to: left.key })];
  expect(placed(files, [flight('F-001', 'other', 'magnetometer')])).toEqual({
    'mag.csv': '',
    'b.csv': '',
  });
});

test('the flight that the drop was opened for takes one file, and the operator has the last word', () => {
  const meantFor = { flightId: 'F-001', kind: 'results' };
  expect(placed([results('a.csv')], [morning], meantFor)).toEqual({ 'a.csv': 'F-001' });
  expect(placed([results('a.csv', { to: 'none' })], [morning], meantFor)).toEqual({
    'a.csv': 'none',
  });
  expect(placed([results('a.csv'), results('b.csv')], [morning], meantFor)).toEqual({
    'a.csv': '',
    'b.csv': '',
  });
});

test('a log goes to its namesake that has no track, once, and one that a flight has is asked about', () => {
  const flights = [
    flight('F-001', 'mag', 'magnetometer', { track: null }),
    flight('F-002', 'b', 'camera', { track: { filename: 'rgb.gpx' } }),
  ];
  expect(placed([log('mag.gpx'), log('mag.csv'), log('rgb.gpx')], flights)).toEqual({
    'mag.gpx': 'F-001',
    'mag.csv': 'magnetometer',
    'rgb.gpx': '',
  });
});

test.each([
  [['camera-1.track.csv', 'camera-1 mines found.csv'], ['camera-1 mines found.csv']],
  [['camera-1.track.csv', 'camera-1.csv'], ['camera-1.csv']],
  [['поле.csv', 'поле міни.csv'], ['поле міни.csv']],
  [['mine-rows.track.csv', 'minefield-3.csv', 'minefield-4.csv'], []],
])('of the bare logs %j, the operator is asked about %j', (names, asked) => {
  const files = names.map((name) => log(name, { identity: { isBare: true } }));
  expect(files.filter((one) => mayBeFinds(one, files)).map(({ key }) => key)).toEqual(asked);
  expect(files.filter((one) => mayBeFinds({ ...one, isKindSaid: true }, files))).toEqual([]);
});
