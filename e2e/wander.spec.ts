import type { Page } from '@playwright/test';
import { adminApi, expect, signIn, test } from './support';
import { open } from './support/open';
import {
  back,
  expectPageToMatchAddress,
  follow,
  forward,
  reload,
  wander,
  type Move,
} from './support/wander';

/** WANDER_SEED=7 takes other walks than the usual ones. */
const FIRST_SEED = Number(process.env.WANDER_SEED ?? 1);
const STEPS = 30;

const hashLink = follow('a[href^="#"]');
const history = [hashLink, hashLink, back, back, back, forward, reload, follow('a[hreflang]')];

for (const [start, onwards] of [
  ['/services', 'footer a[href="/about"]'],
  ['/uk/privacy', 'footer a[href="/uk/terms"]'],
  ['/dashboard', 'header a[href="/"]'],
]) {
  test(`Back to a # link's place on ${start} shows that page`, async ({ page }) => {
    await open(page, start);
    await page.locator('a[href^="#"]').first().press('Enter');
    await expect(page).toHaveURL(/#/);
    const address = page.url();
    await page.locator(onwards).click();
    await expect(page).not.toHaveURL(address);
    await expectPageToMatchAddress(page);
    await page.goBack();
    await expect(page).toHaveURL(address);
    await expectPageToMatchAddress(page);
  });
}

/** Types in whichever form is showing, and remembers what each of the two forms should hold. */
function writer(page: Page) {
  const drafts = { contact: '', login: '' };
  const formShown = () => /\/(contact|login)$/.exec(new URL(page.url()).pathname)?.[1];
  const message = page.locator('textarea');
  const type: Move = async (_page, pick) => {
    const form = formShown();
    if (!form) return null;
    drafts[form] = pick(['', 'A field', 'Два поля\nбіля річки', `${drafts[form]} and more`]);
    await message.fill(drafts[form]);
    return `type ${JSON.stringify(drafts[form])}`;
  };
  async function check(trail: string) {
    const form = formShown();
    if (form) await expect(message, trail).toHaveValue(drafts[form]);
  }
  return { type, check };
}

for (const [index, [start, width]] of (
  [
    ['/', 1440],
    ['/contact', 390],
    ['/uk/privacy', 1440],
  ] as const
).entries()) {
  const seed = FIRST_SEED + index;
  test(`a visitor wandering from ${start} always sees the page of the address (seed ${seed})`, async ({
    page,
  }) => {
    await page.setViewportSize({ width, height: 844 });
    await open(page, start);
    const { type, check } = writer(page);
    // The example survey's files are not pages of the site.
    const anyLink = follow('a[href^="/"]:not([href*="/example-survey/"])');
    const toForm = follow('a:is([href$="/contact"], [href$="/login"])');
    const moves = [...history, anyLink, anyLink, anyLink, toForm, type, type, type];
    await wander(page, { seed, steps: STEPS, moves, check });
  });
}

test(`an admin wandering in the console always sees the page of the address (seed ${FIRST_SEED})`, async ({
  page,
}) => {
  const { id } = await adminApi('POST', '/missions', { location: 'Wander', lat: 41, lon: 33 });
  await signIn(page, 'admin');
  await open(page, `/dashboard/missions/${id}`);
  const link = follow('a[href^="/"][href*="/dashboard"]');
  await wander(page, {
    seed: FIRST_SEED,
    steps: STEPS,
    moves: [...history, link, link, link, link],
  });
});
