import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  signIn,
  test,
  uniqueEmail,
  waitForMail,
} from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog, row } from './support/mission';
import { open } from './support/open';

const TWO_PLOTS = 'lib/formats/fixtures/zone-two-parts-one-hole.kml';
const field = (page: Page, name: string) => page.locator(`form [name=${name}]`);
const send = (page: Page) => page.locator('form [type=submit]').click();
const sent = (page: Page) => page.getByRole('status').filter({ hasText: 'Request sent' });
const hectares = (page: Page) => page.locator('form span').getByText(/^[\d.,]+ (ha|га)$/);

test('a landowner’s request becomes a mission, a pack and the quarter’s results', async ({
  page: owner,
  otherPage: admin,
  guard,
}) => {
  const [name, email, phone] = ['Test Landowner', uniqueEmail(), '+380 67 000 11 22'];
  await open(owner, '/request-survey');
  await owner.getByLabel('Name').fill(name);
  await owner.getByLabel('Email').fill(email);
  await owner.getByLabel('Phone').fill(phone);
  expect(guard.blocked).toEqual([]);

  await test.step('the field is drawn by keyboard, and survives a reload', async () => {
    await button(owner, 'Draw on a map').click();
    await owner.getByLabel('Go to coordinates').fill('46.9137, 33.6142');
    await owner.keyboard.press('Enter');
    await expect(owner.getByRole('group', { name: /^Map for drawing/ })).toBeFocused();
    for (const key of ['ArrowRight', 'ArrowDown', 'ArrowLeft']) {
      await owner.keyboard.press('Enter');
      await owner.keyboard.press(`Shift+${key}`);
    }
    await owner.keyboard.press('Enter');
    // Three presses of 30 px each way, at 3.26 m to the pixel.
    await expect(hectares(owner)).toHaveText(/^8\.6\d? ha$/);
    await expectAccessible(owner);
    await open(owner, '/request-survey');
  });
  const area = await hectares(owner).innerText();
  await send(owner);
  await expect(sent(owner)).toContainText(area);
  await expect(hectares(owner)).toHaveCount(0);
  const reference = await sent(owner).locator('strong').innerText();

  await signIn(admin, 'admin');
  await open(admin, `/dashboard/enquiries?q=${reference}`);
  await expect(admin.getByRole('article')).toContainText(area);
  await button(admin, 'Make a mission').click();
  await dialog(admin).getByLabel('Funder').fill(`Fund ${reference}`);
  await dialog(admin)
    .getByLabel(/as the client/)
    .check();
  await expectAccessible(admin);
  await button(dialog(admin), 'Create mission').dblclick();
  await expect(admin.getByRole('region', { name: 'Contact' })).toContainText(phone);
  await waitForMail(({ to, subject }) => to.includes(email) && /invitation/.test(subject));

  const { missionId } = await adminApi('GET', `/enquiries/${reference}`);
  const mission = `/missions/${missionId}`;
  const [zone] = (await adminApi('GET', `${mission}/zones`)).items;
  await adminApi('PATCH', mission, { status: 'ACTIVE' });
  const [startedAt, endedAt] = [2000, 1000].map((ms) => new Date(Date.now() - ms).toISOString());
  await adminApi('POST', `/zones/${zone.id}/scans`, { startedAt, endedAt, share: 1 });
  await adminApi('POST', `/zones/${zone.id}/sign-off`, {});
  await adminApi('PATCH', mission, { status: 'COMPLETE' });
  const pack = await adminApi('POST', `${mission}/packs`);
  const zip = await (await admin.request.get(`/api/v1/packs/${pack.id}/download`)).body();
  const contents = Object.values(unzipSync(zip))
    .map((file) => strFromU8(file))
    .join();
  expect(contents).toContain(zone.id);
  for (const personal of [name, email, phone]) expect(contents.includes(personal)).toBe(false);

  await admin.getByRole('link', { name: `Enquiry ${reference}` }).click();
  await expect(admin.getByRole('link', { name: `Mission ${missionId}` })).toBeVisible();
  await admin.getByRole('link', { name: 'Results', exact: true }).click();
  await expect(admin.getByRole('link', { name: 'This quarter' })).toHaveAttribute('aria-current');
  await expect(row(admin, `Fund ${reference}`)).toContainText(parseFloat(area).toFixed(2));
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('corners are tapped, and an outline that crosses itself is refused with the text kept', async ({
    page,
    guard,
  }) => {
    guard.allow(/not sent|400/);
    await open(page, '/uk/request-survey');
    await button(page, 'Накреслити на карті').tap();
    const map = page.locator('.leaflet-container');
    const tap = (x: number, y: number) => map.tap({ position: { x, y } });
    for (const zoom of [8, 11, 14]) {
      await tap(150, 200);
      if (zoom < 12) await expect(map).toHaveAttribute('data-zoom', String(zoom));
    }
    for (const [x, y] of [
      [80, 120],
      [220, 120],
      [80, 260],
      [220, 260],
    ])
      await tap(x, y);
    await expect(page.getByText('Контур перетинає сам себе')).toBeVisible();
    await field(page, 'name').fill('Тест');
    await field(page, 'email').fill(uniqueEmail());
    await send(page);
    await expect(field(page, 'file')).toHaveAccessibleDescription(/перетинає/);
    await expect(field(page, 'name')).toHaveValue('Тест');
    await button(page, 'Крок назад').tap();
    await expect(hectares(page)).toBeVisible();
    await expectNoEnglish(page);
    await expectNoOverflow(page, 320);
  });
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(`${javaScriptEnabled ? 'with' : 'without'} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test('a wrong file costs no text, and a right one is mailed whole', async ({ page, guard }) => {
      guard.allow(/422/);
      const email = uniqueEmail();
      await (javaScriptEnabled ? open(page, '/request-survey') : page.goto('/request-survey'));
      await field(page, 'place').fill('Behind the mill');
      await field(page, 'email').fill(email);
      for (const [buffer, cause] of [
        [Buffer.alloc(3_000_000), /larger than 1 MB/],
        [readFileSync('lib/formats/fixtures/clean.geojson'), /no outline/],
      ]) {
        await field(page, 'file').setInputFiles({ name: 'a.kml', mimeType: 'text/xml', buffer });
        if (!javaScriptEnabled) await send(page);
        await expect(field(page, 'file')).toHaveAccessibleDescription(cause);
        await expect(field(page, 'place')).toHaveValue('Behind the mill');
      }

      // The name is missing, and the file need not be chosen again.
      await field(page, 'file').setInputFiles(TWO_PLOTS);
      await send(page);
      await expect(field(page, 'name')).toHaveAccessibleDescription('Enter your name.');
      const area = await hectares(page).innerText();
      await field(page, 'name').fill('Test Landowner');
      await send(page);
      await expect(sent(page)).toContainText(area);
      const mail = await waitForMail(({ replyTo }) => replyTo?.address === email);
      expect(JSON.parse(mail.text.match(/{.*}/)[0]).coordinates.flat()).toHaveLength(3);

      await send(page);
      await expect(sent(page)).toContainText(area);
    });
  });
}

test('a mission starts from a boundary file, with no position to type, and swapped axes are put right', async ({
  page,
}) => {
  const ring = JSON.parse('[[46.2,33.1],[46.2,33.11],[46.21,33.11],[46.2,33.1]]');
  const geometry = { type: 'Polygon', coordinates: [ring] };
  const text = JSON.stringify({ type: 'Feature', properties: { name: 'North plot' }, geometry });
  await signIn(page, 'operator');
  await open(page, '/dashboard');
  await button(page, 'New mission').first().click();
  await dialog(page).getByLabel('Location name').fill('From a file');
  await dialog(page)
    .getByLabel('Choose a boundary file')
    .setInputFiles({ name: 'a.geojson', mimeType: 'application/json', buffer: Buffer.from(text) });
  await expect(dialog(page).getByLabel('Position')).toBeHidden();
  await dialog(page).getByLabel('Swap latitude and longitude').check();
  await expectAccessible(page);
  await button(dialog(page), 'Create mission').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('From a file');
  await expect(page.getByText('46.205000, 33.105000').first()).toBeVisible();
  await expect(page.getByText('North plot').first()).toBeVisible();
});
