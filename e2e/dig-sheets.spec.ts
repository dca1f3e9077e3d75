import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { csvOf, recordsOf } from '@/test-support/dig-sheets';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog, missionAt } from './support/mission';
import { open } from './support/open';

const count = (page, label) => page.locator('dt', { hasText: label }).locator('+ dd');

async function listAt(lat) {
  const mission = await missionAt(lat, 5);
  await adminApi('PATCH', `/missions/${mission.id}`, { location: 'Ізюм' });
  const targets = mission.ids.slice(0, 4);
  const { id: listId } = await adminApi('POST', `/missions/${mission.id}/dig-lists`, { targets });
  return { ...mission, listId, targets };
}

/** Drops a file on the page's heading, which is no box for files. */
const dropOnPage = (page, name, text) =>
  page.getByRole('heading', { level: 1 }).evaluate(
    (heading, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      heading.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    { name, text },
  );

test('a list goes out as a file, comes back wherever it is dropped, and its queue is decided', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422/);
  const { id, path } = await missionAt(-61.9, 5);
  const read = (what) => adminApi('GET', `/missions/${id}/${what}`);
  await signIn(page, 'operator');
  await open(page, `${path}?stage=dig`);
  await button(page, 'Issue a dig list…').click();
  await page.getByLabel('The most urgent').check();
  await page.getByLabel('How many').fill('3');
  await expect(dialog(page)).toContainText('The list will hold 3 targets.');
  await button(page, 'Issue list').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await button(page, 'Print or download').click();
  const download = page.waitForEvent('download');
  await dialog(page).getByRole('link', { name: /^CSV/ }).click();
  const printed = recordsOf(await readFile(await (await download).path(), 'utf8'));
  await page.keyboard.press('Escape');

  const outcomes = ['scrap', 'nothing', ''];
  const sheet = csvOf(printed.map((row, index) => ({ ...row, outcome: outcomes[index] })));
  await dropOnPage(page, 'filled.csv', sheet);
  await expect(count(page, 'Of those, for an operator')).toHaveText('1');
  await button(page, 'Record 2 findings').click();
  await button(page, 'Done').click();
  await page.getByRole('link', { name: '1 finding waits for a decision' }).click();
  await page.getByRole('button', { name: /Nothing was found/ }).click();
  await button(page, 'Accept…').click();
  await dialog(page).getByLabel('Reason').fill('Searched twice');
  await button(dialog(page), 'Accept').click();
  await expect(page.getByText('No finding waits for a decision')).toBeVisible();

  const [, , { target, list: listId }] = printed;
  const finding = { id: randomUUID(), listId, outcome: 'removed' };
  const findings = [{ target, finding, photos: [] }];
  await open(page, `/uk${path}?stage=review`);
  await dropOnPage(
    page,
    'phone.json',
    JSON.stringify({ format: 'field-findings', version: 1, findings }),
  );
  await dialog(page)
    .getByRole('button', { name: /^Записати 1/ })
    .click();
  await expect(page.getByRole('button', { name: 'Готово' })).toBeVisible();
  const { entries } = await adminApi('GET', `/dig-lists/${listId}`);
  expect(entries.map(({ now }) => now.status)).toEqual(['DISMISSED', 'DISMISSED', 'REMOVED']);

  await open(page, `${path}?stage=fly`);
  await dropOnPage(page, 'filled.csv', sheet);
  await expect(count(page, 'Already recorded')).toHaveText('2');
  expect((await read('flights')).items).toEqual([]);
  expect((await read('detections')).items).toHaveLength(5);
});

test('a filled sheet dropped on the Import page is recognised, asked about and recorded once', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 422/);
  const { id, path, listId } = await listAt(-61.3);
  await signIn(page, 'operator');
  const printed = recordsOf(
    await (await page.request.get(`/api/v1/dig-lists/${listId}/export`)).text(),
  );
  const outcomes = ['БРУХТ', 'Ordnance', 'junk', ''];
  const rows = printed.map((row, index) => ({
    ...row,
    outcome: outcomes[index],
    found_on_utc: outcomes[index] && '03/04/2026',
  }));
  const buffer = Buffer.from(`Team 2\r\n\r\n${csvOf(rows.reverse(), ';')}`);
  const drop = () =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'filled.csv', mimeType: 'text/csv', buffer });

  await open(page, `${path}/import`);
  await drop();
  await expect(dialog(page)).toContainText(`Results for ${listId}`);
  await page.getByLabel('The day').check();
  await expect(dialog(page)).toContainText('“junk” is not an outcome that we know.');
  await expect(dialog(page)).toContainText('1 finding says that ordnance is still there.');
  await expectAccessible(page);
  await page.getByLabel('What does “junk” mean?').selectOption('scrap');
  await button(page, 'Record 3 findings').dblclick();
  await expect(dialog(page)).toContainText('3 findings were recorded.');
  await button(page, 'Done').click();
  await expect(page.getByRole('link', { name: `Open ${listId}` })).toBeVisible();

  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, `/uk${path}/import`);
  await drop();
  await page.getByLabel('День').check();
  await expect(count(page, 'Уже записано')).toHaveText('2');
  await expect(button(page, 'Записати')).toBeDisabled();
  await expectNoOverflow(page);

  expect((await adminApi('GET', `/missions/${id}/findings`)).total).toBe(3);
  expect((await adminApi('GET', `/missions/${id}/detections`)).items).toHaveLength(5);
});

test('a team opens the A4 sheet of its list, in either language', async ({ page }) => {
  const { listId, targets } = await listAt(-61.6);
  const { id: personId } = await signIn(page, 'team');
  await adminApi('PUT', `/dig-lists/${listId}/team/${personId}`);

  await page.goto(`/dashboard/dig-lists/${listId}/sheet`);
  await expect(page.getByRole('heading', { level: 2, name: /^T-/ })).toHaveText(targets);
  await expect(page.getByRole('row', { name: /^!1 .* UNREVIEWED$/ })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute(
    'style',
    new RegExp(`${listId} · issued \\d{4}`),
  );
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/uk/dashboard/dig-lists/${listId}/sheet`);
  await expectNoOverflow(page);
  await expectNoEnglish(page);
});
