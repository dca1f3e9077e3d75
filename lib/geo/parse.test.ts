import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import proj4 from 'proj4';
import { parseAngle, parseMetres } from './angle';
import { coordinateFormats, formatPosition } from './format';
import { distanceM } from './geodesic';
import { parseUtm } from './grid-reference';
import { parsePosition } from './parse';
import { isOnEarth } from './position';

const target = { lat: 49.310412, lon: 37.105871 };
const degrees = (min, max) => fc.integer({ min: min * 1e7, max: max * 1e7 }).map((n) => n / 1e7);
const positions = fc.record({ lat: degrees(-90, 90), lon: degrees(-180, 180) });
const seeded = { seed: 5, numRuns: 2000 };

test.each([
  '49.310412, 37.105871',
  '49.310412 37.105871',
  '49.310412,37.105871,120',
  '49,310412 37,105871',
  '49,310412; 37,105871',
  '49,310412, 37,105871',
  '49,310412,37,105871',
  '(49.310412, 37.105871)',
  'geo:49.310412,37.105871',
  'Lon: 37.105871 Lat: 49.310412',
  '49.310412N37.105871E',
  '49.310412° N, 37.105871° E',
  'E37.105871 N49.310412',
  '49.310412 пн. ш., 37.105871 сх. д.',
  '49.310412 с.ш. 37.105871 в.д.',
  `49°18'37.483"N 37°6'21.136"E`,
  `49°18'37.483"N 37°6'21.136"Е`,
  `49°18'37.483''N, 37°6'21.136''E`,
  `49°18'37".483 37°06'21".136`,
  '49º 18’ 37,483” Пн 37º 6’ 21,136” Сх',
  '49d18m37.483sN 37d6m21.136sE',
  `49 deg 18' 37.48" N, 37 deg 6' 21.14" E`,
  '49 18 37.483 37 6 21.136',
  '49:18:37.483N 37:06:21.136E',
  '49-18-37.483N 037-06-21.136E',
  'N49 18.62472 E037 6.35226',
  `N 49° 18,62472' E 37° 06,35226'`,
  '4918.62472,N,03706.35226,E',
  '491837.48N 0370621.14E',
  '37U CQ 62325 63689',
  '37ucq6232563689',
  '37U СQ 62325 63689',
  '37U 362325.35 5463689.57',
  '37 N 362325mE 5463690mN',
])('%s is read as the place it names', (text) => {
  expect(distanceM(parsePosition(text), target)).toBeLessThan(1);
});

test.each([
  '',
  '49.31',
  '49,31',
  '49,31,37',
  '91, 37',
  '49.31x, 37.1',
  '49.3N 37.1N',
  '-49.3N 37.1E',
  `49°61'N 37°6'E`,
  `49.5°18'N 37°6'E`,
  '37U CQ 6232 563689',
  '37U CQ 62 63',
  '37U JQ 62325 63689',
  '37U CE 62325 63689',
  '61U CQ 62325 63689',
  '37T 362325 5463689',
])('"%s" is refused, not guessed at', (text) => {
  expect(parsePosition(text)).toBeNull();
});

test('south and west are negative, also below one degree', () => {
  const read = [`-0°30'`, `0°30'S`, '0,5 O', '−0.5', '0 30 Зх', '-0.5 W', '0d30m0sS'].map(
    parseAngle,
  );
  expect(read.map((angle) => angle.degrees)).toEqual(Array(7).fill(-0.5));
});

test('grid coordinates may have their thousands grouped', () => {
  const read = ['5 463 689,57', '5,463,689.57', '5.463.689,57', '5463689.57 mN'].map(parseMetres);
  expect(read).toEqual(Array(4).fill(5463689.57));
});

test('the letter S is a band or a hemisphere, by the northing and then by the mission', () => {
  expect(parseUtm('56 S 334873 6252266').lat).toBeCloseTo(-33.857, 3);
  expect(parseUtm('38S 444000 3686000').lat).toBeCloseTo(33.3, 1);
  expect(parseUtm('21S 440000 4270000', { lat: -51.7, lon: -58 }).lat).toBeCloseTo(-51.7, 1);
});

test('seconds that round up carry into the minutes', () => {
  expect(formatPosition({ lat: 49.9999999, lon: -0.0000001 }, 'dms')).toBe(
    '50°00′00.00″N 0°00′00.00″E',
  );
});

test.each(coordinateFormats)('any position written as %s reads back within a metre', (format) => {
  fc.assert(
    fc.property(positions, (position) => {
      expect(distanceM(parsePosition(formatPosition(position, format)), position)).toBeLessThan(1);
    }),
    seeded,
  );
});

test('UTM agrees with proj4 to a centimetre', () => {
  fc.assert(
    fc.property(degrees(0, 83), degrees(-179, 179), (lat, lon) => {
      const zone = Math.floor(lon / 6) + 31;
      const [x, y] = proj4(`+proj=utm +zone=${zone} +datum=WGS84`, [lon, lat]);
      const read = parseUtm(`${zone}N ${x.toFixed(4)} ${y.toFixed(4)}`);
      expect(distanceM(read, { lat, lon })).toBeLessThan(0.01);
    }),
    { ...seeded, numRuns: 300 },
  );
});

test('any jumble of coordinate characters gives a place on Earth or nothing', () => {
  const unit = fc.constantFrom(...`0123456789012345  ..,,-°'"NSEWUCQ:;`);
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      const position = parsePosition(text);
      expect(position === null || isOnEarth(position)).toBe(true);
    }),
    seeded,
  );
});
