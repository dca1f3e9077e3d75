import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { movedBy } from '@/lib/geo/offset';
import { plainPicture } from '@/test-support/pictures';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  hideChanges,
  refresh,
  settled,
  signIn,
  test,
  uniqueEmail,
} from './support';
import { expectNoEnglish } from './support/english';
import { adminVerdict, button, dialog } from './support/mission';
import { open } from './support/open';

/** `count` targets in a row, 10 m apart and ever less urgent, on ground of their own at `lat`. */
async function surveyAt(lat: number, count: number) {
  const origin = { lat, lon: -33 };
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', ...origin });
  const at = (place: number, northM = 0) => movedBy(origin, place * 10, northM);
  async function fly(sensor: string, rows: object[]) {
    const settings = { sensor, swathM: 5, accuracyM: 0.4, maxHeightM: null };
    const flight = await adminApi('POST', `/missions/${id}/flights`, settings);
    await adminApi('POST', `/flights/${flight.id}/detections`, rows);
  }
  await fly(
    'camera',
    Array.from({ length: count }, (_, n) => ({ ...at(n), confidence: Math.max(0, 0.9 - n / 20) })),
  );
  const read = (what: string) => adminApi('GET', `/missions/${id}/${what}`);
  return {
    ...{ id, at, fly, read },
    path: `/dashboard/missions/${id}?stage=dig`,
    ids: (await read('targets?limit=1000')).items.map((target) => target.id),
    issue: async (targets: string[]) =>
      (await adminApi('POST', `/missions/${id}/dig-lists`, { targets })).id,
  };
}

const find = (target: string, finding: object) =>
  adminApi('POST', `/targets/${target}/findings`, { id: randomUUID(), by: 'Група 1', ...finding });
const statusOf = async (target: string) => (await adminApi('GET', `/targets/${target}`)).status;
const stage = (page: Page) => page.getByRole('link', { name: /^Dig (?!lists)/ });
const closed = (page: Page) => expect(page.getByRole('dialog')).toHaveCount(0);
const typed = ({ lat, lon }) => `${lat.toFixed(8)}, ${lon.toFixed(8)}`;

test('targets are picked in each way, warned about, and issued once', async ({ page }) => {
  const survey = await surveyAt(21, 130);
  const { ids, at } = survey;
  const team = await adminApi('POST', '/people', { email: uniqueEmail('team'), role: 'team' });
  await signIn(page, 'operator');
  await open(page, survey.path);
  await expect(page.getByText('No dig list yet')).toBeVisible();

  async function issue(count: string) {
    await expect(dialog(page)).toContainText(`The list will hold ${count}.`);
    await button(dialog(page), 'Issue list').dblclick();
    await closed(page);
    await settled(page);
    const id = new URL(page.url()).searchParams.get('chosen');
    return (await adminApi('GET', `/dig-lists/${id}`)).entries.map(({ targetId }) => targetId);
  }
  const start = () =>
    page
      .getByRole('button', { name: /^Issue a dig list/ })
      .last()
      .click();
  async function top(count: number) {
    await start();
    await dialog(page).getByLabel('The most urgent').check();
    await dialog(page).getByLabel('How many').fill(String(count));
  }

  await top(3);
  expect(await issue('3 targets')).toEqual(ids.slice(0, 3));
  await top(4);
  await expect(dialog(page)).toContainText(/3 of them are already on L-\d+/);
  await expectAccessible(page);
  await dialog(page).getByLabel('Leave out targets').check();
  expect(await issue('4 targets')).toEqual(ids.slice(3, 7));

  await button(page, 'Pick an area').click();
  await button(page, 'Type coordinates').click();
  const triangle = [at(7.5, -1), at(10.5, -1), at(7.5, 1.2)];
  await dialog(page).locator('textarea').fill(triangle.map(typed).join('\n'));
  expect(await issue('2 targets')).toEqual(ids.slice(8, 10));

  await page.getByRole('link', { name: 'Targets', exact: true }).click();
  for (const id of [ids[12], ids[11]]) await page.getByLabel(`Tick ${id}`).check();
  await start();
  await expect(dialog(page)).toContainText('The list will hold 2 targets.');
  const colleagues = await survey.issue([ids[11]]);
  await refresh(page);
  await expect(dialog(page)).toContainText(`1 of them is already on ${colleagues}`);
  expect(await issue('2 targets')).toEqual([ids[12], ids[11]]);

  await adminVerdict(`/targets/${ids[129]}`, { status: 'DISMISSED' });
  await start();
  expect(await issue('129 targets')).toEqual(ids.slice(0, 129));
  expect((await survey.read('dig-lists')).items).toHaveLength(6);
  await expect(stage(page)).toContainText('6 lists open');

  const inspector = page.getByRole('region', { name: /^L-\d+/ });
  await button(inspector, 'Teams…').click();
  await dialog(page).getByLabel(team.email).check();
  await button(dialog(page), 'Save').click();
  await closed(page);
  await expect(inspector).toContainText(team.email);
  await survey.fly('magnetometer', [{ ...at(1, 0.4), confidence: 0.7 }]);
  await refresh(page);
  await expect(inspector).toContainText('1 target has changed since the list was issued');
  await expect(inspector.getByRole('listitem').nth(1)).toContainText('New evidence has joined it');
  await expectAccessible(page);
  await expectNoOverflow(page);

  await button(inspector, 'Withdraw list').click();
  await button(dialog(page), 'Withdraw list').click();
  await expect(inspector).toContainText('Withdrawn');
  await expect(stage(page)).toContainText('5 lists open');
});

test('typing up loses no key to a slow save, names a row that failed, and asks about slips', async ({
  page,
  guard,
}) => {
  guard.allow(/ERR_FAILED/);
  const survey = await surveyAt(29, 5);
  const { ids, at } = survey;
  const list = await survey.issue(ids);
  await signIn(page, 'operator');
  await open(page, `${survey.path}&chosen=${list}`);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/targets/*/findings', (route) => released.then(() => route.continue()));
  let isCut = true;
  await page.route(`**/targets/${ids[1]}/findings`, (route) =>
    isCut ? route.abort() : route.fallback(),
  );
  await button(page, 'Type up…').click();
  await expect(dialog(page).getByRole('radio').first()).toBeFocused();
  await page.keyboard.type('3\n1\n2\n6\n');
  await expect(dialog(page).getByLabel('Target', { exact: true })).toHaveValue('4');
  release();
  await expect(dialog(page).getByRole('alert')).toContainText(`${ids[1]} is not saved: `);

  await page.keyboard.press('1');
  await dialog(page)
    .getByLabel('Where it lay')
    .fill(typed(at(0, 900)));
  await dialog(page).getByLabel(/^When/).fill('2062-05-04T10:00');
  await page.keyboard.press('Enter');
  await expect(dialog(page).getByLabel(/^Yes, the date is 2062-05-04/)).toBeFocused();
  await expectAccessible(page);
  await dialog(page).getByLabel(/^When/).fill('');
  await dialog(page)
    .getByLabel(/^Yes, it lay/)
    .check();
  await page.keyboard.press('Enter');
  await expect(dialog(page).getByRole('status').first()).toContainText(`Saved ${ids[4]}`);
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toHaveCount(0);
  const sendAll = page.getByRole('button', { name: 'Send all' });
  await expect(sendAll).toBeVisible();
  const asksFirst = () =>
    page.evaluate(() => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await asksFirst()).toBe(true);
  isCut = false;
  await page.evaluate(() => window.dispatchEvent(new Event('online')));
  await expect(sendAll).toHaveCount(0);
  const { items } = await survey.read('findings');
  expect(ids.map((id) => items.find(({ targetId }) => targetId === id).outcome)).toEqual([
    'scrap',
    'removed',
    'ordnance',
    'inaccessible',
    'removed',
  ]);
});

test('a paper sheet is typed up, and live ordnance shows until its removal names it', async ({
  page,
}) => {
  const survey = await surveyAt(22, 4);
  const { ids, at } = survey;
  const list = await survey.issue(ids);
  await signIn(page, 'operator');
  await open(page, `${survey.path}&chosen=${list}`);
  await button(page, 'Type up…').click();
  await settled(page);
  const saved = (text: string) =>
    expect(dialog(page).getByRole('status').first()).toContainText(`Saved ${text}`);

  await page.keyboard.press('2');
  await dialog(page).getByLabel('Category').selectOption('mine');
  await dialog(page).getByLabel('Model').fill('TM-62M');
  await dialog(page)
    .getByLabel('Where it lay')
    .fill(typed(at(0, 0.5)));
  const buffer = await plainPicture(900, 600).png().toBuffer();
  await dialog(page)
    .getByLabel('Photos')
    .setInputFiles({ name: 'mine.png', mimeType: 'image/png', buffer });
  await dialog(page).getByLabel('Who searched').fill('Team 7');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await saved(`${ids[0]}: Ordnance`);
  await page.keyboard.press('3');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await saved(`${ids[1]}: Scrap`);
  await button(dialog(page), 'Skip').click();
  await page.keyboard.press('3');
  await page.keyboard.press('Enter');
  await saved(`${ids[3]}: Scrap`);
  await page.keyboard.press('Escape');
  const statuses = () => Promise.all(ids.map(statusOf));
  expect(await statuses()).toEqual(['CONFIRMED', 'DISMISSED', 'UNREVIEWED', 'DISMISSED']);
  expect((await survey.read('findings')).items.map(({ by }) => by)).toEqual(
    Array(3).fill('Team 7'),
  );
  await expect(stage(page)).toContainText('1 live ordnance');

  await page.getByRole('link', { name: /^Hand over/ }).click();
  await page.getByRole('link', { name: '1 report of ordnance still in place' }).click();
  await page.getByRole('button', { name: /TM-62M/ }).click();
  const inspector = page.getByRole('region', { name: ids[0] });
  await expect(inspector.getByAltText(/^Photo 1/)).toHaveJSProperty('naturalWidth', 480);
  await expectAccessible(page);
  await expectNoOverflow(page);
  await button(inspector, 'Record a finding…').click();
  await settled(page);
  await page.keyboard.press('1');
  await expect(dialog(page)).toContainText('This target is a confirmed hazard');
  await dialog(page).getByLabel('Which ordnance was removed').selectOption({ index: 1 });
  await button(dialog(page), 'Record').dblclick();
  await closed(page);

  await open(page, `${survey.path}&chosen=${ids[3]}`);
  await button(page, 'Correct…').click();
  await settled(page);
  await page.keyboard.press('6');
  await dialog(page).getByLabel('Why the earlier finding').fill('Read from the wrong row');
  await button(dialog(page), 'Record').click();
  await closed(page);
  expect(await statuses()).toEqual(['REMOVED', 'DISMISSED', 'UNREVIEWED', 'UNREVIEWED']);

  await button(page, 'Unlisted item').click();
  await button(page, 'Type coordinates').click();
  await settled(page);
  await page.keyboard.press('1');
  await dialog(page)
    .getByLabel('Where it lay')
    .fill(typed(at(2, 20)));
  await button(dialog(page), 'Record').click();
  await expect(page.getByRole('region', { name: /^T-/ })).toContainText('Missed by the survey');
  await button(page, 'Close the details').click();
  const taught = page.getByRole('region', { name: 'What the digs taught' });
  for (const figure of [
    'Ordnance found2',
    'Digs for each hazard2',
    'Missed by the survey1',
    'Distance from the target0.5 m',
  ])
    await expect(taught).toContainText(figure);
  await expectAccessible(page);
});

test('of two operators who decide on one held finding, the second is told', async ({
  page,
  otherPage,
  guard,
}) => {
  guard.allow(/status of 409/);
  const survey = await surveyAt(23, 2);
  const [hazard, seed] = survey.ids;
  await adminVerdict(`/targets/${hazard}`, { status: 'CONFIRMED' });
  await survey.issue(survey.ids);
  await find(hazard, { outcome: 'scrap' });
  await find(seed, { outcome: 'seed' });
  await signIn(page, 'operator');
  await signIn(otherPage, 'admin');

  for (const [window, step] of [
    [page, 'Accept…'],
    [otherPage, 'Set aside…'],
  ] as const) {
    await open(window, survey.path);
    await window.getByRole('link', { name: '2 findings wait for a decision' }).click();
    await window.getByRole('button', { name: /It calls a confirmed target harmless/ }).click();
    await button(window, step).dblclick();
    await dialog(window).getByLabel('Reason').fill('Looked at the photo');
  }
  await expect(dialog(page)).toContainText('This closes a confirmed hazard');
  await expectAccessible(page);
  const showChanges = await hideChanges(page);
  await button(dialog(otherPage), 'Set aside').click();
  await closed(otherPage);
  await button(dialog(page), 'Accept').click();
  await expect(dialog(page).getByRole('alert')).toBeVisible();
  await showChanges();
  await page.keyboard.press('Escape');
  expect(await statusOf(hazard)).toBe('CONFIRMED');

  for (const window of [page, otherPage])
    await window.getByRole('button', { name: /an admin must accept it/ }).click();
  await expect(button(page.getByRole('region', { name: seed }), 'Accept…')).toBeDisabled();
  await button(otherPage.getByRole('region', { name: seed }), 'Accept…').click();
  await dialog(otherPage).getByLabel('Reason').fill('It is ours');
  await button(dialog(otherPage), 'Accept').click();
  await closed(otherPage);
  await refresh(page);
  await expect(page.getByRole('region', { name: seed })).toContainText('A planted test item');
  await expect(page.getByText('No finding waits for a decision')).toBeVisible();
});

test('dismissing a target where findings wait takes a second step', async ({ page }) => {
  const survey = await surveyAt(29.5, 1);
  const [id] = survey.ids;
  await find(id, { outcome: 'scrap' });
  await find(id, { outcome: 'removed', by: 'Група 2' });
  await signIn(page, 'operator');
  await open(page, `${survey.path}&chosen=${id}`);
  const inspector = page.getByRole('region', { name: id });
  await expect(button(inspector, 'Accept…')).toHaveCount(2);
  await button(inspector, 'Dismiss').click();
  await expect(dialog(page)).toContainText('out of the queue');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  expect(await statusOf(id)).toBe('UNREVIEWED');
});

test('the stage is in Ukrainian, and a client reads its findings and changes nothing', async ({
  page,
  otherPage,
}) => {
  const survey = await surveyAt(24, 3);
  const { ids, at } = survey;
  const list = await survey.issue(ids);
  await find(ids[0], { outcome: 'ordnance', category: 'mine', model: 'ТМ-62М', ...at(0, 0.3) });
  await find(ids[1], { outcome: 'nothing' });

  await signIn(page, 'operator');
  await open(page, `/uk${survey.path}`);
  await expect(page.getByRole('cell', { name: 'ТМ-62М' })).toBeVisible();
  await button(page, 'Видати список…').click();
  await expect(dialog(page)).toContainText(`Уже є в ${list}`);
  await expectNoEnglish(page);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: list }).click();
  await button(page, 'Внести з паперу…').click();
  await settled(page);
  await page.keyboard.press('1');
  await expectNoEnglish(page);
  await expectNoOverflow(page);
  await open(page, `/uk${survey.path}&tab=findings&chosen=${ids[1]}`);
  await button(page, 'Прийняти…').click();
  await expectNoEnglish(page);

  const client = await signIn(otherPage, 'client');
  await adminApi('PUT', `/missions/${survey.id}/clients/${client.id}`);
  await open(otherPage, survey.path);
  await otherPage.getByRole('button', { name: /ТМ-62М/ }).click();
  const inspector = otherPage.getByRole('region', { name: ids[0] });
  await expect(inspector).toContainText('Still there');
  await expect(inspector.getByRole('button')).toHaveCount(1);
  await expect(otherPage.getByRole('link', { name: 'Dig lists' })).toHaveCount(0);
});
