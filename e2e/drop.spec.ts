import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { logOf, mown, spaced } from '@/test-support/tracks';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const FIELD = 'test-support/fields/mixed';

const fileOf = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});
const row = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true });

async function openFly(page: Page, origin) {
  const { id } = await adminApi('POST', '/missions', { ...origin, location: 'Поле' });
  await signIn(page, 'operator');
  await open(page, `/dashboard/missions/${id}?stage=fly`);
  return async (list: string) => (await adminApi('GET', `/missions/${id}/${list}`)).items;
}

test('a whole day goes in one drop, and each result reaches its own flight', async ({ page }) => {
  const field = JSON.parse(readFileSync(`${FIELD}/field.json`, 'utf8'));
  const read = await openFly(page, field.mission);
  const day = readdirSync(FIELD)
    .filter((name) => name.endsWith('.csv'))
    .map((name) => fileOf(name, readFileSync(`${FIELD}/${name}`)));
  await page
    .getByLabel('Choose files')
    .setInputFiles([...day, fileOf('field.geojson', JSON.stringify(field.zone))]);

  await expect(page.getByLabel('What field.geojson is')).toHaveValue('zones');
  for (const { name, sensor, swathM, accuracyM, maxHeightM } of field.flights) {
    await expect(page.getByLabel(`What ${name}.track.csv is`)).toHaveValue('track');
    await expect(row(page, `${name}.csv`)).toContainText('Paired by name');
    for (const [setting, value] of Object.entries({ swathM, accuracyM, maxHeightM }))
      await page.locator(`[name="${sensor}.${setting}"]`).fill(String(value ?? ''));
  }
  await expectAccessible(page);
  await expectNoOverflow(page);
  expect([await read('flights'), await read('imports')]).toEqual([[], []]);

  await button(page, 'Measure coverage').dblclick();
  for (const name of ['camera-1.csv', 'field.geojson', 'magnetometer-2.csv', 'thermal-3.csv']) {
    await button(dialog(page).getByRole('region', { name }), 'Confirm import').dblclick();
    await expect(row(page, name)).toContainText('Imported.');
  }
  await button(page, 'Show the map').click();
  await expect(page.getByRole('region', { name: /^Z-\d+/ })).toContainText('THREAT');
  expect(await read('flights')).toMatchObject(
    field.flights.map(({ name, sensor }) => {
      const detections = readFileSync(`${FIELD}/${name}.csv`, 'utf8').trim().split('\n').length - 1;
      return { name, sensor, detections, state: 'COMPLETE' };
    }),
  );
});

test('an open question leaves no flight, a lost answer makes no second, and nothing vanishes unsaid', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422|ERR_FAILED/);
  const origin = { lat: 45.5, lon: 26 };
  const read = await openFly(page, origin);
  const [head, ...fixes] = logOf(origin, mown(100, spaced(8, 10)))
    .trim()
    .split('\n');
  const log = [`${head},altitude`, ...fixes.map((fix) => `${fix},131.5`)].join('\n');
  const finds = `ref,lat,lon,confidence\nA,45.5001,26.0001,0.9\n`;
  await page
    .getByLabel('Choose files')
    .setInputFiles([fileOf('rgb-1.csv', log), fileOf('finds.csv', finds)]);
  await expect(row(page, 'finds.csv')).toContainText('Say which flight it is of.');
  await page.getByLabel('Swath (m)').fill('12');
  await page.getByLabel('Accuracy (m)').fill('0.5');
  await page.getByLabel('Height limit (m)').fill('30');
  await button(page, 'Measure coverage').click();
  await expect(page.getByLabel('Column of heights')).toContainText('altitude: 131.5');
  expect(await read('flights')).toEqual([]);

  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route('**/logs?*', loseAnswer, { times: 1 });
  await button(page, 'Count it all, unchecked').click();
  await button(page, 'Try again').click();
  await expect(row(page, 'rgb-1.csv')).toContainText(/F-\d+ · .* fixes/);
  expect(await read('flights')).toHaveLength(1);

  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert').filter({ hasText: 'Not saved: finds.csv.' })).toBeVisible();
  expect(await read('detections')).toEqual([]);
});

test('a row of mines is not taken for a track, and a reload names what was dropped', async ({
  page,
}) => {
  await openFly(page, { lat: 45.6, lon: 26.2 });
  const mines = Array.from(
    { length: 25 },
    (_, at) => `${2 * at},45.6,${(26.2 + at * 0.00002).toFixed(5)}`,
  );
  const name = 'camera-1 mines found.csv';
  await page
    .getByLabel('Choose files')
    .setInputFiles([fileOf(name, ['time,lat,lon', ...mines].join('\n'))]);
  await expect(page.getByLabel(`What ${name} is`)).toHaveValue('');
  await expect(row(page, name)).toContainText('Say what it is.');

  await page.reload();
  await expect(page.getByRole('alert').filter({ hasText: `Not saved: ${name}.` })).toBeVisible();
});

test('a list of finds that is called a track is asked about, and can still become results', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422/);
  const read = await openFly(page, { lat: 50.2, lon: 36.6 });
  await page.getByLabel('Choose files').setInputFiles(`${FIELD}/camera-1.csv`);
  await page.getByLabel('What camera-1.csv is').selectOption('track');
  await page.getByLabel('Swath (m)').fill('12');
  await page.getByLabel('Accuracy (m)').fill('0.5');
  // The form offers the height limit that another test last used.
  await page.getByLabel('Height limit (m)').fill('');
  await button(page, 'Measure coverage').click();
  await button(page, 'It was flown').click();
  await expect(dialog(page)).toContainText('This looks like a list of finds.');
  await button(page, 'Take it as results').click();
  await expect(button(page, 'Confirm import')).toBeEnabled();
  expect(await read('flights')).toEqual([]);
});
