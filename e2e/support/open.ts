import type { Page } from '@playwright/test';

/** Waits for React to take the page over, since a click before then does nothing. */
export const hydrated = (page: Page) =>
  page.locator('next-route-announcer').waitFor({ state: 'attached' });

export async function open(page: Page, path: string) {
  const response = await page.goto(path);
  await hydrated(page);
  return response;
}
