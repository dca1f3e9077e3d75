import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  refresh,
  signIn,
  test,
} from './support';
import { expectNoEnglish } from './support/english';
import { adminVerdict, button, dialog, missionAt } from './support/mission';
import { open } from './support/open';

test('a client downloads a pack over a poor link, checks a copy, and sees it superseded', async ({
  page,
  otherPage: client,
  guard,
}) => {
  guard.allow(/ERR_FAILED/);
  const { id, ids, path } = await missionAt(44.35, 3, 'Поле біля річки');
  await signIn(page, 'operator');
  await open(page, `${path}?stage=handOver`);
  await page.getByRole('link', { name: /Pack for the client/ }).click();
  await button(page, 'Issue a pack').click();
  await dialog(page).getByLabel('Language of the report').selectOption('uk');
  await expectAccessible(page);
  await button(dialog(page), 'Issue').dblclick();
  await expect(page.getByRole('heading', { name: /^Interim pack/ })).toHaveText(['Interim pack 1']);

  await client.setViewportSize({ width: 390, height: 800 });
  const person = await signIn(client, 'client');
  await adminApi('PUT', `/missions/${id}/clients/${person.id}`);
  await open(client, path);
  await client.getByRole('link', { name: 'See the packs' }).click();
  await expect(client.getByText('Current', { exact: true })).toBeInViewport();
  await expect(button(client, 'Download pack 1')).toBeInViewport();
  await expect(button(client, 'Issue a pack')).toHaveCount(0);
  await client.route('**/download', (route) => route.abort(), { times: 1 });
  const [download] = await Promise.all([
    client.waitForEvent('download'),
    button(client, 'Download pack 1').click(),
  ]);
  const zip = readFileSync(await download.path());

  const check = (buffer: Buffer) =>
    client
      .locator('input[type=file]')
      .setInputFiles({ name: 'copy.zip', mimeType: 'application/zip', buffer });
  await check(zip.subarray(1));
  await expect(client.getByText('copy.zip is none of this mission’s packs')).toBeVisible();
  await check(zip);
  await expect(client.getByText('copy.zip is pack 1, unchanged.')).toBeVisible();

  await adminVerdict(`/targets/${ids[0]}`, { status: 'CONFIRMED' });
  await refresh(client);
  await expect(client.getByText('Superseded', { exact: true })).toBeVisible();
  // The page has scrolled under the stage bar, and axe counts a half-covered button as too small.
  await client.evaluate(() => scrollTo({ top: 0, behavior: 'instant' }));
  await expectAccessible(client);
  await expectNoOverflow(client);
  await open(client, `/uk${path}?stage=handOver&tab=packs`);
  await expect(client.getByText('Застарілий')).toBeVisible();
  await expectNoEnglish(client);

  await client.context().setOffline(true);
  await client.goto('about:blank');
  await client.setContent(strFromU8(unzipSync(zip)['report.html']));
  await expect(client.getByRole('heading', { name: 'Відкриті небезпеки (3)' })).toBeVisible();
  await expectNoEnglish(client);
  const pdf = (await client.pdf({ preferCSSPageSize: true })).toString('latin1');
  expect(pdf).toMatch(/\/MediaBox \[0 0 59[45]\.\d+ 84[12]\.\d+\]/);
});
