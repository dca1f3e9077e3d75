import { mkdirSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { geoTiff } from '@/test-support/geotiff';
import { adminApi, expect, expectAccessible, signIn, test } from './support';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const fileOf = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

function photo(second?: number): Promise<Buffer> {
  const image = sharp({ create: { width: 8, height: 8, channels: 3, background: 'green' } }).jpeg();
  if (second === undefined) return image.toBuffer();
  const IFD2 = { DateTimeOriginal: `2026:05:01 10:00:${second}` };
  const IFD3 = {
    ...{ GPSLatitudeRef: 'N', GPSLatitude: `44/1 42/1 ${second}/10` },
    ...{ GPSLongitudeRef: 'E', GPSLongitude: '23/1 18/1 0/1' },
  };
  return image.withExif({ IFD2, IFD3 }).toBuffer();
}

test("a camera's mosaic, boxes and photos go in by the drop", async ({ page, guard }, info) => {
  guard.allow(/status of 422/);
  const origin = { lat: 44.7, lon: 23.3 };
  const { id } = await adminApi('POST', '/missions', { ...origin, location: 'Поле' });
  const flights = async () => (await adminApi('GET', `/missions/${id}/flights`)).items;
  await signIn(page, 'operator');
  await open(page, `/dashboard/missions/${id}?stage=fly`);

  const pixel = (x, y) => (Math.hypot(x - 50, y - 40) < 5 ? [200, 200, 190] : [90, 120, 60]);
  const coco = {
    images: [{ id: 1, file_name: 'orthophoto.png', width: 100, height: 75 }],
    categories: [{ id: 1, name: 'mine' }],
    annotations: [{ image_id: 1, category_id: 1, bbox: [20, 15, 10, 10], score: 0.9 }],
  };
  await page
    .getByLabel('Choose files')
    .setInputFiles([
      fileOf('orthophoto.tif', geoTiff({ corner: origin, pixel })),
      fileOf('found.json', JSON.stringify(coco)),
    ]);
  await expect(dialog(page)).toContainText('Waits for its mosaic');
  await dialog(page).getByRole('spinbutton').fill('0.3');
  await expectAccessible(page);
  await button(page, 'Add the layer').dblclick();
  await button(page, 'It was the whole mosaic: scale the boxes').click();
  await expect(dialog(page).locator('img.leaflet-tile-loaded').first()).toBeVisible();
  await button(page, 'Leave out found.json').scrollIntoViewIfNeeded();
  await expectAccessible(page);
  await button(page, 'Confirm import').click();
  await button(page, 'Show the map').click();
  expect(await flights()).toMatchObject([{ sensor: 'camera', accuracyM: 0.3, detections: 1 }]);

  const folder = info.outputPath('thermal-2');
  mkdirSync(folder, { recursive: true });
  for (const second of [10, 12, 14, 50, 52, undefined])
    writeFileSync(`${folder}/${second}.jpg`, await photo(second));
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Choose a folder').click();
  await (await choosing).setFiles(folder);
  await expect(dialog(page)).toContainText('with a position and time: 5; without: 1.');
  for (const [setting, value] of Object.entries({ swathM: '20', accuracyM: '2', maxHeightM: '' }))
    await page.locator(`[name="thermal.${setting}"]`).fill(value);
  await button(page, 'Measure coverage').click();
  await expect(dialog(page)).toBeHidden();
  expect((await flights())[1]).toMatchObject({
    ...{ name: 'thermal-2', maxIntervalS: 3 },
    track: { fixes: 5, durationS: 6 },
  });
});
