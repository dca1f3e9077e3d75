import { readFileSync } from 'node:fs';
import { adminApi, expect, expectAccessible, firstLinkFor, signIn } from './support';
import {
  addPhoto,
  link,
  listAt,
  newTeam,
  record,
  signInWithCode,
  storedOn,
  takeList,
  test,
  waiting,
} from './support/field';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const NO_LISTS = { 'field-lists/lists': [], 'field-lists/photos': [] };

test('signing out with no signal erases the lists, and findings still go out under their maker’s name', async ({
  phone,
}) => {
  const { page } = phone;
  const [first, second] = [await newTeam(), await newTeam()];
  const list = await listAt(46.5, 2, [first, second]);
  await takeList(page, first.email, list.id);
  phone.goOffline();
  await record(page, list.targets[0], 'Ordnance');
  await page.goBack();
  await link(page, 'Sign out').click();
  await expect(page.getByText('1 finding has not been sent.')).toBeVisible();
  await expect(page.getByText('1 report of live ordnance is not sent')).toBeVisible();
  await button(page, 'Erase the lists and sign out').click();
  await expect(page.getByLabel('Email')).toBeVisible();

  await expect.poll(() => storedOn(page)).toMatchObject({ ...NO_LISTS, 'field-lists/account': [] });
  const stored = await storedOn(page);
  expect(stored.cached.filter((path) => path !== '/uk/field')).toEqual(['/field']);
  expect(stored.pages).not.toContain(first.email);

  await expect(page.getByRole('alert').filter({ hasText: 'Call the operator' })).toContainText(
    list.targets[0],
  );
  await waiting(page, 1).click();
  await expect(page.getByText(`Recorded by ${first.email}`)).toBeVisible();
  await expect(button(page, 'Save as a file')).toBeHidden();
  await page.goBack();

  // The cookie outlived the sign-out, and is ended at the first contact.
  await phone.goOnline((_method, path) => (path.endsWith('/findings') ? 'request' : null));
  await expect.poll(() => phone.context.cookies()).toEqual([]);
  await signInWithCode(page, second.email);
  await expect(page.getByText('Call the operator')).toBeVisible();
  await phone.goOnline();
  await expect(waiting(page, 0)).toBeVisible();
  await expect(page.getByText('Call the operator')).toBeHidden();
  await expect
    .poll(list.findings)
    .toMatchObject([{ by: first.email, sentBy: first.email, stands: true }]);
});

test('a list goes when it is withdrawn or taken back, and what was found on it still arrives', async ({
  phone,
}) => {
  const { page } = phone;
  const team = await newTeam();
  const [withdrawn, takenBack] = [await listAt(46.6, 1, [team]), await listAt(46.7, 1, [team])];
  await takeList(page, team.email, takenBack.id);
  await page.goto(`/field#${withdrawn.id}`);
  await expect(link(page, withdrawn.targets[0])).toBeVisible();
  phone.goOffline();
  for (const { id, targets } of [takenBack, withdrawn]) {
    await page.goto(`/field#${id}`);
    await record(page, targets[0], 'Ordnance', () => addPhoto(page, 'navy'));
  }
  await adminApi('POST', `/dig-lists/${withdrawn.id}/withdraw`, {});
  await adminApi('DELETE', `/dig-lists/${takenBack.id}/team/${team.id}`);

  await phone.goOnline();
  await expect(page.getByText('This list is not on the phone.')).toBeVisible();
  await expect(waiting(page, 0)).toBeVisible();
  await expect.poll(() => storedOn(page)).toMatchObject(NO_LISTS);
  for (const list of [withdrawn, takenBack])
    await expect
      .poll(list.findings)
      .toMatchObject([{ stands: true, photos: [expect.any(String)] }]);
});

test('a phone that was shut out names its ordnance until an operator has dropped the saved file', async ({
  phone,
  page: office,
  guard,
}) => {
  guard.allow(/status of 4(01|22)/);
  const { page } = phone;
  const team = await newTeam();
  const list = await listAt(46.72, 1, [team]);
  await takeList(page, team.email, list.id);
  phone.goOffline();
  await record(page, list.targets[0], 'Ordnance', () => addPhoto(page, 'navy'));
  await waiting(page, 1).click();
  const download = page.waitForEvent('download');
  await button(page, `Save as a file (${list.id})`).click();
  const buffer = readFileSync(await (await download).path());
  await page.goto('/field#');

  await signIn(office, 'admin');
  await open(office, '/dashboard/people');
  await button(office, `Remove ${team.email}`).click();
  await expect(dialog(office)).toContainText(list.id);
  await dialog(office).getByLabel('Take no more findings').check();
  await expectAccessible(office);
  await dialog(office).getByRole('button', { name: 'Remove' }).click();
  await expect(office.getByText(`Shut out the phones of ${team.email}`)).toBeVisible();

  const refused = page.waitForResponse('**/api/receipts');
  await phone.goOnline();
  await refused;
  await expect(button(page, 'Send me a code')).toBeVisible();
  await expect(page.getByText('1 report of live ordnance is not sent')).toBeVisible();
  expect(await list.findings()).toEqual([]);

  async function importAt(place: string) {
    await open(office, `/dashboard/missions/${list.missionId}${place}`);
    await office
      .locator('input[type=file]')
      .setInputFiles({ name: 'findings.json', mimeType: 'application/json', buffer });
  }
  await importAt('?stage=dig');
  await button(office, 'Record 1 finding').click();
  await expect(dialog(office)).toContainText('1 finding was recorded.');
  await phone.goOnline();
  await expect(waiting(page, 0)).toBeVisible();
  await importAt('/import');
  await button(office, 'Store any missing photos').click();
  await expect(dialog(office)).toContainText('0 findings were recorded.');
  await expect.poll(list.findings).toMatchObject([
    {
      targetId: list.targets[0],
      outcome: 'ordnance',
      by: team.email,
      photos: [expect.any(String)],
    },
  ]);
});

test('an admin who learns later that a removed person’s phone is lost shuts it out', async ({
  page,
}) => {
  const team = await newTeam();
  const list = await listAt(46.73, 1, [team]);
  await adminApi('DELETE', `/people/${team.id}`);
  await signIn(page, 'admin');
  await open(page, '/dashboard/people');
  await button(page, `Shut out a lost phone: ${team.email}`).click();
  await expect(dialog(page)).toContainText(list.id);
  await button(page, 'Shut out the phone').click();
  await expect(button(page, `Shut out a lost phone: ${team.email}`)).toBeHidden();
});

test('a sign-in that ends under a half-filled form costs neither the form nor a finding', async ({
  page,
  context,
  guard,
}) => {
  guard.allow(/ERR_INTERNET_DISCONNECTED|ERR_FAILED/);
  const team = await newTeam();
  const list = await listAt(46.75, 2, [team]);
  await takeList(page, team.email, list.id);
  const answer = await page.request.get(`/api/v1/dig-lists/${list.id}`);
  expect(answer.headers()['cache-control']).toContain('no-store');
  await context.setOffline(true);
  await record(page, list.targets[0], 'Nothing');
  await link(page, list.targets[1]).click();
  await link(page, /^Record/).click();
  await page.getByRole('radio', { name: /^Scrap/ }).check();
  await page.getByLabel('Note').fill('A ploughshare');

  await context.clearCookies();
  await context.setOffline(false);
  await expect(button(page, 'Send me a code')).toBeVisible();
  await expect(waiting(page, 0)).toBeVisible();
  await signInWithCode(page, team.email);
  await link(page, 'Finish the form').click();
  await button(page, 'Save the finding').click();
  await expect
    .poll(async () => (await list.findings()).map(({ outcome, note }) => [outcome, note]).sort())
    .toEqual([
      ['nothing', null],
      ['scrap', 'A ploughshare'],
    ]);
});

test('a list lasts seven days without contact, and unsent findings outlast it and a new version', async ({
  phone,
}) => {
  const { page } = phone;
  const team = await newTeam();
  const list = await listAt(46.8, 1, [team]);
  await takeList(page, team.email, list.id);
  await phone.goOnline((_method, path) => (path.startsWith('/api/') ? 'request' : null));
  await record(page, list.targets[0], 'Nothing');

  // Each page that the server sends has a nonce of its own, so it stands for a new version.
  const { pages } = await storedOn(page);
  await page.reload();
  await expect.poll(async () => (await storedOn(page)).pages === pages).toBe(false);

  phone.goOffline();
  for (const [days, text] of [
    [6.4, 'Copy made: 6 days ago'],
    [7.1, 'This list is not on the phone.'],
  ]) {
    await page.clock.setFixedTime(Date.now() + days * 86_400_000);
    await page.reload();
    await expect(page.getByText(text)).toBeVisible();
    await expect(waiting(page, 1)).toBeVisible();
  }
  await expect.poll(() => storedOn(page)).toMatchObject(NO_LISTS);
  await page.goto('/field#');
  await expect(page.getByText('your sign-in has ended')).toBeVisible();
  await expect(page.getByText('A wrong date on the phone')).toBeVisible();
  await expect(page.getByText('report any ordnance by calling the operator')).toBeVisible();
});

test('an unfinished form of ordnance is named, and handed in, after its maker was removed', async ({
  phone,
  guard,
}) => {
  guard.allow(/status of 401/);
  const { page } = phone;
  const team = await newTeam();
  const list = await listAt(46.85, 1, [team]);
  await takeList(page, team.email, list.id);
  const { entries } = await adminApi('GET', `/dig-lists/${list.id}`);
  phone.goOffline();
  await link(page, 'Report an item on no list').click();
  await page.getByRole('radio', { name: /^Ordnance/ }).check();
  await page
    .getByLabel('Where it lay')
    .fill(`${(entries[0].lat + 0.0003).toFixed(6)}, ${entries[0].lon.toFixed(6)}`);
  await addPhoto(page, 'navy');
  await expect(button(page, 'Delete photo 1')).toBeVisible();
  await page.goto('/field#');
  const banner = page.getByRole('alert').filter({ hasText: 'Call the operator' });
  const gridReference = /\d{5} ?\d{5}/;
  await expect(banner).toContainText(gridReference);

  await adminApi('DELETE', `/people/${team.id}`);
  await phone.goOnline();
  await expect(button(page, 'Send me a code')).toBeVisible();
  await expect(banner).toContainText(`Item on no list · ${list.id} · form not saved`);
  await expect(banner).not.toContainText(gridReference);
  await expectAccessible(page);
  await button(page, 'Save and send this report').click();
  await expect(page.getByText('The server has received what this phone handed in')).toBeVisible();
  await expect(banner).toBeHidden();
  await expect
    .poll(list.findings)
    .toMatchObject([
      { outcome: 'ordnance', by: team.email, stands: true, photos: [expect.any(String)] },
    ]);
});

test('someone who signs in by link on the same phone never sees the earlier person’s lists', async ({
  phone,
}) => {
  const { page } = phone;
  const [first, second] = [await newTeam(), await newTeam()];
  const list = await listAt(46.9, 1, [first]);
  await takeList(page, first.email, list.id);

  await page.goto(await firstLinkFor(second.email));
  await phone.goOnline((_method, path) => (path.includes('/auth/session') ? 'request' : null));
  await button(page, 'Sign in').click();
  await expect(page).toHaveURL('/field');
  await expect(button(page, 'Send me a code')).toBeVisible();
  await expect(page.getByText(list.id)).toBeHidden();

  await phone.goOnline();
  await expect(page.getByText('No list has been given to you yet.')).toBeVisible();
  await expect.poll(() => storedOn(page)).toMatchObject(NO_LISTS);
});
