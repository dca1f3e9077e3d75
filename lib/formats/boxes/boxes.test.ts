import { expect, test } from '@jest/globals';
import { identifyFile } from '@/lib/formats/identify';
import { readSurveyFile } from '@/lib/formats/read-survey-file';
import { otherName } from './choose-image';
import { boxQuery } from './options';
import { readBoxes } from './read-boxes';

const mission = { lat: 49, lon: 37, radiusKm: 5 };
const mosaic = {
  ...{ filename: 'Field.tif', otherFilenames: ['warm.tif'], width: 800, height: 400 },
  positionErrorM: 1,
  place: (column, row) => ({ lat: 49 - row / 1e6, lon: 37 + column / 1e6 }),
};
const read = (text, { filename = 'boxes', skipBad = false, ...query } = {}) =>
  readBoxes(Buffer.from(text), mission, mosaic, { ...boxQuery.parse(query), filename, skipBad });
const coco = (images, bbox = [190, 90, 20, 20]) =>
  JSON.stringify({
    images: images.map(([file_name, width, height], id) => ({ id, file_name, width, height })),
    categories: [{ id: 3, name: 'TM-62M' }],
    annotations: images.map((_, id) => ({ image_id: id, category_id: 3, bbox, score: 0.5 })),
  });
const table = (...images) =>
  ['image_path,xmin,ymin,xmax,ymax', ...images.map((name) => `${name},190,90,210,110`)].join('\n');
const near = ({ lat, lon }) => ({ lat: expect.closeTo(lat, 9), lon: expect.closeTo(lon, 9) });
const centre = near(mosaic.place(200, 100));

test.each([
  coco([['renamed.tif', 800, 400]]),
  '[{"image_id":1,"category_id":1,"bbox":[190,90,20,20],"score":0.5}]',
  '1 0.25 0.25 0.025 0.05 0.5\n',
  'TM-62M 0.25 0.25 0.025 0.05 0.5',
  'image_path;xmin;ymin;xmax;ymax;label;score\r\nfield.tif;190,0;90;210;110;TM-62M;0,5\r\n',
  'filename,width,height,class,xmin,ymin,xmax,ymax,conf\nf.png,800,400,TM-62M,190,90,210,110,0.5',
  'x_center,y_center,w,h,name,confidence\n200,100,20,20,TM-62M,0.5',
])('a box is placed on its layer, and never read as a position: %s', async (text) => {
  const { detections, outlines } = await read(text, { classes: 'PFM-1, TM-62M' });
  expect(detections).toMatchObject([
    { ...centre, ordnanceModel: 'TM-62M', confidence: 0.5, positionErrorM: 1 },
  ]);
  expect(outlines[0][2]).toEqual(near(mosaic.place(210, 110)));
  await expect(
    readSurveyFile(Buffer.from(text), mission, { as: 'detections' }),
  ).rejects.toMatchObject({ code: 'layer-needed' });
  expect((await identifyFile(Buffer.from(text), mission)).kind).toBe('boxes');
});

test.each([
  [coco([['small.png', 400, 200]], [95, 45, 10, 10]), 'size-differs', { imageSize: '400x200' }],
  [
    coco([
      ['a.tif', 800, 400],
      ['b.tif', 640, 640],
    ]),
    'image-needed',
    { image: 'a.tif' },
  ],
  [table('warm.tif'), 'image-needed', { image: 'warm.tif' }],
  ['x,y,w,h\n200,100,20,20', 'anchor-needed', { anchor: 'centre' }],
])('a doubt is a question with an answer: %s', async (text, code, answer) => {
  await expect(read(text)).rejects.toMatchObject({ code });
  expect((await read(text, answer)).detections).toMatchObject([centre]);
});

test.each([
  [coco([['part.tif', 640, 640]]), 'size-differs', { imageSize: '640x640' }],
  [table('tile_1.png', 'tile_2.png'), 'image-needed', { image: 'tile_1.png' }],
  [table('DJI_0024.JPG', 'DJI_0025.JPG'), 'boxes-on-photos', {}],
  ['0 0.5 0.5 0.1 0.1', 'boxes-on-photos', { filename: 'DJI_0024.txt' }],
  [`${table('a.tif')}\na.tif,900,9,920,29\na.tif,9,500,29,520`, 'size-differs', { skipBad: true }],
  ['lat,lon\n49.001,37.001', 'unreadable', {}],
  ['', 'unreadable', { filename: 'results.json' }],
  ['xmin,ymin,xmax,ymax\n37.001,49.001,37.002,49.002', 'unreadable', {}],
])('no answer places boxes that cannot be placed: %s', async (text, code, answer) => {
  await expect(read(text, answer)).rejects.toMatchObject({ code });
});

test('a broken line is a bad row, and a file with no boxes found nothing', async () => {
  const text = '0 0.25 0.25 0.1 0.1\n0 0.5 0.5 0.1\n';
  await expect(read(text)).rejects.toMatchObject({ code: 'bad-rows' });
  expect(await read(text, { skipBad: true })).toMatchObject({
    detections: [{ attributes: { class: '0' } }],
    skipped: [{ at: { values: { number: 2 } } }],
  });
  for (const empty of ['', '\n', '[]', table()]) expect((await read(empty)).detections).toEqual([]);
});

test('rows that have positions beside their boxes need no layer', async () => {
  const text = 'lat,lon,xmin,ymin,xmax,ymax\n49.001,37.001,1,2,30,40';
  const { detections } = await readSurveyFile(Buffer.from(text), mission, {});
  expect(detections).toMatchObject([{ lat: 49.001, lon: 37.001 }]);
});

test('boxes that name no image are doubted unless their file is named after the mosaic', () => {
  const mosaic = { filename: 'Camera.tif', width: 10, height: 10 };
  expect(otherName({ name: '' }, mosaic, 'thermal.yolo.txt')).toBe('thermal.yolo.txt');
  expect(otherName({ name: '' }, mosaic, 'camera.yolo.txt')).toBeUndefined();
});
