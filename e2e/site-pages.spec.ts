import { localePath, locales } from '@/lib/i18n/routing';
import { pagePaths } from '@/lib/site/pages';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { open } from './support/open';

const paths = Object.values(pagePaths);
const addresses = locales.flatMap((locale) => paths.map((path) => localePath(locale, path)));
const pathOf = (url: string | null) => new URL(url as string).pathname;

for (const locale of locales) {
  for (const path of paths) {
    const address = localePath(locale, path);
    test(`${address} is prerendered, described, accessible and private`, async ({
      page,
      guard,
    }) => {
      const response = await open(page, address);
      expect(response?.status()).toBe(200);
      expect(response?.headers()['x-nextjs-prerender']).toBeTruthy();
      expect((await response?.text())?.match(/<h1/g)).toHaveLength(1);
      await expect(page.locator('html')).toHaveAttribute('lang', locale);

      const linked = async (selector: string) =>
        pathOf(await page.locator(selector).getAttribute('href'));
      expect(await linked('link[rel=canonical]')).toBe(address);
      expect(await linked('link[hreflang=en]')).toBe(path);
      expect(await linked('link[hreflang=uk]')).toBe(localePath('uk', path));
      const image = await page.locator('meta[property="og:image"]').getAttribute('content');
      expect((await page.request.get(pathOf(image))).headers()['content-type']).toBe('image/png');

      expect(await page.context().cookies()).toEqual([]);
      expect(guard.blocked).toEqual([]);
      await expectAccessible(page);
      await expectNoOverflow(page, 320);
      await expectNoOverflow(page, 1024);
    });
  }
}

test('every link and picture on the public pages leads somewhere', async ({ request }) => {
  const pages = await Promise.all(addresses.map(async (path) => (await request.get(path)).text()));
  const targets = new Set(pages.join().match(/(?<=(?:href|src)=")\/[^"]*/g));
  expect(targets.size).toBeGreaterThan(addresses.length);
  for (const target of targets) expect((await request.get(target)).status(), target).toBe(200);
});

test('the sitemap lists the public pages, and robots are kept from the rest', async ({
  request,
}) => {
  const sitemap = await (await request.get('/sitemap.xml')).text();
  expect(
    sitemap
      .match(/(?<=<loc>)[^<]+/g)
      ?.map(pathOf)
      .sort(),
  ).toEqual(addresses.filter((address) => !address.endsWith('/news')).sort());
  const robots = await (await request.get('/robots.txt')).text();
  for (const path of ['/api/', '/dashboard', '/uk/dashboard', '/sign-in', '/uk/sign-in']) {
    expect(robots).toContain(`Disallow: ${path}\n`);
  }
});

test('the language switch keeps the page, also after moving within the site', async ({ page }) => {
  await open(page, '/services');
  await expect(page.locator('h1')).toHaveText('Core Capabilities');
  await page.getByRole('main').getByRole('link', { name: 'Drone Survey' }).click();
  await expect(page).toHaveURL('/services/drone-detection');
  await page.getByRole('banner').getByRole('link', { name: 'Українська' }).click();
  await expect(page).toHaveURL('/uk/services/drone-detection');
  await page.getByRole('banner').getByRole('link', { name: 'English' }).click();
  await expect(page).toHaveURL('/services/drone-detection');
});

for (const [path, title, home] of [
  ['/no-such-page', 'Oops! Page not found', '/'],
  ['/404', 'Oops! Page not found', '/'],
  ['/uk/nope', 'Ой! Сторінку не знайдено', '/uk'],
  ['/uk/services/no-such-page', 'Ой! Сторінку не знайдено', '/uk'],
]) {
  test(`${path} is a 404 that logs the path and leads home`, async ({ page, guard }) => {
    guard.allow(/404/);
    const logged = page.waitForEvent('console', (message) => message.text().includes(path));
    const response = await page.goto(path);
    expect(response?.status()).toBe(404);
    await logged;
    // It is in the HTML, for a browser that runs no script.
    const html = await response.text();
    expect(html).toMatch(new RegExp(`<h1[^>]*>${title}</h1>`));
    expect(html).toContain(`<html lang="${home === '/' ? 'en' : 'uk'}"`);
    await expect(page.locator('h1')).toHaveText(title);
    await expect(page).toHaveTitle(new RegExp(title));
    await expectAccessible(page);
    await expectNoOverflow(page);
    await page.locator('main a').click();
    await expect(page).toHaveURL(home);
  });
}
