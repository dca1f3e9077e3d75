import type { Page } from '@playwright/test';
import { expect, settled, test } from './support';
import { hydrated } from './support/open';
import { circles, map, openMap, PATH } from './support/risk-map';

const tick = (page: Page, name: string) => page.getByRole('checkbox', { name, exact: true });
const zone = (page: Page, name: string) => map(page).getByRole('img', { name });
const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** The colours that are on screen in a square round a point, as [red, green, blue]. */
async function coloursAround(page: Page, { x, y }, size: number): Promise<number[][]> {
  const clip = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  const bytes = [...(await page.screenshot({ clip }))];
  return page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return Array.from({ length: data.length / 4 }, (_, at) => [...data.slice(at * 4, at * 4 + 3)]);
  }, bytes);
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const share = (colours: number[][], matches) => colours.filter(matches).length / colours.length;
/** The white ground shows through a High zone's own fill, but not through its heat as well. */
const isPale = ([, green]) => green > 125;

async function zoomIn(page: Page, zooms: number[]) {
  for (const zoom of zooms) {
    await page.getByRole('button', { name: 'Zoom in' }).click();
    await expect(map(page)).toHaveAttribute('data-zoom', String(zoom));
  }
}

test('after Back, the tick boxes say what the map shows', async ({ page }) => {
  await openMap(page);
  await tick(page, 'High').uncheck();
  await tick(page, 'Heat layer').check();
  await page.goto('/uk/about');
  await page.goBack();
  await hydrated(page);
  await settled(page);
  await page.locator('fieldset').scrollIntoViewIfNeeded();
  await expect(circles(page)).toHaveCount((await tick(page, 'High').isChecked()) ? 11 : 7);
  await expect(page.locator('.heat')).toHaveCount(
    Number(await tick(page, 'Heat layer').isChecked()),
  );
});

test('boxes that are pressed before the scripts arrive take effect', async ({ page }) => {
  let resolve;
  const pressed = new Promise((done) => (resolve = done));
  await page.route('**/_next/static/**/*.js', (route) => pressed.then(() => route.continue()));
  await page.goto(PATH, { waitUntil: 'commit' });
  await tick(page, 'High').uncheck();
  await tick(page, 'Medium').uncheck();
  resolve();
  await expect(circles(page)).toHaveCount(5);
  await expect(tick(page, 'High')).not.toBeChecked();
});

test('at zoom 10 the ground shows through the heat', async ({ page }) => {
  await openMap(page);
  await tick(page, 'Heat layer').check();
  await page.getByRole('button', { name: 'Donetsk' }).click();
  await page.keyboard.press('Escape');
  const middle = async () => coloursAround(page, await centreOf(map(page)), 40);
  await expect.poll(async () => share(await middle(), isPale)).toBeLessThan(0.05);
  await zoomIn(page, [8, 9, 10]);
  await expect.poll(async () => share(await middle(), isPale)).toBeGreaterThan(0.8);
});

test('High and Medium-High differ in grey, on the map and in its key', async ({ page }) => {
  await openMap(page);
  await page.addStyleTag({ content: 'html { filter: grayscale(1) }' });
  async function ink(locator) {
    const colours = await coloursAround(page, await centreOf(locator), 12);
    const lightest = Math.max(...colours.map(([grey]) => grey));
    return share(colours, ([grey]) => grey < lightest - 30);
  }
  const swatch = (name: string) => page.locator('label', { has: tick(page, name) }).locator('svg');
  for (const [high, mediumHigh] of [
    [zone(page, 'Luhansk'), zone(page, 'Zaporizhzhia')],
    [swatch('High'), swatch('Medium-High')],
  ]) {
    const [more, less] = [await ink(high), await ink(mediumHigh)];
    expect(less).toBeGreaterThan(0.03);
    expect(more).toBeGreaterThan(less * 1.4);
  }
});

test('on a phone, no Ukrainian tooltip is cut off', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await openMap(page, `/uk${PATH}`);
  for (const circle of await circles(page).all()) {
    await circle.dispatchEvent('mouseover');
    await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 0.99 });
    await circle.dispatchEvent('mouseout');
    await expect(page.getByRole('tooltip')).toHaveCount(0);
  }
});

for (const [device, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test('Tab brings each zone into view, with a ring and its tooltip', async ({ page }) => {
      await openMap(page);
      await page.getByRole('button', { name: 'Odesa' }).press('Enter');
      await expect(zone(page, 'Odesa')).toBeFocused();
      await zoomIn(page, [8, 9, 10]);
      await map(page).focus();
      for (const circle of await circles(page).all()) {
        await page.keyboard.press('Tab');
        await expect(circle).toBeFocused();
        await expect(circle).toHaveCSS('stroke-width', '5px');
        await expect(circle).toBeInViewport({ ratio: 0.99 });
        await expect(page.getByRole('tooltip')).toHaveText(await circle.getAttribute('aria-label'));
        await expect(page.getByRole('tooltip')).toBeInViewport({ ratio: 0.99 });
      }
      await page.keyboard.press('Escape');
      await expect(page.getByRole('tooltip')).toBeHidden();
    });

    test('one control shows the whole country, which the opening view crops', async ({ page }) => {
      await openMap(page);
      const border = page.locator('.leaflet-border-pane path');
      await expect(border).not.toBeInViewport({ ratio: 0.99 });
      await page.getByRole('button', { name: 'All of Ukraine' }).dblclick();
      await expect(border).toBeInViewport({ ratio: 0.99 });
    });
  });
}

test.describe('under two fingers', () => {
  test.use(phone);

  test('the heat stays on its zones while the map is moved and spread', async ({ page }) => {
    await openMap(page);
    const kharkiv = zone(page, 'Kharkiv');
    const groundAtKharkiv = async () =>
      share(await coloursAround(page, await centreOf(kharkiv), 10), isPale);
    await expect.poll(groundAtKharkiv).toBeGreaterThan(0.2);
    await tick(page, 'Heat layer').check();
    await map(page).scrollIntoViewIfNeeded();
    await expect.poll(groundAtKharkiv).toBeLessThan(0.05);

    const before = await centreOf(kharkiv);
    const { x, y } = await centreOf(map(page));
    const screen = await page.context().newCDPSession(page);
    for (let step = 0; step <= 10; step++) {
      const finger = (side: number) => ({
        x: x - step * 8 + side * (40 + step * 2),
        y: y + step * 12,
      });
      await screen.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints: [finger(-1), finger(1)],
      });
    }
    await expect.poll(async () => (await centreOf(kharkiv)).y).toBeGreaterThan(before.y + 70);
    await expect.poll(groundAtKharkiv).toBeLessThan(0.05);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(map(page)).toHaveAttribute('data-zoom', '6');
    await expect.poll(groundAtKharkiv).toBeLessThan(0.05);
  });
});
