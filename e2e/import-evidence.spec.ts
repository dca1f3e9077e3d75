import { randomBytes, randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { open } from './support/open';

const messages = (locale) =>
  JSON.parse(readFileSync(`lib/i18n/messages/${locale}/imports.json`, 'utf8'));
const button = (page: Page, name) => page.getByRole('button', { name, exact: true });
const count = (page: Page, label) => page.locator('dt', { hasText: label }).locator('+ dd');
const drop = (page: Page, name, lines: string[]) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) });

let missions = 0;

/** A mission on ground of its own, since a detection voids any mission's sign-off. */
async function planMission() {
  const [lat, lon] = [-35 - missions++ / 4, -21];
  const { id } = await adminApi('POST', '/missions', { location: 'Ізюм', lat, lon });
  const point = (north, east = 0) =>
    [lat + north / 1e4, lon + east / 1e4].map((n) => +n.toFixed(7));
  return {
    id,
    point,
    stored: async () => (await adminApi('GET', `/missions/${id}/detections`)).items,
    imports: async () => (await adminApi('GET', `/missions/${id}/imports`)).items,
    addFlight: async () =>
      (
        await adminApi('POST', `/missions/${id}/flights`, {
          sensor: 'camera',
          swathM: 20,
          accuracyM: 1,
        })
      ).id,
  };
}

for (const [locale, prefix] of [
  ['en', ''],
  ['uk', '/uk'],
]) {
  const t = messages(locale);

  test(`the preview shows what a second file would change, and takes it as a correction (${locale})`, async ({
    page,
  }) => {
    const { id, point, stored } = await planMission();
    const ring = [point(5, -5), point(5, 5), point(15, 5), point(15, -5), point(5, -5)];
    const geometry = { type: 'Polygon', coordinates: [ring.map(([lat, lon]) => [lon, lat])] };
    const zone = await adminApi('POST', `/missions/${id}/zones`, { geometry });
    const flown = { startedAt: '2026-04-03T08:00:00Z', endedAt: '2026-04-03T09:00:00Z', share: 1 };
    await adminApi('POST', `/zones/${zone.id}/scans`, flown);
    await adminApi('POST', `/zones/${zone.id}/sign-off`, {});
    const first = [0, 1, 2].map((n) => {
      const [lat, lon] = point(n);
      return { lat, lon, ref: `T-${n}`, depthM: 0.3, sensor: 'MAG-1' };
    });
    await adminApi('POST', `/missions/${id}/detections`, first);
    const model = `XM-${randomInt(1e6)}`;

    await signIn(page, 'operator');
    await open(page, `${prefix}/dashboard/missions/${id}/import`);
    await drop(page, 'fixed.csv', [
      'ref,lat,lon,depth,sensor,type',
      `T-0,${point(0)},0.5,MAG-1,`,
      `T-1,${point(1)},0.3,MAG-2,`,
      `T-2,${point(10)},0.3,MAG-1,${model}`,
    ]);
    const differences = page.getByRole('group', { name: t.differences.table }).getByRole('row');
    await expect(count(page, t.preview.counts.detections)).toHaveText('2');
    await expect(differences.nth(1)).toContainText(/T-0.*0[.,]3.*0[.,]5/);
    await expect(page.getByRole('listitem').filter({ hasText: /^T-2: D-\d+/ })).toBeVisible();
    await expect(page.getByRole('listitem').filter({ hasText: zone.id })).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);

    await page.getByLabel(model).selectOption('mine');
    await page.getByLabel(t.differences.correction).check();
    await expect(count(page, t.preview.counts.detections)).toHaveText('1');
    await expect(differences).toHaveCount(3);
    await button(page, t.preview.confirm).dblclick();
    await expect(page.getByRole('link', { name: t.review })).toBeVisible();
    expect(await stored()).toMatchObject([
      { depthM: 0.5 },
      { sensor: 'MAG-2' },
      { ref: 'T-2', category: null },
      { ref: 'T-2', ordnanceModel: model, category: 'mine' },
    ]);

    await drop(page, 'next.csv', ['lat,lon,type', `${point(20)},${model}`]);
    await expect(page.getByLabel(model)).toHaveValue('mine');
    await open(page, `${prefix}/dashboard/missions/${id}/report`);
    await expect(page.getByRole('cell', { name: model }).first()).toBeVisible();
  });

  test(`a file is imported for a flight, and an earlier one is given to a flight (${locale})`, async ({
    page,
  }) => {
    const { id, point, stored, addFlight } = await planMission();
    const [one, two] = [await addFlight(), await addFlight()];
    await signIn(page, 'operator');
    await open(page, `${prefix}/dashboard/missions/${id}/import?flight=${one}`);
    const flightOf = (name) => page.getByRole('listitem', { name }).getByRole('combobox').last();
    await drop(page, 'one.csv', ['ref,lat,lon', `1,${point(0)}`]);
    await expect(flightOf('one.csv')).toHaveValue(one);
    await button(page, t.preview.confirm).click();
    await expect(page.getByRole('cell', { name: one })).toBeVisible();
    await expect(page.getByRole('link', { name: t.review })).toBeVisible();

    await drop(page, 'two.csv', ['ref,lat,lon', `1,${point(0)}`, `2,${point(1)}`]);
    await expect(flightOf('two.csv')).toHaveValue('');
    await flightOf('two.csv').selectOption(two);
    await expect(count(page, t.preview.counts.detections)).toHaveText('2');
    // One of its rows is the first flight's result already.
    await expect(page.getByRole('region', { name: t.preview.title })).toContainText(one);
    await expect(button(page, t.preview.confirm)).toBeDisabled();
    await page.getByLabel(t.preview.twiceConsent.replace('{flight}', two)).check();
    await expect(button(page, t.preview.confirm)).toBeEnabled();
    await flightOf('two.csv').selectOption('none');
    await expect(count(page, t.preview.counts.detections)).toHaveText('1');
    await button(page, t.preview.confirm).click();

    await button(page, t.past.giveOf.replace('{filename}', 'two.csv')).click();
    await page.getByRole('dialog').getByRole('combobox').selectOption(two);
    await expectAccessible(page);
    await button(page, t.past.giveConfirm).click();
    await expect(page.getByRole('cell', { name: two })).toBeVisible();
    await expectNoOverflow(page);
    expect((await stored()).map(({ flightId }) => flightId)).toEqual([one, two, two]);
  });
}

test.describe('on the import screen', () => {
  const t = messages('en');
  let mission;
  test.beforeEach(async ({ page, guard }) => {
    guard.allow(/status of 422|ERR_FAILED/);
    mission = await planMission();
    await signIn(page, 'operator');
    await open(page, `/dashboard/missions/${mission.id}/import`);
  });
  const log = () => [
    'time,lat,lon,altitude,speed,heading',
    ...Array.from({ length: 600 }, (_, n) => {
      const time = new Date(Date.UTC(2026, 3, 3) + n * 200).toISOString();
      return `${time},${mission.point(n / 20)},30,2.8,0`;
    }),
  ];

  test('a flight log becomes detections only when the operator insists', async ({ page }) => {
    await drop(page, 'log.csv', log());
    await page.getByLabel('What log.csv is').selectOption('results');
    await expect(page.getByRole('heading', { name: t.questions['track-log'].title })).toBeVisible();
    await expectAccessible(page);
    await button(page, t.questions['track-log'].insist).click();
    await expect(count(page, t.preview.counts.detections)).toHaveText('600');
  });

  test("a flight log becomes a new flight's track, and its namesake becomes that flight's results", async ({
    page,
  }) => {
    await drop(page, 'east log.csv', log());
    await expect(page.getByLabel('What east log.csv is')).toHaveValue('track');
    await page.getByLabel('What east log.csv is').selectOption('results');
    await button(page, t.questions['track-log'].makeFlight).click();
    await page
      .getByLabel('Sensor or flight of east log.csv')
      .selectOption({ label: 'New flight: camera' });
    await page.getByLabel('Swath (m)').fill('20');
    await page.getByLabel('Accuracy (m)').fill('1');
    await page.getByLabel('Height limit (m)').fill('');
    await button(page, 'Measure coverage').click();
    await expect(page.getByText('600 fixes')).toBeVisible();
    const { items } = await adminApi('GET', `/missions/${mission.id}/flights`);
    expect(items).toMatchObject([{ track: { fixes: 600 } }]);
    await drop(page, 'east finds.csv', ['ref,lat,lon', `1,${mission.point(0)}`]);
    await expect(page.getByLabel('Flight of east finds.csv')).toHaveValue(items[0].id);
    expect(await mission.stored()).toEqual([]);
  });

  test('a large file goes in parts, once, and a part that fails is sent again', async ({
    page,
  }) => {
    const sent: string[] = [];
    let release;
    const seenHalfWay = new Promise((resolve) => (release = resolve));
    await page.route('**/parts/*', async (route) => {
      sent.push(new URL(route.request().url()).pathname.split('/').at(-1));
      if (sent.length === 3) await seenHalfWay;
      return sent.length === 2 ? route.abort() : route.continue();
    });
    const rows = Array.from(
      { length: 800 },
      (_, n) =>
        `T-${n},${mission.point((n * 37) % 101, (n * 53) % 97)},${randomBytes(3000).toString('base64url')}`,
    );
    await drop(page, 'large.csv', ['ref,lat,lon,notes', ...rows]);
    await expect(page.getByRole('progressbar', { name: 'large.csv' })).toHaveAttribute(
      'aria-valuenow',
      '50',
    );
    release();
    await button(page, t.preview.confirm).click();
    await expect(page.getByText('Imported. New detections: 800;')).toBeVisible();
    expect(sent).toEqual(['1', '2', '2']);
    expect(await mission.imports()).toMatchObject([{ detections: 800 }]);
  });

  test('confirming again after a lost answer stores one import', async ({ page }) => {
    await drop(page, 'once.csv', ['lat,lon', `${mission.point(0)}`]);
    await expect(button(page, t.preview.confirm)).toBeEnabled();
    const loseAnswer = async (route) => {
      await route.fetch();
      await route.abort();
    };
    await page.route('**/imports?*', loseAnswer, { times: 1 });
    await button(page, t.preview.confirm).click();
    await expect(page.getByText(t.failure.unsure)).toBeVisible();
    await button(page, t.preview.confirm).click();
    await expect(page.getByText('New detections: 1;')).toBeVisible();
    expect(await mission.imports()).toHaveLength(1);
  });
});
