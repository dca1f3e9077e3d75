import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import {
  expectPositions,
  first,
  fixture,
  read,
  refusal,
  second,
  zipOf,
} from '@/test-support/survey-files';

const point = (text = '37.105871,49.310412') => `<Point><coordinates>${text}</coordinates></Point>`;
const kml = (body) => `<kml><Document><name>Survey</name>${body}</Document></kml>`;
const kinds = ({ ignored }) => ignored.map(({ kind, count }) => `${count} ${kind}`);
const shapefile = () => unzipSync(fixture('ucs-2000.zip'));
const edited = (path, edit) => {
  const parts = shapefile();
  return zipOf({ ...parts, [path]: edit(Buffer.from(parts[path])) });
};

describe('encodings', () => {
  const table = (note) => `lat;lon;notes\r\n49,31;37,11;${note}\r\n`;
  test.each([
    ['UTF-16 without a mark', Buffer.from(table('Поле'), 'utf16le'), 'Поле'],
    ['big-endian UTF-16', Buffer.from(`\ufeff${table('Поле')}`, 'utf16le').swap16(), 'Поле'],
    ['Windows-1251', Buffer.from(table('\xcf\xee\xeb\xe5'), 'latin1'), 'Поле'],
    ['Windows-1252', Buffer.from(table('\x93Se\xf1al\x94 \xe9l'), 'latin1'), '“Señal” él'],
  ])('%s is recognised', async (_name, bytes, notes) => {
    expect((await read(bytes)).detections[0].notes).toBe(notes);
  });

  const encoded = (text, encoding) => {
    const letters = new TextDecoder(encoding).decode(Uint8Array.from(Array(256).keys()), {
      stream: true,
    });
    return Buffer.from([...text].map((letter) => letters.indexOf(letter)));
  };
  test.each([
    ...['windows-1251', 'ibm866'].flatMap((encoding) =>
      ['Поле', '35 см', 'мина у дороги'].map((note) => [note, encoding]),
    ),
    ...['49°18’37”N', 'Nº 4', 'µT', 'Gefäß', '4 m²', 'a – b'].map((note) => [note, 'windows-1252']),
    ['міна біля ґанку', 'windows-1251'],
  ])('“%s” alone is enough to recognise %s', async (note, encoding) => {
    expect((await read(encoded(table(note), encoding))).detections[0].notes).toBe(note);
  });

  test('the headings of a Gauss-Krüger list are enough to recognise Windows-1251', async () => {
    const bytes = encoded('№;Х;У\n1;5465975,324;7362379,081', 'windows-1251');
    expectPositions((await read(bytes, { crs: 'EPSG:5565' })).detections, [first]);
  });

  test.each([
    ['ТМ-62М', 'windows-1251'],
    ['№ 4', 'cp866'],
    ['río', 'windows-1252'],
    ['міна біля ґанку', 'koi8-u'],
  ])('the operator can choose the encoding of “%s”', async (note, encoding) => {
    const { detections } = await read(encoded(table(note), encoding), { encoding });
    expect(detections[0].notes).toBe(note);
  });

  test('XML is read in the encoding that it names', async () => {
    const body = kml(`<Placemark><name>Čađavica</name>${point()}</Placemark>`);
    const bytes = encoded(`<?xml version="1.0" encoding="windows-1250"?>${body}`, 'windows-1250');
    expect((await read(bytes)).detections[0].ref).toBe('Čađavica');
  });
});

describe('WKT', () => {
  const table = (wkt) => `id;wkt\n1;POINT (37.108243 49.311958)\n2;${wkt}`;

  test.each([
    ['POINT(37.105871 49.310412 112)', { elevation: 112 }],
    ['pointm(37.105871 49.310412 112)', {}],
    ['MULTIPOINT ZM ((37.105871 49.310412 112 7))', { elevation: 112 }],
  ])('%s gives its point, and a height only if it has one', async (wkt, attributes) => {
    const [, { lat, lon, attributes: found }] = (await read(table(wkt))).detections;
    expect([{ lat, lon }, found]).toEqual([first, attributes]);
  });

  test.each([
    'POINT(37.1 49.3), POINT(37.2 49.3)',
    'POINT(37.1 49.3, 37.2 49.3)',
    'POINT(37°06 49°18)',
    'POINT(37,1 49,3)',
    'POINT EMPTY',
  ])('%s is a bad row', async (wkt) => {
    expect((await refusal(table(wkt))).skipped).toHaveLength(1);
  });
});

describe('KML', () => {
  test('keeps nested folder names, data and loosely written text', async () => {
    const data =
      '<ExtendedData><SchemaData><SimpleData name="nT">41</SimpleData></SchemaData></ExtendedData>';
    const placemark = `<Placemark><name>A & B</name><description><![CDATA[x & <b>y</b>]]></description>${data}${point()}</Placemark>`;
    const { detections } = await read(
      `\n <?xml version="1.0"?>${kml(`<Folder><name>N</name><Folder><name>1</name>${placemark}</Folder></Folder>`)}`,
    );
    expect(detections).toEqual([
      { ...first, ref: 'A & B', notes: 'x & <b>y</b>', attributes: { folder: 'N / 1', nT: '41' } },
    ]);
  });

  test('lists lines, tracks, overlays and links as ignored', async () => {
    const file = await read(
      kml(`<Placemark><MultiGeometry>${point()}${point('37.108243,49.311958')}<LineString/></MultiGeometry></Placemark>
        <Placemark><gx:Track/></Placemark><GroundOverlay/><NetworkLink><Link><href>more.kml</href></Link></NetworkLink>`),
    );
    expectPositions(file.detections, [first, second]);
    expect(kinds(file)).toEqual(['1 line', '1 track', '1 overlay', '1 link']);
  });

  test.each(['', point(''), point('no,no'), point('37,1,49,3')])(
    'has a bad row for a placemark with %j',
    async (geometry) => {
      expect((await refusal(kml(`<Placemark>${geometry}</Placemark>`))).code).toBe('bad-rows');
    },
  );

  test('keeps a placemark that an old schema has renamed', async () => {
    expect(
      (await read(kml(`<S_targets><name>T-1</name>${point()}</S_targets>`))).detections,
    ).toMatchObject([{ ...first, ref: 'T-1' }]);
  });

  test('is read from every document in a KMZ', async () => {
    const file = await read(
      zipOf({
        'doc.kml': kml('<NetworkLink/>'),
        'files/a.kml': kml(`<Placemark>${point()}</Placemark>`),
        'files/pin.png': '\x89PNG\0\0\0\0',
      }),
    );
    expect([file.detections.length, ...kinds(file)]).toEqual([1, '1 link', '1 file']);
  });
});

describe('GeoJSON', () => {
  const feature = (geometry) => JSON.stringify({ type: 'Feature', id: 7, geometry });
  const pair = [first.lon, first.lat];

  test('gives a detection for each point of a collection, one feature a line', async () => {
    const geometries = [
      { type: 'MultiPoint', coordinates: [pair, [...pair, 112]] },
      { type: 'LineString', coordinates: [] },
    ];
    const file = await read(
      `${feature({ type: 'GeometryCollection', geometries })}\n${feature({ type: 'Point', coordinates: pair })}\n`,
    );
    expect(file.detections.map(({ ref, attributes }) => [ref, attributes])).toEqual([
      ['7', {}],
      ['7', { elevation: 112 }],
      ['7', {}],
    ]);
    expect(kinds(file)).toEqual(['1 line']);
  });

  test.each([[[]], [[null, null]], [['', '']], [[[37.1, 49.3]]]])(
    'has a bad row for a point at %j',
    async (coordinates) => {
      expect((await refusal(feature({ type: 'Point', coordinates }))).code).toBe('bad-rows');
    },
  );

  test('is read whole when it is long enough to be parsed in pieces', async () => {
    const features = Array.from({ length: 9000 }, (_, id) => ({
      ...JSON.parse(feature({ type: 'Point', coordinates: pair })),
      id,
    }));
    for (const json of [features, { name: 'a,]', features, type: 'FeatureCollection' }]) {
      const { detections } = await read(JSON.stringify(json));
      expect(detections.map(({ ref }) => Number(ref))).toEqual(features.map(({ id }) => id));
    }
  });

  test('may hold the NaN that Python writes', async () => {
    const text = `{"type": "Feature", "properties": {"a": NaN, "b": "NaN"}, "geometry": {"type": "Point", "coordinates": [${pair}]}}`;
    expect((await read(text)).detections[0].attributes).toEqual({ a: null, b: 'NaN' });
  });

  test('is refused in a system that we cannot shift', async () => {
    const crs = { type: 'name', properties: { name: 'EPSG:4230' } };
    expect(await refusal(JSON.stringify({ type: 'Point', coordinates: pair, crs }))).toMatchObject({
      code: 'crs-needed',
      suggestions: [],
    });
  });
});

describe('a Shapefile', () => {
  test('on a datum that we cannot shift is refused, with no near match suggested', async () => {
    const other = edited('targets.prj', (prj) =>
      String(prj).replaceAll('Ukraine_2000', 'Pulkovo_1995'),
    );
    expect(await refusal(other)).toMatchObject({ code: 'crs-needed', suggestions: [] });
  });

  test('has its deleted records listed, not imported', async () => {
    const file = await read(
      edited('targets.dbf', (dbf) => dbf.fill('*', dbf.readUInt16LE(8), dbf.readUInt16LE(8) + 1)),
    );
    expect([file.detections.length, ...kinds(file)]).toEqual([3, '1 deleted']);
  });

  test('has every layer read, and a chosen system applied only to the one without its own', async () => {
    const bare = Object.entries(unzipSync(fixture('no-prj.zip'))).map(([path, bytes]) => [
      `B/${path.toUpperCase()}`,
      bytes,
    ]);
    const { detections } = await read(zipOf({ ...shapefile(), ...Object.fromEntries(bare) }), {
      crs: 'EPSG:32637',
    });
    expectPositions([detections[0], detections[4]], [first, first]);
    expect(detections[4].attributes.layer).toBe('B/TARGETS');
  });
});

describe('an unreadable file says what is wrong with it', () => {
  const stored = zipOf({ 'a.csv': 'lat,lon\n49.31,37.11' }, { level: 0 });
  const { 'targets.shp': shp, ...withoutShp } = shapefile();
  test.each([
    [
      'damaged',
      'an archive with one digit changed',
      Buffer.from(stored.toString('latin1').replace('49.31', '49.32'), 'latin1'),
    ],
    ['damaged', 'half an archive', fixture('earth.kmz').subarray(0, 300)],
    ['damaged', 'half a gzip stream', gzipSync(fixture('clean.csv')).subarray(0, 40)],
    ['damaged', 'half a .shp', edited('targets.shp', (bytes) => bytes.subarray(0, 156))],
    [
      'cut short at line 5',
      'half a KML file',
      fixture('folders-spaced-commas.kml').subarray(0, 300),
    ],
    ['JSON is damaged', 'half a GeoJSON file', fixture('clean.geojson').subarray(0, 300)],
    [
      'different numbers of records',
      'a .dbf of another layer',
      edited('targets.dbf', (dbf) => dbf.fill(3, 4, 5)),
    ],
    ['Zip the .shp together', 'a .shp alone', shp],
    ['not its .shp', 'a Shapefile without its .shp', zipOf(withoutShp)],
    ['damaged', 'the start of an old Excel file', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['not a format', 'a web page', '<!doctype html><html></html>'],
    ['entities', 'XML with entities of its own', `<!DOCTYPE kml [<!ENTITY a "b">]>${kml('')}`],
    ['no rows, points or polygons', 'an archive of other things', zipOf({ 'readme.txt': 'Hello' })],
  ])('“%s” for %s', async (words, _name, content) => {
    expect(await refusal(content)).toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining(words),
    });
  });
});

describe('a file past a limit is refused', () => {
  const zeros = Buffer.alloc(65 * 1024 * 1024);
  const repeated = (text, count) => Array(count).fill(text).join(',');
  test.each([
    ['64 MB', 'a gzip bomb', () => gzipSync(zeros, { level: 1 })],
    ['64 MB', 'a zip bomb', () => zipOf({ 'a.csv': zeros }, { level: 0 })],
    ['250,000', 'too many rows', () => `lat,lon\n${'49.3,37.1\n'.repeat(250_001)}`],
    [
      '250,000',
      'too many points in one feature',
      () => `{"type":"MultiPoint","coordinates":[${repeated('[37,49]', 250_001)}]}`,
    ],
    ['One value', 'an endless cell', () => `lat,lon\n${'"'.repeat(3_000_000)}`],
    ['64 levels', 'deep JSON', () => '['.repeat(100_000)],
    ['64 levels', 'deep XML', () => kml('<Folder>'.repeat(100_000))],
    ['64 levels', 'deep WKT', () => `wkt\n${'GEOMETRYCOLLECTION('.repeat(1000)}`],
    ['1,000 columns', 'a very wide row', () => `lat,lon\n${repeated('49.3', 2000)}`],
    ['8,000,000 values', 'a flood of empty arrays', () => `[${'[],'.repeat(5_000_000)}[]]`],
    [
      'characters',
      'a long heading repeated in every row',
      () => `lat,lon,${'h'.repeat(100_000)}\n${'49.3,37.1,a\n'.repeat(2000)}`,
    ],
  ])('naming “%s” for %s', async (words, _name, content) => {
    expect(await refusal(content())).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining(words),
    });
  });

  test('also when an entry unpacks to more than it declares', async () => {
    const zip = zipOf({ 'a.csv': '0'.repeat(1_000_000) });
    zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
    expect((await refusal(zip)).code).toBe('unreadable');
  });
});
