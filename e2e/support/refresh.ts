import type { Page } from '@playwright/test';

/** Has the console look for changes now, as on return to its tab, and not at its next poll. */
export async function refresh(page: Page) {
  await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
}
