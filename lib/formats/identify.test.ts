import { describe, expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import {
  coverageOf,
  first,
  fixture,
  mission,
  read,
  refusal,
  refusalOf,
  zipOf,
} from '@/test-support/survey-files';
import { identifyFile } from './identify';

const kindOf = async (content) => (await identifyFile(Buffer.from(content), mission)).kind;
const at = (eastM, northM) => movedBy(first, eastM, northM);
const iso = (s) => new Date(Date.UTC(2026, 5, 17, 7) + s * 1000).toISOString();
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const chance = (index) => Math.abs(Math.sin(index * index + 1) * 1000) % 1;
const csv = (headings, points, cellsOf) =>
  [
    `lat,lon,${headings}`,
    ...points.map((point, index) => `${point.lat},${point.lon},${cellsOf(point, index)}`),
  ].join('\n');
/** Lines of 50 fixes, 2 m and a second apart, flown north and south in turn. */
const mown = (lines) =>
  many(lines * 50, (s) => {
    const line = Math.floor(s / 50);
    return { ...at(line * 2, 2 * (line % 2 ? 49 - (s % 50) : s % 50)), s };
  });
const scattered = many(30, (index) => at(90 * chance(index), 90 * chance(index + 50)));
const row = many(60, (index) => at(4 * index, 0));
const kml = (body, attributes = '') => `<kml${attributes}><Document>${body}</Document></kml>`;
const tuples = (points) => points.map(({ lat, lon }) => `${lon},${lat}`).join(' ');
const placemark = (point, inner) =>
  `<Placemark>${inner}<Point><coordinates>${tuples([point])}</coordinates></Point></Placemark>`;
const line = (points) =>
  `<Placemark><LineString><coordinates>${tuples(points)}</coordinates></LineString></Placemark>`;
const gpxPoint = (tag, { lat, lon }, inner) =>
  `<${tag} lat="${lat}" lon="${lon}">${inner}</${tag}>`;
const gpxFixes = (tag) =>
  mown(1)
    .map((fix) => gpxPoint(tag, fix, `<time>${iso(fix.s)}</time>`))
    .join('');
const gpxLog = (waypoints = '') =>
  `<gpx>${waypoints}<trk><trkseg>${gpxFixes('trkpt')}</trkseg></trk></gpx>`;

describe('a list of finds is results, and no track unless the sender insists', () => {
  test.each([
    ['with names', csv('ref,time', row, (_, index) => `T-${index},${iso(index * 4)}`), 60],
    ['with only times', csv('time', scattered, (_, index) => iso(index * 4)), 30],
    [
      'in a row, marked by hand',
      csv('id,time', row, (_, index) => `${index},${iso(index * 90 + 80 * chance(index))}`),
      60,
    ],
    [
      'in GPX',
      `<gpx>${scattered.map((find, index) => gpxPoint('wpt', find, `<name>T-${index}</name><time>${iso(index * 4)}</time>`)).join('')}</gpx>`,
      30,
    ],
  ])('%s', async (_name, content, count) => {
    expect(await kindOf(content)).toBe('results');
    expect((await read(content)).detections).toHaveLength(count);
    expect((await refusalOf(coverageOf(content))).code).toBe('not-a-track');
    expect((await coverageOf(content, {}, { as: 'track' })).fixes.lat).toHaveLength(count);
  });
});

test('what may be either is asked about both ways', async () => {
  const content = csv(
    'time',
    many(30, (index) => at(40 * chance(index), 40 * chance(index + 50))),
    (_, index) => iso(index),
  );
  expect(await kindOf(content)).toBe('unknown');
  expect((await refusal(content)).code).toBe('track-log');
  expect((await refusalOf(coverageOf(content))).code).toBe('not-a-track');
});

test.each([
  ['a numbered row with heights', csv('id,ele', row, (_, index) => `${index},96`), 60],
  [
    'rows of bare positions',
    csv(
      'notes',
      many(60, (index) => at(4 * (index % 20), 4 * Math.floor(index / 20))),
      () => '',
    ),
    60,
  ],
  ['named mines in rows that go to and fro', csv('ref', mown(2), (_, index) => `M-${index}`), 100],
  [
    'finds beside the track that was walked',
    gpxLog(gpxPoint('wpt', at(9, 9), '<name>TM-62</name>')),
    1,
  ],
])('%s are imported', async (_name, content, count) => {
  expect(await kindOf(content)).toBe('results');
  expect((await read(content)).detections).toHaveLength(count);
});

describe('a log is a track, and no import unless the sender insists', () => {
  test.each([
    ['of bare positions', csv('notes', mown(3), () => ''), 150],
    ['numbered, with no times', csv('id', mown(3), (_, index) => index), 150],
    ['in GPX', gpxLog(), 0],
    ['in GPX, with a mark at its start', gpxLog(gpxPoint('wpt', first, '<name>001</name>')), 1],
    [
      'as a KML line with its home point',
      kml(placemark(at(9, 9), '<name>Home Point</name>') + line(mown(1))),
      1,
    ],
  ])('%s', async (_name, content, count) => {
    expect(await kindOf(content)).toBe('track');
    expect((await refusal(content)).code).toBe('track-log');
    expect((await read(content, { as: 'detections' })).detections).toHaveLength(count);
  });

  test('and one with finds beside it says so', async () => {
    const archive = zipOf({
      'log.gpx': gpxLog(),
      'log.csv': csv('time', mown(1), ({ s }) => iso(s)),
      'finds.csv': fixture('clean.csv'),
    });
    expect(await identifyFile(archive, mission)).toEqual({
      kind: 'track',
      hasZones: false,
      hasFinds: true,
      isBare: true,
    });
  });
});

describe('a plan gives no hazards, and no track without a question', () => {
  const corners = [at(0, 0), at(0, 50), at(5, 50), at(5, 0)];
  const items = corners.map(({ lat, lon }) => ({ params: [0, 0, 0, null, lat, lon, 20] }));
  const planOf = (more) =>
    JSON.stringify({ fileType: 'Plan', mission: { items: [...items, ...more] } });

  test.each([
    [
      'KML waypoints on their line',
      kml(
        corners.map((corner, index) => placemark(corner, `<name>${index}</name>`)).join('') +
          line(corners),
      ),
      'times-needed',
    ],
    ['a GPX route with times', `<gpx><rte>${gpxFixes('rtept')}</rte></gpx>`, 'times-needed'],
    [
      "Litchi's table",
      csv('curvesize(m),actiontype1,time', corners, (_, index) => `0.2,-1,${index}`),
      'times-needed',
    ],
    [
      "DJI's WPML",
      zipOf({
        'wpmz/waylines.wpml': kml(
          corners
            .map((corner, index) => placemark(corner, `<wpml:index>${index}</wpml:index>`))
            .join(''),
          ' xmlns:wpml="http://www.dji.com/wpmz/1.0.2"',
        ),
      }),
      'unreadable',
    ],
    ["QGroundControl's .plan", planOf([]), 'unreadable'],
    [
      'a .waypoints file',
      `QGC WPL 110\n${corners.map(({ lat, lon }, index) => `${index}\t0\t3\t16\t0\t0\t0\t0\t${lat}\t${lon}\t20\t1`).join('\n')}`,
      'unreadable',
    ],
  ])('%s', async (_name, content, asTrack) => {
    expect(await kindOf(content)).toBe('plan');
    expect(await refusal(content)).toMatchObject({ code: 'track-log', plan: true });
    expect((await refusalOf(coverageOf(content))).code).toBe(asTrack);
  });

  test("but its survey's outline is a zone, and its waypoints are there for who insists", async () => {
    const plan = planOf([{ polygon: corners.map(({ lat, lon }) => [lat, lon]) }]);
    expect(await read(plan)).toMatchObject({ detections: [], zones: [{}] });
    expect((await read(plan, { as: 'detections' })).detections).toHaveLength(4);
  });

  test('and a mine that someone marked in it is imported', async () => {
    const marked = String(fixture('logs/flight-plan.kml')).replace(
      '</Folder>',
      `${placemark(first, '<name>TM-62</name>')}</Folder>`,
    );
    expect((await read(marked)).detections).toMatchObject([{ ref: 'TM-62' }]);
  });
});

test.each([
  ['zone-two-parts-one-hole.kml', 'zones'],
  ['no-coordinates.csv', 'unknown'],
  ['report.pdf', 'unknown'],
])('%s is %s', async (name, kind) => {
  expect(await kindOf(fixture(name))).toBe(kind);
});

describe('rows out of order are one track, and no import', () => {
  const byLatitude = (fixes) => fixes.toSorted((a, b) => a.lat - b.lat);
  const abreast = (probes) =>
    many(40 * probes, (index) => {
      const [s, probe] = [Math.floor(index / probes) / 2, index % probes];
      return { ...at(probe / 2, 2 * s), s, probe };
    });
  const fivePerSecond = many(200, (index) => ({
    ...at(index < 100 ? 0 : 1, index < 100 ? index : 199 - index),
    s: Math.floor(index / 5),
  }));

  test.each([
    ['sorted by latitude', csv('time', byLatitude(mown(4)), ({ s }) => iso(s)), 398],
    [
      'sorted, and too long to judge by its first rows',
      csv('time (s)', byLatitude(mown(120)), ({ s }) => s),
      11_998,
    ],
    [
      'sorted, with stamps of whole seconds',
      csv('time', byLatitude(fivePerSecond), ({ s }) => iso(s)),
      199,
    ],
    [
      'of three probes, each named',
      csv('time,Probe', abreast(3), ({ s, probe }) => `${iso(s)},P${probe}`),
      117,
    ],
    ['of two probes, unnamed', csv('time', abreast(2), ({ s }) => iso(s)), 78],
    ['of five probes, unnamed', csv('time', abreast(5), ({ s }) => iso(s)), 195],
  ])('%s', async (_name, content, lengthM) => {
    expect((await coverageOf(content)).lengthM / lengthM).toBeCloseTo(1, 2);
    expect((await refusal(content)).code).toBe('track-log');
  });

  test('and of two probes, a dead one draws no line', async () => {
    const content = csv(
      'time,Sensor ID,TMI',
      abreast(2),
      ({ s, probe }) => `${iso(s)},${probe},${probe ? 0 : 50_400 + s}`,
    );
    expect((await coverageOf(content)).lengthM).toBeCloseTo(39, 1);
  });
});
