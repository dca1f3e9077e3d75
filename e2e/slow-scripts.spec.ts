import type { Page } from '@playwright/test';
import { adminApi, expect, signIn, test } from './support';
import { hydrated } from './support/open';

/** Does something on the server's HTML, and only then lets the page's scripts arrive. */
async function beforeScripts(page: Page, path: string, act: () => Promise<unknown>) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/_next/static/**/*.js', (route) => held.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'commit' });
  await act();
  release();
  await hydrated(page);
}

async function missionPath() {
  const { id } = await adminApi('POST', '/missions', { location: 'Slow link', lat: 43, lon: 31 });
  await adminApi('POST', `/missions/${id}/detections`, [{ lat: 43, lon: 31 }]);
  return `/dashboard/missions/${id}`;
}

test('an early search and filter of the inbox are kept and applied', async ({ page }) => {
  await signIn(page, 'admin');
  await beforeScripts(page, '/dashboard/enquiries', async () => {
    await page.getByRole('searchbox').fill('hectares');
    await page.getByLabel('Source').selectOption('client-portal');
  });
  await expect(page).toHaveURL(/\?q=hectares&source=client-portal/);
  await page.goBack();
  await expect(page.getByLabel('Source')).toHaveValue('');
  await expect(page).toHaveURL('/dashboard/enquiries');
});

test('an early filter of detections is applied', async ({ page }) => {
  await signIn(page, 'operator');
  const path = await missionPath();
  await beforeScripts(page, path, () => page.locator('[name=status]').selectOption('CONFIRMED'));
  await expect(page).toHaveURL(`${path}?status=CONFIRMED`);
});

test('a file that was chosen early is read', async ({ page }) => {
  await signIn(page, 'operator');
  const file = { name: 'early.csv', mimeType: 'text/csv', buffer: Buffer.from('lat,lon\n43.1,31') };
  await beforeScripts(page, `${await missionPath()}/import`, () =>
    page.locator('input[type=file]').setInputFiles(file),
  );
  await expect(page.locator('dt', { hasText: 'New detections' }).locator('+ dd')).toHaveText('1');
});

test('an enquiry that was begun early keeps its text', async ({ page }) => {
  const fields = ['name', 'email', 'message'].map((name) => page.locator(`#enquiry-${name}`));
  await beforeScripts(page, '/contact', async () => {
    for (const field of fields) await field.fill('Typed early');
  });
  for (const field of fields) await expect(field).toHaveValue('Typed early');
});

test('a day of the results that was typed early is kept', async ({ page }) => {
  await signIn(page, 'operator');
  const from = page.getByLabel('From', { exact: true });
  await beforeScripts(page, '/dashboard/results', () => from.fill('2020-02-03'));
  await expect(page.getByText('Press Show to download or print')).toBeVisible();
  await expect(from).toHaveValue('2020-02-03');
});
