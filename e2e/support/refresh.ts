import type { Page } from '@playwright/test';
import { settled } from './settled';

/** Has the console look for changes now, as on return to its tab, and not at its next poll. */
export async function refresh(page: Page) {
  await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
}

/**
 * Keeps the console from hearing of a colleague's change, until the function that this returns is
 * called. A test of a conflict would otherwise race the poll.
 */
export async function hideChanges(page: Page) {
  const address = '/api/v1/revision';
  const json = await (await page.request.get(address)).json();
  await page.route(address, (route) => route.fulfill({ json }));
  await settled(page);
  await refresh(page);
  await settled(page);
  return () => page.unroute(address);
}
