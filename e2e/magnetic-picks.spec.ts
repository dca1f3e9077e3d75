import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { adminApi, expect, expectAccessible, expectNoOverflow, signIn, test } from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const FIELD = 'test-support/magnetic/fence-and-rock';

test('a dropped log gives picks, which become targets once they are accepted', async ({ page }) => {
  const field = JSON.parse(readFileSync(`${FIELD}/field.json`, 'utf8'));
  const { id } = await adminApi('POST', '/missions', { ...field.mission, location: 'Поле' });
  const detections = async () =>
    (await adminApi('GET', `/missions/${id}/detections?limit=1000`)).items;
  await signIn(page, 'operator');
  await open(page, `/dashboard/missions/${id}?stage=fly`);

  await test.step('the log starts a run, which waits', async () => {
    const rows = gunzipSync(readFileSync(`${FIELD}/log.csv.gz`))
      .toString()
      .split('\n');
    const buffer = Buffer.from(rows.slice(0, rows.length / 2).join('\n'));
    await page
      .getByLabel('Choose files')
      .setInputFiles({ name: 'mag-1.csv', mimeType: 'text/csv', buffer });
    for (const setting of ['swathM', 'accuracyM', 'maxHeightM'])
      await page.locator(`[name="magnetometer.${setting}"]`).fill(String(field.flight[setting]));
    await button(page, 'Measure coverage').click();
    await expect(page.getByRole('link', { name: /Picks wait to be accepted/ })).toBeVisible({
      timeout: 60_000,
    });
    await page
      .getByRole('link', { name: /^Preview/ })
      .first()
      .click();
    await expect(page.getByText('A magnetometer cannot see plastic mines.')).toBeVisible();
    expect(await detections()).toEqual([]);
  });

  const count = page.getByRole('status').filter({ hasText: /nT or more/ });
  const counted = async () => parseInt(await count.innerText());
  await test.step('the count follows the threshold, and the choices outlast a reload', async () => {
    const atFirst = await counted();
    await page.getByLabel('Threshold as a number').fill('10');
    await expect(count).toContainText('of 10 nT');
    const raised = await counted();
    expect(raised).toBeLessThan(atFirst);
    await page.getByLabel('Keep pick 2', { exact: true }).uncheck();
    await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('heading', { name: 'Pick 3' })).toBeVisible();
    await expect(page.getByRole('img', { name: /^The measured and the fitted/ })).toBeVisible();
    await expectAccessible(page);
    await expectNoOverflow(page);
    await expect(page).toHaveURL(/pick=3/);
    await page.reload();
    await expect(count).toContainText(`${raised - 1} picks`);
  });

  const preview = page.url();
  const taken = await counted();
  await test.step('it reads in Ukrainian', async () => {
    await page.goto(preview.replace('/dashboard', '/uk/dashboard'));
    await expect(page.getByRole('img', { name: /^Виміряна й підібрана/ })).toBeVisible();
    await expectNoEnglish(page);
    await page.goto(preview);
  });

  await test.step('accepting asks why, and happens once', async () => {
    await button(page, 'Accept').click();
    const submit = button(dialog(page), `Accept ${taken} picks`);
    await submit.click();
    await expect(dialog(page).getByLabel('Reason')).toBeFocused();
    await dialog(page).getByLabel('Reason').fill('A marker stake');
    await submit.dblclick();
    await expect(page.getByText('Reason: A marker stake')).toBeVisible();
    await expect(page.getByText('Numbers of the dropped picks: 2.')).toBeVisible();
    await expect(button(page, 'Accept')).toBeHidden();
    await expect(page.getByText(/another window/)).toBeHidden();
    expect(await detections()).toHaveLength(taken);
    const saved = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Map as GeoTIFF' }).click();
    expect((await saved).suggestedFilename()).toMatch(/\.tif$/);
  });

  await test.step('a target shows its anomaly, with the verdicts in view', async () => {
    await page.goto(`/dashboard/missions/${id}?stage=review&mode=review`);
    await expect(
      page.getByRole('img', { name: /^The measured and the fitted/ }).first(),
    ).toBeVisible();
    await expect(page.getByRole('button', { name: /^Confirm/ })).toBeInViewport();
    await expectAccessible(page);
  });
});
