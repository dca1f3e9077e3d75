import { movedBy } from '@/lib/geo/offset';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import {
  adminApi,
  expect,
  expectAccessible,
  expectNoOverflow,
  hideChanges,
  signIn,
  test,
} from './support';
import { button, dialog } from './support/mission';
import { open } from './support/open';

async function sendFile(method: string, path: string, body: string) {
  const headers = { cookie: process.env.E2E_ADMIN_COOKIE as string };
  const response = await fetch(`${process.env.E2E_URL}/api/v1${path}`, { method, headers, body });
  expect(response.ok, await response.text()).toBe(true);
}

/** Presses a dialog's deliberate button once it has woken. */
async function confirm(page, name: string) {
  await expect(button(dialog(page), name)).toBeEnabled();
  await button(dialog(page), name).dblclick();
}

test('skipped rows and lapsed results stop a sign-off until a person answers for them', async ({
  page,
  guard,
}) => {
  guard.allow(/status of 409/);
  const origin = { lat: 46.31, lon: 31.2 };
  const { id } = await adminApi('POST', '/missions', { location: 'Orchard', ...origin });
  const geometry = rectangle(origin, 0, 0, 40, 40);
  const zone = (await adminApi('POST', `/missions/${id}/zones`, { geometry })).id;
  const path = `/dashboard/missions/${id}?stage=fly`;
  await signIn(page, 'operator');
  await open(page, path);

  await button(page, 'Add without a log').click();
  await dialog(page).getByRole('radio', { name: 'Magnetometer' }).check();
  await page.getByLabel('Swath (m)').fill('12');
  await page.getByLabel('Accuracy (m)').fill('0.5');
  await page.getByLabel('Height limit (m)').fill('');
  await button(dialog(page), 'Add flight').click();
  await expect(page.getByLabel('Height limit (m)')).toBeFocused();
  await page.getByLabel('carried or towed').check();
  await expectAccessible(page);
  await button(dialog(page), 'Add flight').click();
  await expect(page.getByText('Carried or towed', { exact: true })).toBeVisible();

  const [{ id: flight }] = (await adminApi('GET', `/missions/${id}/flights`)).items;
  const sendLog = (lines: number) =>
    sendFile('PUT', `/flights/${flight}/track`, logOf(origin, mown(40, spaced(lines, 10))));
  await sendLog(4);
  const { lat, lon } = movedBy(origin, 20, 90);
  const picks = `ref,lat,lon\nP-1,${lat},${lon}\nP-2,north,${lon}\n`;
  const query = `filename=picks.csv&flight=${flight}&skipBad=true`;
  await sendFile('POST', `/missions/${id}/imports?${query}`, picks);

  await open(page, `${path}&chosen=${zone}`);
  await expect(page.getByText('1 row of picks.csv was skipped')).toBeVisible();
  await expect(button(page, 'Sign off')).toBeDisabled();
  await page.getByRole('button', { name: flight }).filter({ hasText: 'Rows skipped' }).click();
  await button(page, 'Waive skipped rows').click();
  await expect(dialog(page)).toContainText('P-2');
  await page.getByLabel('Reason').fill('The base station');
  await expectAccessible(page);
  await expectNoOverflow(page);
  await confirm(page, 'Waive skipped rows');
  await expect(page.getByText('1 skipped row of picks.csv: The base station')).toBeVisible();
  await adminApi('POST', `/zones/${zone}/sign-off`, {});

  await button(page, 'Take back').click();
  await page.getByLabel('Reason').fill('Half the file');
  await confirm(page, 'Take back results');
  await expect(button(page, 'Nothing more found')).toBeVisible();
  expect((await adminApi('GET', `/zones/${zone}`)).status).toBe('SCANNING');

  // A colleague replaces the log while the dialog is open.
  await button(page, 'Nothing more found').click();
  await hideChanges(page);
  await sendLog(5);
  await confirm(page, 'Nothing more found');
  await expect(dialog(page)).toContainText(`Someone changed ${flight}`);
  expect((await adminApi('GET', `/flights/${flight}`)).state).toBe('AWAITING_RESULTS');
});
