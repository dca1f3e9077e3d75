import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { read, utils } from '@e965/xlsx';
import { movedBy } from '@/lib/geo/offset';
import { startSite } from '@/test-support/site';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog, row } from './support/mission';
import { open } from './support/open';

const SPRING = '/dashboard/results?from=2026-04-01&to=2026-06-30';
const RISK_MAP = '/services/risk-mapping';

let site: Awaited<ReturnType<typeof startSite>>;
const ids: string[] = [];

async function api(method: string, path: string, body?: unknown) {
  const response = await fetch(`${site.url}/api/v1${path}`, {
    method,
    headers: { cookie: site.cookie },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response.json();
}

/** A completed hectare, flown on 11 May 2026, where one mine was removed. */
async function completed(lat: number, funder: string) {
  const origin = { lat, lon: 36.54321 };
  const labels = { region: 'Харківська', client: 'Агрофірма', funder };
  const { id } = await api('POST', '/missions', { location: 'Хутір', ...origin, ...labels });
  const path = `/missions/${id}`;
  await api('PATCH', path, { status: 'ACTIVE' });
  await api('POST', `${path}/zones`, { geometry: rectangle(origin, 0, 0, 100, 100) });
  const settings = { sensor: 'camera', swathM: 12, accuracyM: 0.5, maxHeightM: null };
  const flight = await api('POST', `${path}/flights`, settings);
  await api('PUT', `/flights/${flight.id}/track`, logOf(origin, mown(100, spaced(10, 10))));
  await api('POST', `/flights/${flight.id}/detections`, [movedBy(origin, 50, 50)]);
  const [target] = (await api('GET', `${path}/targets`)).items;
  const find = {
    id: randomUUID(),
    outcome: 'removed',
    category: 'mine',
    at: '2026-06-02T09:00:00Z',
  };
  await api('POST', `/targets/${target.id}/findings`, find);
  await api('PATCH', path, { status: 'COMPLETE' });
  return id;
}

test.beforeAll(async () => {
  site = await startSite();
  for (const [index, funder] of ['Фонд', 'ФОНД', 'Громада'].entries())
    ids.push(await completed(49.12345 + index / 10, funder));
});
test.afterAll(() => site?.stop());
test.beforeEach(async ({ context }) => {
  const [name, value] = site.cookie.split(/=(.*)/);
  await context.addCookies([{ name, value, url: site.url }]);
});

test('an admin chooses a period, reads its results and downloads them', async ({ page, guard }) => {
  guard.allow(/422/);
  await open(page, `${site.url}/dashboard`);
  await page.getByRole('link', { name: 'Results', exact: true }).click();
  await expect(page.getByText('Nothing in this period')).toBeVisible();
  await expect(page.getByRole('link', { name: 'This quarter' })).toHaveAttribute('aria-current');

  await page.getByLabel('From', { exact: true }).fill('2026-04-01');
  await page.getByLabel('To', { exact: true }).fill('2026-03-01');
  await button(page, 'Show').click();
  await expect(page.getByText('To: must not be before the first day.')).toBeVisible();
  await page.getByLabel('To', { exact: true }).fill('2026-06-30');
  await button(page, 'Show').click();
  await expect(page).toHaveURL(site.url + SPRING);
  await expect(row(page, 'May 2026').getByRole('cell')).toHaveText(['3.00', '0.00', '3', '0', '']);
  await expect(row(page, 'June 2026')).toContainText('Mine: 3');
  await expect(row(page, 'Фонд')).toContainText('2.00');
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download XLSX' }).click();
  const { Sheets } = read(await readFile(await (await download).path()));
  expect(utils.sheet_to_json(Sheets.Finds)).toMatchObject(ids.map((id) => ({ Mission: id })));

  await page.getByRole('link', { name: 'Громада' }).click();
  await expect(row(page, 'June 2026')).toContainText('Mine: 1');
  await page.getByLabel('To', { exact: true }).fill('2026-07-31');
  await expect(page.getByText('Press Show to download or print')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Download XLSX' })).toBeHidden();
  await button(page, 'Show').click();
  await expect(row(page, 'July 2026')).toBeVisible();
  await expect(page.getByText('Funder: Громада')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Download XLSX' })).toHaveAttribute(
    'href',
    /to=2026-07-31.*funder=/,
  );
  await page.getByLabel('From', { exact: true }).fill('2026-01-01');
  await page.goBack();
  await expect(page.getByLabel('To', { exact: true })).toHaveValue('2026-06-30');
  await expect(page.getByLabel('From', { exact: true })).toHaveValue('2026-04-01');

  await open(page, `${site.url}/uk${SPRING}`);
  await expect(row(page, 'Фонд')).toContainText('2,00');
  await expectNoEnglish(page);
  // The narrowest window whose header is one line.
  await expectNoOverflow(page, 1280);
  expect((await page.getByRole('banner').boundingBox())?.height).toBeLessThan(60);
  await expectNoOverflow(page);

  await page.setViewportSize({ width: 390, height: 900 });
  const from = page.getByLabel('Від', { exact: true });
  const place = await from.boundingBox();
  await from.fill('2026-01-01');
  await expect(page.getByText('Натисніть «Показати»')).toBeVisible();
  expect(await from.boundingBox()).toEqual(place);
  await expectAccessible(page);
});

test('the third published mission puts its region on the risk map, and reopening takes it off', async ({
  page,
}) => {
  const publicPage = async () => (await fetch(site.url + RISK_MAP)).text();
  for (const id of ids.slice(1)) await api('PUT', `/missions/${id}/published`);
  expect(await publicPage()).not.toContain('Our work');

  await open(page, `${site.url}/dashboard/missions/${ids[0]}?stage=handOver`);
  await button(page, 'Publish in “Our work”').click();
  await button(dialog(page), 'Publish in “Our work”').click();
  await expect(page.getByText('Published under “Харківська”')).toBeVisible();
  await expect.poll(publicPage, { timeout: 60_000 }).toContain('Our work');
  expect(await publicPage()).not.toMatch(
    /Хутір|Агрофірма|Фонд|M-00\d|36\.5432|49\.1234|2026-0[56]/,
  );

  await open(page, site.url + RISK_MAP);
  await expect(row(page, 'Харківська').getByRole('cell')).toHaveText(['3', '3.0', '3']);
  await expectAccessible(page);
  await expectNoOverflow(page);

  await api('PATCH', `/missions/${ids[0]}`, { status: 'ACTIVE' });
  await expect.poll(publicPage, { timeout: 60_000 }).not.toContain('Our work');
});
