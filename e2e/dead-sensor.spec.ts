import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import { adminApi, expect, expectAccessible, signIn, test } from './support';
import { open } from './support/open';

test('a flight says how many legs its dead magnetometer left uncovered', async ({ page }) => {
  const origin = { lat: 46.52, lon: 31.43 };
  const { id } = await adminApi('POST', '/missions', { location: 'Vineyard', ...origin });
  await adminApi('POST', `/missions/${id}/zones`, { geometry: rectangle(origin, 0, 0, 40, 40) });
  const settings = { sensor: 'magnetometer', swathM: 12, accuracyM: 0.5, maxHeightM: null };
  const flight = await adminApi('POST', `/missions/${id}/flights`, settings);
  const body = logOf(origin, mown(40, spaced(4, 10)))
    .trim()
    .split('\n')
    .map((line, row) => `${line},${row === 0 ? 'TMI' : 50_400 + Math.min(row, 36)}`)
    .join('\n');
  const headers = { cookie: process.env.E2E_ADMIN_COOKIE as string };
  const url = `${process.env.E2E_URL}/api/v1/flights/${flight.id}/track`;
  expect((await fetch(url, { method: 'PUT', headers, body })).status).toBe(200);

  await signIn(page, 'operator');
  await open(page, `/dashboard/missions/${id}?stage=fly&chosen=${flight.id}`);
  await expect(page.getByText('36 legs with readings frozen at one value')).toBeVisible();
  await expectAccessible(page);
});
