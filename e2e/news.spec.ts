import type { Page } from '@playwright/test';
import { plainPicture } from '@/test-support/pictures';
import { postJson } from '@/test-support/server';
import { startSite } from '@/test-support/site';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { expectNoEnglish } from './support/english';
import { hydrated, open } from './support/open';

let site: Awaited<ReturnType<typeof startSite>>;
test.describe.configure({ mode: 'serial' });
test.beforeAll(async () => void (site = await startSite()));
test.afterAll(() => site?.stop());
test.beforeEach(async ({ context, page }) => {
  const [name, value] = site.cookie.split(/=(.*)/);
  await context.addCookies([{ name, value, url: site.url }]);
  page.on('dialog', (dialog) => dialog.accept());
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const visit = (path: string) => fetch(site.url + path);
const textAt = async (path: string) => (await visit(path)).text();

async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(page.getByText('No unsaved changes')).toBeVisible();
}

async function preview(page: Page) {
  const [tab] = await Promise.all([page.waitForEvent('popup'), button(page, 'Preview').click()]);
  await tab.waitForURL(/preview/);
  await hydrated(tab);
  return tab;
}

test('an admin writes a post, loses none of it, publishes it, deletes it and brings it back', async ({
  page,
  otherPage: visitor,
  guard,
}) => {
  guard.allow(/404|422|ERR_FAILED/);
  await open(page, `${site.url}/dashboard/site/news`);
  await page.getByRole('link', { name: 'New post' }).click();
  const english = page.getByRole('region', { name: 'English' });
  await english.getByLabel('Title').fill('A spring <b>survey</b>');
  await english.getByLabel('Text', { exact: true }).fill('# The field\n\n<i>Flown</i> twice.');
  const buffer = await plainPicture(900, 500).jpeg().toBuffer();
  await english
    .getByLabel('Add a picture')
    .setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer });
  await english.getByLabel('Alt text').fill('A [green] field');
  await page.keyboard.press('Enter');
  await page.getByLabel('Address').fill('spring');

  await page.route('**/api/v1/site/posts', (route) => route.abort(), { times: 1 });
  await button(page, 'Save').click();
  await expect(page.getByText('The server did not answer')).toBeVisible();
  await open(page, page.url());
  await expect(english.getByLabel('Text', { exact: true })).toHaveValue(/twice\.\n\n!\[A/);
  const tab = await preview(page);
  await expect(tab.locator('h1')).toHaveText('A spring <b>survey</b>');
  const src = (await tab.getByAltText('A [green] field').getAttribute('src')) as string;
  await tab.close();
  await save(page);
  await expect(page).toHaveURL(/\/news\/spring$/);
  await expectAccessible(page);
  await expectNoOverflow(page);

  expect([(await visit('/news/spring')).status, (await visit(src)).status]).toEqual([404, 404]);
  for (const path of ['/', '/news', '/sitemap.xml', '/news/feed.xml'])
    expect(await textAt(path), path).not.toMatch(/spring|href="\/news"|<loc>[^<]*news/);

  await page.getByLabel('Published').check();
  await button(page, 'Save').click();
  await expect(english.getByLabel('Summary')).toHaveAccessibleDescription('Is required');
  await english.getByLabel('Summary').fill('What we found.');
  await save(page);

  await open(visitor, `${site.url}/uk`);
  await visitor.getByRole('banner').getByRole('link', { name: 'Новини' }).click();
  await expect(visitor.getByText('Лише англійською')).toBeVisible();
  await expectAccessible(visitor);
  await expectNoOverflow(visitor, 1024);
  await visitor.getByRole('link', { name: 'A spring' }).click();
  await expect(visitor.getByText('Цей допис доступний лише англійською.')).toBeVisible();
  await expect(visitor.locator('h1')).toHaveAttribute('lang', 'en');
  await expect(visitor.getByText('<i>Flown</i> twice.')).toBeVisible();
  await expect(visitor.getByAltText('A [green] field')).toHaveJSProperty('naturalWidth', 900);
  await expectAccessible(visitor);
  await expectNoOverflow(visitor);
  await visitor.getByRole('banner').getByRole('link', { name: 'English' }).click();
  await expect(visitor).toHaveURL(`${site.url}/news/spring`);
  const data = await visitor.locator('script[type="application/ld+json"]').first().textContent();
  expect(JSON.parse(data as string).headline).toBe('A spring <b>survey</b>');
  for (const path of ['/sitemap.xml', '/uk/news/feed.xml'])
    expect(await textAt(path), path).toContain('/news/spring');

  await button(page, 'Delete the post').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete the post' }).click();
  await expect(page.getByText('/news/spring is deleted')).toBeVisible();
  expect((await visit('/news/spring')).status).toBe(404);
  await page.getByRole('link', { name: 'News', exact: true }).click();
  await page.getByLabel('Deleted posts').check();
  await page.getByRole('link', { name: 'A spring' }).click();
  await button(page, 'Restore version 2').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(english.getByLabel('Summary')).toHaveValue('What we found.');
  await expect(page.getByRole('checkbox', { name: 'Published' })).not.toBeChecked();
  expect((await visit('/news/spring')).status).toBe(404);
});

test('older posts are a page away, and what is not there is a 404 in the reader’s language', async ({
  page,
  guard,
}) => {
  guard.allow(/404/);
  for (let number = 1; number <= 13; number++) {
    const uk = { title: `Допис ${number}`, summary: 'Коротко.', body: 'Текст.' };
    const post = { slug: `post-${number}`, kind: 'case-study', published: true, uk };
    await postJson(`${site.url}/api/v1/site/posts`, post, { cookie: site.cookie });
  }
  await open(page, `${site.url}/uk/news`);
  await page.getByRole('link', { name: 'Старіші' }).click();
  await expect(page.getByRole('link', { name: 'Допис 1', exact: true })).toBeVisible();

  for (const [path, title] of [
    ['/news/nope', 'Oops! Page not found'],
    ['/uk/news/nope', 'Ой! Сторінку не знайдено'],
    ['/uk/news/page/3', 'Ой! Сторінку не знайдено'],
  ]) {
    const response = await open(page, site.url + path);
    expect(response?.status(), path).toBe(404);
    // Without JavaScript, and with it.
    expect(await response?.text(), path).toMatch(new RegExp(`<title>${title}.*${title}</h1>`, 's'));
    await expect(page.locator('h1')).toHaveText(title);
    await expect(page).toHaveTitle(new RegExp(title));
  }
  for (const path of ['/news/%zz', '/uk/news/%E0%A4', '/dashboard/%zz', '/api/v1/missions/%'])
    expect((await fetch(site.url + path)).status, path).toBe(404);
  for (const path of ['news', 'news/post-1', 'risk-map']) {
    await open(page, `${site.url}/uk/dashboard/site/${path}`);
    await expectNoEnglish(page);
    await expectAccessible(page);
  }
});

test('a changed zone needs a source, which the public map then shows with its date', async ({
  page,
  guard,
}) => {
  guard.allow(/422/);
  await open(page, `${site.url}/dashboard/site/risk-map`);
  const zone = (name: string) => page.locator('details', { hasText: name });
  await zone('Odesa').getByText('Odesa').click();
  await zone('Odesa').getByRole('button', { name: 'Remove the zone' }).click();
  const sumy = zone('Sumy');
  await sumy.getByText('Sumy').click();
  await sumy.getByLabel('Level').selectOption('High');
  await button(page, 'Save').click();
  await expect(sumy.getByLabel('Source in English')).toHaveAccessibleDescription(/Is required/);
  await sumy.getByLabel('Source in English').fill('Test bulletin');
  await sumy.getByLabel('Source in Ukrainian').fill('Тестовий бюлетень');
  await sumy.getByLabel('Date of the source').fill('2026-03-01');
  await expectAccessible(page);
  await expectNoOverflow(page);

  const tab = await preview(page);
  await expect(tab.getByRole('row', { name: /Sumy High/ })).toBeVisible();
  await tab.close();
  expect(await textAt('/services/risk-mapping')).not.toContain('Test bulletin');
  await save(page);

  await open(page, `${site.url}/services/risk-mapping`);
  await expect(page.getByRole('row', { name: /Sumy High/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /Odesa/ })).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Sources for the 10 zones' })).toBeVisible();
  await expect(page.getByText('Test bulletin, as of 1 March 2026')).toBeVisible();
});
