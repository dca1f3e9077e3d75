import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  refresh,
  settled,
  signIn,
  test,
} from './support';
import { adminVerdict, button, dialog, missionAt, row } from './support/mission';
import { open } from './support/open';

test('a survey goes from planning to sign-off, and its client sees that mission alone', async ({
  page,
  otherPage,
  playwright,
  baseURL,
  guard,
}) => {
  const secret = await missionAt(47.1, 1);
  const client = await signIn(otherPage, 'client');
  await open(otherPage, '/dashboard');
  await expect(otherPage.getByText('No missions yet')).toBeVisible();
  await signIn(page, 'admin');
  await open(page, '/dashboard');

  await button(page, 'New mission').click();
  await page.getByLabel('Location name').fill('Ізюм <b>north</b>');
  await dialog(page).getByLabel('Position').fill(`47°18'00"N 25°06'00"E`);
  await button(page, 'Create mission').click();
  await page.waitForURL(/missions\/M-\d+$/);
  const id = page.url().split('/').at(-1);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`${id} · Ізюм <b>north</b>`);
  await button(page, 'Start mission').click();
  await expect(page.getByText('ACTIVE', { exact: true })).toBeVisible();
  await settled(page);

  await button(page, 'Add zone').click();
  for (const [x, y] of [
    [200, 90],
    [500, 90],
    [500, 300],
    [200, 300],
  ])
    await page.getByRole('application').click({ position: { x, y } });
  await button(page, 'Finish').click();
  await button(dialog(page), 'Add').click();
  const zone = page.getByRole('region', { name: /^Z-\d+/ });
  await button(zone, 'Log scan').click();
  await page.getByLabel('Start (UTC)').fill('2026-04-03T08:00');
  await page.getByLabel('End (UTC)').fill('2026-04-03T10:00');
  await page.getByLabel('newly covered').fill('100');
  await button(dialog(page), 'Log scan').click();
  await expect(button(zone, 'Sign off')).toBeEnabled();

  await button(page, 'Config').click();
  await button(page, 'New key').click();
  await dialog(page).getByLabel('Name').fill('Drone 1');
  await page.getByLabel('Add flights, tracks').check();
  await page.getByLabel(`${id} · `).check();
  await button(page, 'Make key').click();
  await expect(page.getByRole('dialog')).toHaveCount(1);
  const key = await page.getByLabel('Key for Drone 1').inputValue();
  await page.keyboard.press('Escape');

  const drone = await playwright.request.newContext({
    baseURL,
    extraHTTPHeaders: { authorization: `Bearer ${key}` },
  });
  const data = [
    { lat: 47.3, lon: 25.1, ref: 'A-1' },
    { lat: 47.3005, lon: 25.1005, ref: 'A-2' },
  ];
  expect((await drone.post(`/api/v1/missions/${id}/detections`, { data })).status()).toBe(201);
  await refresh(page);
  await expect(zone.getByText('THREAT', { exact: true })).toBeVisible();
  await expect(button(zone, 'Sign off')).toBeDisabled();
  await expect(page.getByText('2 of 2 in view')).toBeVisible();

  await page.getByRole('link', { name: 'Review 2 to review' }).click();
  await row(page, 'A-1').getByRole('button').click();
  await settled(page);
  await page.keyboard.press('c');
  await page.keyboard.press('d');
  await expect(row(page, 'A-2')).toContainText('DISMISSED');
  await row(page, 'A-1').getByRole('button').click();
  await button(page, 'Mark removed').click();
  await button(dialog(page), 'Mark removed').click();
  await expect(row(page, 'A-1')).toContainText('REMOVED');

  await page.getByRole('link', { name: 'Zones', exact: true }).click();
  await row(page, 'SCANNING').getByRole('button').click();
  await button(zone, 'Sign off').click();
  await expect(dialog(page)).toContainText('not a land-release certificate');
  await button(dialog(page), 'Sign off').click();
  await expect(zone.getByText('CLEAR', { exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Hand over' }).click();
  await button(page, 'Complete mission').click();
  await button(dialog(page), 'Complete mission').click();
  await expect(button(page, 'Reopen mission')).toBeEnabled();

  await button(page, 'Share').click();
  await page.getByLabel(client.email).check();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await refresh(otherPage);
  const missions = otherPage.getByRole('region', { name: 'Mission Status' }).getByRole('listitem');
  await expect(missions).toHaveText([new RegExp(`^${id}.*COMPLETE.*0 threats.*100% declared$`)]);
  await expect(otherPage.getByText('LOW', { exact: true })).toBeVisible();
  await expect(otherPage.getByText('2 reviewed · 95% interval 9.5% to 90.5%')).toBeVisible();

  await otherPage.getByRole('link', { name: `Open ${id}` }).click();
  await row(otherPage, 'A-1').getByRole('button').click();
  await expect(
    otherPage.getByRole('button', { name: /Reopen|Add|Correct|Edit|Share/ }),
  ).toHaveCount(0);
  guard.allow(/404/);
  expect((await otherPage.goto(secret.path)).status()).toBe(404);
  expect(guard.blocked).toEqual([]);
});

test('the second of two reviewers is told, and a screen that cannot refresh says so', async ({
  page,
  guard,
}) => {
  const { list, ids } = await missionAt(47.5, 2);
  await signIn(page, 'operator');
  guard.allow(/revision|409/);
  await page.route('**/api/v1/revision', (route) => route.abort());
  await page.clock.install();
  await open(page, list);
  await expect(page.getByText('2 of 2 in view')).toBeVisible();
  await page.clock.runFor(10_000);
  await expect(page.getByText('This screen is out of date.')).toBeVisible();

  await adminVerdict(`/targets/${ids[0]}`, { status: 'CONFIRMED' });
  await button(page, ids[0]).click();
  await settled(page);
  await page.keyboard.press('d');
  await page.keyboard.press('d');
  await expect(row(page, ids[1])).toContainText('DISMISSED');
  await expect(
    page.getByText(
      `${ids[0]} has changed since you saw it, and is now confirmed. The last person to work on it was admin@company.example.`,
    ),
  ).toBeVisible();
  await expect(row(page, ids[0])).toContainText('CONFIRMED');

  await page.unroute('**/api/v1/revision');
  // Nothing but the console's own poll brings it back.
  await page.clock.runFor(3000);
  await expect(page.getByText('This screen is out of date.')).toBeHidden();
});

test('a crowded mission shows density, reviews in bulk, and keeps its filters in the address', async ({
  page,
}) => {
  const { list, ids } = await missionAt(47.7, 2000);
  await signIn(page, 'operator');
  await open(page, list);
  await expect(page.getByText('2,000 of 2,000 in view')).toBeVisible();
  const cells = await page.locator('.leaflet-marker-icon').allTextContents();
  expect(cells.reduce((sum, text) => sum + Number(text), 0)).toBe(2000);

  await page.getByLabel('Tick all on this page').check();
  await button(page, 'Confirm (100)').click();
  await expect(row(page, ids[99])).toContainText('CONFIRMED');
  await page.getByLabel('Status', { exact: true }).selectOption('UNREVIEWED');
  await page.waitForURL(/&status=UNREVIEWED$/);
  await settled(page);
  await page.getByRole('link', { name: 'Next page' }).click();
  await page.waitForURL(/cursor=/);
  await settled(page);
  await page.reload();
  await expect(page.getByRole('rowheader').first()).toHaveText(ids[200]);
  await expect(page.getByText('Filtered: 1,900 of 2,000 in view')).toBeVisible();

  await page.getByRole('link', { name: 'Operations' }).click();
  await page.waitForURL('/dashboard');
  await page.goBack();
  await expect(page.getByText('Filtered: 1,900 of 2,000 in view')).toBeVisible();
  await expect(page.getByRole('rowheader').first()).toHaveText(ids[200]);
});

test('a target is picked on the map and reopened, and its detection corrected, with the reasons kept', async ({
  page,
  guard,
}) => {
  const { list, ids, detections } = await missionAt(47.9, 1);
  await signIn(page, 'operator');
  await open(page, list);
  await expect(page.getByText('1 of 1 in view')).toBeVisible();
  await page.getByRole('application').click();
  const inspector = page.getByRole('region', { name: ids[0] });
  await button(inspector, 'Dismiss').click();
  await button(inspector, 'Reopen').click();
  await page.getByLabel('Reason').fill('Seen again');
  await button(dialog(page), 'Reopen').click();
  await expect(inspector.getByText('Seen again')).toBeVisible();

  guard.allow(/422/);
  await inspector.getByRole('link', { name: detections[0], exact: true }).click();
  const evidence = page.getByRole('region', { name: detections[0] });
  await button(evidence, 'Correct').click();
  await dialog(page).getByLabel('Position').fill('25, 47.9');
  await page.getByLabel('Reason').fill('Surveyed on foot');
  await button(page, 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('look swapped');
  await dialog(page).getByLabel('Position').fill('47.9001, 25');
  await button(page, 'Save').click();
  await expect(
    evidence.getByText(`${detections[0]} corrected: Latitude 47.9 → 47.9001`, { exact: true }),
  ).toBeVisible();

  expect(guard.blocked).toEqual([]);
  await button(page, 'Show OpenStreetMap').click();
  await expect.poll(() => guard.blocked[0]).toContain('https://tile.openstreetmap.org/');
});

test('the map opens filled by a small field, but not by one detection', async ({ page }) => {
  const scale = page.locator('.leaflet-control-scale-line');
  await signIn(page, 'operator');
  await open(page, (await missionAt(48.35, 4)).list);
  await expect(scale).toHaveText('10 m');
  await open(page, (await missionAt(48.36, 1)).list);
  await expect(scale).toHaveText('30 m');
});

test('several targets are picked on the map and reviewed together', async ({ page }) => {
  const { list, ids } = await missionAt(48.3, 3);
  await signIn(page, 'operator');
  await open(page, list);
  await expect(page.getByText('3 of 3 in view')).toBeVisible();
  await button(page, 'Select several').click();
  await settled(page);
  const map = page.getByRole('application');
  const { width, height } = await map.boundingBox();
  // At zoom 18 and this latitude, the targets are 56 px apart.
  for (const up of [0, 56]) await map.click({ position: { x: width / 2, y: height / 2 - up } });
  await expect(button(page, 'Dismiss (2)')).toBeVisible();
  await page.keyboard.press('d');
  await button(dialog(page), 'Dismiss').click();
  await expect(row(page, 'DISMISSED').getByRole('rowheader')).toHaveText(ids.slice(1));
});

test('a zone and a detection can be added by keyboard alone', async ({ page }) => {
  const { path } = await missionAt(48.1, 0);
  await signIn(page, 'operator');
  await open(page, path);
  await expect(page.getByText('0 of 0 in view')).toBeVisible();
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await settled(page);
    }
  };

  await button(page, 'Add zone').focus();
  await press('Enter', 'Enter', 'Tab', 'ArrowDown', 'Tab');
  await page.keyboard.type('48.1, 25');
  await press('Tab', '1', '0', '0', 'Enter');
  await expect(page.getByRole('region', { name: /^Z-\d+/ })).toContainText(/31,4\d\d m²/);
  await expect(button(page, 'Add zone')).toBeFocused();

  await press('Tab', 'Enter', 'Enter');
  await page.keyboard.type('48.1001, 25');
  await press('Enter');
  await expect(page.getByRole('application').getByText(/Z-\d+ · THREAT/)).toBeVisible();
});

test('the example survey and every screen of it are accessible in both languages', async ({
  page,
}) => {
  test.slow();
  const { id } = await adminApi('POST', '/example');
  await signIn(page, 'admin');
  const check = async () => {
    await expectAccessible(page);
    await expectNoOverflow(page);
  };
  const checkDialogs = async (scope) => {
    // Each detection and photo of a target has the same buttons, so one of each is enough.
    const opened = new Set();
    for (const opener of await scope
      .locator('button[aria-haspopup=dialog]:not([aria-disabled=true])')
      .all()) {
      const kind = (await opener.ariaSnapshot()).replace(/\d+/g, '');
      if (opened.has(kind)) continue;
      opened.add(kind);
      await opener.click();
      await expect(dialog(page)).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
    }
  };

  for (const prefix of ['', '/uk']) {
    await open(page, `${prefix}/dashboard?mission=${id}`);
    await check();
    await checkDialogs(page);
    await open(page, `${prefix}/dashboard/missions/${id}`);
    await page.getByRole('rowheader').first().getByRole('button').click();
    await expect(page.getByRole('region', { name: /^T-\d+/ }).locator('img')).not.toHaveCount(0);
    await check();
    await checkDialogs(page.getByRole('main'));
    await open(page, `${prefix}/dashboard/missions/${id}?tab=zones`);
    await page.getByRole('rowheader').first().getByRole('button').click();
    const zone = page.getByRole('region', { name: /^Z-\d+/ });
    await expect(zone.getByRole('listitem')).not.toHaveCount(0);
    await check();
    await checkDialogs(zone);
    await open(page, `${prefix}/dashboard/missions/${id}?stage=handOver`);
    await check();
    await open(page, `${prefix}/dashboard/missions/${id}?tab=history`);
    await expect(page.getByRole('main').locator('ol')).toBeVisible();
    await check();
  }

  await open(page, '/dashboard');
  await button(page, 'Remove the example').click();
  await button(page, 'Remove').click();
  await expect(page.getByText('Invented example')).toHaveCount(0);
});
