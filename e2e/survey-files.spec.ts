import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { adminVerdict } from './support/mission';
import { open } from './support/open';

const FIXTURES = 'lib/formats/fixtures';
const messages = (locale, name) =>
  JSON.parse(readFileSync(`lib/i18n/messages/${locale}/${name}.json`, 'utf8'));

async function planMission() {
  return (
    await adminApi('POST', '/missions', { location: 'Izium, north field', lat: 49.31, lon: 37.11 })
  ).id;
}

async function importFixture(id, name) {
  const response = await fetch(
    `${process.env.E2E_URL}/api/v1/missions/${id}/imports?filename=${name}`,
    {
      method: 'POST',
      headers: { cookie: process.env.E2E_ADMIN_COOKIE },
      body: readFileSync(`${FIXTURES}/${name}`),
    },
  );
  expect(response.status).toBe(200);
}

const choose = (page: Page, name) =>
  page.locator('input[type=file]').setInputFiles(`${FIXTURES}/${name}`);
const button = (page: Page, name) => page.getByRole('button', { name, exact: true });
const count = (page: Page, label) => page.locator('dt', { hasText: label }).locator('+ dd');
const stored = async (id) => (await adminApi('GET', `/missions/${id}/detections`)).items;

for (const [locale, prefix] of [
  ['en', ''],
  ['uk', '/uk'],
]) {
  const t = messages(locale, 'imports');

  test(`an operator answers a file's questions, imports it and undoes it (${locale})`, async ({
    page,
    guard,
  }) => {
    guard.allow(/status of 422/);
    const id = await planMission();
    await signIn(page, 'operator');
    await open(page, `${prefix}/dashboard/missions/${id}/import`);
    await expectAccessible(page);

    await choose(page, 'magnetometer-utm.csv');
    await expect(
      page.getByRole('heading', { name: t.questions['crs-needed'].title }),
    ).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);
    await page.getByRole('button', { name: /UTM zone 37N/ }).click();
    await expect(count(page, t.preview.counts.detections)).toHaveText('4');
    await expect(page.locator('.console-map canvas')).toBeVisible();
    expect(await stored(id)).toEqual([]);

    await button(page, t.discard).click();
    await choose(page, 'bad-rows.csv');
    await expect(page.getByRole('rowheader', { name: /\(T-10\)/ })).toBeVisible();
    await expect(button(page, t.preview.confirm)).toBeDisabled();
    await page.getByText(t.reading.fields).click();
    await expectAccessible(page);
    await expectNoOverflow(page);
    await page.getByRole('region', { name: t.preview.title }).getByRole('checkbox').check();
    await button(page, t.preview.confirm).click();
    await expect(page.getByRole('link', { name: t.review })).toBeVisible();
    expect(await stored(id)).toHaveLength(4);

    await button(page, t.past.leftOutOf.replace('{filename}', 'bad-rows.csv')).click();
    await expect(page.getByRole('dialog').getByRole('rowheader')).toHaveCount(3);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expectNoOverflow(page);
    await button(page, t.past.undoOf.replace('{filename}', 'bad-rows.csv')).click();
    await button(page, t.past.undoConfirm).click();
    await expect(page.getByText(t.past.undoneBy.replace('{name}', ''))).toBeVisible();
    expect(await stored(id)).toEqual([]);
  });

  test(`a client exports what is filtered and prints the report on A4 (${locale})`, async ({
    page,
  }) => {
    const id = await planMission();
    await importFixture(id, 'windows-1251.csv');
    await importFixture(id, 'zone-two-parts-one-hole.kml');
    await adminVerdict(`/targets/${(await stored(id))[0].targetId}`, { status: 'CONFIRMED' });
    const client = await signIn(page, 'client');
    await adminApi('PUT', `/missions/${id}/clients/${client.id}`);

    await open(page, `${prefix}/dashboard/missions/${id}?status=CONFIRMED`);
    await button(page, t.export.open).click();
    await expect(page.getByText(t.export.filtered)).toBeVisible();
    await expectAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: /^CSV/ }).click(),
    ]);
    const [, ...rows] = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\r\n');
    expect(rows).toEqual([
      expect.stringMatching(
        locale === 'uk' ? /;49,310412;.*Біля лісосмуги/ : /,49\.310412,.*Біля лісосмуги/,
      ),
    ]);

    await open(page, `${prefix}/dashboard/missions/${id}/report`);
    await expect(page.getByRole('cell', { name: '37U CQ 62325 63689' })).toBeVisible();
    await expect(page.getByRole('cell', { name: 'Field 7' })).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
    expect(pdf).toMatch(/\/MediaBox \[0 0 59[45]\.\d+ 84[12]\.\d+\]/);
  });
}

test.describe('on the import screen', () => {
  let id;
  test.beforeEach(async ({ page, guard }) => {
    guard.allow(/status of 4(13|22)/);
    id = await planMission();
    await signIn(page, 'operator');
    await open(page, `/dashboard/missions/${id}/import`);
  });

  test('a dropped file with unknown headings has its columns chosen and its axes exchanged', async ({
    page,
  }) => {
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['flag,a,b\nF-1,37.105871,49.310412'], 'flags.csv'));
      return transfer;
    });
    // As with a mouse, the file is held over the page until the page offers to take it.
    await page.waitForFunction(
      (dataTransfer) =>
        !document.dispatchEvent(new DragEvent('dragover', { dataTransfer, cancelable: true })),
      dataTransfer,
    );
    await page.locator('main').dispatchEvent('drop', { dataTransfer });
    await page.getByLabel('What flags.csv is').selectOption('results');
    await page.getByLabel('Latitude or northing').selectOption('a');
    await page.getByLabel('Longitude or easting').selectOption('b');
    await button(page, 'Exchange them').click();
    await button(page, 'Confirm import').click();
    await expect(page.getByText('Imported. New detections: 1;')).toBeVisible();
    expect(await stored(id)).toMatchObject([
      { lat: 49.310412, lon: 37.105871, attributes: { flag: 'F-1' } },
    ]);
  });

  test('the encoding that was assumed is shown, and can be changed', async ({ page }) => {
    await choose(page, 'windows-1251.csv');
    await expect(page.getByRole('cell', { name: 'Ґрунтова дорога' })).toBeVisible();
    await expect(page.getByLabel('Text encoding')).toContainText('WINDOWS-1251 (detected)');
    await page.getByLabel('Text encoding').selectOption('windows-1252');
    await expect(
      page.getByRole('heading', { name: 'Which columns hold the position?' }),
    ).toBeVisible();
  });

  test("a file that we cannot read, and the host's own limit, are each explained", async ({
    page,
  }) => {
    await choose(page, 'report.pdf');
    await page.getByLabel('What report.pdf is').selectOption('results');
    await expect(page.getByText('This is not a format that we read.')).toBeVisible();
    await page.route('**/identify', (route) =>
      route.fulfill({ status: 413, body: 'Request Entity Too Large' }),
    );
    await choose(page, 'clean.csv');
    await expect(page.getByText('The host refused the upload')).toBeVisible();
  });
});

// Their readers load files by path, which only a production build can get wrong.
for (const name of ['qgis.gpkg', 'excel-97.xls']) {
  test(`the built site imports ${name}`, async () => {
    const id = await planMission();
    await importFixture(id, `instruments/${name}`);
    expect(await stored(id)).toHaveLength(3);
  });
}
