import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { open } from './support/open';

test.use({ timezoneId: 'Europe/Kyiv' });

test('a visitor sees the marked sample, whose map asks for no tiles', async ({ page, guard }) => {
  await open(page, '/dashboard');
  for (const text of [
    'Mission Control',
    'System Operational',
    'Sample data',
    '06:23',
    '14:37:22',
    '99.7%',
  ]) {
    await expect(page.getByText(text, { exact: true })).toBeVisible();
  }
  await page.getByRole('button', { name: 'Map View' }).click();
  const map = page.getByRole('dialog').getByRole('application');
  for (const label of ['Z-001 · CLEAR', 'Z-002 · THREAT', 'Z-003 · SCANNING'])
    await expect(map.getByText(label)).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Map View' })).toBeFocused();
  expect(guard.blocked).toEqual([]);
});

test('Config changes coordinates and times, and is remembered', async ({ page }) => {
  await open(page, '/dashboard');
  await page.getByRole('button', { name: 'Config' }).click();
  await page.getByRole('radio', { name: /DMS/ }).check();
  await page.getByRole('radio', { name: 'Local time' }).check();
  await expect(page.getByRole('button', { name: 'New key' })).toBeHidden();
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByText('34°30′40.32″N 42°31′00.48″W')).toBeVisible();
  await expect(page.getByText('17:37:22')).toBeVisible();
});

test('Exit loads the home page afresh', async ({ page }) => {
  await open(page, '/dashboard');
  await page.evaluate(() => Object.assign(window, { survived: true }));
  await page.getByRole('link', { name: 'Exit' }).click();
  await page.waitForURL('/');
  expect(await page.evaluate(() => 'survived' in window)).toBe(false);
});

test('the sample is accessible and fits 320 px, in both languages', async ({ page }) => {
  await open(page, '/dashboard');
  await expectAccessible(page);
  await expectNoOverflow(page);
  await page.getByRole('link', { name: 'Українська' }).click();
  await expect(page.getByText('Демонстраційні дані')).toBeVisible();
  await expectAccessible(page);
  await expectNoOverflow(page);
});
