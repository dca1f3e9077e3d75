import { expect, type Page } from '@playwright/test';
import { open } from './open';
import { settled } from './settled';

export const PATH = '/services/risk-mapping';
export const map = (page: Page) => page.locator('.leaflet-container');
export const circles = (page: Page) => page.locator('.leaflet-overlay-pane path');

/** Scrolls to the map, which is only then loaded. */
export async function showMap(page: Page) {
  await page.locator('fieldset').scrollIntoViewIfNeeded();
  await expect(circles(page)).toHaveCount(11);
  await map(page).scrollIntoViewIfNeeded();
  await settled(page);
}

export async function openMap(page: Page, path = PATH) {
  await open(page, path);
  await showMap(page);
}
