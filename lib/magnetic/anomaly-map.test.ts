import { expect, test } from '@jest/globals';
import { fromArrayBuffer } from 'geotiff';
import { movedBy } from '@/lib/geo/offset';
import { openTiff } from '@/lib/imagery/tiff';
import { anomalyGeoTiff, anomalyMap } from './anomaly-map';

const origin = { lat: -12.8, lon: 17.6 };

/** Lines 30 m long at 0, 2 and 12 m east. The field is the metres north. */
const points = [0, 2, 12].flatMap((x) => Array.from({ length: 301 }, (_, at) => [x, at / 10]));
const north = points.map(([, y]) => y);
const samples = { x: points.map(([x]) => x), y: north, nT: north };

test('the GeoTIFF has each reading in its place, and nothing where a line was skipped', async () => {
  const file = anomalyGeoTiff(anomalyMap(samples, origin, 2));
  const image = await (await fromArrayBuffer(new Uint8Array(file).buffer)).getImage();
  const values = await image.readRasters({ interleave: true });
  const [[west, top], [cellLon, cellLat]] = [image.getOrigin(), image.getResolution()];
  const valueAt = (eastM: number, northM: number) => {
    const { lat, lon } = movedBy(origin, eastM, northM);
    const row = Math.floor((lat - top) / cellLat);
    return values[row * image.getWidth() + Math.floor((lon - west) / cellLon)];
  };

  expect(Math.abs(valueAt(1, 5) - 5)).toBeLessThan(0.15);
  expect(Math.abs(valueAt(12, 25) - 25)).toBeLessThan(0.15);
  const read = async (start: number, end: number) => file.subarray(start, end);
  expect(await openTiff({ sizeBytes: file.length, read })).toMatchObject({
    kind: 'band',
    unit: 'nT',
    noData: valueAt(4, 15),
  });
});

test('a survey many kilometres long gets a map of bounded size', () => {
  const map = anomalyMap({ x: [0, 500], y: [0, 50_000], nT: [1, 2] }, origin, 2);

  expect(map.height).toBeLessThanOrEqual(8193);
  expect(new Set(map.nT)).toEqual(new Set([NaN, 1, 2]));
});
