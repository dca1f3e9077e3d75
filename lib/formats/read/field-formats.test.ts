import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import { areaM2 } from '@/lib/geo/shape';
import {
  expectPositions,
  first,
  fixture,
  hasGdal,
  read,
  refusal,
  second,
  zipOf,
} from '@/test-support/survey-files';

const load = createRequire(import.meta.url);
const instrument = (name) => fixture(`instruments/${name}`);
const edited = (name, ...change) =>
  Buffer.from(
    instrument(name)
      .toString('latin1')
      .replace(...change),
    'latin1',
  );
const kinds = ({ ignored }) => ignored.map(({ kind, count }) => `${count} ${kind}`);
const square = (west, south, side) =>
  [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
    [0, 0],
  ].map(([x, y]) => [west + x * side, south + y * side]);

describe('the datum in a waypoint file', () => {
  test.each([
    ['OziExplorer', edited('ozi-pulkovo.wpt', 'Pulkovo 1942 (1)', 'European 1950')],
    ['Garmin', edited('garmin-waypoints-and-track.txt', 'WGS 84', 'Adindan')],
    [
      'photogrammetry',
      edited('photogrammetry-markers.txt', /GEOGCS.*/, 'LOCAL_CS["Local Coordinates (m)"]'),
    ],
  ])('of %s is refused if we cannot shift it', async (_name, content) => {
    expect(await refusal(content)).toMatchObject({ code: 'crs-needed', suggestions: [] });
  });

  test.each([
    [
      'Garmin',
      'Grid\tLat/Lon hddd.ddddd\nDatum\tPulkovo 1942\n\nHeader\tName\tPosition\n\nWaypoint\tT-1\tN49.3104815 E37.1074881',
    ],
    [
      'photogrammetry',
      '# CoordinateSystem: GEOGCS["Pulkovo 1942",AUTHORITY["EPSG","4284"]]\n#Label\tX/Longitude\tY/Latitude\nT-1\t37.1074881\t49.3104815',
    ],
  ])('of %s is shifted', async (_name, content) => {
    const { detections } = await read(content);
    expectPositions(detections, [first], 6);
    expect(detections[0]).toMatchObject({ ref: 'T-1', positionErrorM: 4.5 });
  });
});

test("a handheld's track is listed as ignored beside waypoints, and refused alone", async () => {
  const name = 'garmin-waypoints-and-track.txt';
  const file = await read(instrument(name));
  expect([kinds(file), file.detections[0].ordnanceModel]).toEqual([['1 track'], undefined]);
  expect((await refusal(edited(name, /^Waypoint.*/gm, ''))).code).toBe('track-log');
});

test('Geosoft XYZ keeps the line, drops stars, and reports a row with no position', async () => {
  const content =
    '/ CSV EXPORT\n/X,Y,Target_ID,nT\nLine 10\n362325.35,5463689.57,1,*\nTie 20\n*,*,2,4.5';
  const file = await read(content, { crs: 'EPSG:32637', skipBad: 'true' });
  expectPositions(file.detections, [first]);
  expect([file.detections[0].attributes, file.skipped.length]).toEqual([{ Line: '10' }, 1]);
});

test("ODK's accuracy is kept, and its geotrace is a line", async () => {
  const file = await read(
    'place,id\n49.310412 37.105871 96.2 4.5,a\n49.31 37.11 0 0; 49.32 37.11 0 0,b',
  );
  expect([file.detections[0].attributes, kinds(file)]).toEqual([
    { elevation: 96.2, accuracy_m: 4.5 },
    ['1 line'],
  ]);
});

test('TAK gives markers and drawn shapes, and passes over routes and chat', async () => {
  const links = square(37.1, 49.3, 0.001).map(([lon, lat]) => `<link point="${lat},${lon}"/>`);
  const event = (type, detail = '') =>
    `<event type="${type}"><point lat="49.310412" lon="37.105871"/><detail>${detail}</detail></event>`;
  const file = await read(
    zipOf({
      'a.cot': event('a-h-G', '<link uid="me"/>'),
      'b.cot': event('u-d-f', links.join('')),
      'c.cot': event('u-d-r', links.slice(1).join('')),
      'd.cot': event('b-m-r', links.join('')),
      'e.cot': event('b-t-f'),
    }),
  );
  expect([file.detections.length, file.zones.length, ...kinds(file)]).toEqual([
    1,
    2,
    '1 route',
    '1 text',
  ]);
});

describe('Esri JSON', () => {
  test('is read in its own system, with dates, and says when the server held features back', async () => {
    const file = await read(
      JSON.stringify({
        spatialReference: { wkid: 102100 },
        exceededTransferLimit: true,
        fields: [{ name: 'Date', type: 'esriFieldTypeDate' }],
        features: [
          {
            attributes: { Date: Date.UTC(2026, 3, 3) },
            geometry: { x: 4130606.67, y: 6327697.09 },
          },
        ],
      }),
    );
    expectPositions(file.detections, [first]);
    expect([file.detections[0].detectedAt, ...kinds(file)]).toEqual([
      '2026-04-03T00:00:00.000Z',
      '1 unsent',
    ]);
  });

  test('has holes cut out of its zones, and a bad row for an empty point', async () => {
    const rings = [square(37.1, 49.3, 0.002), square(37.1005, 49.3005, 0.001).reverse()];
    const features = [{ rings }, { rings: rings.slice(0, 1) }, { x: 'NaN', y: 'NaN' }].map(
      (geometry) => ({ geometry }),
    );
    const { zones, skipped } = await read(JSON.stringify({ features }), { skipBad: 'true' });
    expect(areaM2(zones[0].geometry) / areaM2(zones[1].geometry)).toBeCloseTo(0.75, 3);
    expect(skipped).toHaveLength(1);
  });
});

test.each([
  [
    "ArcGIS's nested table",
    '<html><head><style>td{}</style></head><table><tr><td>T-1</td></tr><tr><td><table><tr><td>Type</td><td>TM&#45;62M</td></tr><tr><td>Team</td><td>&lt;Null&gt;</td></tr></table></td></tr></table></html>',
    undefined,
  ],
  [
    'names over values',
    'By the gate<table><tr><th>Type</th><th>Team</th></tr><tr><td>TM-62M</td><td></td></tr></table>',
    'By the gate',
  ],
])("a KML description's values are read from %s", async (_name, html, notes) => {
  const { detections } = await read(
    `<kml><Placemark><name>T-1</name><description><![CDATA[${html}]]></description><Point><coordinates>37.105871,49.310412</coordinates></Point></Placemark></kml>`,
  );
  expect(detections).toEqual([
    { ...first, ref: 'T-1', notes, ordnanceModel: 'TM-62M', attributes: { Type: 'TM-62M' } },
  ]);
});

describe('a workbook', () => {
  const { utils, write } = load('@e965/xlsx');
  const written = (bookType) => {
    const book = utils.book_new();
    const rows = [
      ['Survey'],
      ['lat', 'lon', 'notes', 'date', 'confidence'],
      [
        first.lat,
        first.lon,
        'біля ґанку',
        { t: 'n', v: 46_115, z: 'dd/mm/yyyy' },
        { t: 'n', v: 0.8, z: '0%' },
      ],
    ];
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), 'Day 1');
    utils.book_append_sheet(
      book,
      utils.aoa_to_sheet([
        ['lon', 'lat'],
        [second.lon, second.lat],
      ]),
      'Day 2',
    );
    return write(book, { bookType, type: 'buffer' });
  };

  test.each(['biff8', 'xlml', 'ods', 'fods'])(
    'saved as %s has every sheet read',
    async (bookType) => {
      const { detections } = await read(written(bookType));
      expectPositions(detections, [first, second]);
      expect(detections[0]).toMatchObject({
        notes: 'біля ґанку',
        detectedAt: '2026-04-03',
        confidence: 0.8,
        attributes: { sheet: 'Day 1' },
      });
    },
  );

  test('that is really a web page keeps its text as text', async () => {
    const { detections } = await read(
      '<html><table><tr><td>id</td><td>lat</td><td>lon</td></tr><tr><td>007</td><td>49,310412</td><td>37,105871</td></tr></table></html>',
    );
    expect(detections).toMatchObject([{ ...first, ref: '007' }]);
  });

  test('that is cut short is refused', async () => {
    expect((await refusal(instrument('excel-97.xls').subarray(0, 3000))).code).toBe('unreadable');
  });

  const cell = (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`;
  const odsOf = (rows) =>
    zipOf({
      mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
      'content.xml': `<office:document-content><table:table table:name="A">${rows}</table:table></office:document-content>`,
    });
  const ods = (repeats) =>
    odsOf(`<table:table-row><table:table-cell table:number-columns-repeated="2"/><table:table-cell><text:p>Position</text:p><office:annotation><text:p>Check</text:p></office:annotation></table:table-cell></table:table-row>
      <table:table-row table:number-rows-repeated="${repeats}"><table:table-cell/><table:table-cell/>${cell('49.31<text:s/>37.11')}</table:table-row>
      <table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>`);

  test('in ODS keeps the fractions of an angle, and cells that have no text', async () => {
    const bytes =
      odsOf(`<table:table-row>${['lat', 'lon', 'share'].map(cell).join('')}</table:table-row>
      <table:table-row><table:table-cell office:value-type="time" office:time-value="PT49H18M37.483S"><text:p>49:18:37</text:p></table:table-cell><table:table-cell office:value-type="float" office:value="${first.lon}"/><table:table-cell office:value-type="percentage" office:value="0.8"><text:p>80%</text:p></table:table-cell></table:table-row>
      <table:table-row><table:table-cell table:formula="of:=[.A9]"/></table:table-row>`);
    const { detections, skipped } = await read(bytes, { skipBad: 'true' });
    expectPositions(detections, [first]);
    expect([detections[0].attributes, skipped.length]).toEqual([{ share: '80%' }, 1]);
  });

  test('in ODS has its repeated rows read, up to the limit', async () => {
    expect((await read(ods(3))).detections).toHaveLength(3);
    expect((await refusal(ods(1e9))).code).toBe('too-large');
  });
});

describe('a GeoPackage', () => {
  const changed = async (sql) => {
    const db = new (await load('sql.js')()).Database(new Uint8Array(instrument('qgis.gpkg')));
    const [[table]] = db.exec('SELECT table_name FROM gpkg_contents')[0].values;
    for (const [trigger] of db.exec("SELECT name FROM sqlite_master WHERE type = 'trigger'")[0]
      .values)
      db.run(`DROP TRIGGER "${trigger}"`);
    db.run(sql.replaceAll('$table', `"${table}"`));
    return db.export();
  };

  test('is read in write-ahead mode, and has its table of styles passed over', async () => {
    const bytes = await changed(
      "CREATE TABLE layer_styles (a, b, c); INSERT INTO gpkg_contents (table_name, data_type) VALUES ('layer_styles', 'attributes')",
    );
    const file = await read(bytes.fill(2, 18, 20));
    expect([file.detections.length, ...kinds(file)]).toEqual([3, '1 attributes']);
  });

  test('has a bad row for a missing or damaged geometry', async () => {
    const bytes = await changed(
      'UPDATE $table SET geom = CASE fid WHEN 1 THEN NULL WHEN 2 THEN substr(geom, 1, 20) ELSE geom END',
    );
    expect((await refusal(bytes)).skipped.map(({ reason }) => reason.phrase)).toEqual([
      'row.noPosition',
      'row.badGeometry',
    ]);
  });

  test('is refused where a layer is a view, which could run for ever', async () => {
    const bytes = await changed(
      'DROP TABLE $table; CREATE VIEW $table AS WITH RECURSIVE n(geom) AS (SELECT 1 UNION ALL SELECT geom FROM n) SELECT max(geom) FROM n',
    );
    expect((await refusal(bytes)).message).toContain('is a view');
  });

  (hasGdal ? test : test.skip)('from GDAL gives the same zone and points on a grid', async () => {
    const folder = mkdtempSync(`${tmpdir()}/gpkg-`);
    const sources = ['zone-two-parts-one-hole.kml', 'clean.geojson'];
    for (const [index, name] of sources.entries()) {
      const options = [
        '-t_srs',
        'EPSG:32637',
        '-dim',
        'XYZM',
        '-nln',
        `layer${index}`,
        ...(index ? ['-update'] : []),
      ];
      execFileSync('ogr2ogr', [...options, `${folder}/a.gpkg`, `lib/formats/fixtures/${name}`]);
    }
    const file = await read(readFileSync(`${folder}/a.gpkg`));
    rmSync(folder, { recursive: true });
    const [outline, points] = await Promise.all(sources.map((name) => read(fixture(name))));
    expect(areaM2(file.zones[0].geometry)).toBeCloseTo(areaM2(outline.zones[0].geometry), 0);
    expectPositions(file.detections, points.detections, 0.01);
  });
});
