import { createHash } from 'node:crypto';
import { expect, type Page } from '@playwright/test';
import { hydrated } from './open';
import { settled } from './settled';

/** Picks from lists, the same way each time for the same seed. */
export function picker(seed: number) {
  let draws = 0;
  return <T>(choices: T[]): T => {
    const digest = createHash('sha256').update(`${seed}:${draws++}`).digest();
    return choices[digest.readUInt32BE() % choices.length];
  };
}

type Pick = ReturnType<typeof picker>;

/** One thing that a person does. It says what it did, or gives null if it cannot be done here. */
export type Move = (page: Page, pick: Pick) => Promise<string | null>;

/** Follows one of the visible links that match. */
export const follow =
  (selector: string): Move =>
  async (page, pick) => {
    // Leaflet's zoom buttons are anchors that lead nowhere.
    const links = page.locator(`${selector}:not([role="button"]):visible`);
    const hrefs = await links.evaluateAll((all) => all.map((one) => one.getAttribute('href')!));
    if (hrefs.length === 0) return null;
    const chosen = pick(hrefs);
    // Found again by its address, since other tests add rows to the console's lists meanwhile.
    const link = links.and(page.locator(`[href="${chosen}"]`)).first();
    const target = new URL(chosen, page.url());
    // A link to the present address loads it again, with no change of address to wait for.
    const from = page.url();
    if (target.href === from) return null;
    // By keyboard, since a skip link is on screen only while it has focus.
    await link.press('Enter');
    // A page may add to a link's query, and a link may change nothing but the query.
    await page.waitForURL(
      ({ href, pathname, hash }) =>
        href !== from && pathname + hash === target.pathname + target.hash,
    );
    return `link to ${target.href.slice(target.origin.length)}`;
  };

const traverse =
  (name: 'goBack' | 'goForward', offset: number): Move =>
  async (page) => {
    const target = await page.evaluate<string | undefined>(
      `navigation.entries()[navigation.currentEntry.index + ${offset}]?.url`,
    );
    if (!target) return null;
    await page[name]();
    await expect(page).toHaveURL(target);
    return name;
  };

export const back = traverse('goBack', -1);
export const forward = traverse('goForward', 1);
export const reload: Move = (page) => page.reload().then(() => 'reload');

/** How the page differs from what the server sends for its address. */
function differences(page: Page) {
  return page.evaluate(async () => {
    const html = await (await fetch(location.href)).text();
    const [shown, served] = [document, new DOMParser().parseFromString(html, 'text/html')].map(
      (one) => [
        one.documentElement.lang,
        one.title,
        one.querySelector('h1')?.textContent,
        one.querySelector('a[hreflang]')?.getAttribute('href'),
      ],
    );
    return shown.flatMap((part, at) => (part === served[at] ? [] : `${part}, not ${served[at]}`));
  });
}

export async function expectPageToMatchAddress(page: Page, message = page.url()) {
  await hydrated(page);
  await expect.poll(() => differences(page), { message }).toEqual([]);
  // The next move picks among the links, so all of them must have come.
  await settled(page);
}

interface Walk {
  seed: number;
  steps: number;
  /** A move that is listed twice is made twice as often. */
  moves: Move[];
  /** A further check for after each step. */
  check?: (trail: string) => Promise<void>;
}

/** Makes a seeded sequence of moves. A failure's message lists the moves that led to it. */
export async function wander(page: Page, { seed, steps, moves, check }: Walk) {
  const pick = picker(seed);
  const done: string[] = [];
  while (done.length < steps) {
    const move = await pick(moves)(page, pick);
    if (!move) continue;
    done.push(move);
    await expectPageToMatchAddress(page, done.join(' → '));
    await check?.(done.join(' → '));
  }
}
