import { describe, expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { coverageOf, first, refusalOf, zipOf } from '@/test-support/survey-files';

/** A flight of 60 s to the east at 2 m/s. `cellsOf` gets the second and the row's number. */
function logOf(headings, cellsOf, { rate = 5, eastOf = (s) => 2 * s } = {}) {
  const rows = Array.from({ length: 60 * rate + 1 }, (_, row) => {
    const s = row / rate;
    const eastM = eastOf(s, row);
    const { lat, lon } = eastM === null ? { lat: 0, lon: 0 } : movedBy(first, eastM, 0);
    return `${s},${lat},${lon},${cellsOf(s, row)}`;
  });
  return [`time (s),lat,lon,${headings}`, ...rows].join('\n');
}
const noise = (row) => Math.sin(row * row);
const field = (row) => (50_400 + 3 * noise(row)).toFixed(3);
/** Live for the first 30 s. */
const dying = (dead) => (s, row) => (s <= 30 ? field(row) : dead);
const about = (metres, slackM = 0.1) => ({
  asymmetricMatch: (actual) => Math.abs(actual - metres) <= slackM,
  toString: () => `about ${metres}`,
});

describe('a magnetometer that dies half-way covers half', () => {
  test.each([
    ['blankReading', 'TMI', dying('')],
    ['blankReading', 'Поле (нТл)', dying('NaN')],
    ['zeroReading', 'Total field [nT]', dying(0)],
    ['zeroReading', 'total_field_nT', (s, row) => dying(1.5 + noise(row))(s, row)],
    ['zeroReading', 'Mag', (s, row) => dying(3 * noise(row))(s, row)],
    ['zeroReading', 'Mag (µT)', (s, row) => (s <= 30 ? field(row) / 1000 : 0.5 + noise(row))],
    ['zeroReading', 'Bx,By,Bz', (s, row) => `1,2,${dying(noise(row))(s, row)}`],
    ['invalidReading', 'TMI', (s, row) => dying(250_000 + noise(row))(s, row)],
    ['zeroReading', 'Field', dying('0.00')],
    ['invalidReading', 'mag_nT', dying(-99_999)],
    ['invalidReading', 'Mag,MagValid', (s, row) => `${field(row)},${Number(s <= 30)}`],
    ['invalidReading', 'Mag,Sensor status', (s, row) => `${field(row)},${s <= 30 ? 0 : 'error'}`],
    ['invalidReading', 'Ch A,MagValid', (s, row) => `${field(row)},${s <= 30}`],
    ['frozenReading', 'Mag', (s, row) => field(Math.min(row, 150))],
    ['frozenReading', 'Gradient (nT/m)', (s, row) => (s < 30 ? noise(row + 1) : 0)],
    [
      'zeroReading',
      'Bx (µT),By (µT),Bz (µT)',
      (s, row) => (s <= 30 ? `19.1,0,${46 + noise(row)}` : '0,0,0'),
    ],
    ['zeroReading', 'Mag1,Mag2', (s, row) => `${field(row)},${dying(0)(s, row + 1)}`],
    [
      'frozenReading',
      'B1x [nT],B1y [nT],B1z [nT],B2x [nT],B2y [nT],B2z [nT]',
      (s, row) => `1,2,${field(row)},1,2,${field(Math.min(row, 150))}`,
    ],
  ])('as %s in “%s”', async (cause, headings, cellsOf) => {
    expect(await coverageOf(logOf(headings, cellsOf))).toMatchObject({
      lengthM: about(60),
      readings: 'checked',
      unjoined: { [cause]: 150 },
    });
  });

  test.each([
    ['once a second', (s, row) => (row % 5 === 0 ? dying('')(s, row) : ''), {}],
    ['once a second, and held', (s) => field(Math.min(30, Math.floor(s))), {}],
    [
      'between the fixes',
      (s, row) => (row % 5 ? dying(0)(s, row) : ''),
      { eastOf: (s, row) => (row % 5 ? null : 2 * s) },
    ],
  ])('with readings %s', async (_name, cellsOf, options) => {
    expect((await coverageOf(logOf('TMI', cellsOf, options))).lengthM).toEqual(about(60, 2.1));
  });

  test('in a column that the sender names', async () => {
    const log = logOf('Ch A', dying(0));
    expect(await coverageOf(log)).toMatchObject({ lengthM: about(120), readings: 'none' });
    expect((await coverageOf(log, {}, { readingColumns: 'ch a' })).lengthM).toEqual(about(60));
    expect((await refusalOf(coverageOf(log, {}, { readingColumns: 'B' }))).message).toContain(
      '“B”',
    );
  });

  test("though the drone's own log is sent beside it", async () => {
    const archive = zipOf({
      'mag.csv': logOf('TMI', dying(0)),
      'gps.csv': logOf('sats', () => 12),
    });
    expect((await coverageOf(archive)).lengthM).toEqual(about(60));
  });

  test('but a camera on the same drone covers all', async () => {
    expect((await coverageOf(logOf('TMI', dying(0)), { sensor: 'camera' })).lengthM).toEqual(
      about(120),
    );
  });
});

test.each(['', '0', '50400'])('one that wrote “%s” throughout covers nothing', async (cell) => {
  expect((await coverageOf(logOf('TMI,sats', () => `${cell},12`))).lengthM).toBe(0);
});

test.each(['total_field_nT', 'TMI', 'Mag'])(
  'noise throughout “%s” covers nothing',
  async (name) => {
    expect((await coverageOf(logOf(name, (s, row) => 1.5 + noise(row)))).lengthM).toBe(0);
  },
);

test.each([
  [
    'a brief, strong anomaly',
    'TMI',
    (s, row) => field(row) * ({ 20: 3, 21: 0.2 }[Math.floor(s)] ?? 1),
  ],
  ['a field in µT with no unit', 'Total field', (s, row) => field(row) / 1000],
  ['readings every third second', 'TMI', (s, row) => (row % 15 === 0 ? field(row) : '')],
  ['readings held for three seconds', 'TMI', (s) => field(Math.floor(s / 3))],
  [
    'whole nanoteslas over quiet ground',
    'TMI',
    (s, row) => Math.round(50_400 + s / 20 + 0.6 * noise(row)),
  ],
  ['an anomaly that passes through zero', 'Mag', (s, row) => Math.round(3 * noise(row))],
  ['a second probe that was not fitted', 'Mag1,Mag2,Mag2Valid', (s, row) => `${field(row)},,0`],
  [
    'constants beside the readings',
    'Mag,IGRF (nT),Base mag,Mag heading',
    (s, row) => `${field(row)},50400,50400,90`,
  ],
  ['the number of a field and the name of an instrument', 'Field,Magnetometer', () => '7,G-858'],
])('all is covered with %s', async (_name, headings, cellsOf) => {
  expect((await coverageOf(logOf(headings, cellsOf))).lengthM).toEqual(about(120));
});

describe('a position that stands still', () => {
  const lengthOf = (eastOf, rate) =>
    coverageOf(
      logOf('sats', () => 12, { eastOf, rate }),
      { sensor: 'camera' },
    );

  test.each([1, 5])('through an outage leaves a gap, at %i fixes a second', async (rate) => {
    expect(await lengthOf((s) => 2 * (s > 20 && s < 30 ? 20 : s), rate)).toMatchObject({
      lengthM: about(100),
      unjoined: { heldPosition: 1, impossibleSpeed: 0 },
    });
  });

  test('leaves a gap in a log with no times too', async () => {
    const log = logOf('sats', () => 12, { eastOf: (s) => 2 * (s > 20 && s < 30 ? 20 : s) });
    const { lengthM } = await coverageOf(log.replace('time (s)', 'n'), {}, { untimed: 'flown' });
    expect(lengthM).toEqual(about(100));
  });

  test('from each seldom fix to the next covers nothing', async () => {
    expect((await lengthOf((s) => 20 * Math.floor(s / 10))).lengthM).toBe(0);
  });

  test.each([
    ['in a hover', (s) => 2 * (s < 20 ? s : Math.max(20, s - 10)), 1, 100],
    ['until the next fix', (s) => 2 * Math.floor(s), 5, 120],
  ])('%s leaves none', async (_name, eastOf, rate, lengthM) => {
    expect((await lengthOf(eastOf, rate)).lengthM).toEqual(about(lengthM));
  });
});

describe('under a height limit of 8 m', () => {
  const coveredM = async (headings, cellsOf, query) =>
    (await coverageOf(logOf(headings, cellsOf), { maxHeightM: 8 }, query)).lengthM;
  /** Climbs from 6 m at a metre a second after 30 s, and so passes the limit at 32 s. */
  const climb = (s) => 6 + Math.min(12, Math.max(0, s - 30));
  const sonar = (row) => (6 + 0.2 * noise(row)).toFixed(2);

  test.each([
    [
      'freezes',
      'sonar height,altitude',
      (s, row) => `${s <= 30 ? sonar(row) : 6.4},${100 + climb(s)}`,
      64,
    ],
    ['never moved', 'sonar height,height above takeoff', (s) => `6,${climb(s)}`, 64],
    ['writes zero', 'sonar height', (s, row) => (s <= 30 ? sonar(row) : 0), 60],
    ['freezes, with no other height', 'sonar height', (s, row) => sonar(Math.min(row, 150)), 60],
  ])('a sonar that %s passes no climb', async (_name, headings, cellsOf, lengthM) => {
    expect(await coveredM(headings, cellsOf)).toEqual(about(lengthM, 1));
    expect(await coveredM(headings, cellsOf, { heightColumn: 'sonar height' })).toEqual(
      about(lengthM, 1),
    );
  });

  test('a drone that follows a slope is not too high', async () => {
    expect(await coveredM('AGL,altitude', (s, row) => `${sonar(row)},${100 + s / 2}`)).toEqual(
      about(120),
    );
  });

  test('the ground is not taken from one of several altitudes by guess', async () => {
    const log = ['altitude,height above takeoff', (s) => `${100 + climb(s)},${climb(s)}`];
    expect(await refusalOf(coveredM(...log, { groundM: '100' }))).toMatchObject({
      code: 'height-needed',
      message: expect.stringContaining('several altitudes'),
      samples: { altitude: ['106', '106', '118'], 'height above takeoff': ['6', '6', '18'] },
    });
    expect(await coveredM(...log, { groundM: '100', heightColumn: 'altitude' })).toEqual(about(64));
  });
});
