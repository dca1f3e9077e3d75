import sharp from 'sharp';
import { findChromium } from '@/test-support/chromium';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn } from './support';
import { expectNoEnglish } from './support/english';
import {
  addPhoto,
  link,
  listAt,
  newTeam,
  record,
  storedOn,
  takeList,
  test,
  waiting,
} from './support/field';
import { button } from './support/mission';

test('20 findings with photos survive a restart and a link that drops requests and answers', async ({
  phone,
  page: office,
}) => {
  test.slow();
  const team = await newTeam();
  const list = await listAt(46.1, 20, [team]);
  await takeList(phone.page, team.email, list.id);

  phone.goOffline();
  await phone.restart();
  await phone.page.goto('/field');
  await link(phone.page, list.id).click();
  await link(phone.page, list.targets[0]).click();
  await expect(phone.page.getByAltText('Survey photo 1')).toHaveJSProperty('naturalWidth', 480);
  await button(phone.page, 'Back').click();
  for (const [index, target] of list.targets.entries()) {
    const size = index === 0 ? [4000, 3000] : undefined;
    await record(phone.page, target, index % 2 ? 'Scrap' : 'Removed', () =>
      addPhoto(phone.page, `rgb(${index * 12}, 90, 40)`, size),
    );
  }
  await phone.restart();
  await phone.context.clock.install();
  await phone.page.goto(`/field#${list.id}`);
  await expect(waiting(phone.page, 20)).toBeVisible();
  expect(await list.findings()).toEqual([]);

  // Two tabs send at once. Of the first 100 requests, 20 are lost and 20 lose their answer.
  await (await phone.context.newPage()).goto('/field');
  const losses = Array(20).fill([null, null, 'request', null, 'answer']).flat();
  await phone.goOnline(() => losses.shift() ?? null);
  // The app pauses after each loss, so its clock is moved on while it works.
  const isAllSent = async () => {
    await phone.context.clock.fastForward(2000);
    return waiting(phone.page, 0).isVisible();
  };
  await expect.poll(isAllSent, { intervals: [250], timeout: 120_000 }).toBe(true);
  expect(phone.link.unanswered.join()).toMatch(/POST \S+\/findings,/);
  expect(phone.link.unanswered.join()).toMatch(/POST \S+\/photos/);

  const findings = await list.findings();
  expect(
    findings.map(({ targetId, by, state, photos }) => [targetId, by, state, photos.length]).sort(),
  ).toEqual(list.targets.map((target) => [target, team.email, 'applied', 1]).sort());
  await expect(phone.page.getByText('0 of 20 left to search')).toBeVisible();

  await signIn(office, 'operator');
  const { id, photos } = findings.find(({ targetId }) => targetId === list.targets[0]);
  const photo = await office.request.get(`/api/v1/findings/${id}/photos/${photos[0]}`);
  expect(await sharp(await photo.body()).metadata()).toMatchObject({ width: 1600, height: 1200 });
  await office.goto(`/dashboard/missions/${list.missionId}?stage=dig&chosen=${list.id}`);
  await expect(office.getByText('20 of 20 searched or closed').first()).toBeVisible();
  await office.goto(`/dashboard/missions/${list.missionId}?stage=dig&tab=findings`);
  const rows = office.getByRole('list', { name: 'Findings' }).getByRole('listitem');
  await expect(rows).toContainText(Array(20).fill(team.email));
  await expect(rows).toHaveCount(20);
  await rows.filter({ hasText: list.targets[0] }).getByRole('button').click();
  await expect(office.getByAltText(/^Photo 1/).last()).toHaveJSProperty('naturalWidth', 480);
});

test('when two phones disagree about a target, it stays open whichever is heard first', async ({
  page,
  otherPage,
  guard,
}) => {
  guard.allow(/ERR_INTERNET_DISCONNECTED|ERR_FAILED/);
  const teams = [await newTeam(), await newTeam()];
  const list = await listAt(46.2, 2, teams);
  const [first, second] = list.targets;
  const phones = [page, otherPage];
  for (const [index, one] of phones.entries()) {
    await one.setViewportSize({ width: 390, height: 844 });
    await takeList(one, teams[index].email, list.id);
    await one.context().setOffline(true);
    await record(one, first, index ? 'Ordnance' : 'Scrap');
    await record(one, second, index ? 'Scrap' : 'Ordnance');
  }
  for (const one of phones) {
    await expect(waiting(one, 2)).toBeVisible();
    await one.context().setOffline(false);
    await expect(waiting(one, 0)).toBeVisible();
  }

  const findings = await list.findings();
  for (const target of list.targets) {
    expect((await adminApi('GET', `/targets/${target}`)).status).toBe('CONFIRMED');
    const at = findings.filter(({ targetId }) => targetId === target);
    expect(at.map(({ outcome, state, stands }) => [outcome, state, stands]).sort()).toEqual([
      ['ordnance', 'applied', true],
      ['scrap', 'queued', false],
    ]);
  }

  // The team that called it scrap learns of the other's report, and names it when it removes the item.
  await button(page, 'Renew the copy').click();
  await expect(link(page, first)).toContainText('CONFIRMED');
  await record(page, first, 'Removed', async () => {
    await button(page, 'Save the finding').click();
    await expect(page.getByText('Say which item was removed.')).toBeVisible();
    await page.getByRole('radio', { name: teams[1].email }).check();
  });
  await expect.poll(list.findings).toHaveLength(5);
  const standing = (await list.findings()).filter(({ stands }) => stands);
  expect(standing.map(({ targetId }) => targetId)).toEqual([second]);
});

test('the phone gives the way, warns near a neighbour, and keeps a half-filled form through a restart', async ({
  phone,
}) => {
  const team = await newTeam();
  const list = await listAt(46.3, 2, [team]);
  await phone.context.setGeolocation({ latitude: 46.299, longitude: 26, accuracy: 4 });
  await takeList(phone.page, team.email, list.id);
  await link(phone.page, list.targets[0]).click();
  await expect(phone.page.getByText('111 m · 0°')).toBeVisible();
  await expect(phone.page.getByText('The line to a target is not a safe lane.')).toBeVisible();
  await expect(phone.page.getByText('nearby')).toBeHidden();

  const { lat, lon } = list.neighbour;
  await phone.context.setGeolocation({ latitude: lat, longitude: lon, accuracy: 4 });
  await expect(phone.page.getByText('30 m · 270°')).toBeVisible();
  await expect(
    phone.page.getByRole('alert').filter({ hasText: 'Open target nearby' }),
  ).toBeVisible();
  await expect(phone.page.getByText('Not on this list: 0 m')).toBeVisible();

  phone.goOffline();
  await phone.context.setGeolocation({ latitude: 46.299, longitude: 26, accuracy: 4 });
  await phone.page.goBack();
  await link(phone.page, 'Report an item on no list').click();
  await phone.page.getByRole('radio', { name: /^Ordnance/ }).check();
  await button(phone.page, 'Save the finding').click();
  await expect(phone.page.getByText('needs the position where it lay')).toBeVisible();
  await button(phone.page, 'Use the phone’s position (±4 m)').click();
  await phone.page.getByLabel('Depth, cm').fill('12,5');
  await addPhoto(phone.page, 'grey');
  await expect
    .poll(async () => (await storedOn(phone.page))['field-findings/photos'].length)
    .toBe(1);

  await phone.restart();
  await phone.page.goto('/field');
  await link(phone.page, 'Finish the form').click();
  await expect(phone.page.getByAltText('Photo 1')).toBeVisible();
  await button(phone.page, 'Save the finding').dblclick();
  await expect(waiting(phone.page, 1)).toBeVisible();
  await phone.goOnline();
  await expect(waiting(phone.page, 0)).toBeVisible();
  await expect.poll(list.findings).toMatchObject([
    {
      outcome: 'ordnance',
      lat: 46.299,
      lon: 26,
      depthM: 0.125,
      note: expect.stringContaining('±4 m'),
      stands: true,
      photos: [expect.any(String)],
    },
  ]);
});

test('a far position is asked about: ordnance there is stored and flagged, and scrap is refused and corrected', async ({
  page,
  otherPage: office,
  guard,
}) => {
  guard.allow(/status of 422/);
  const team = await newTeam();
  const list = await listAt(46.35, 1, [team]);
  await adminApi('PATCH', `/missions/${list.missionId}`, { radiusKm: 5 });
  await page.setViewportSize({ width: 390, height: 844 });
  await takeList(page, team.email, list.id);
  async function saveAt(position: string) {
    await page.getByLabel('Where it lay').fill(position);
    await button(page, 'Save the finding').click();
  }
  await link(page, list.targets[0]).click();
  await link(page, /^Record/).click();
  await page.getByRole('radio', { name: /^Scrap/ }).check();
  await addPhoto(page, 'olive');
  page.once('dialog', (question) => question.accept());
  await saveAt('46.450001, 26.000001');

  await expect(page.getByText('The server refused it: The position is 11.')).toBeVisible();
  await link(page, 'Correct this finding').click();
  await expect(page.getByAltText('Photo 1', { exact: true })).toBeVisible();
  expect(await page.getByText('Saved on this phone').count()).toBe(0);
  await page.getByRole('radio', { name: /^Ordnance/ }).check();
  const questions = [];
  page.once('dialog', (question) => questions.push(question.message()) && question.accept());
  await saveAt('46.350001, -26.000001');
  await expect(waiting(page, 0)).toBeVisible();
  await expect.poll(() => questions).toEqual([expect.stringMatching(/^That position is 3,9\d\d/)]);
  await expect.poll(list.findings).toMatchObject([
    {
      lon: -26.000001,
      stands: true,
      holds: ['outside-radius', 'outside-mission'],
      photos: [expect.any(String)],
    },
  ]);

  // A filter that was left set hides nothing beside a list that has no control for it.
  await signIn(office, 'operator');
  await office.goto(`/dashboard/missions/${list.missionId}?stage=dig&status=DISMISSED`);
  await expect(office.getByText(/^\d of 3 in view/)).toBeVisible();
});

test('a list opens in an older browser and keeps the screen on, and a fault is not called a lost signal', async ({
  page,
}) => {
  await page.addInitScript(() => {
    delete AbortSignal.any;
    delete Array.prototype.toSorted;
    const locks = (window.locks = []);
    navigator.wakeLock.request = async () => {
      const lock = { released: false, release: async () => void (lock.released = true) };
      return locks[locks.push(lock) - 1];
    };
  });
  const held = () => page.evaluate(() => window.locks.filter(({ released }) => !released).length);
  const team = await newTeam();
  const list = await listAt(46.37, 1, [team]);
  await takeList(page, team.email, list.id);
  expect(await page.evaluate(() => [2, 10, 1].toSorted((a, b) => a - b))).toEqual([1, 2, 10]);
  await expect.poll(held).toBe(1);
  await page.goBack();
  await expect.poll(held).toBe(0);

  await page.evaluate(() => delete AbortSignal.timeout);
  await page.evaluate(() => window.dispatchEvent(new Event('online')));
  await expect(page.getByText('The app has a fault, and it is not the signal.')).toBeVisible();
});

test('a phone whose clock says 2062 offers the server’s date', async ({ page }) => {
  const team = await newTeam();
  const list = await listAt(46.38, 1, [team]);
  await page.clock.setFixedTime('2062-05-01T10:00:00Z');
  await takeList(page, team.email, list.id);
  const questions = [];
  page.once('dialog', (question) => questions.push(question.message()) && question.accept());
  await record(page, list.targets[0], 'Scrap');
  expect(questions).toEqual([expect.stringContaining('May 1, 2062')]);
  await expect.poll(list.findings).toMatchObject([{ state: 'applied' }]);
});

test.describe('in the whole of Chromium', () => {
  // The headless shell has no background sync.
  test.use({ phoneBrowser: findChromium() });

  test('ordnance that was left unsent goes out in the background once the app is closed', async ({
    phone,
  }) => {
    const { page, context } = phone;
    await context.grantPermissions(['background-sync']);
    const team = await newTeam();
    const list = await listAt(46.39, 1, [team]);
    await takeList(page, team.email, list.id);
    phone.goOffline();
    await record(page, list.targets[0], 'Ordnance', () => addPhoto(page, 'teal'));
    const tags = () =>
      page.evaluate(async () => (await navigator.serviceWorker.ready).sync.getTags());
    await expect.poll(tags).toEqual(['send-findings']);

    const devtools = await context.newCDPSession(page);
    const known = [];
    devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) =>
      known.push(...registrations),
    );
    await devtools.send('ServiceWorker.enable');
    const scope = new URL(page.url()).origin + '/field';
    const registration = () => known.find(({ scopeURL }) => scopeURL === scope);
    await expect.poll(registration).toBeDefined();
    await page.goto('about:blank');
    phone.link.lose = () => null;
    // The browser's own next try is minutes away.
    await devtools.send('ServiceWorker.dispatchSyncEvent', {
      origin: new URL(scope).origin,
      registrationId: registration().registrationId,
      tag: 'send-findings',
      lastChance: false,
    });
    await expect
      .poll(list.findings)
      .toMatchObject([{ stands: true, photos: [expect.any(String)] }]);
  });
});

test('every screen passes axe, fits a small phone, and is in Ukrainian', async ({
  page,
  context,
  guard,
}) => {
  guard.allow(/ERR_FAILED/);
  async function check(heading: string | RegExp) {
    await expect(page.getByRole('heading', { level: 1, name: heading })).toBeVisible();
    await expectAccessible(page);
    await expectNoEnglish(page);
    await expectNoOverflow(page);
  }
  await page.setViewportSize({ width: 390, height: 844 });
  await context.grantPermissions(['geolocation']);
  await context.setGeolocation({ latitude: 46.4, longitude: 26, accuracy: 4 });
  await page.goto('/uk/field');
  await check('Вхід');

  const list = await listAt(46.4, 2, [await signIn(page, 'team')]);
  await page.goto('/uk/dashboard/people');
  await expect(page).toHaveURL('/uk/field');
  await expect(link(page, list.id)).toBeVisible();
  await check('Списки на розкопування');
  await link(page, list.id).click();
  await check(`${list.id} ·`);
  await link(page, list.targets[0]).press('Enter');
  await check(list.targets[0]);
  await link(page, 'Записати результат').press('Enter');
  await page.getByRole('radio', { name: /^Боєприпас/ }).press('Space');
  await check('Результат для');
  await context.route('**/findings', (route) => route.abort());
  await button(page, 'Зберегти результат').press('Enter');
  await link(page, 'Не надіслано: 1').click();
  await check('Чекають на надсилання');
  await page.goto('/uk/field#');
  await expect(page.getByText('Негайно зателефонуйте')).toBeVisible();
  await check('Списки на розкопування');
  await page.goto('/uk/field#sign-out');
  await check('Вийти');
});

test('the app can be installed, and it alone may use the camera and location', async ({
  page,
  request,
}) => {
  for (const path of ['/field', '/uk/field', '/', '/dashboard', '/sign-in', '/fields']) {
    const allowed = path.endsWith('/field') ? '(self)' : '()';
    expect((await request.get(path)).headers()['permissions-policy'], path).toContain(
      `camera=${allowed}, microphone=(), geolocation=${allowed}`,
    );
  }
  for (const path of ['/field', '/uk/field']) {
    await page.goto(path);
    const manifest = await (
      await request.get(await page.locator('link[rel=manifest]').getAttribute('href'))
    ).json();
    expect(manifest).toMatchObject({ start_url: path, display: 'standalone' });
    for (const { src, sizes } of manifest.icons) {
      const { width, height } = await sharp(await (await request.get(src)).body()).metadata();
      expect(`${width}x${height}`).toBe(sizes);
    }
  }
});
