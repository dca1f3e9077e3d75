import { adminApi, expect, hideChanges, refresh, settled, signIn, test } from './support';
import { adminVerdict, button, dialog, missionAt, row } from './support/mission';
import { hydrated, open } from './support/open';

const statusOf = async (id) => (await adminApi('GET', `/targets/${id}`)).status;
const tray = (page) => page.getByRole('region', { name: 'Changes' });

/** Holds back matching requests until the answer is called. */
async function hold(page, url) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(url, (route) => held.then(() => route.continue()));
  return release;
}

test.beforeEach(({ page }) => signIn(page, 'operator'));

test.describe('on a tablet', () => {
  test.use({ viewport: { width: 820, height: 1180 }, hasTouch: true });

  test('a second tap where the first one was changes nothing more', async ({ page }) => {
    const { id, ids, list } = await missionAt(45.1, 2);
    await open(page, `${list}&chosen=${ids[0]}`);
    const inspector = page.getByRole('region', { name: ids[0] });
    const tapTwice = async (control, between) => {
      const { x, y, width, height } = await control.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await between();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
    };

    await tapTwice(button(page, 'Start mission'), () =>
      expect(page.getByText('ACTIVE', { exact: true })).toBeVisible(),
    );
    await tapTwice(button(inspector, 'Confirm'), () =>
      expect(inspector.getByText('CONFIRMED', { exact: true })).toBeVisible(),
    );
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await button(inspector, 'Mark removed').dblclick();
    await expect(dialog(page)).toContainText('taken out of the ground');
    expect((await adminApi('GET', `/missions/${id}`)).status).toBe('ACTIVE');
    expect(await statusOf(ids[0])).toBe('CONFIRMED');

    await button(dialog(page), 'Mark removed').tap();
    await expect(tray(page)).toContainText(`Saved: Mark removed · ${ids[0]}`);
    expect(await statusOf(ids[0])).toBe('REMOVED');
  });
});

test('no button moves when a colleague confirms first, and a key that no longer applies says so', async ({
  page,
}) => {
  const { ids, list } = await missionAt(45.3, 1);
  await open(page, list);
  await button(page, ids[0]).click();
  await settled(page);
  const before = await button(page, 'Dismiss').boundingBox();
  await adminVerdict(`/targets/${ids[0]}`, { status: 'CONFIRMED' });
  await refresh(page);
  await expect(button(page, 'Dismiss')).toBeDisabled();
  expect(await button(page, 'Dismiss').boundingBox()).toEqual(before);

  await page.keyboard.press('d');
  await expect(tray(page)).toContainText(`${ids[0]} is CONFIRMED, so that verdict does not apply.`);
  for (const key of ['r', 'r', 'Enter', 'Escape']) await page.keyboard.press(key);
  await expect(button(page, ids[0])).toBeFocused();
  expect(await statusOf(ids[0])).toBe('CONFIRMED');
});

test('a held key dismisses one, keys during a save all count, and the last can be taken back', async ({
  page,
}) => {
  const { ids, list } = await missionAt(45.5, 5);
  await open(page, `${list}&status=UNREVIEWED`);
  const release = await hold(page, '**/target-reviews');
  await button(page, ids[0]).click();
  await settled(page);
  const before = await row(page, ids[4]).boundingBox();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('d');
  await page.keyboard.up('d');
  for (const key of ['c', 'd', 'u']) await page.keyboard.press(key);
  await expect(row(page, 'Saving…')).toHaveCount(3);
  release();

  await expect(tray(page)).toContainText(`Saved: Take back: Dismiss · ${ids[2]}`);
  expect(await Promise.all(ids.map(statusOf))).toEqual([
    'DISMISSED',
    'CONFIRMED',
    'UNREVIEWED',
    'UNREVIEWED',
    'UNREVIEWED',
  ]);
  // The two that left the filter keep their places until they are hidden.
  await expect(button(page, 'Hide 2')).toBeVisible();
  await expect(row(page, ids[0])).toContainText('DISMISSED');
  expect(await row(page, ids[4]).boundingBox()).toEqual(before);
  await expect(button(page, ids[2])).toBeFocused();
  await button(page, 'Hide 2').click();
  await expect(page.getByRole('rowheader')).toHaveText(ids.slice(2));
});

test('a key judges the target in the panel, whichever row has the focus or a tick', async ({
  page,
}) => {
  const { ids, list } = await missionAt(45.6, 4);
  async function shown(id) {
    await expect(page.getByRole('region', { name: id })).toBeVisible();
    await settled(page);
  }
  await open(page, list);
  await button(page, ids[3]).focus();
  await page.keyboard.press('d');
  await shown(ids[3]);

  await expect(page).toHaveURL(new RegExp(`chosen=${ids[3]}`));
  await button(page, ids[0]).click();
  await shown(ids[0]);
  await page.goBack();
  await shown(ids[3]);
  await page.keyboard.press('d');
  await expect(tray(page)).toContainText(`Saved: Dismiss · ${ids[3]}`);

  await row(page, ids[0]).getByRole('checkbox').check();
  await button(page, ids[1]).click();
  await shown(ids[1]);
  await page.keyboard.press('c');
  await expect(tray(page)).toContainText(`Saved: Confirm · ${ids[1]}`);
  expect(await Promise.all(ids.map(statusOf))).toEqual([
    'UNREVIEWED',
    'CONFIRMED',
    'UNREVIEWED',
    'DISMISSED',
  ]);

  // The map keeps every target beside detections that are filtered by their own status.
  await open(page, `${list.split('?')[0]}?stage=review&tab=detections&status=CONFIRMED`);
  await expect(page.getByText('4 of 4 in view', { exact: true })).toBeVisible();
});

test('dismissing several takes a second step, which a colleague’s verdict stops whole', async ({
  page,
  guard,
}) => {
  const { ids, list } = await missionAt(45.7, 3);
  await open(page, list);
  await page.getByLabel('Tick all on this page').check();
  await button(page, 'Dismiss (3)').click();
  await expect(dialog(page)).toContainText(ids.join(', '));
  await adminVerdict(`/targets/${ids[1]}`, { status: 'CONFIRMED' });
  guard.allow(/409/);
  await button(dialog(page), 'Dismiss').click();
  await expect(dialog(page).getByRole('alert')).toContainText(
    `${ids[1]} has changed since you saw it`,
  );
  expect(await Promise.all(ids.map(statusOf))).toEqual(['UNREVIEWED', 'CONFIRMED', 'UNREVIEWED']);
});

test('a verdict that fails is reported after its panel has gone, and its note is kept', async ({
  page,
  guard,
}) => {
  const { ids, list } = await missionAt(45.9, 2);
  await open(page, `${list}&chosen=${ids[0]}`);
  guard.allow(/reviews/);
  await page.route('**/target-reviews', (route) => route.abort());
  await page.getByLabel('Note for the history').fill('Tail fins seen');
  await button(page, 'Confirm').click();
  await button(page, ids[1]).click();
  await expect(tray(page).getByRole('alert')).toContainText(
    `Confirm · ${ids[0]}. The server did not answer`,
  );

  await settled(page);
  await page.unroute('**/target-reviews');
  await page.goBack();
  await expect(page.getByLabel('Note for the history')).toHaveValue('Tail fins seen');
  await button(page, 'Confirm').click();
  await expect(page.getByRole('listitem').getByText('Tail fins seen')).toBeVisible();
  await expect(page.getByLabel('Note for the history')).toHaveValue('');
});

test('a half-filled Correct form outlives a refresh and a reload, and moving a hazard asks why', async ({
  page,
}) => {
  const { ids, detections, path } = await missionAt(46.1, 1);
  const detection = `/detections/${detections[0]}`;
  await open(page, `${path}?tab=detections&status=UNREVIEWED&chosen=${detections[0]}`);
  await button(page, 'Correct').click();
  await dialog(page).getByLabel('Position').fill('46.1001, 25');
  await dialog(page).getByLabel('Category').selectOption('mine');
  await adminApi('PATCH', detection, { sensor: 'Theirs', version: 1 });
  await adminVerdict(`/targets/${ids[0]}`, { status: 'CONFIRMED' });
  await refresh(page);
  await expect(page.getByText('Showing 0 of 0')).toBeVisible();
  await expect(dialog(page).getByLabel('Position')).toHaveValue('46.1001, 25');

  await page.reload();
  await expect(dialog(page).getByLabel('Position')).toHaveValue('46.1001, 25');
  await expect(dialog(page).getByLabel('Category')).toHaveValue('mine');
  await expect(dialog(page)).toContainText('This is a confirmed hazard');
  await dialog(page).getByLabel('Reason').fill('  ');
  await button(page, 'Save').click();
  await expect(dialog(page).getByLabel('Reason')).toBeFocused();
  await dialog(page).getByLabel('Reason').fill('Measured on foot');
  await button(page, 'Save').click();
  await expect(
    page.getByText('A confirmed hazard was moved 11.12 m.', { exact: true }),
  ).toBeVisible();
  expect(await adminApi('GET', detection)).toMatchObject({
    lat: 46.1001,
    category: 'mine',
    sensor: 'Theirs',
  });
});

test('editing a mission and withdrawing a sign-off never overwrite a colleague', async ({
  page,
  guard,
}) => {
  const { id, path } = await missionAt(46.3, 0);
  const ring = [
    [25, 46.3],
    [25.001, 46.3],
    [25, 46.301],
    [25, 46.3],
  ];
  const zone = await adminApi('POST', `/missions/${id}/zones`, {
    geometry: { type: 'Polygon', coordinates: [ring] },
  });
  const scan = { startedAt: '2026-04-03T08:00:00Z', endedAt: '2026-04-03T09:00:00Z', share: 1 };
  await adminApi('POST', `/zones/${zone.id}/scans`, scan);
  await adminApi('POST', `/zones/${zone.id}/sign-off`, {});
  await open(page, `${path}?chosen=${zone.id}`);
  guard.allow(/409/);

  await button(page, 'Edit').click();
  await page.getByLabel('Radius (km)').fill('7');
  await adminApi('PATCH', `/missions/${id}`, { location: 'Their name' });
  await refresh(page);
  await expect(page.locator('h1')).toContainText('Their name');
  await button(page, 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Nothing was overwritten');
  await button(page, 'Cancel').click();
  await button(page, 'Edit').click();
  await expect(page.getByLabel('Radius (km)')).toHaveValue('7');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await adminApi('GET', `/missions/${id}`)).toMatchObject({
    location: 'Their name',
    radiusKm: 7,
  });

  await button(page, 'Withdraw sign-off').click();
  await page.getByLabel('Reason').fill('Doubt');
  await hideChanges(page);
  await adminApi('DELETE', `/zones/${zone.id}/sign-off`, { note: 'Theirs' });
  await adminApi('POST', `/zones/${zone.id}/sign-off`, {});
  await button(dialog(page), 'Withdraw sign-off').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Nothing was overwritten');
  expect((await adminApi('GET', `/zones/${zone.id}`)).status).toBe('CLEAR');
});

test('a detection whose answer was lost is stored once when it is sent again', async ({
  page,
  guard,
}) => {
  const { id, path } = await missionAt(46.5, 0);
  await open(page, path);
  guard.allow(/detections/);
  await button(page, 'Add detection').click();
  await button(page, 'Type coordinates').click();
  await dialog(page).getByLabel('Position').fill('46.5, 25');
  await page.route('**/detections', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(dialog(page), 'Add').click();
  await expect(dialog(page).getByRole('alert')).toContainText('did not answer');
  await button(dialog(page), 'Add').click();
  await expect(page.getByRole('region', { name: /^D-\d+/ })).toBeVisible();
  expect((await adminApi('GET', `/missions/${id}/detections`)).total).toBe(1);
});

test('an ended session hides the records on every page, and sign-in leads back', async ({
  page,
  context,
  guard,
}) => {
  const { id, ids, path } = await missionAt(46.7, 1);
  await signIn(page, 'admin');
  guard.allow(/401/);
  const cookies = await context.cookies();
  for (const address of [
    '/dashboard',
    '/dashboard/enquiries',
    `${path}/report`,
    `${path}?chosen=${ids[0]}`,
  ]) {
    await open(page, address);
    await context.clearCookies();
    await refresh(page);
    await expect(page.getByRole('heading', { name: 'Your session has ended' })).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText(id);
    const href = await page.getByRole('link', { name: 'Sign in again' }).getAttribute('href');
    expect(new URL(href, page.url()).searchParams.get('next') ?? '/dashboard').toBe(address);
    // As signing in from the mailed link does, in another tab.
    await settled(page);
    const reloaded = page.waitForEvent('load');
    await context.addCookies(cookies);
    await refresh(page);
    await reloaded;
    await expect(page.getByRole('heading', { name: 'Your session has ended' })).toBeHidden();
    await hydrated(page);
    await expect(page).toHaveURL(address);
  }
});
