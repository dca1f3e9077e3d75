import type { Page } from '@playwright/test';
import { settled } from './settled';

/** Waits for React to take the page over, since a click before then does nothing. */
export const hydrated = (page: Page) =>
  page.locator('next-route-announcer').waitFor({ state: 'attached' });

/** Opens a page, and waits until it has read all that it shows. The console reads everything twice. */
export async function open(page: Page, path: string) {
  const response = await page.goto(path);
  await hydrated(page);
  await settled(page);
  return response;
}
