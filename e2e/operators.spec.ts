import { movedBy } from '@/lib/geo/offset';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog } from './support/mission';
import { open } from './support/open';

test('an admin gives an operator a mission, and approves its overlap with another', async ({
  page,
  otherPage: subcontractor,
}) => {
  const origin = { lat: -41.005, lon: -21.005, radiusKm: 1 };
  const plan = async (location: string, eastM: number) => {
    const { id } = await adminApi('POST', '/missions', { location, ...origin });
    await adminApi('POST', `/missions/${id}/detections`, [movedBy(origin, eastM, 0)]);
    return id;
  };
  const id = await plan('Поле', 0);
  const path = `/dashboard/missions/${id}`;
  const { email } = await signIn(subcontractor, 'operator', { allMissions: false });
  await signIn(page, 'admin');

  await open(page, path);
  await button(page, 'Share').click();
  await dialog(page).getByLabel(email).check();
  await expectAccessible(page);
  await button(dialog(page), 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await open(subcontractor, `${path}?stage=dig`);
  await subcontractor
    .getByRole('button', { name: /^Issue a dig list/ })
    .last()
    .click();
  await expect(dialog(subcontractor)).toContainText('The list will hold 1 target.');
  await button(dialog(subcontractor), 'Issue list').click();
  await subcontractor.waitForURL(/chosen=/);
  const list = new URL(subcontractor.url()).searchParams.get('chosen');

  const other = await plan('Чуже поле', 20);
  await open(subcontractor, '/dashboard');
  await expectAccessible(subcontractor);
  await subcontractor.getByRole('link', { name: /1 list may be missing a hazard/ }).click();
  await subcontractor.getByRole('listitem').filter({ hasText: 'STOP' }).click();
  await expect(subcontractor.getByText('Stop the teams on this list.')).toBeVisible();
  await subcontractor.goto(`/dashboard/dig-lists/${list}/sheet`);
  await expect(subcontractor.getByText('STOP. Another mission’s hazards')).toBeVisible();
  await subcontractor.setViewportSize({ width: 390, height: 800 });
  await subcontractor.goto(`/field#${list}`);
  await expect(subcontractor.getByText('STOP. Another mission’s hazards')).toBeVisible();
  await expect(subcontractor.getByRole('alert').filter({ hasText: 'STOP' })).toBeVisible();

  await open(page, `/uk${path}`);
  await button(page, 'Погодити перетин').click();
  await expectNoEnglish(page);
  await expectNoOverflow(page);
  await page.setViewportSize({ width: 1440, height: 900 });
  await open(page, path);
  await button(page, 'Approve overlap').click();
  await expect(dialog(page)).toContainText(`${other} · Чуже поле`);
  await expect(dialog(page)).toContainText(email);
  await expectAccessible(page);
  await button(dialog(page), 'Approve').click();
  await expect(button(page, 'Overlap approved')).toBeVisible();

  await subcontractor.goto(`/dashboard/dig-lists/${list}/sheet`);
  await expect(subcontractor.getByRole('cell', { name: 'Other mission' })).toBeVisible();
  await expect(subcontractor.getByText('STOP')).toHaveCount(0);

  await open(page, '/dashboard/people');
  const row = page.getByRole('listitem').filter({ has: button(page, `Change role: ${email}`) });
  await expect(row).toContainText('Operator · own missions only');
  await button(row, `Change role: ${email}`).click();
  await dialog(page).getByLabel('Give them all missions').check();
  await expectAccessible(page);
  await button(dialog(page), 'Save').click();
  await expect(row).toContainText('Operator · all missions');
  expect((await subcontractor.request.get(`/api/v1/missions/${other}`)).status()).toBe(200);
});
