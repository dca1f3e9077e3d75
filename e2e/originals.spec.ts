import { readFileSync } from 'node:fs';
import { adminApi, expect, expectAccessible, signIn, test } from './support';
import { open } from './support/open';

/** Three parts' worth. Files that differ in `last` have the same name, size and first two parts. */
function fileEndingIn(last: string) {
  const rows = Array.from({ length: 60 }, (_, n) => `44.7${n + 10},27.3,${'x'.repeat(80_000)}`);
  const text = `\uFEFFlat,lon,remark\r\n${rows.join('\r\n')}${last}\r\n`;
  return { name: 'finds.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
}

test('an upload carries on after a reload, and the file comes back byte for byte', async ({
  page,
  guard,
}) => {
  guard.allow(/ERR_FAILED|ERR_ABORTED/);
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', lat: 44.74, lon: 27.3 });
  const file = fileEndingIn('a');
  let sent: string[] = [];
  let isLinkLost = true;
  await page.route('**/uploads/*/parts/*', (route) => {
    sent.push(new URL(route.request().url()).pathname.slice(-1));
    return isLinkLost && sent.at(-1) === '3' ? route.abort() : route.continue();
  });
  page.on('dialog', (leaving) => void leaving.accept());
  const path = `/dashboard/missions/${id}/import`;
  async function chooseAndLose(chosen: typeof file) {
    sent = [];
    await page.getByLabel('Choose files').setInputFiles(chosen);
    await expect.poll(() => sent.slice(0, 3)).toEqual(['1', '2', '3']);
    await open(page, path);
  }

  await signIn(page, 'operator');
  await open(page, path);
  await chooseAndLose(file);
  const notices = page.getByText('finds.csv is not stored yet: 67% of it has arrived.');
  await expect(notices).toBeVisible();

  await test.step('another file of that name and size begins an upload of its own', async () => {
    await chooseAndLose(fileEndingIn('b'));
    await expect(notices).toHaveCount(2);
    await page.getByRole('button', { name: 'Discard finds.csv' }).last().click();
    await expect(notices).toHaveCount(1);
  });

  [sent, isLinkLost] = [[], false];
  await page.getByLabel('Choose files').setInputFiles(file);
  await page.getByRole('button', { name: 'Confirm import' }).click();
  const link = page.getByRole('link', { name: 'Download finds.csv' });
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  expect(sent).toEqual(['3']);
  expect(download.suggestedFilename()).toBe('finds.csv');
  expect(readFileSync(await download.path()).equals(file.buffer)).toBe(true);
  await expect(notices).toHaveCount(0);
  await expectAccessible(page);
});
