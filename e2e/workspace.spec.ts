import { expect, expectAccessible, settled, signIn, test } from './support';
import { button, missionAt } from './support/mission';
import { hydrated, open } from './support/open';

const stage = (page, name) =>
  page.getByRole('navigation', { name: 'Stages' }).getByRole('link', { name });

test('a review needs no scrolling on a laptop or a tablet, and a phone keeps the verdicts in view', async ({
  page,
}) => {
  const { ids, list } = await missionAt(44.3, 120);
  await signIn(page, 'operator');
  for (const [width, height] of [
    [1366, 768],
    [1024, 768],
    [768, 1024],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await open(page, list);
    await button(page, ids[3]).click();
    await settled(page);
    const needed = [stage(page, 'Hand over'), button(page, 'Confirm'), button(page, 'Take back')];
    if (width > 390)
      needed.push(page.getByRole('application'), page.getByText('Showing 100 of 120'));
    for (const part of needed) await expect(part, `at ${width} px`).toBeInViewport({ ratio: 0.99 });
    if (width > 390)
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    // On a phone the page scrolls under the stage bar, and axe counts a half-covered link as too small.
    if (width === 768) await expectAccessible(page);
  }
});

test('the stage and the chosen record follow Back, Forward and reload', async ({ page }) => {
  const { ids, list } = await missionAt(44.5, 3);
  await signIn(page, 'operator');
  await open(page, `${list}&status=nonsense&zone=Z-99999`);
  const shown = page.getByRole('region', { name: /^T-\d+/ }).getByRole('heading', { level: 2 });
  // Next.js writes each address again once it has drawn it, over any that came meanwhile.
  await button(page, ids[0]).click();
  await settled(page);
  await button(page, ids[1]).click();
  await settled(page);
  await page.keyboard.press('ArrowDown');
  await expect(page).toHaveURL(new RegExp(`chosen=${ids[2]}`));
  await settled(page);
  await stage(page, 'Plan No zone drawn').click();
  await settled(page);
  await page.reload();
  await hydrated(page);
  await settled(page);
  await expect(stage(page, 'Plan')).toHaveAttribute('aria-current', 'step');
  await expect(shown).toHaveText(ids[2]);

  await page.goBack();
  await expect(stage(page, 'Review 3 to review')).toHaveAttribute('aria-current', 'step');
  await expect(page.getByRole('rowheader')).toHaveText(ids);
  await settled(page);
  await page.goBack();
  await expect(shown).toHaveText(ids[0]);
  await settled(page);
  await page.goForward();
  await expect(shown).toHaveText(ids[2]);
});
