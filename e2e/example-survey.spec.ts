import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { expectNoEnglish } from './support/english';
import { open } from './support/open';

const PATH = '/example-survey';
const explorer = (page: Page) => page.locator('[data-explorer]');
/** Ground covered, detections, targets, and seeds detected. */
const figures = (page: Page) => explorer(page).locator('[aria-live] dd');
const flight = (page: Page, name: string) => page.getByRole('checkbox', { name });
const view = (page: Page, name: string) => page.getByRole('radio', { name });

async function showExplorer(page: Page) {
  await page.locator('#map').scrollIntoViewIfNeeded();
  await expect(explorer(page)).toBeVisible();
}

async function download(page: Page, name: string) {
  const saved = page.waitForEvent('download');
  await page.getByRole('link', { name }).click();
  return unzipSync(readFileSync(await (await saved).path()));
}

test('a visitor switches sensors, sees the gap, opens a target and reads the trial', async ({
  page,
}) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await open(page, PATH);
  expect(fetched.join()).not.toContain('explorer.json');
  await showExplorer(page);
  await expect(explorer(page)).toContainText('Invented example');
  await expect(figures(page)).toHaveText([/^96\.\d%$/, '60', '31', '11 of 12']);

  await view(page, 'Coverage').check();
  await expect(explorer(page)).toContainText('No gap is left.');
  await page.getByRole('button', { name: 'Take the re-flight away' }).click();
  await expect(explorer(page)).toContainText(/A gap of \d+\sm² is left to fly/);
  await expect(figures(page)).toHaveText([/^9[23](\.\d)?%$/, '59', '30', '11 of 12']);
  await flight(page, 'Re-flight').check();

  await view(page, 'Targets').check();
  const first = explorer(page).getByRole('listitem').getByRole('button').first();
  await first.press('Enter');
  const pictures = explorer(page).getByRole('img', { name: /^Drawn picture/ });
  await expect(pictures).toHaveCount(3);
  await expect(pictures.last()).toHaveJSProperty('naturalWidth', 320);
  await expect(explorer(page)).toContainText('The pictures are drawn, not recorded.');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(first).toBeFocused();

  await view(page, 'Trial').check();
  await expect(explorer(page)).toContainText(/Q-12 · PMN-2.*Covered, but not seen/);
  await flight(page, 'Magnetometer').uncheck();
  await expect(flight(page, 'Re-flight')).not.toBeChecked();
  await expect(figures(page).last()).toHaveText('7 of 12');
  await expectAccessible(page);
  for (const name of ['Camera', 'Thermal']) await flight(page, name).uncheck();
  await expect(explorer(page)).toContainText('An empty map is not a safe one.');
  expect(fetched.join()).not.toContain('/api/');
});

test('on a phone, every view of the map is in Ukrainian and fits', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, `/uk${PATH}`);
  await showExplorer(page);
  for (const choice of await page.getByRole('radio').all()) {
    await choice.check();
    await expectNoEnglish(page);
    await expectNoOverflow(page);
  }
  await page.getByRole('radio').nth(2).check();
  await explorer(page).getByRole('listitem').getByRole('button').first().click();
  await expectNoEnglish(page);
  await expectAccessible(page);
});

test('the pack, its report and the raw files can be had without signing in', async ({ page }) => {
  await open(page, PATH);
  for (const mosaic of await page.getByRole('img', { name: /^Invented \w+ mosaic/ }).all()) {
    await mosaic.scrollIntoViewIfNeeded();
    await expect(mosaic).toHaveJSProperty('naturalWidth', 1368);
  }
  const { SHA256SUMS, ...files } = await download(page, 'Download the pack');
  const sums = Object.entries(files).map(
    ([name, bytes]) => `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`,
  );
  expect(strFromU8(SHA256SUMS)).toBe(sums.join(''));
  expect(JSON.parse(strFromU8(files['targets.geojson'])).features).toHaveLength(31);
  expect(Object.keys(await download(page, 'Download the raw files'))).toHaveLength(9);

  await page.getByRole('link', { name: 'Read the report' }).click();
  await expect(page).toHaveURL(`${PATH}/report.html`);
  await expect(page.getByRole('main')).toContainText(/invented/i);
  await expect(page.getByRole('main')).toContainText('11 of 12');
  await expect(page.locator('.ground img').first()).toHaveJSProperty('naturalWidth', 160);
  await expectAccessible(page);
});

test('the story is still told when the map’s data does not arrive', async ({ page, guard }) => {
  guard.allow(/ERR_FAILED/);
  await page.route('**/explorer.json', (route) => route.abort());
  await open(page, PATH);
  await page.locator('#map').scrollIntoViewIfNeeded();
  await expect(page.getByText('The interactive map could not be loaded.')).toBeVisible();
  await expect(
    page.getByRole('heading', { name: '60 detections become 31 targets' }),
  ).toBeVisible();
  await page.unroute('**/explorer.json');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(explorer(page)).toBeVisible();
});

test('a map that was wanted offline comes when the network returns', async ({
  page,
  context,
  guard,
}) => {
  guard.allow(/ERR_INTERNET_DISCONNECTED/);
  await open(page, PATH);
  await context.setOffline(true);
  await page.getByRole('link', { name: 'Explore the map' }).click();
  await expect(page.getByRole('button', { name: 'Try again' })).toBeVisible();
  await context.setOffline(false);
  await expect(explorer(page)).toBeVisible();
});

test('on a phone, tapping a target brings its evidence into view', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, PATH);
  await showExplorer(page);
  await view(page, 'Targets').check();
  await explorer(page)
    .getByRole('img', { name: /^Map of the field/ })
    .click();
  await expect(explorer(page).getByRole('heading', { name: /^T-/ })).toBeInViewport();
  await expect(explorer(page).getByText('Search radius')).toBeInViewport();
});

test('the story’s totals lead to the report’s', async ({ page }) => {
  await open(page, PATH);
  for (const text of [
    'the 5 that were seeds, which leaves 26 targets and 8 searches',
    'Its 7 harmless targets are the 5 dismissed and the 2 that were scrap',
    /records hold 26 targets.* 7 judged harmless.* test items at 5 targets.* 31 targets in all/,
    'searched 8 targets',
  ])
    await expect(page.getByRole('main')).toContainText(text);
});

test('on a small screen, no table of the report runs past the edge', async ({ page }) => {
  for (const path of [PATH, `/uk${PATH}`]) {
    await page.goto(`${path}/report.html`);
    for (const width of [320, 390, 660, 820]) {
      await page.setViewportSize({ width, height: 844 });
      const cut = await page
        .locator('.scrolls')
        .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth > box.clientWidth));
      expect(new Set(cut), `${path} at ${width} px`).toEqual(new Set([false]));
    }
  }
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
});

test('the drone survey page shows picks from the example’s log, marked as simulated', async ({
  page,
}) => {
  await open(page, '/services/drone-detection');
  const map = page.getByRole('img', { name: /^Magnetic map/ });
  await map.scrollIntoViewIfNeeded();
  await expect(map).not.toHaveJSProperty('naturalWidth', 0);
  await expect(page.getByRole('figure').filter({ has: map })).toContainText(
    /Simulated survey.*found 23 of the 24 steel objects/,
  );
});

test('the home page, the drone survey page and the sample console lead to it', async ({ page }) => {
  for (const path of ['/', '/services/drone-detection', '/dashboard']) {
    await open(page, path);
    await page
      .getByRole('main')
      .getByRole('link', { name: /example survey/ })
      .first()
      .click();
    await expect(page).toHaveURL(PATH);
  }
  const inMenu = page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name: 'Example' });
  await expect(inMenu).toHaveAttribute('aria-current', 'page');
});
