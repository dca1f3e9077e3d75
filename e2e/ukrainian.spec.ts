import type { Page } from '@playwright/test';
import { localePath } from '@/lib/i18n/routing';
import { pagePaths } from '@/lib/site/pages';
import { postJson } from '@/test-support/server';
import { startSite } from '@/test-support/site';
import { expect, settled, test } from './support';
import { expectNoEnglish } from './support/english';
import { open } from './support/open';
import { circles, openMap, PATH } from './support/risk-map';

// The browser's own language is English, as it is on many a Ukrainian's computer.
test.use({ locale: 'en-GB' });

/** Checks the page, each of its dialogs, and what their forms say of fields that are left empty. */
async function checkWithDialogs(page: Page) {
  await expectNoEnglish(page);
  const dialog = page.getByRole('dialog');
  for (const opener of await page
    .locator('[aria-haspopup=dialog]:visible:enabled:not([aria-disabled=true])')
    .all()) {
    await opener.click();
    await expect(dialog).toBeVisible();
    await settled(page);
    if (await dialog.locator('form:invalid').count()) await dialog.locator('[type=submit]').click();
    await expectNoEnglish(page);
    await page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  }
}

test('no English is left on the public pages or in their refusals', async ({ page, guard }) => {
  guard.allow(/404/);
  const others = ['/sign-in', '/sign-in?notice=expired', '/sign-in/confirm?token=x', '/nowhere'];
  for (const path of [...Object.values(pagePaths), ...others]) {
    await open(page, localePath('uk', path));
    await expectNoEnglish(page);
    if (!(await page.locator('form:invalid').count())) continue;
    await page.locator('form:invalid [type=submit]').click();
    await expect(page.locator('[aria-invalid=true], :user-invalid').first()).toBeVisible();
    await expectNoEnglish(page);
  }
  await openMap(page, `/uk${PATH}`);
  await circles(page).first().hover();
  await expectNoEnglish(page);
});

test('a field that was refused in Ukrainian can be corrected and sent', async ({ page }) => {
  await open(page, '/uk/sign-in');
  const email = page.locator('input[name=email]');
  await email.fill('олена');
  await email.press('Enter');
  await expect(email).toHaveJSProperty(
    'validationMessage',
    'Введіть адресу на зразок name@example.com.',
  );
  await email.fill('nobody@example.com');
  await email.press('Enter');
  await page.waitForURL(/notice=sent/);
});

test('no English is left in the sample console', async ({ page }) => {
  await open(page, '/uk/dashboard');
  await checkWithDialogs(page);
  await page.getByRole('button', { name: /карт/i }).click();
  await expect(page.locator('.leaflet-control-scale')).toHaveText(/^\d+\sк?м$/);
  await expectNoEnglish(page);
});

// On a server of its own, as the shared one holds the other tests' English records.
test('no English is left in the console', async ({ page, guard }) => {
  test.slow();
  guard.allow(/status of 404/);
  const { url, cookie, stop } = await startSite();
  try {
    const [name, value] = cookie.split('=');
    await page.context().addCookies([{ name, value, url }]);
    async function post(path: string, body: unknown) {
      const response = await postJson(`${url}/api${path}`, body, { cookie });
      expect(response.ok, path).toBe(true);
      return response.json();
    }
    const visitor = { name: 'Олена', email: 'olena@example.com', message: 'Поле' };
    await post('/contact', { ...visitor, source: 'client-portal' });
    await post('/v1/people', { email: 'client@example.com', role: 'client' });
    const { id } = await post('/v1/missions', { location: 'Ізюм', lat: 49, lon: 37 });
    const ring = [
      [36.999, 48.999],
      [37.001, 48.999],
      [37, 49.002],
      [36.999, 48.999],
    ];
    const geometry = { type: 'Polygon', coordinates: [ring] };
    await post(`/v1/missions/${id}/zones`, { geometry });
    await post(`/v1/missions/${id}/detections`, [{ lat: 49, lon: 37 }]);

    const mission = `/missions/${id}`;
    const screens = [
      '',
      '/enquiries',
      '/people',
      '/nowhere',
      `${mission}/import`,
      `${mission}/report`,
    ];
    for (const screen of [...screens, `${mission}?tab=history`]) {
      await open(page, `${url}/uk/dashboard${screen}`);
      await checkWithDialogs(page);
    }
    for (const tab of ['zones', 'detections', 'targets']) {
      await open(page, `${url}/uk/dashboard${mission}?tab=${tab}`);
      await page
        .getByRole('button', { name: /^[ZDT]-\d+/ })
        .first()
        .click();
      await checkWithDialogs(page);
    }
    await page.getByRole('button', { name: 'Увімкнути OpenStreetMap' }).click();
    await expect(page.locator('.leaflet-control-attribution')).toContainText('OpenStreetMap');
    await expectNoEnglish(page);
    await page.close();
  } finally {
    await stop();
  }
});
