import type { Page } from '@playwright/test';
import { movedBy } from '@/lib/geo/offset';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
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
import { button, dialog, row } from './support/mission';
import { open } from './support/open';

const origin = { lat: 24.5, lon: -41 };
const at = (eastM: number, northM: number) => movedBy(origin, eastM, northM);

async function send(page: Page, method: string, path: string, data: unknown) {
  const response = await page.request.fetch(`/api/v1${path}`, { method, data });
  expect(response.ok(), await response.text()).toBe(true);
  return response.json();
}

async function submit(page: Page, name: string) {
  await button(dialog(page), name).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

test('an admin runs a blind trial, from the file of seeds to the reveal', async ({
  page,
  otherPage: operator,
  guard,
}) => {
  test.slow();
  guard.allow(/status of (409|422)/);
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', ...origin });
  const geometry = rectangle(origin, 0, 0, 100, 40);
  const zone = await adminApi('POST', `/missions/${id}/zones`, { geometry });
  const path = `/dashboard/missions/${id}`;
  await signIn(page, 'admin');
  await signIn(operator, 'operator');
  await open(page, path);
  await page.getByRole('link', { name: /Blind trial No seeds yet/ }).click();
  await expect(page.getByText('No seeds have been entered')).toBeVisible();

  // Latitude and longitude are the wrong way round, so the file gets the usual question.
  const rows = [10, 30, 50, 70].map((eastM, index) => {
    const { lat, lon } = at(eastM, 15);
    return `К-${index + 1},${lon},${lat},ТМ-62М,0.${index * 2}`;
  });
  const buffer = Buffer.from(['ref,lat,lon,model,depth_m', ...rows].join('\n'));
  await button(page, 'Import seeds').click();
  await page
    .getByLabel('Choose a file of seeds')
    .setInputFiles({ name: 'seeds.csv', mimeType: 'text/csv', buffer });
  await button(page, 'Exchange them').click();
  await expect(dialog(page)).toContainText('New seeds: 4; already entered: 0');
  await expectAccessible(page);
  await submit(page, 'Import');
  await button(page, 'Remove seed К-4').click();
  await submit(page, 'Remove the seed');
  await button(page, 'Add a seed').click();
  await dialog(page).getByLabel('Ref').fill('К-5');
  await dialog(page)
    .getByLabel('Position')
    .fill(Object.values(at(90, 25)).join(', '));
  await submit(page, 'Save the seed');
  await button(page, 'Correct seed К-5').click();
  await dialog(page).getByLabel('Model').fill('ПМН-2');
  // A colleague's correction, made while the form is open, must stay.
  const added = (await adminApi('GET', `/missions/${id}/seeds`)).items.at(-1);
  await adminApi('PATCH', `/missions/${id}/seeds/${added.id}`, { depthM: 0.15 });
  await submit(page, 'Save the seed');
  await expect(row(page, 'К-5')).toContainText('ПМН-20.15 m');
  await expect(page.getByText('No flight’s results have been scored')).toBeVisible();

  const settings = { sensor: 'magnetometer', swathM: 12, accuracyM: 0.4, maxHeightM: null };
  const flight = await send(operator, 'POST', `/missions/${id}/flights`, settings);
  await send(
    operator,
    'PUT',
    `/flights/${flight.id}/track`,
    logOf(origin, mown(100, spaced(4, 10))),
  );
  const picks = [at(10.2, 15), at(30, 15.4), at(50.6, 15), at(60, 30)].map((place, index) => ({
    ...place,
    confidence: 0.9 - index / 10,
  }));
  await send(operator, 'POST', `/flights/${flight.id}/detections`, picks);
  for (const status of ['CONFIRMED', 'REMOVED']) {
    const targets = await adminApi('GET', `/missions/${id}/targets`);
    const items = targets.items.map(({ id, version }) => ({ id, version }));
    await send(operator, 'POST', `/missions/${id}/target-reviews`, { status, items });
  }
  await refresh(page);
  await expect(page.getByRole('region', { name: 'Score' })).toContainText(
    '3 of 4 seeds were detected. A count of this size shows only that the detection rate is at least 30% and at most 95%',
  );
  await page.getByRole('button', { name: /К-5 · Covered, but not seen/ }).click();

  await open(operator, `${path}?stage=handOver&chosen=${zone.id}`);
  await operator.getByRole('button', { name: /^Sign off/ }).click();
  await dialog(operator)
    .getByRole('button', { name: /^Sign off/ })
    .click();
  await expect(dialog(operator)).toContainText('The quality check has not passed');
  await expect(operator.getByText('Blind trial')).toHaveCount(0);

  await refresh(page);
  await expect(page.getByText('Seed К-5 was missed.')).toBeVisible();
  await expectAccessible(page);
  await expectNoOverflow(page);
  await button(page, 'Record the cause').click();
  await dialog(page).getByLabel('Cause').fill('Пластиковий корпус');
  await dialog(page).getByLabel('What was done').fill('Додано тепловізор');
  await submit(page, 'Record for good');
  await dialog(operator)
    .getByRole('button', { name: /^Sign off/ })
    .click();
  await expect(operator.getByRole('dialog')).toHaveCount(0);

  await button(page, 'Reveal the trial').click();
  await submit(page, 'Reveal for good');
  await expect(button(page, 'Add a seed')).toHaveCount(0);
  await refresh(operator);
  await operator.getByRole('link', { name: /Blind trial Revealed, with 4 seeds/ }).click();
  await expect(operator.getByRole('region', { name: 'Misses: 1' })).toContainText('К-5');
  await expect(operator.getByText('Not blind')).toHaveCount(0);
  await open(operator, `/uk${path}/trial`);
  await expect(operator.getByRole('application')).toBeVisible();
  await expectNoEnglish(operator);
});

test('the reveal asks which finds were seeds, and the first page says what was first found', async ({
  page,
}) => {
  const centre = { lat: 24.7, lon: -41 };
  const seeds = [10, 30, 50, 70].map((eastM, index) => ({
    ref: `К-${index + 1}`,
    ...movedBy(centre, eastM, 15),
  }));
  const { id } = await adminApi('POST', '/missions', { location: 'Поле', ...centre });
  const mission = `/missions/${id}`;
  await adminApi('POST', `${mission}/zones`, { geometry: rectangle(centre, 0, 0, 100, 40) });
  await adminApi('POST', `${mission}/zones`, { geometry: rectangle(centre, 0, 60, 100, 90) });
  await adminApi('POST', `${mission}/seeds`, seeds);
  const flight = await adminApi('POST', `${mission}/flights`, {
    sensor: 'camera',
    swathM: 12,
    accuracyM: 0.4,
  });
  const picks = seeds.map((seed, index) => movedBy(seed, index > 0 ? 2 : 0, 0));
  await adminApi('POST', `/flights/${flight.id}/detections`, picks);
  await adminApi('PATCH', `${mission}/trial`, { haloM: 3 });
  const { items } = await adminApi('GET', `${mission}/targets`);
  for (const [index, outcome] of ['removed', 'removed', 'ordnance'].entries()) {
    const finding = { id: crypto.randomUUID(), outcome, by: 'Група 1', model: 'ТМ-62М' };
    await adminApi('POST', `/targets/${items[index].id}/findings`, finding);
  }

  await signIn(page, 'admin');
  await open(page, `/dashboard${mission}/trial`);
  await expect(page.getByRole('region', { name: 'Score' })).toContainText('At first, 1 of 4 seeds');
  await button(page, 'Reveal the trial').click();
  await dialog(page).getByLabel('It was the seed').first().check();
  for (const index of [1, 2])
    await dialog(page).getByLabel('It was real ordnance').nth(index).check();
  await expectAccessible(page);
  await expectNoOverflow(page);
  await submit(page, 'Reveal for good');

  await open(page, `/dashboard${mission}/report`);
  for (const text of [
    'found 2 items of ordnance',
    'first detected 1 of 4 to within 1 m',
    'are not yet surveyed',
  ])
    await expect(page.locator('.cover')).toContainText(text);
  await open(page, `/uk/dashboard${mission}/report`);
  await expectNoEnglish(page);
});
