import { execFile, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  refresh,
  signIn,
  test,
} from './support';
import { adminVerdict, button, dialog, missionAt } from './support/mission';
import { open } from './support/open';

test('a mission is filed, archived and found, and live ordnance brings it back', async ({
  page,
}) => {
  const operator = await signIn(page, 'operator', { allMissions: false });
  const [field, other] = [await missionAt(-31, 2, 'Old orchard'), await missionAt(-33, 1)];
  await adminApi('PATCH', `/missions/${other.id}`, { funder: 'Фонд Відбудови' });
  for (const { id } of [field, other])
    await adminApi('PUT', `/missions/${id}/operators/${operator.id}`);

  await open(page, field.path);
  await button(page, 'Edit').click();
  await expect(dialog(page).locator('datalist option')).toHaveAttribute('value', 'Фонд Відбудови');
  await dialog(page).getByLabel('Region').fill('Ізюмський район');
  await button(dialog(page), 'Save').click();
  await expect(dialog(page)).toBeHidden();
  await button(page, 'Archive').click();
  await expect(dialog(page)).toContainText('Its 2 open targets stay open');
  await button(dialog(page), 'Archive').click();
  await expect(button(page, 'Bring back')).toBeVisible();

  await open(page, '/dashboard');
  const today = page.getByRole('region', { name: 'Needs someone today' });
  const list = page.getByRole('region', { name: 'Mission Status' });
  await expect(today).toContainText('says nothing about the ground');
  await expect(list).toContainText('Archive: 1 mission with 2 threats');
  await expect(list).not.toContainText('Old orchard');
  await list.getByRole('searchbox').fill('ІЗЮМ');
  await page.keyboard.press('Enter');
  await expect(list.getByRole('listitem')).toHaveText([/Old orchard.*Archived/]);
  await page.goBack();
  await expect(list.getByRole('searchbox')).toHaveValue('');

  const report = { id: randomUUID(), outcome: 'ordnance' };
  await adminApi('POST', `/targets/${field.ids[0]}/findings`, report);
  await refresh(page);
  await expect(today).toContainText('Live ordnance: 1');
  await expect(list).toContainText('Old orchard');
  await expectAccessible(page);
  await expectNoOverflow(page);
  await today.getByRole('link', { name: /Old orchard/ }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(field.ids[0]);
});

test('GDAL opens the copied addresses with a reading key, and sees each change', async ({
  page,
}) => {
  test.skip(spawnSync('ogrinfo', ['--version']).status !== 0, 'GDAL is not installed');
  // An export of this many would be a job.
  const field = await missionAt(-35, 2100);
  const [origin, mission] = [{ lat: -35, lon: 25 }, `/missions/${field.id}`];
  await adminApi('POST', `${mission}/zones`, { geometry: rectangle(origin, 0, 0, 100, 100) });
  const settings = { sensor: 'camera', swathM: 10, accuracyM: 0.3, maxHeightM: null };
  const flight = await adminApi('POST', `${mission}/flights`, settings);
  const grant = { name: 'QGIS', canRead: true, missions: [field.id] };
  const { key, id: keyId } = await adminApi('POST', '/keys', grant);

  await signIn(page, 'operator');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, field.path);
  await button(page, 'Export').click();
  await page.getByText('Live addresses for QGIS').click();
  const addresses = [];
  for (const layer of ['Targets', 'Zones', 'Gaps']) {
    await button(page, `Copy: ${layer}`).click();
    await expect(dialog(page).getByRole('status')).toContainText(layer);
    addresses.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  await expectAccessible(page);
  const [targets, zones, gaps] = addresses;

  async function countAt(address, { where = '1=1', header = `Authorization: Bearer ${key}` } = {}) {
    const { stdout } = await promisify(execFile)(
      'ogrinfo',
      ['-al', '-so', '-where', where, address],
      { env: { ...process.env, GDAL_HTTP_HEADERS: header } },
    );
    return Number(/Feature Count: (\d+)/.exec(stdout)?.[1]);
  }
  const confirmed = { where: "status = 'CONFIRMED'" };
  expect([await countAt(targets), await countAt(zones), await countAt(gaps)]).toEqual([2100, 1, 0]);
  expect(await countAt(targets, confirmed)).toBe(0);

  await adminVerdict(`/targets/${field.ids[0]}`, { status: 'CONFIRMED' });
  const log = logOf(origin, mown(100, spaced(5, 10)));
  await page.request.put(`/api/v1/flights/${flight.id}/track`, {
    data: log,
    failOnStatusCode: true,
  });
  expect([await countAt(targets, confirmed), await countAt(gaps)]).toEqual([1, 1]);

  // This is how QGIS hands a stored Basic configuration to GDAL, which sends it in a header.
  const asQgis = zones.replace('://', `://qgis:${key}@`);
  expect(await countAt(asQgis, { header: 'Accept: */*' })).toBe(1);
  await adminApi('DELETE', `/keys/${keyId}`);
  await expect(countAt(zones)).rejects.toThrow(/401/);
  await expect(countAt(asQgis, { header: 'Accept: */*' })).rejects.toThrow(/401/);
});
