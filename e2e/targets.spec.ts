import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { movedBy } from '@/lib/geo/offset';
import { plainPicture } from '@/test-support/pictures';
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
import { expectNoEnglish } from './support/english';
import { hydrated, open } from './support/open';

let sites = 0;

/** `count` things in a row, 10 m apart and ever less sure. A camera sees all, and a magnetometer the first. */
async function surveyOf(count: number) {
  const origin = { lat: 12 + sites++, lon: -40 };
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', ...origin });
  async function fly(sensor: string, rows: object[]) {
    const settings = { sensor, swathM: 5, accuracyM: 0.4, maxHeightM: null };
    const flight = await adminApi('POST', `/missions/${id}/flights`, settings);
    await adminApi('POST', `/flights/${flight.id}/detections`, rows);
  }
  const at = (place: number, offM = 0) => movedBy(origin, place * 10, offM);
  await fly(
    'camera',
    Array.from({ length: count }, (_, n) => ({ ...at(n), confidence: Math.max(0, 0.9 - n / 100) })),
  );
  await fly('magnetometer', [{ ...at(0, 0.3), confidence: 0.7 }]);
  const targets = async (query = '') =>
    (await adminApi('GET', `/missions/${id}/targets?limit=1000&${query}`)).items;
  return { path: `/dashboard/missions/${id}`, at, fly, targets, first: await targets() };
}

const dialogButton = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

test('a target shows its evidence, takes a photo, and can be split and merged', async ({
  page,
}) => {
  const survey = await surveyOf(3);
  const [{ id, detections }] = survey.first;
  await signIn(page, 'operator');
  await open(page, survey.path);
  await expect(page.getByText('3 of 3 in view')).toBeVisible();
  await page.getByRole('button', { name: id }).click();
  const inspector = page.getByRole('region', { name: id });
  await expect(inspector).toContainText('Seen by the magnetometer, 70% sure+30');

  const chooser = page.waitForEvent('filechooser');
  await inspector.getByRole('button', { name: `Add photo to ${detections[1].id}` }).click();
  const buffer = await plainPicture(900, 600).png().toBuffer();
  await (await chooser).setFiles({ name: 'pick.png', mimeType: 'image/png', buffer });
  await expect(inspector.locator('img')).toHaveJSProperty('naturalWidth', 480);
  await page.getByRole('button', { name: 'Risk' }).click();
  await expectAccessible(page);
  await expectNoOverflow(page);

  await inspector.getByRole('button', { name: 'Split…' }).click();
  await page.getByRole('checkbox', { name: /magnetometer/ }).check();
  await expectAccessible(page);
  await dialogButton(page, 'Split').click();
  await expect(page.getByText('4 of 4 in view')).toBeVisible();
  const { targetId: split } = await adminApi('GET', `/detections/${detections[1].id}`);
  await expect(page.getByRole('heading', { name: split })).toBeFocused();
  await page.goBack();

  await inspector.getByRole('button', { name: 'Merge…' }).click();
  await page.getByRole('dialog').getByRole('checkbox', { name: split }).check();
  await dialogButton(page, 'Merge').click();
  await expect(inspector).toContainText(`Merged ${split} into ${id}`);
  await open(page, `${survey.path}?chosen=${split}`);
  await expect(inspector).toContainText(`${split} is now part of ${id}.`);

  await page.getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: /^CSV/ }).click();
  const lines = readFileSync(await (await download).path(), 'utf8').split('\n');
  expect(lines[1]).toContain(`target,${id},UNREVIEWED`);

  await open(page, `${survey.path}/report`);
  await expect(page.getByRole('heading', { name: 'Open hazards (3)' })).toBeVisible();
  await page.getByRole('link', { name: 'Show each detection' }).click();
  await expect(page.getByRole('heading', { name: 'Open hazards (4)' })).toBeVisible();
});

test('new evidence reopens a dismissed target on screen, and says why', async ({ page }) => {
  const survey = await surveyOf(2);
  const { id } = survey.first[1];
  await signIn(page, 'operator');
  await open(page, `${survey.path}?chosen=${id}`);
  const inspector = page.getByRole('region', { name: id });
  await expect(inspector.getByRole('heading', { name: id })).toBeFocused();
  await page.keyboard.press('d');
  await expect(inspector).toContainText('Dismissed by a reviewer');

  await survey.fly('thermal', [survey.at(1)]);
  await refresh(page);
  await expect(inspector).toContainText(
    /Open again, because of evidence that nobody has reviewed: D-\d+/,
  );
  await open(page, `/uk${survey.path}?chosen=${id}&risk=on`);
  await expectNoEnglish(page);
  await open(page, `/uk${survey.path}?mode=review`);
  await expect(page.getByRole('heading', { name: survey.first[0].id })).toBeVisible();
  await expectNoEnglish(page);
});

test('a dismissal given before the queue is read asks only where findings wait', async ({
  page,
}) => {
  const survey = await surveyOf(3);
  const [plain, dug] = survey.first;
  for (const outcome of ['scrap', 'removed'])
    await adminApi('POST', `/targets/${dug.id}/findings`, {
      id: randomUUID(),
      by: outcome,
      outcome,
    });
  await signIn(page, 'operator');
  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route(/state=queued&limit=500/, (route) => answered.then(() => route.continue()));
  await page.goto(`${survey.path}?stage=review`);
  await hydrated(page);
  await page.getByRole('button', { name: plain.id }).click();
  await page.keyboard.press('d');
  await page.getByRole('button', { name: dug.id, exact: true }).click();
  await page.keyboard.press('d');
  answer();
  await expect(page.getByRole('dialog', { name: dug.id })).toContainText('out of the queue');
  expect(await survey.targets('status=DISMISSED')).toMatchObject([{ id: plain.id }]);
  await dialogButton(page, 'Dismiss').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await survey.targets('status=DISMISSED')).toHaveLength(2);
});

test('review mode goes down the list by key, from page to page, and takes the last verdict back', async ({
  page,
}) => {
  const survey = await surveyOf(104);
  const ids = survey.first.map(({ id }) => id);
  await page.setViewportSize({ width: 1366, height: 768 });
  await signIn(page, 'operator');
  await open(page, survey.path);
  await page.getByRole('button', { name: 'Review one by one' }).click();
  const shown = page
    .getByRole('region', { name: 'Review mode' })
    .getByRole('heading', { level: 2 });
  async function press(key: string, next: string) {
    await page.keyboard.press(key);
    await expect(shown).toHaveText(next);
  }

  await expect(shown).toHaveText(ids[0]);
  await expect(page.getByRole('button', { name: 'Confirm', exact: true })).toBeInViewport();
  await expectAccessible(page);
  await press('c', ids[1]);
  await press('d', ids[2]);
  await press('u', ids[1]);
  // The count also passes 103 while these saves are under way, and a verdict is refused until they end.
  await expect(page.getByText(`Saved: Take back: Dismiss · ${ids[1]}`).first()).toBeVisible();
  await expect(page.getByText('Saving…')).toHaveCount(0);
  await expect(page.getByText('103 left')).toBeVisible();
  await settled(page);
  await press('c', ids[2]);
  await expect(page.getByText('102 left')).toBeVisible();
  await open(page, `${survey.path}?mode=review&chosen=${ids[100]}`);
  await expect(shown).toHaveText(ids[100]);
  for (const next of ids.slice(101)) await press('ArrowRight', next);
  await page.keyboard.press('d');
  await expect(page.getByText('That was the last one')).toBeVisible();
  await expect(page.getByText('101 targets are still unreviewed.')).toBeVisible();
  await settled(page);

  const idsOf = async (status) => (await survey.targets(`status=${status}`)).map(({ id }) => id);
  expect(await idsOf('CONFIRMED')).toEqual(ids.slice(0, 2));
  expect(await idsOf('DISMISSED')).toEqual([ids.at(-1)]);
  await page.getByRole('button', { name: 'Start from the top' }).click();
  await expect(shown).toHaveText(ids[2]);
});

test('review mode stops at a verdict that was not saved, and goes back to its target', async ({
  page,
  context,
  guard,
}) => {
  guard.allow(/ERR_INTERNET_DISCONNECTED/);
  const survey = await surveyOf(3);
  const [{ id }] = survey.first;
  await signIn(page, 'operator');
  await open(page, `${survey.path}?mode=review`);
  await expect(page.getByText('in view')).toBeVisible();
  await expect(page.getByRole('heading', { name: id })).toBeVisible();

  await context.setOffline(true);
  await page.keyboard.press('d');
  await expect(page.getByText('Review has stopped')).toBeVisible();
  await context.setOffline(false);
  await page.keyboard.press('d');
  await page.getByRole('button', { name: `Go back to ${id}` }).click();
  await expect(page.getByRole('heading', { name: id })).toBeVisible();
  await settled(page);
  await page.keyboard.press('c');
  await expect(page.getByText('2 left')).toBeVisible();
  expect(await survey.targets('status=OPEN')).toHaveLength(3);

  const notice = await page.getByText(`Saved: Confirm · ${id}`).boundingBox();
  const buttons = await page.getByRole('button', { name: 'Confirm', exact: true }).boundingBox();
  expect(notice.y + notice.height).toBeLessThan(buttons.y);
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1180 } });

  test('a double tap in review mode judges one target, and the next photo is already loaded', async ({
    page,
  }) => {
    const survey = await surveyOf(3);
    const [first, second] = survey.first;
    const body = await plainPicture(900, 600).jpeg().toBuffer();
    await signIn(page, 'operator');
    await page.request.post(`/api/v1/detections/${second.detections[0].id}/photos`, { data: body });
    let fetches = 0;
    page.on('request', (request) => (fetches += Number(request.url().includes('/photos/'))));
    await open(page, `${survey.path}?mode=review`);
    await expect(page.getByRole('heading', { name: first.id })).toBeVisible();
    await expect(page.locator('[hidden] img')).toHaveJSProperty('naturalWidth', 900);

    await page.getByRole('button', { name: 'Dismiss', exact: true }).dblclick();
    await expect(page.getByText('2 left')).toBeVisible();
    await expect(page.getByRole('heading', { name: second.id })).toBeVisible();
    await expect(page.locator('button img')).toHaveJSProperty('naturalWidth', 900);
    expect(fetches).toBe(1);
    expect(await survey.targets('status=DISMISSED')).toMatchObject([{ id: first.id }]);
    await expectNoOverflow(page);
  });
});
