import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import { createDataDir } from '@/test-support/data-dir';
import { isSignInMail, startMailServer } from '@/test-support/mail-server';
import { plainPicture } from '@/test-support/pictures';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { startRelay } from '@/test-support/relay';
import { postJson, signInByMail, startServer, type Server } from '@/test-support/server';
import { ADMIN_EMAIL, startSite } from '@/test-support/site';
import { expect, expectAccessible, expectNoOverflow, test } from './support';
import { expectNoEnglish } from './support/english';
import { open } from './support/open';

const NAME = 'Clearfield & Sons';
const inHtml = NAME.replace('&', '&amp;');

async function giveSession(page: Page, url: string, cookie: string) {
  const cookies = cookie.split('; ').map((pair) => {
    const [name, ...value] = pair.split('=');
    return { name, value: value.join('='), url };
  });
  await page.context().addCookies(cookies);
}

const save = (page: Page) => page.getByRole('button', { name: 'Save', exact: true }).click();
const textAt = async (url: string, headers = {}) => (await fetch(url, { headers })).text();

test('a new name and a post reach both instances, and outlast an outage and a restart', async ({
  page,
  otherPage: visitor,
}) => {
  test.skip(!testDatabaseUrl, 'TEST_DATABASE_URL is not set');
  test.slow();
  const [database, mail] = [await createPostgresDatabase(), await startMailServer()];
  const relay = await startRelay(database.url);
  const disks = [await createDataDir(), await createDataDir(), await createDataDir()];
  const env = { ...mail.env, AUTH_SECRET: randomUUID(), ADMIN_EMAILS: ADMIN_EMAIL };
  const servers: Server[] = [];
  async function start(disk: number, DATABASE_URL: string) {
    const { folder } = disks[disk];
    const own = { DATABASE_URL, DATA_DIR: folder, TMPDIR: folder };
    const server = await startServer({ env: { ...env, ...own }, shortLived: true });
    servers.push(server);
    return server;
  }

  try {
    const [one, two] = await Promise.all([start(0, database.url), start(1, relay.url)]);
    const cookie = await signInByMail(one.url, mail, ADMIN_EMAIL);
    await giveSession(page, one.url, cookie);
    const shareImage = async ({ url }: Server) =>
      Buffer.from(await (await fetch(`${url}/share/about.png`)).arrayBuffer());
    const defaultImage = await shareImage(two);
    expect(await textAt(`${two.url}/about`)).toContain('Terrasift');
    expect((await fetch(`${two.url}/news/first-field`)).status).toBe(404);

    await open(page, `${one.url}/dashboard/site`);
    await page.getByLabel('Company name').fill(NAME);
    const buffer = await plainPicture(200, 200, 'teal').png().toBuffer();
    await page
      .getByLabel('Choose a logo')
      .setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
    await expect(page.getByRole('button', { name: 'Remove the logo' })).toBeVisible();
    await page.getByLabel('Phone').fill('+380 44 000 0000');
    await save(page);
    await expect(page.getByText('No unsaved changes')).toBeVisible();
    await expect(page.getByRole('banner')).toContainText(NAME);
    // It would go on polling a server that is stopped below.
    await page.close();

    const en = { title: 'The first field', summary: 'What we found.', body: 'Three **shells**.' };
    const post = { slug: 'first-field', kind: 'case-study', published: true, en };
    expect((await postJson(`${one.url}/api/v1/site/posts`, post, { cookie })).status).toBe(201);
    await expect
      .poll(() => textAt(`${two.url}/sitemap.xml`), { timeout: 60_000 })
      .toContain('/news/first-field');

    /** No request here is repeated: the first visitor to each page must get the new one. */
    async function expectEdited(server: Server) {
      const paths = ['/about', '/uk', '/contact', '/news', '/news/feed.xml', '/nope', '/uk/nope'];
      for (const path of [...paths, '/news/first-field']) {
        const text = await textAt(server.url + path);
        expect([path, text.includes(inHtml), text.includes('Terrasift')]).toEqual([
          path,
          true,
          false,
        ]);
      }
      expect(await textAt(`${server.url}/terms`, { rsc: '1' })).toContain(NAME);
      expect(await textAt(`${server.url}/field/manifest.webmanifest`)).toContain(NAME);
      await visitor.goto(`${server.url}/news/first-field`);
      await expect(visitor.getByRole('heading', { level: 1 })).toHaveText(en.title);
      await expect(visitor.getByRole('link', { name: '+380 44 000 0000' })).toBeVisible();
      await expect(visitor.locator('header img').first()).toHaveJSProperty('naturalWidth', 128);
    }
    await expectEdited(one);
    await expectEdited(two);
    expect((await shareImage(two)).equals(defaultImage)).toBe(false);
    const { headers } = await fetch(`${two.url}/about`);
    expect([headers.get('x-nextjs-cache'), headers.get('cache-control')]).toEqual([
      'HIT',
      's-maxage=30',
    ]);
    await postJson(`${two.url}/api/auth/link`, { email: ADMIN_EMAIL });
    await mail.waitFor((sent) => isSignInMail(sent, ADMIN_EMAIL) && sent.subject.includes(NAME));

    relay.set('down');
    expect(await textAt(`${two.url}/privacy`)).toContain(inHtml);
    await two.kill();
    const restarted = await start(1, relay.url);
    expect((await fetch(`${restarted.url}/api/health`)).status).toBe(503);
    await expectEdited(restarted);

    // A new deployment has only the build, which was made with no database.
    await expectEdited(await start(2, database.url));
  } finally {
    await Promise.all([...servers.map((server) => server.kill()), mail.stop(), relay.close()]);
    await Promise.all([database.drop(), ...disks.map((disk) => disk.remove())]);
  }
});

test('an admin previews text, is told why some is refused, overwrites nobody, and restores', async ({
  page,
  guard,
}) => {
  test.slow();
  guard.allow(/status of (409|422)/);
  const site = await startSite({ embedded: true });
  try {
    await giveSession(page, site.url, site.cookie);
    await open(page, `${site.url}/dashboard/site/text`);
    const title = page.locator('[name="en.home.hero.title"]');
    const original = await title.inputValue();

    await title.fill('Surveys by {compnay}');
    await save(page);
    await expect(title).toHaveAccessibleDescription(/cannot use {compnay}. It can use {company}/);
    await expect(title).toBeFocused();
    await expect(page.getByText(original)).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);

    await title.fill('Surveys by {company}');
    await page.reload();
    await expect(title).toHaveValue('Surveys by {company}');
    const opening = page.context().waitForEvent('page');
    await page.getByRole('button', { name: 'Preview' }).click();
    const preview = await opening;
    await expect(preview.getByRole('heading', { level: 1 })).toHaveText('Surveys by Terrasift');
    await expectAccessible(preview);
    await preview.close();
    expect(await textAt(site.url)).not.toContain('Surveys by');

    const changes = { 'en.home.hero.label': 'From another window' };
    await page.request.patch(`${site.url}/api/v1/site/text`, { data: { changes } });
    await save(page);
    await expect(page.getByText('someone saved a newer version')).toBeVisible();
    await expect(page.locator('[name="en.home.hero.label"]')).toHaveValue('From another window');
    await save(page);
    await expect(page.getByText('No unsaved changes')).toBeVisible();
    expect(await textAt(site.url)).toMatch(/From another window.*Surveys by Terrasift/s);

    await page.getByRole('button', { name: 'Restore the default' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
    await expect(title).toHaveValue(original);
    expect(await textAt(site.url)).not.toContain('Surveys by');

    // The tab remembers the page, and this one's text has no placeholder in Latin letters.
    await page.getByRole('combobox', { name: 'Page' }).selectOption('services');
    for (const path of ['/uk/dashboard/site', '/uk/dashboard/site/text']) {
      await open(page, site.url + path);
      await expectNoEnglish(page);
      await expectAccessible(page);
      await expectNoOverflow(page);
    }
  } finally {
    await page.close();
    await site.stop();
  }
});
