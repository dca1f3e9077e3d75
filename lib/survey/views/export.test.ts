import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { destination } from '@/lib/geo/geodesic';
import { shapeFromCorners } from '@/lib/geo/shape';
import { categories } from '@/lib/records/vocabulary';
import { delimitedRows } from '@/lib/formats/read/delimited-rows';
import { exportFormats } from '@/lib/records/file-vocabulary';
import { exportOf } from '@/test-support/exports';
import { first, fixture, mission, read } from '@/test-support/survey-files';

const pieces = [
  ...`ab їЩ7-+=@'",;<>&%\\\t\r\n\x01\xa0\uffff`,
  '💣',
  ']]>',
  '&amp;',
  '_x0041_',
  '49.31,37.11',
];
const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
const fieldText = text.map((value) => value.trim()).filter(Boolean);
const name = fc.oneof(
  text,
  fc.constantFrom(
    'id',
    'ID',
    'status',
    'name',
    'lat',
    'X',
    'Y',
    'Latitude',
    'depth',
    'wkt',
    'crs',
    'folder',
    'desc',
    'description',
    'exact',
    'attr_a',
    'type',
    'link',
    'ordnanceModel',
    'surveyFlight',
    'constructor',
  ),
);
const number = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const value = fc.oneof(
  text,
  number(-1e30, 1e30),
  fc.boolean(),
  fc.constant(null),
  fc.array(text, { maxLength: 2 }),
  fc.constant({ a: { b: 1 } }),
);
const attributes = fc.dictionary(name, value, { maxKeys: 4, noNullPrototype: true });
const detection = fc.record(
  {
    lat: number(49.2, 49.4),
    lon: number(37, 37.2),
    attributes,
    ref: fieldText,
    category: fc.constantFrom(...categories),
    confidence: number(0, 1),
    sensor: fieldText,
    ordnanceModel: fieldText,
    positionErrorM: number(0, 900),
    depthM: number(0, 9),
    detectedAt: fc.constantFrom('2026-04-03', '2026-04-03T23:30', '2026-04-03T00:30:00.5+03:00'),
    notes: fieldText,
  },
  { requiredKeys: ['lat', 'lon', 'attributes'], noNullPrototype: true },
);

test.each([...exportFormats.map((format) => [format, ',']), ['csv', ';']])(
  'any detections come back from %s (%s) as they were',
  async (format, separator) => {
    // Each reading of a workbook starts a thread, so it gets as many detections in fewer files.
    const [numRuns, minLength] = format === 'xlsx' ? [10, 40] : [200, 1];
    await fc.assert(
      fc.asyncProperty(
        fc.array(detection, { minLength, maxLength: minLength + 2 }),
        async (detections) => {
          expect(
            (await read(await exportOf(format, { detections, separator }))).detections,
          ).toEqual(detections);
        },
      ),
      { seed: 5, numRuns },
    );
  },
);

test.each(['geojson', 'kml', 'xlsx'])(
  'zones come back from %s with their parts, holes and every corner',
  async (format) => {
    const [field] = (
      await read(await exportOf('geojson', await read(fixture('zone-two-parts-one-hole.kml'))))
    ).zones;
    const corners = Array.from({ length: 3000 }, (_, step) =>
      destination(mission, -step * 0.12, 900),
    );
    const zones = [
      field,
      { name: null, geometry: shapeFromCorners(corners), attributes: { name: 'x', areaM2: 1 } },
    ];
    expect(field.geometry.coordinates.map((rings) => rings.length)).toEqual([2, 1]);
    expect((await read(await exportOf(format, { zones }))).zones).toEqual(zones);
  },
);

test('attributes called model, flight or target keep their columns beside our own', async () => {
  const attributes = { model: 'yolo', flight: '7', target: 'A' };
  const detections = [{ ...first, attributes, ordnanceModel: 'TM-62M', flightId: 'F-002' }];
  const [head, row] = String(await exportOf('csv', { detections })).split('\r\n');
  expect(head).toMatch(
    /,category,ordnanceModel,.*,notes,positionErrorM,surveyFlight,model,flight,target,/,
  );
  expect(row).toMatch(/,TM-62M,.*,F-002,yolo,7,A,/);
});

test('attributes past the last column of a table still come back', async () => {
  const many = Object.fromEntries(Array.from({ length: 700 }, (_, n) => [`a${n}`, n]));
  const detections = [{ ...first, attributes: many }];
  expect((await read(await exportOf('csv', { detections }))).detections).toEqual(detections);
});

test('no text becomes a formula, and Excel is told that the CSV is UTF-8', async () => {
  const detections = [
    { ...first, ref: '=1+1', sensor: '+a', notes: '@b', attributes: { '=c': '-d', e: '\t=f' } },
  ];
  const csv = String(await exportOf('csv', { detections }));
  const cells = [...delimitedRows(csv, ',')].flatMap((row) => row.cells);
  expect(cells.filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
  expect(csv[0]).toBe('\ufeff');

  const sheet = unzipSync(await exportOf('xlsx', { detections }))['xl/worksheets/sheet1.xml'];
  expect(String(Buffer.from(sheet))).toContain('t="inlineStr"><is><t>=1+1<');
});
