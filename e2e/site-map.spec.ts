import { expect, expectAccessible, expectNoOverflow, settled, test } from './support';
import { open } from './support/open';
import { circles, map, openMap, PATH, showMap } from './support/risk-map';

test('the zones are drawn over our own outlines when no tile loads', async ({ page, guard }) => {
  await openMap(page);
  expect((await map(page).boundingBox())?.height).toBe(500);
  await expect(map(page).getByText('Crimea')).toBeAttached();
  await expect(map(page).getByText('Poltava')).toBeVisible();
  await expect(circles(page).first()).toHaveAttribute('fill-opacity', '0.35');
  await expect(circles(page).first()).toHaveAttribute('stroke-width', '1');
  for (const circle of await circles(page).all())
    await expect(circle).toBeInViewport({ ratio: 0.99 });
  await circles(page).first().hover();
  await expect(page.getByRole('tooltip')).toHaveText('Kharkiv: High');
  expect(new Set(guard.blocked.map((url) => new URL(url).host))).toEqual(
    new Set(['tile.openstreetmap.org']),
  );
});

test('zoom stops at 4 and 10', async ({ page }) => {
  await openMap(page);
  await expect(map(page)).toHaveAttribute('data-zoom', '6');
  for (const [name, zooms] of [
    ['Zoom out', [5, 4]],
    ['Zoom in', [5, 6, 7, 8, 9, 10]],
  ] as const) {
    for (const zoom of zooms) {
      await page.getByRole('button', { name }).click();
      await expect(map(page)).toHaveAttribute('data-zoom', String(zoom));
    }
    await expect(page.getByRole('button', { name })).toBeDisabled();
  }
});

test('a level can be hidden, and choosing one of its rows shows that zone again', async ({
  page,
}) => {
  await openMap(page);
  await page.getByRole('checkbox', { name: 'High', exact: true }).uncheck();
  await expect(circles(page)).toHaveCount(7);
  await page.getByRole('button', { name: 'Luhansk' }).press('Enter');
  await expect(circles(page)).toHaveCount(11);
  await expect(page.getByRole('tooltip')).toHaveText('Luhansk: High');
  await expect(page.getByRole('tooltip')).toBeInViewport();
  await page.getByRole('button', { name: 'Show all zones' }).click();
  await expect(map(page)).toHaveAttribute('data-zoom', '6');
});

test('the map survives leaving with its heat layer on', async ({ page }) => {
  await openMap(page);
  await page.getByRole('checkbox', { name: 'Heat layer' }).check();
  await expect(map(page).locator('.heat')).toBeVisible();
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.getByRole('link', { name: 'About Us' }).click();
  await expect(page).toHaveURL('/about');
  await page.goBack();
  await showMap(page);
});

test('the map neither traps the wheel nor covers the menu', async ({ page }) => {
  await openMap(page);
  await map(page).hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
  await expect(map(page)).toHaveAttribute('data-zoom', '6');
  await map(page).evaluate((element) => element.scrollIntoView());
  await page.getByRole('button', { name: 'Services' }).click();
  await expect(map(page)).toBeInViewport();
  await page.getByRole('link', { name: 'All services' }).click();
  await expect(page).toHaveURL('/services');
});

test('its code is fetched only near the screen, and the page stays whole if that fails', async ({
  page,
  guard,
}) => {
  guard.allow(/ERR_FAILED/);
  await open(page, PATH);
  await expect(map(page)).toHaveCount(0);
  await page.route('**/_next/static/**', (route) => route.abort());
  const failed = page.waitForEvent('requestfailed');
  await page.getByRole('button', { name: 'Kyiv' }).click();
  await failed;
  await settled(page);
  await page.getByRole('button', { name: 'Odesa' }).click();
  await expect(page.getByRole('button', { name: 'Odesa' })).toHaveAttribute('aria-current', 'true');
  await expect(page.getByRole('link', { name: 'mine.dsns.gov.ua' })).toBeVisible();
  await expect(map(page)).toHaveCount(0);
});

for (const path of [PATH, `/uk${PATH}`]) {
  test(`the loaded map on ${path} is accessible`, async ({ page }) => {
    await openMap(page, path);
    await page.locator('tbody button').first().click();
    await expectAccessible(page);
    await expectNoOverflow(page);
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('choosing a row brings the whole map out from under the header', async ({ page }) => {
    await openMap(page);
    await page.getByRole('button', { name: 'Kharkiv' }).tap();
    await expect(page.getByRole('tooltip')).toHaveText('Kharkiv: High');
    await expect(map(page)).toBeInViewport({ ratio: 1 });
    expect((await map(page).boundingBox())?.y).toBeGreaterThan(72);
  });

  test('one finger on the map is left to scroll the page', async ({ page }) => {
    await openMap(page);
    await expect(map(page)).toHaveCSS('touch-action', 'pan-x pan-y');
  });
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the table lists the zones', async ({ page }) => {
    await page.goto(PATH);
    await expect(page.locator('tbody tr')).toHaveCount(11);
    await expect(page.getByRole('row', { name: /Donetsk High 55 km/ })).toBeVisible();
  });
});
