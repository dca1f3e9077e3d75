import { expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { first, mission, refusalOf, sourceOf } from '@/test-support/survey-files';
import { readMagneticLog } from './read-magnetic';

const DEGREES_PER_M = movedBy(first, 1, 0).lon - first.lon;
const at = (s, northM = 0) => {
  const { lat, lon } = movedBy(first, 2 * s, northM);
  return `${lat.toFixed(9)},${lon.toFixed(9)}`;
};
const field = (s) => 50_000 + 10 * Math.sin(s);
/** Ten seconds to the east at 2 m/s. */
const logOf = (headings, rate, rowOf) =>
  [
    `time (s),${headings}`,
    ...Array.from({ length: 10 * rate + 1 }, (_, row) => rowOf(row / rate, row)),
  ].join('\n');
const read = (log, settings = {}) => readMagneticLog(sourceOf(log), mission, {}, settings);
const worst = (values, expected) =>
  Math.max(...Array.from(values, (value, index) => Math.abs(value - expected(index))));

function expectTrue({ lon, timeS, nT }, slackNt = 0.01) {
  expect(worst(lon, (index) => first.lon + 2 * timeS[index] * DEGREES_PER_M)).toBeLessThan(
    0.01 * DEGREES_PER_M,
  );
  expect(worst(nT, (index) => field(timeS[index]))).toBeLessThan(slackNt);
}

test.each([
  ['a total field', 'lat,lon,TMI', (s) => `${s},${at(s)},${field(s)}`],
  ['µT', 'lat,lon,Mag', (s) => `${s},${at(s)},${field(s) / 1000}`],
  ['components', 'lat,lon,Bx,By,Bz', (s) => `${s},${at(s)},${0.6 * field(s)},0,${-0.8 * field(s)}`],
  ['held positions', 'lat,lon,TMI', (s) => `${s},${at(Math.floor(s))},${field(s)}`],
  ['blank positions', 'lat,lon,TMI', (s, row) => `${s},${row % 4 ? ',' : at(s)},${field(s)}`],
])('reads %s', async (_, headings, rowOf) => {
  const { probes, rateHz } = await read(logOf(headings, 20, rowOf));
  expect([rateHz, probes.length, probes[0].nT.length]).toEqual([20, 1, 201]);
  expectTrue(probes[0]);
});

test.each([
  [
    'in rows that take turns',
    'sensor,lat,lon,TMI',
    (s) => [0, 1].map((n) => `${s},${n},${at(s, n)},${field(s)}`).join('\n'),
  ],
  [
    'in rows that do not name them',
    'lat,lon,TMI',
    (s) => [0, 1].map((n) => `${s},${at(s, n)},${field(s)}`).join('\n'),
  ],
  [
    'with their own position columns',
    'Lat1,Lon1,Mag1,Lat2,Lon2,Mag2',
    (s) => `${s},${at(s)},${field(s)},${at(s, 1)},${field(s)}`,
  ],
])('keeps probes apart %s', async (_, headings, rowOf) => {
  const { probes } = await read(logOf(headings, 20, rowOf));
  expect(probes.map(({ lat }) => Math.round((lat[0] - first.lat) * 111_200))).toEqual([0, 1]);
  for (const probe of probes) expectTrue(probe);
});

test.each([
  ['blank', ','],
  ['held', at(3)],
])('places no reading in an outage with %s positions', async (_, lost) => {
  const rowOf = (s) => `${s},${s > 3 && s < 5 ? lost : at(s)},${field(s)}`;
  const [probe] = (await read(logOf('lat,lon,TMI', 20, rowOf))).probes;
  expect(probe.nT).toHaveLength(201 - 39);
  expectTrue(probe);
});

test('zero, invalid and frozen readings are NaN', async () => {
  const rowOf = (s) => `${s},${at(s)},${s === 1 ? 0 : field(Math.min(s, 8))},${Number(s !== 2)}`;
  const [{ timeS, nT }] = (await read(logOf('lat,lon,Mag,MagValid', 10, rowOf))).probes;
  const unusable = [...timeS].filter((_, index) => Number.isNaN(nT[index]));
  expect([...unusable.slice(0, 3), unusable.length]).toEqual([1, 2, 8.1, 22]);
});

test('a fast log is thinned to 50 a second, with neither its hum nor its spikes', async () => {
  const extra = (s, row) => 5 * Math.sin(2 * Math.PI * 51 * s) + (row % 333 === 100 ? 900 : 0);
  const rowOf = (s, row) => `${s},${row % 100 ? '0,0' : at(s)},${field(s) + extra(s, row)}`;
  const { probes, rateHz } = await read(logOf('lat,lon,TMI', 500, rowOf));
  const [{ lon, timeS, nT }] = probes;
  expect([rateHz, nT.length]).toEqual([500, 500]);
  expectTrue({ lon: lon.slice(6, -6), timeS: timeS.slice(6, -6), nT: nT.slice(6, -6) }, 0.5);
});

test.each([
  ['height_agl_m', {}, 1.5],
  ['altitude', {}, NaN],
  ['height_agl_m', { sensorHeightM: 0.5 }, 0.5],
])('the height from %s and %j is %d', async (heading, settings, heightM) => {
  const log = logOf(`lat,lon,TMI,${heading}`, 10, (s) => `${s},${at(s)},${field(s)},1.5`);
  expect(new Set((await read(log, settings)).probes[0].heightM)).toEqual(new Set([heightM]));
});

test.each(['Ch A', 'Gradient nT/m'])('asks about "%s", and takes the answer', async (heading) => {
  const log = logOf(`lat,lon,${heading}`, 10, (s) => `${s},${at(s)},${field(s)}`);
  const refusal = await read(log).catch((error) => error);
  expect(refusal.code).toBe('readings-needed');
  expect(refusal.particulars.details.columns).toContain(heading);
  expectTrue((await read(log, { readingColumns: [heading], unit: 'nT' })).probes[0]);
});

test.each([
  [
    /no times/,
    logOf('lat,lon,TMI', 10, (s) => `7,${at(s)},${field(s)}`).replace('time (s)', 'run'),
  ],
  [/never vary/, logOf('lat,lon,TMI', 10, (s) => `${s * 3},${at(s)},50000`)],
  [/blank, zero/, logOf('lat,lon,TMI', 10, (s) => `${s},${at(s)},0`)],
])('refuses with %s', async (message, log) => {
  expect((await refusalOf(read(log))).message).toMatch(message);
});
