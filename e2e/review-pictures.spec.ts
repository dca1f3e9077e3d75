import { eastNorthM, movedBy } from '@/lib/geo/offset';
import { geoTiff } from '@/test-support/geotiff';
import { adminApi, expect, expectAccessible, refresh, signIn, test } from './support';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const corner = { lat: 33.3, lon: -41 };
const [COLUMNS, ROWS, APART_M, PIXEL_M] = [6, 4, 4, 0.025];
const size = { width: (COLUMNS * APART_M) / PIXEL_M, height: (ROWS * APART_M) / PIXEL_M };
const CELL_PX = APART_M / PIXEL_M;
const isThing = (x: number, y: number) =>
  Math.hypot((x % CELL_PX) - CELL_PX / 2, (y % CELL_PX) - CELL_PX / 2) < 7;

async function sendFile(path: string, body: BodyInit) {
  const response = await fetch(`${process.env.E2E_URL}/api/v1${path}`, {
    method: 'POST',
    headers: { cookie: process.env.E2E_ADMIN_COOKIE as string },
    body,
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Things in a grid, on a colour and a thermal mosaic, each with a box on the colour one. */
async function surveyWithMosaics() {
  const { id } = await adminApi('POST', '/missions', { location: 'Mosaic field', ...corner });
  async function addLayer(sensor: string, look: object) {
    const flight = await adminApi('POST', `/missions/${id}/flights`, {
      sensor,
      swathM: 5,
      accuracyM: 0.2,
    });
    const file = geoTiff({ corner, ...size, pixelM: PIXEL_M, ...look });
    const layer = await sendFile(
      `/missions/${id}/layers?filename=${sensor}.tif&flight=${flight.id}`,
      file,
    );
    await expect
      .poll(async () => (await adminApi('GET', `/layers/${layer.id}`)).state, { timeout: 30_000 })
      .toBe('READY');
    return layer.id;
  }
  const grain = (x: number, y: number) => 12 * Math.sin(x / 9 + Math.sin(y / 13)) + ((x * y) % 11);
  const colour = await addLayer('camera', {
    pixel: (x, y) => (isThing(x, y) ? [70, 80, 70] : [170 + grain(x, y), 160 + grain(x, y), 80]),
  });
  const thermal = await addLayer('thermal', {
    kind: 'band',
    pixel: (x, y) => (isThing(x, y) ? 21 : 15 + grain(x, y) / 20),
  });
  const boxes = Array.from({ length: COLUMNS * ROWS }, (_, n) => {
    const [x, y] = [(n % COLUMNS) + 0.5, Math.floor(n / COLUMNS) + 0.5].map((at) => at * CELL_PX);
    return [x - 11, y - 11, x + 11, y + 11, 'TM-62M', (0.95 - n / 50).toFixed(2)].join();
  });
  const table = ['xmin,ymin,xmax,ymax,label,score', ...boxes].join('\n');
  await sendFile(`/missions/${id}/imports?filename=boxes.csv&layer=${colour}`, table);
  const list = async (what: string) => (await adminApi('GET', `/missions/${id}/${what}`)).items;
  return { id, colour, thermal, list, targets: await list('targets') };
}

test('targets are reviewed with the ground in view', async ({ page }) => {
  const { id, colour, thermal, list, targets } = await surveyWithMosaics();
  const [first, second, third] = targets;
  await page.setViewportSize({ width: 1366, height: 768 });
  await signIn(page, 'operator');
  await open(page, `/dashboard/missions/${id}`);
  const tiles = (layer: string) =>
    page.locator(`.leaflet-tile-loaded[src*="${layer}/tiles"]`).first();

  await test.step('layers lie under the map, and their switches are remembered', async () => {
    await expect(tiles(colour)).toBeVisible();
    await page.getByRole('button', { name: /^Layers/ }).click();
    await page.getByRole('switch', { name: `Show ${thermal}` }).check();
    await expect(page.getByRole('img', { name: /^Colour scale/ })).toBeVisible();
    await expectAccessible(page);
    await page.reload();
    await expect(tiles(thermal)).toBeVisible();
  });

  const frames = page.getByRole('application', { name: /Plus and minus/ });
  await test.step('the pictures zoom together, and one key hides their marks', async () => {
    await button(page, 'Review one by one').click();
    await expect(frames.locator('img')).toHaveCount(2);
    await expect(frames.last()).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await page.keyboard.press('+');
    await expect(frames.getByText('50 cm')).toHaveCount(2);
    await page.keyboard.press('h');
    await expect(frames.locator('circle')).toHaveCount(0);
    await page.keyboard.press('h');
    await expect(frames.locator('circle')).toHaveCount(2);
  });

  await test.step('a double click on an enlarged picture makes one detection, in its place', async () => {
    await button(page.getByRole('group', { name: /^Pictures of/ }), 'Mark an object').click();
    const { width } = await frames.first().boundingBox();
    await frames.first().dblclick({ position: { x: width * 0.6, y: width * 0.4 } });
    await expect(button(dialog(page), 'Add the detection')).toBeEnabled();
    await button(dialog(page), 'Add the detection').dblclick();
    await expect(dialog(page)).toBeHidden();
    const marks = (await list('detections')).filter(({ flightId }) => flightId === null);
    expect(marks).toHaveLength(1);
    await expect(frames.first()).toContainText(marks[0].targetId);
    const { eastM, northM } = eastNorthM(movedBy(first, 0.25, 0.25), marks[0]);
    expect(Math.hypot(eastM, northM)).toBeLessThan(0.03);
  });

  await test.step('a colleague’s verdict moves on, and a key in that moment judges nothing', async () => {
    const pane = page.locator('[data-reviewing]');
    await pane.evaluate((section, nextId) => {
      const observer = new MutationObserver(() => {
        if (section.querySelector('h2').textContent !== nextId) return;
        observer.disconnect();
        section.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyD', bubbles: true }));
      });
      observer.observe(section, { subtree: true, childList: true, characterData: true });
    }, second.id);
    const { version } = await adminApi('GET', `/targets/${first.id}`);
    await adminApi('PATCH', `/targets/${first.id}`, { status: 'CONFIRMED', version });
    const [{ by }] = await list(`history?target=${first.id}`);
    await refresh(page);
    await expect(pane).toContainText(`${by} judged ${first.id}`);
    await expect(pane.getByRole('heading', { level: 2 })).toHaveText(second.id);
    await expect(frames.first()).toHaveAccessibleName(new RegExp(second.id));
    await pane.press('Escape');
  });

  await test.step('the contact sheet judges the chosen ones together', async () => {
    await button(page, 'Contact sheet').click();
    const sheet = page.getByRole('region', { name: 'Contact sheet' });
    await expect(sheet.locator('img')).toHaveCount(targets.length + 1);
    await sheet.getByRole('checkbox', { name: second.id }).check();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Space');
    await expectAccessible(page);
    await page.keyboard.press('c');
    const ids = async (status: string) =>
      (await list(`targets?status=${status}`)).map((one) => one.id).sort();
    await expect.poll(() => ids('CONFIRMED')).toEqual([first.id, second.id, third.id].sort());
    expect(await ids('DISMISSED')).toEqual([]);
    const mark = (await list('detections')).find(({ flightId }) => flightId === null);
    await sheet.getByRole('link', { name: mark.targetId }).click();
    await expect(page.getByText(`Marked by a person on ${colour}`)).toBeVisible();
  });
});
