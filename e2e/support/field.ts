import type { Page } from '@playwright/test';
import { findHeadlessChromium, NO_GRAPHICS_CARD } from '@/test-support/chromium';
import { codeIn, isSignInMail } from '@/test-support/mail-server';
import { startPhone, type Phone } from '@/test-support/phone';
import { plainPicture } from '@/test-support/pictures';
import { adminApi, allMail, expect, test as base, uniqueEmail, waitForMail } from './index';
import { button } from './mission';

export const test = base.extend<{ phone: Phone; phoneBrowser?: string }>({
  phoneBrowser: [findHeadlessChromium(), { option: true }],
  phone: async ({ guard, phoneBrowser }, provide) => {
    guard.allow(/net::ERR_(EMPTY_RESPONSE|CONNECTION_\w+|INTERNET_DISCONNECTED)/);
    const options = {
      executablePath: phoneBrowser,
      // The phone's link keeps it from other hosts, and the usual arguments would shut the link out.
      args: NO_GRAPHICS_CARD,
      // On a touch screen the app ignores a second press on one spot within half a second, and a
      // test can cross several screens in that time. verdicts.spec.ts tests that guard.
      hasTouch: false,
    };
    const phone = await startPhone(process.env.E2E_URL as string, guard.watch, options);
    await provide(phone);
    await phone.stop();
  },
});

export const newTeam = () =>
  adminApi('POST', '/people', { email: uniqueEmail('team'), role: 'team' });
export const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name });
export const waiting = (page: Page, count: number) =>
  page.getByRole('link', { name: `${count} waiting`, exact: true });

/**
 * A list of targets 22 m apart in a line to the north, given to the teams. The first has a photo,
 * and one more target lies 30 m east of it and is on no list.
 */
export async function listAt(lat: number, count: number, teams: { id: string }[]) {
  const mission = await adminApi('POST', '/missions', { location: `Поле ${lat}`, lat, lon: 26 });
  const line = Array.from({ length: count }, (_, index) => ({ lat: lat + index / 5000, lon: 26 }));
  const neighbour = { lat, lon: 26 + 30 / (111_320 * Math.cos((lat * Math.PI) / 180)) };
  const { ids } = await adminApi('POST', `/missions/${mission.id}/detections`, [
    ...line,
    neighbour,
  ]);
  await fetch(`${process.env.E2E_URL}/api/v1/detections/${ids[0]}/photos`, {
    method: 'POST',
    headers: { cookie: process.env.E2E_ADMIN_COOKIE as string },
    body: await plainPicture(640, 480).jpeg().toBuffer(),
  });
  const targets: string[] = [];
  for (const id of ids.slice(0, count))
    targets.push((await adminApi('GET', `/detections/${id}`)).targetId);
  const { id } = await adminApi('POST', `/missions/${mission.id}/dig-lists`, { targets });
  for (const team of teams) await adminApi('PUT', `/dig-lists/${id}/team/${team.id}`);
  const findings = async () => (await adminApi('GET', `/missions/${mission.id}/findings`)).items;
  return { id, missionId: mission.id, targets, neighbour, findings };
}

/** Signs in on the app's own screen, which must be showing, with the code from the mail. */
export async function signInWithCode(page: Page, email: string) {
  const earlier = allMail().length;
  await page.getByLabel('Email').fill(email);
  await button(page, 'Send me a code').click();
  const mail = await waitForMail((one, at) => at >= earlier && isSignInMail(one, email));
  await page.getByLabel('Code').fill(codeIn(mail));
  await button(page, 'Sign in').click();
  await expect(page.getByText(`Signed in as ${email}`)).toBeVisible();
}

export async function takeList(page: Page, email: string, listId: string) {
  await page.goto('/field');
  await signInWithCode(page, email);
  await link(page, listId).click();
  await expect(page.getByText('It works without a signal.')).toBeVisible();
}

export async function addPhoto(page: Page, colour: string, [width, height] = [320, 240]) {
  const buffer = await plainPicture(width, height, colour).jpeg().toBuffer();
  await page
    .getByLabel('Take a photo')
    .setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer });
}

/** From a list's screen, fills in a finding, saves it, and goes back to the list. */
export async function record(
  page: Page,
  target: string,
  outcome: string,
  more?: () => Promise<unknown>,
) {
  await link(page, target).click();
  await link(page, /^Record/).click();
  await page.getByRole('radio', { name: new RegExp(`^${outcome}`) }).check();
  await more?.();
  await button(page, 'Save the finding').click();
  await expect(link(page, 'Record another finding')).toBeVisible();
  await page.goBack();
}

/** Everything that the origin holds in IndexedDB and in its caches, as text. */
export function storedOn(page: Page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const stored = { cached: [], pages: '' };
    for (const { name } of await indexedDB.databases()) {
      const db = await done(indexedDB.open(name));
      for (const store of db.objectStoreNames)
        stored[`${name}/${store}`] = await done(db.transaction(store).objectStore(store).getAll());
      db.close();
    }
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) {
        const { pathname } = new URL(request.url);
        if (pathname.startsWith('/_next/static/')) continue;
        stored.cached.push(pathname);
        stored.pages += await (await cache.match(request)).text();
      }
    }
    return stored;
  });
}
