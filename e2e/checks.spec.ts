// The checks that the other specs rely on can fail.
import { expect, expectAccessible, test } from './support';
import { open } from './support/open';

test('the browser reaches no host but localhost, and a try is noted', async ({
  page,
  guard,
  baseURL,
}) => {
  const sameSite = `${baseURL.replace('localhost', '127.0.0.1')}/`;
  await expect(page.goto(sameSite)).rejects.toThrow('ERR_NAME_NOT_RESOLVED');
  expect(guard.blocked).toContain(sameSite);
});

test('axe reports faint text, also on a page that it has already passed', async ({ page }) => {
  await open(page, '/sign-in');
  await expectAccessible(page);
  await page
    .locator('h1')
    .evaluate(({ style }) => Object.assign(style, { color: '#eee', background: '#fff' }));
  await expect(expectAccessible(page)).rejects.toThrow('color-contrast');
});
