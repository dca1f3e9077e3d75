import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { settled } from './settled';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const RULES = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

/** Runs in the page. */
async function violations(tags: string[]): Promise<string[]> {
  // A colour that is half way through a fade would be measured as too faint.
  for (const animation of document.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
  // Without `resultTypes`, axe works out a selector for every element that passes.
  const results = await window.axe.run({ runOnly: tags, resultTypes: ['violations'] });
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
}

/** axe finds nothing on the page once it has loaded all its parts. */
export async function expectAccessible(page: Page) {
  await settled(page);
  if (await page.evaluate(() => !window.axe)) {
    // Playwright's own `evaluate` would copy the half megabyte several times over.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Runtime.evaluate', { expression: AXE });
    await devtools.detach();
  }
  expect(await page.evaluate(violations, RULES), page.url()).toEqual([]);
}

/** The page does not scroll sideways at a width. The window's size is put back afterwards. */
export async function expectNoOverflow(page: Page, width = 320) {
  const before = page.viewportSize();
  await page.setViewportSize({ width, height: 800 });
  const excess = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  await expect
    .poll(() => page.evaluate(excess), { message: `${page.url()} at ${width} px`, timeout: 5000 })
    .toBeLessThanOrEqual(0);
  if (before) await page.setViewportSize(before);
}
