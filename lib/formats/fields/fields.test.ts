import { expect, test } from '@jest/globals';
import { read } from '@/test-support/survey-files';

async function column(heading, ...cells) {
  const rows = cells.map((cell) => `49.31\t37.11\t${cell}`);
  return (await read([`lat\tlon\t${heading}`, ...rows].join('\n'))).detections;
}

test.each([
  ['Target_ID', '007', { ref: '007' }],
  ['№ з/п', '4', { ref: '4' }],
  ['Nº', '4', { ref: '4' }],
  ['N.º', '4', { ref: '4' }],
  ['Тип', 'Міна', { category: 'mine' }],
  ['Categoría', 'Cluster munition', { category: 'cluster-munition' }],
  ['Confidence (%)', '81', { confidence: 0.81 }],
  ['Depth_cm', '35', { depthM: 0.35 }],
  ['Depth (cm bgl)', '35', { depthM: 0.35 }],
  ['Est. depth in mm', '350', { depthM: 0.35 }],
  ['depthmm', '350', { depthM: 0.35 }],
  ['Depth [millimetres]', '350', { depthM: 0.35 }],
  ['Depth (in)', '10', { depthM: 0.254 }],
  ['Depth', '350mm bgl', { depthM: 0.35 }],
  ['Date', '46115', { detectedAt: '2026-04-03' }],
  ['Дата', '46115,75', { detectedAt: '2026-04-03T18:00:00' }],
  ['Depth', '35 см', { depthM: 0.35 }],
  ['Глибина, м', '0,3', { depthM: 0.3 }],
  ['Fecha', '25/04/2026', { detectedAt: '2026-04-25' }],
  ['Дата', '03.04.2026 23:30', { detectedAt: '2026-04-03T23:30:00' }],
  ['Дата', '3 квітня 2026 р.', { detectedAt: '2026-04-03' }],
  ['Date', 'Apr 3, 2026 12:05 AM', { detectedAt: '2026-04-03T00:05:00' }],
  ['Timestamp', '2026/04/03 00:30:00+03', { detectedAt: '2026-04-03T00:30:00+03:00' }],
  ['Observaciones', 'junto al río', { notes: 'junto al río' }],
])('the column “%s” with “%s” fills its field', async (heading, cell, fields) => {
  expect(await column(heading, cell)).toEqual([
    { lat: 49.31, lon: 37.11, ...fields, attributes: {} },
  ]);
});

test.each([
  ['Depth', '350'],
  ['Water depth', '2'],
  ['Time', '46115'],
  ['Model', 'yolo-v8'],
  ['Confidence', 'high'],
  ['Confidence', '81'],
  ['Depth', '-0.3'],
  ['Depth (fathoms)', '2'],
  ['Date', '03/04/2026'],
  ['Date', '2026-02-30'],
  ['Date', '03.04.26'],
  ['Status', 'DISMISSED'],
  ['ID', 'x'.repeat(201)],
])('the column “%s” keeps a value that does not fit as an attribute', async (heading, cell) => {
  expect(await column(heading, cell)).toEqual([
    { lat: 49.31, lon: 37.11, attributes: { [heading]: cell } },
  ]);
});

test.each([
  ['a row of units', 'lat,lon,depth\ndeg,deg,mm\n49.31,37.11,9'],
  ['a row with that unit alone', 'lat,lon,depth\n,,[mm]\n49.31,37.11,9'],
  ['a column of units', 'lat,lon,depth,depth unit\n49.31,37.11,9,mm'],
  ['the title', 'All depths are in mm\nlat,lon,depth\n49.31,37.11,9'],
])('a depth takes its unit from %s', async (_name, content) => {
  expect((await read(content)).detections).toMatchObject([{ depthM: 0.009 }]);
});

test.each([
  ['Type', 'TM-62M'],
  ['Category', 'Anti-personnel mine'],
  ['Тип боєприпасу', 'ПФМ-1'],
  ['Ordnance model', '9N210'],
  ['model', 'PMN-2'],
])('the column “%s” gives the ordnance model %s, and stays an attribute', async (heading, cell) => {
  expect(await column(heading, cell)).toEqual([
    { lat: 49.31, lon: 37.11, ordnanceModel: cell, attributes: { [heading]: cell } },
  ]);
});

test('a category and a type beside it are both read', async () => {
  expect(await column('Category\tType', 'mine\tTM-62M')).toMatchObject([
    { category: 'mine', ordnanceModel: 'TM-62M' },
  ]);
});

test.each([
  ['degrees on WGS 84', 'lat,lon\n49.31,37.11', undefined, undefined],
  ['Pulkovo 1942', 'lat,lon\n49.31,37.11', 'EPSG:4284', 4.5],
  ['UCS-2000', 'X,Y\n5465975.324,7362379.081', 'EPSG:5565', 1],
  ['MGRS to a metre', 'mgrs\n37UCQ6232563689', undefined, undefined],
  ['MGRS to 10 m', 'mgrs\n37U CQ 6232 6368', undefined, 2.9],
  ['MGRS to 100 m', 'mgrs\n37UCQ623636', undefined, 28.9],
])('the error of a position in %s is noted', async (_name, content, crs, errorM) => {
  expect((await read(content, { crs })).detections[0].positionErrorM).toBe(errorM);
});

test('one unmistakable date settles the order for its column', async () => {
  expect((await column('Date', '03/04/2026', '03/25/2026'))[0].detectedAt).toBe('2026-03-04');
});

test('on a scale of five, a confidence of 1 is not read as certainty', async () => {
  expect((await column('Confidence', '1', '3', '5'))[0].attributes).toEqual({ Confidence: '1' });
});

test('the operator can choose the column of a field, or none', async () => {
  const layers = JSON.stringify({ '': { columns: { ref: 'flag', notes: '' } } });
  const [detection] = (await read('lat,lon,id,flag,notes\n49.31,37.11,1,F-2,x', { layers }))
    .detections;
  expect(detection).toEqual({
    lat: 49.31,
    lon: 37.11,
    ref: 'F-2',
    attributes: { id: '1', notes: 'x' },
  });
});

test('characters that the database cannot hold are replaced, however deep they lie', async () => {
  const properties = String.raw`{"id": "a\u0000", "b\ud800": {"c": ["\udc00"]}}`;
  const [detection] = (
    await read(
      `{"type": "Feature", "properties": ${properties}, "geometry": {"type": "Point", "coordinates": [37.11, 49.31]}}`,
    )
  ).detections;
  expect(detection).toMatchObject({ ref: 'a\ufffd', attributes: { 'b\ufffd': { c: ['\ufffd'] } } });
});

test('the column of ordnance models can be chosen, or left unread', async () => {
  const content = 'lat,lon,Ordnance model,found\n49.31,37.11,TM-62M,PMN-2';
  const modelWith = async (columns) =>
    (await read(content, { layers: JSON.stringify({ '': { columns } }) })).detections[0]
      .ordnanceModel;
  const choices = [{}, { ordnanceModel: 'found' }, { ordnanceModel: '' }];
  expect(await Promise.all(choices.map(modelWith))).toEqual(['TM-62M', 'PMN-2', undefined]);
});
