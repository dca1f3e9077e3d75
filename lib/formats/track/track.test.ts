import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { destination } from '@/lib/geo/geodesic';
import {
  first,
  fixture,
  flownM,
  read,
  refusal,
  refusalOf,
  trackOf,
  workbookOf,
  zipOf,
} from '@/test-support/survey-files';

/** Two lines of 20 m, flown north at 2 m/s over midnight, with a silence of 30 s between them. */
const START_MS = Date.parse('2026-05-20T23:59:55Z');
const fixes = Array.from({ length: 42 }, (_, index) => {
  const s = index / 2 + (index > 20 ? 29.5 : 0);
  const iso = new Date(START_MS + s * 1000).toISOString();
  return { ...destination(first, 0, index), index, s, iso, clock: iso.slice(11, 22) };
});
const table = (headings, cellsOf, rows = fixes) =>
  [`lat,lon,${headings}`, ...rows.map((fix) => `${fix.lat},${fix.lon},${cellsOf(fix)}`)].join('\n');
const timed = (headings, cellsOf) =>
  table(`time,${headings}`, (fix) => `${fix.iso},${cellsOf(fix)}`);
const plain = table('time', ({ iso }) => iso);
const each = (write, gap = '\n') => fixes.map(write).join(gap);
const asked = (content, query) => refusalOf(trackOf(content, query));
const kml = (body) => `<kml><Document>${body}</Document></kml>`;
const kmlLine = `<Placemark><LineString><coordinates>${each(({ lat, lon }) => `${lon},${lat},90`)}</coordinates></LineString></Placemark>`;
const kmlTrack = (mode = '') =>
  `<Placemark><gx:Track>${mode}${each(({ iso }) => `<when>${iso}</when>`)}${each(({ lat, lon }) => `<gx:coord>${lon} ${lat} 2</gx:coord>`)}</gx:Track></Placemark>`;
const gpxPoints = (tag, rows) =>
  rows
    .map(
      ({ lat, lon, iso }) =>
        `<${tag} lat="${lat}" lon="${lon}">${iso ? `<time>${iso}</time>` : ''}</${tag}>`,
    )
    .join('');
const gpx = (...segments) =>
  `<gpx><wpt lat="49.32" lon="37.1"/><trk>${segments.map((rows) => `<trkseg>${gpxPoints('trkpt', rows)}</trkseg>`).join('')}</trk></gpx>`;
const sentence = (body) =>
  `$${body}*${Buffer.from(body)
    .reduce((sum, code) => sum ^ code)
    .toString(16)
    .padStart(2, '0')}`;
const nmeaPlace = ({ lat, lon }) =>
  `49${((lat - 49) * 60).toFixed(7)},N,0370${((lon - 37) * 60).toFixed(7)},E`;
const gga = (fix, quality = 4) =>
  sentence(
    `GNGGA,${fix.clock.replaceAll(':', '')},${nmeaPlace(fix)},${quality},14,0.7,98.5,M,17.2,M,,`,
  );
const pointFeatures = fixes.map(({ lat, lon, iso }) => ({
  type: 'Feature',
  properties: { time: iso },
  geometry: { type: 'Point', coordinates: [lon, lat] },
}));

describe('a log is a track of two lines, and is refused as an import', () => {
  test.each([
    ['with ISO times', plain],
    ['with times of day', table('UTC', ({ clock }) => clock)],
    [
      'with times of day packed into a number',
      table('GPS time', ({ clock }) => clock.replaceAll(':', '')),
    ],
    [
      'with a date and a time',
      table('Дата,Час', ({ iso, clock }) => `${iso.slice(8, 10)}.05.2026,${clock}`),
    ],
    ['with whole seconds that repeat', table('time', ({ iso }) => iso.slice(0, 19))],
    [
      'with the minutes that a spreadsheet leaves',
      table('time', ({ clock }) => clock.slice(3, 10)),
    ],
    ['with milliseconds since 1970', table('timestamp', ({ iso }) => Date.parse(iso))],
    ['with milliseconds of no stated unit', table('Timestamp', ({ s }) => s * 1000)],
    [
      'with thousands set apart',
      table('time (ms)', ({ s }) => `"${(s * 1000).toLocaleString('en')}"`),
    ],
    ['with the unit in each cell', table('time (ms)', ({ s }) => `${s * 1000} ms`)],
    ['with a photo in each row', timed('Name', ({ index }) => `DJI_${index}.JPG`)],
    ['with microseconds', table('TimeUS', ({ s }) => 7e7 + s * 1e6)],
    [
      'with seconds of the GPS week',
      table('week,tow', ({ s }) => `2419,${(604_795 + s) % 604_800}`),
    ],
    ['with the days of a spreadsheet', table('DateTime', ({ s }) => 46_162.5 + s / 86_400)],
    ['with decimal hours', table('Time', ({ s }) => 8 + s / 3600)],
    ['with the newest fix first', table('time', ({ iso }) => iso, fixes.toReversed())],
    ['with numbered samples', timed('ID', ({ index }) => index)],
    [
      'beside the home point',
      timed('HOME.latitude,HOME.longitude', () => '49.32,37.1').replace(
        'lat,lon',
        'OSD.latitude,OSD.longitude',
      ),
    ],
    [
      'in a workbook',
      workbookOf({
        Log: [['lat', 'lon', 'time'], ...fixes.map(({ lat, lon, iso }) => [lat, lon, iso])],
      }),
    ],
    ['packed twice', gzipSync(zipOf({ 'log.csv': plain, 'readme.txt': 'Windy' }))],
    ['as GeoJSON points', JSON.stringify(pointFeatures)],
    ['as NMEA with no dates', each((fix) => gga(fix), '\r\n')],
    [
      'as NMEA with stamps and binary between',
      each((fix) => `\x01\x02\x03\n${fix.iso} ${gga(fix)}`),
    ],
    [
      'as RTKLIB with GPS weeks',
      `%  GPST ,latitude(deg),longitude(deg),height(m),Q,ns\n${each(({ s, lat, lon }) => `2419,${9000 + s},${lat},${lon},98.5,1,14`)}`,
    ],
    [
      'as an OziExplorer track',
      `OziExplorer Track Point File Version 2.1\nWGS 84\nAltitude is in Feet\nReserved 3\n0,2,255,walk\n42\n${each(({ s, lat, lon }) => `${lat},${lon},0,-777,${46_162.5 + s / 86_400}`)}`,
    ],
    [
      'as Geosoft XYZ',
      `/ XYZ EXPORT\n/ Lon Lat Time Mag\nLine 10\n${each(({ s, lat, lon }) => ` ${lon} ${lat} ${s} *`)}`,
    ],
  ])('%s', async (_name, content) => {
    expect(flownM(await trackOf(content))).toBeCloseTo(40, 1);
    expect((await refusal(content)).code).toBe('track-log');
    expect((await read(content, { as: 'detections' })).detections).toHaveLength(42);
  });

  test('also when it has more rows than an import may', async () => {
    const rows = Array.from({ length: 250_100 }, (_, s) => `49.31,37.11,${s}`);
    expect((await refusal(`lat,lon,time (s)\n${rows.join('\n')}`)).code).toBe('track-log');
  });
});

test.each([
  ['GPX', gpx(fixes)],
  ['GPX whose first segment has no times', gpx(Array(2100).fill(first), fixes)],
  ['a KMZ that also holds the plan', zipOf({ 'doc.kml': kml(kmlLine + kmlTrack()) })],
  [
    'KML placemarks with times',
    kml(
      kmlLine +
        each(
          ({ lat, lon, iso }) =>
            `<Placemark><TimeStamp><when>${iso}</when></TimeStamp><Point><coordinates>${lon},${lat}</coordinates></Point></Placemark>`,
        ),
    ),
  ],
  [
    'a GeoJSON line with times',
    JSON.stringify({
      type: 'Feature',
      properties: { coordTimes: fixes.map(({ iso }) => iso) },
      geometry: { type: 'LineString', coordinates: fixes.map(({ lat, lon }) => [lon, lat]) },
    }),
  ],
  [
    'an archive that also holds the finds',
    zipOf({ 'log.csv': plain, 'finds.csv': fixture('instruments/mine-row-is-no-log.csv') }),
  ],
  [
    "a table of the drone's and the target's positions",
    timed('Target lat,Target lon', () => '49.32,37.1').replace('lat,lon', 'Drone lat,Drone lon'),
  ],
])('the track and its dates are read from %s', async (_name, content) => {
  const track = await trackOf(content);
  expect(flownM(track)).toBeCloseTo(40, 1);
  expect([track.startedAt.toISOString(), track.endedAt.toISOString()]).toEqual([
    fixes[0].iso,
    fixes[41].iso,
  ]);
});

test("a handheld's text export gives its track, and none of its waypoints", async () => {
  const { fixes: found } = await trackOf(fixture('instruments/garmin-waypoints-and-track.txt'));
  expect([found.lat.length, found.timeS[1] - found.timeS[0]]).toEqual([18, 2]);
});

test.each([
  [
    'degrees, minutes and seconds',
    `latitude(d'") longitude(d'") height(m)`,
    '49 18 37.4832 37 06 21.1356 100',
  ],
  [
    'metres from the centre of the earth',
    'x-ecef(m) y-ecef(m) z-ecef(m)',
    '3322784.177 2513537.205 4813212.204',
  ],
])('RTKLIB may give %s', async (_name, headings, place) => {
  const text = `% ref pos : 49.32 37.1 90\n%  GPST ${headings} Q ns\n2026/05/11 08:00:18.000 ${place} 1 9\n2026/05/11 08:00:19.000 ${place} 2 9`;
  const track = await trackOf(text);
  expect([...track.fixes.lat, track.fixes.lon[0]]).toEqual(
    [first.lat, first.lat, first.lon].map((value) => expect.closeTo(value, 6)),
  );
  expect(track.startedAt.toISOString()).toBe('2026-05-11T08:00:00.000Z');
});

describe("a drone's own logs", () => {
  const cues = (textOf) =>
    each(
      (fix) =>
        `${fix.index + 1}\r\n00:00:${fix.s.toFixed(3).padStart(6, '0').replace('.', ',')} --> 00:01:00,000\r\n${textOf(fix)}\r\n`,
      '\r\n',
    );

  test.each([
    ({ lat, lon }) =>
      `<font size="36">SrtCnt : 1\n[latitude : ${lat}] [longtitude : ${lon}] [rel_alt: 2.0 abs_alt: 98]</font>`,
    ({ lat, lon }) => `HOME(37.1,49.32) 2026.05.20 14:11:51\nGPS(${lon},${lat},16) BAROMETER:2.0`,
    ({ lat, lon }) =>
      `F/2.8, SS 320, ISO 100, GPS (${lon}, ${lat}, 19), D 24.5m, H 2.00m, H.S 9.00m/s`,
    ({ lat, lon }) => `GPS(${lat},${lon},0.0M) BAROMETER:2.0M`,
  ])("DJI's subtitles are read (%#)", async (textOf) => {
    const track = await trackOf(cues(textOf), { heightColumn: 'height above take-off' });
    expect([flownM(track), track.fixes.heightM[0], track.startedAt]).toEqual([
      expect.closeTo(40, 1),
      2,
      null,
    ]);
  });

  test('a photo that the receiver could not time is left out', async () => {
    const text = String(fixture('logs/dji-mrk.MRK')).replace(
      '285160.000000\t[2423]',
      '-259200.000000\t[-522]',
    );
    expect(await trackOf(text)).toMatchObject({ withoutFix: 1 });
  });

  test("ArduPilot's gives one receiver's fixes, and the heights of a rangefinder that points down", async () => {
    const text = `FMT, 130, 51, GPS, QBBIHLLe, TimeUS,I,Status,GMS,GWk,Lat,Lng,Alt
FMT, 131, 16, RFND, QBCBB, TimeUS,Instance,Dist,Stat,Orient
${each(
  ({ s, lat, lon, index }) => `RFND, ${s * 1e6}, 0, 2, ${index === 1 ? 3 : 4}, 25
RFND, ${s * 1e6}, 1, 9, 4, 0
GPS, ${s * 1e6}, 0, ${index === 5 ? 1 : 3}, ${s * 1000}, 2423, ${lat}, ${lon}, 98
GPS, ${s * 1e6}, 1, 3, ${s * 1000}, 2423, ${lat}, 37.2, 98`,
)}`;
    const track = await trackOf(text, { needsHeight: true });
    expect([flownM(track), track.withoutFix, ...track.fixes.heightM.slice(0, 3)]).toEqual([
      expect.closeTo(40, 1),
      1,
      2,
      NaN,
      2,
    ]);
  });
});

test.each([
  ['Time (UTC+3)', '2026-05-21 02:59:', '', '2026-05-20T23:59:00.000Z'],
  ['Local time,UTC offset', '2026-05-20 18:29:', ',-05:30', '2026-05-20T23:59:00.000Z'],
  ['Time', '5/20/26 23:59:', '', '2026-05-20T23:59:00.000Z'],
  ['Date,Time', '46162,23:59:', '', '2026-05-20T23:59:00.000Z'],
  ['Time,Time zone', '2026-05-21 02:59:', ',EEST', undefined],
  ['Local time', '2026-05-21 02:59:', '', undefined],
])('the start is read from “%s” like %s', async (headings, minute, rest, start) => {
  const content = table(headings, ({ s }) => minute + s.toFixed(1).padStart(4, '0') + rest);
  expect((await trackOf(content)).startedAt?.toISOString()).toBe(start);
});

describe('these are finds, and no log', () => {
  test.each([
    ['a row of named mines', timed('ref', ({ index }) => `T-${index}`)],
    ['picks with a confidence', timed('confidence', () => 0.8)],
    ['a row with types', timed('type', () => 'TM-62M')],
    ['a row of bare positions', table('notes', () => '')],
    [
      'a row marked a minute apart',
      table('time', ({ index }) => new Date(START_MS + index * 6e4).toISOString()),
    ],
    [
      'a row of numbered waypoints',
      table(
        'name,time',
        ({ index }) => `${index},${new Date(START_MS + index * 15e3).toISOString()}`,
      ),
    ],
    ['a row stamped all at once', table('time', () => fixes[0].iso)],
  ])('%s', async (_name, content) => {
    expect((await read(content)).detections).toHaveLength(42);
  });
});

describe('what is not track', () => {
  const isBad = ({ index }) => index === 3 || index === 4;
  test.each([
    [
      'zeros',
      table(
        'time',
        ({ iso }) => iso,
        fixes.map((fix) => (isBad(fix) ? { ...fix, lat: 0, lon: 0 } : fix)),
      ),
    ],
    [
      'empty cells',
      table(
        'time',
        ({ iso }) => iso,
        fixes.map((fix) => (isBad(fix) ? { ...fix, lat: '', lon: '' } : fix)),
      ),
    ],
    ['no satellites', timed('Satellites,Quality', (fix) => (isBad(fix) ? '0,0' : '9,0'))],
    ['words', timed('Fix', (fix) => (isBad(fix) ? 'No fix' : 'RTK'))],
    ["NMEA's dead reckoning", each((fix) => gga(fix, isBad(fix) ? 6 : 1))],
    ['a wrong checksum', each((fix) => (isBad(fix) ? gga(fix).replace(',49', ',48') : gga(fix)))],
  ])('rows with no fix, shown by %s, are counted and left out', async (_name, content) => {
    const track = await trackOf(content);
    expect([track.fixes.lat.length, track.withoutFix, track.fixes.lineStarts]).toEqual([
      40,
      2,
      [0],
    ]);
  });

  test('a row for the home point is left out', async () => {
    const content = `${timed('type', () => 'GPS')}\n49.3108,37.1059,2026-05-21T00:00:46Z,Home point`;
    expect((await trackOf(content)).fixes.lat).toHaveLength(42);
  });

  test('a fix far outside the mission is counted, and breaks the line', async () => {
    const track = await trackOf(
      table('time', ({ iso }) => iso, fixes.with(5, { ...fixes[5], lat: 12 })),
    );
    expect([track.outside, track.fixes.lineStarts]).toEqual([1, [0, 5]]);
  });

  test('a new segment, and a clock that goes back, each start a line', async () => {
    expect((await trackOf(gpx(fixes.slice(0, 9), fixes.slice(9)))).fixes.lineStarts).toEqual([
      0, 9,
    ]);
    const twice = table('time', ({ iso }) => iso, [...fixes, ...fixes]);
    expect((await trackOf(twice)).fixes.lineStarts).toEqual([0, 42]);
  });
});

describe('we ask', () => {
  test.each([
    ['a KML line', kml(kmlLine)],
    [
      'a GPX route',
      `<gpx><rte>${gpxPoints(
        'rtept',
        fixes.map(({ lat, lon }) => ({ lat, lon })),
      )}</rte></gpx>`,
    ],
    ['a table with no times', table('mag', () => 50_310)],
    ['a table with only minutes', table('time', ({ iso }) => iso.slice(0, 16))],
  ])('whether %s was flown', async (_name, content) => {
    expect((await asked(content)).code).toBe('times-needed');
    const track = await trackOf(content, { untimed: 'flown' });
    expect(flownM(track)).toBeCloseTo(41, 1);
    expect(track.fixes.timeS.every(Number.isNaN)).toBe(true);
  });

  test('for the column of times, where we do not know its heading', async () => {
    const content = table('Fid', ({ s }) => s);
    expect(await asked(content)).toMatchObject({
      columns: ['lat', 'lon', 'Fid'],
      samples: { Fid: ['0', '40', '50'] },
    });
    expect(flownM(await trackOf(content, { timeColumn: 'fid' }))).toBeCloseTo(40, 1);
  });

  const grid = 'E,N,time (s)\n362325,5463689,0\n362325,5463692,1';
  test.each([
    ['columns-needed', plain.replace('lat,lon', 'a,b'), { latColumn: 'a', lonColumn: 'b' }, 40],
    ['axes-swapped', plain.replace('lat,lon', 'lon,lat'), { axes: 'swapped' }, 40],
    ['crs-needed', grid, { crs: 'EPSG:32637' }, 3],
  ])('%s, as an import does', async (code, content, answer, lengthM) => {
    expect((await asked(content)).code).toBe(code);
    expect(flownM(await trackOf(content, answer))).toBeCloseTo(lengthM, 1);
  });

  test.each([
    ['wholly outside the mission', plain.replaceAll('\n49.', '\n48.'), 'outside the mission'],
    ['with no fix at all', 'lat,lon,time\n0,0,1\n0,0,2', 'holds no track'],
    ['of waypoints', '<gpx><wpt lat="49.31" lon="37.11"/></gpx>', 'holds no track'],
  ])('for another file than one %s', async (_name, content, words) => {
    expect((await asked(content)).message).toContain(words);
  });
});

describe('with a height limit', () => {
  const heightOf = async (content, query) => {
    const { height, fixes: found } = await trackOf(content, { needsHeight: true, ...query });
    return [height, found.heightM[0]];
  };
  const known = ['known', expect.closeTo(2, 2)];

  test.each([
    timed('alt,height_agl_m', () => '98,2'),
    timed('Radar altimeter (cm)', () => 200),
    timed('height_above_ground(feet),height_above_takeoff(feet)', () => '6.56,30'),
    timed('Height AGL', () => '6.56 ft'),
  ])('a clear height above ground is used (%#)', async (content) => {
    expect(await heightOf(content)).toEqual(known);
  });

  test.each([
    ['Altitude [m]', '98', { groundM: '96' }],
    ['height_above_takeoff(feet)', '6.56', { heightColumn: 'height_above_takeoff(feet)' }],
    ['Height', '5', { heightColumn: 'height', groundM: '3' }],
  ])('“%s” is asked about', async (heading, cell, answer) => {
    const content = timed(heading, () => cell);
    expect(await asked(content, { needsHeight: true })).toMatchObject({
      code: 'height-needed',
      columns: [heading],
    });
    expect(await heightOf(content, answer)).toEqual(known);
    expect(await heightOf(content, { height: 'ignore' })).toEqual(['waived', NaN]);
    expect((await trackOf(content)).height).toBe('unknown');
  });

  test("KML's relativeToGround is asked about", async () => {
    const content = kml(kmlTrack('<altitudeMode>relativeToGround</altitudeMode>'));
    expect((await asked(content, { needsHeight: true })).columns).toEqual(['relative height']);
    expect(await heightOf(content, { heightColumn: 'relative height' })).toEqual(known);
    expect(await heightOf(content, { groundM: '0' })).toEqual(known);
  });

  test('an altimeter that wrote only zeros, or a ground above the track, is asked about', async () => {
    expect(
      (
        await asked(
          timed('AGL', () => 0),
          { needsHeight: true },
        )
      ).code,
    ).toBe('height-needed');
    const content = timed('height_above_takeoff', () => 30);
    expect((await asked(content, { needsHeight: true, groundM: '96' })).message).toContain(
      'lies under it',
    );
  });
});
