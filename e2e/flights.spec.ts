import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  refresh,
  signIn,
  test,
} from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const FIELD = 'test-support/fields/cluster-strike';

const fileOf = (name: string, text: string) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(text),
});

async function missionWith(mission, geometry) {
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', ...mission });
  const zone = (await adminApi('POST', `/missions/${id}/zones`, { geometry })).id;
  return { id, zone, path: `/dashboard/missions/${id}` };
}

test("a day's logs show their gaps, which stop the sign-off until they are excluded", async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422/);
  const field = JSON.parse(readFileSync(`${FIELD}/field.json`, 'utf8'));
  const { id, zone, path } = await missionWith({ ...field.mission, location: 'Поле' }, field.zone);
  await signIn(page, 'operator');
  await open(page, `${path}?stage=fly`);
  await expect(page.getByText('Nothing is measured yet')).toBeVisible();
  await expectAccessible(page);

  await page
    .getByLabel('Choose files')
    .setInputFiles(field.flights.map(({ name }) => `${FIELD}/${name}.track.csv`));
  for (const { sensor, swathM, accuracyM, maxHeightM } of field.flights) {
    for (const [name, value] of Object.entries({ swathM, accuracyM, maxHeightM }))
      await page.locator(`[name="${sensor}.${name}"]`).fill(String(value ?? ''));
  }
  await expectAccessible(page);
  await button(page, 'Measure coverage').dblclick();
  await expect(page.getByRole('dialog')).toHaveCount(0, { timeout: 60_000 });
  const left = page.getByRole('region', { name: 'Left to fly' });
  await expect(left).toContainText('3 gaps to fly again');
  await expect(left).toContainText('91.8%');
  const { items: flights } = await adminApi('GET', `/missions/${id}/flights`);
  expect(flights.map(({ name }) => name)).toEqual(field.flights.map(({ name }) => name).sort());
  await expectAccessible(page);
  await expectNoOverflow(page);

  const saved = page.waitForEvent('download');
  const forPilot = left.getByRole('group', { name: 'Gaps for the pilot' });
  await forPilot.getByRole('link', { name: 'GeoJSON' }).click();
  expect(JSON.parse(readFileSync(await (await saved).path(), 'utf8')).features).toHaveLength(3);

  const magnetometer = flights.find(({ sensor }) => sensor === 'magnetometer').id;
  await page.getByRole('button', { name: magnetometer }).click();
  await button(page.getByRole('region', { name: magnetometer }), 'Edit').click();
  await dialog(page).getByLabel('Swath (m)').fill('3.1');
  await button(dialog(page), 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('without any flying');
  await dialog(page).getByLabel('Reason').fill('Перевірено на полігоні');
  await button(dialog(page), 'Save').click();
  await button(page, 'Nothing found').click();
  await button(dialog(page), 'Processed, nothing found').click();
  await expect(page.getByRole('button', { name: magnetometer })).toContainText('Processed');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Gaps', exact: true }).click();
  const gaps = page.getByRole('list', { name: 'Gaps, largest first' }).getByRole('button');
  for (const count of [3, 2, 1]) {
    await expect(gaps).toHaveCount(count);
    await gaps.first().click();
    const alone = page.waitForEvent('download');
    await page.getByRole('group', { name: 'This gap for the pilot' }).getByText('KML').click();
    expect(readFileSync(await (await alone).path(), 'utf8').match(/<Polygon>/g)).toHaveLength(1);
    await button(page, 'Exclude this gap').click();
    await dialog(page).getByLabel('Reason').fill('Ставок');
    await button(dialog(page), 'Exclude').click();
    await expect(page.getByRole('region', { name: /^X-\d+/ })).toContainText('Not surveyed');
  }
  await page.getByRole('link', { name: zone, exact: true }).click();
  const inspector = page.getByRole('region', { name: zone });
  await expect(inspector).toContainText('Flown, but not yet looked at');
  await expect(button(inspector, 'Sign off')).toBeDisabled();
  for (const flight of flights) await adminApi('POST', `/flights/${flight.id}/detections`, []);
  await refresh(page);
  await button(inspector, 'Sign off').click();
  await button(dialog(page), 'Sign off').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(inspector).toContainText(
    /CLEAR.*camera, thermal camera, magnetometer · 1,\d{3} m² not surveyed/,
  );
  await expectAccessible(page);

  await open(page, `${path}/report`);
  await expect(page.getByRole('region', { name: 'Not surveyed' })).toContainText('Ставок');
  await expect(page.getByRole('region', { name: 'Gaps reduced without flying' })).toContainText(
    'Перевірено на полігоні',
  );
  await expectAccessible(page);
});

test('a log that leaves something open is asked about, and one given up leaves no flight', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422/);
  const origin = { lat: 45.7, lon: 26 };
  const { id, zone, path } = await missionWith(origin, rectangle(origin, 0, 0, 100, 100));
  const log = logOf(origin, mown(100, spaced(8, 10)));
  await signIn(page, 'operator');
  await open(page, `/uk${path}?stage=fly`);
  await page
    .getByLabel('Вибрати файли')
    .setInputFiles([
      fileOf('магнітометр.csv', log),
      fileOf('план.csv', log.replace(/^[^,]*,/gm, '')),
      fileOf('зайвий.pdf', '%PDF-1.7\n'),
    ]);
  for (const name of ['план.csv', 'зайвий.pdf']) {
    await page.getByLabel(`Що міститься у ${name}`).selectOption('track');
    await page.getByLabel(`Датчик або політ для ${name}`).selectOption('magnetometer');
  }
  await page.getByLabel('Смуга огляду').fill('12');
  await page.getByLabel('Точність').fill('0.5');
  await page.getByLabel('Гранична висота').fill('3');
  await expectNoEnglish(page);
  await button(page, 'Виміряти покриття').click();

  const item = (name) => dialog(page).getByRole('listitem').filter({ hasText: name });
  await button(item('план.csv'), 'Його пройдено').click();
  await expect(item('план.csv')).toContainText('немає надійної висоти');
  await expectAccessible(page);
  await expectNoOverflow(page);
  await button(item('магнітометр.csv'), 'Зарахувати все без перевірки').click();
  for (const name of ['план.csv', 'зайвий.pdf'])
    await button(item(name), `Пропустити ${name}`).click();
  await expect(page.getByText('1 прогалина для обльоту')).toBeVisible();
  const flights = async () => (await adminApi('GET', `/missions/${id}/flights`)).items;
  await expect.poll(flights).toMatchObject([{ name: 'магнітометр', track: { height: 'waived' } }]);

  await expectNoEnglish(page);
  for (const chosen of [(await flights())[0].id, `G-1-magnetometer-${zone}`, zone]) {
    await open(page, `/uk${path}?stage=fly&tab=gaps&chosen=${chosen}`);
    await expect(page.getByRole('term').first()).toBeVisible();
    await expectNoEnglish(page);
    await expectAccessible(page);
  }
});

test('a large log goes in parts, and a part that fails is sent again', async ({ page, guard }) => {
  guard.allow(/ERR_FAILED/);
  const origin = { lat: 45.9, lon: 26 };
  const { id, path } = await missionWith(origin, rectangle(origin, 0, 0, 600, 100));
  const steps = mown(600, spaced(10, 10));
  // A column of noise makes the log large enough for two parts.
  const [head, ...rows] = logOf(origin, steps).trim().split('\n');
  const length = Math.floor(1_500_000 / rows.length);
  const noisy = rows.map((line) => `${line},x${randomBytes(length).toString('hex')}`);
  const parts: string[] = [];
  await page.route('**/uploads/*/parts/*', (route) =>
    parts.push(new URL(route.request().url()).pathname.slice(-1)) === 2
      ? route.abort()
      : route.continue(),
  );

  await signIn(page, 'operator');
  await open(page, `${path}?stage=fly`);
  await page
    .getByLabel('Choose files')
    .setInputFiles(fileOf('rgb.csv', [`${head},raw`, ...noisy].join('\n')));
  await page.getByLabel('Swath (m)').fill('12');
  await page.getByLabel('Accuracy (m)').fill('0.5');
  // The form offers the height limit that another test last used.
  await page.getByLabel('Height limit (m)').fill('');
  await button(page, 'Measure coverage').click();
  await expect(page.getByText('No gap is left')).toBeVisible({ timeout: 60_000 });
  expect(parts).toEqual(['1', '2', '2']);
  const { items } = await adminApi('GET', `/missions/${id}/flights`);
  expect(items).toMatchObject([{ sensor: 'camera', track: { fixes: steps.length } }]);
});
