import type { Page } from '@playwright/test';

/** Opens a page and waits for React to take it over, since a click before then does nothing. */
export async function open(page: Page, path: string) {
  const response = await page.goto(path);
  await page.locator('next-route-announcer').waitFor({ state: 'attached' });
  return response;
}
