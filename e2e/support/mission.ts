import { adminApi } from './sign-in';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const dialog = (page) => page.getByRole('dialog').last();
export const row = (page, text) => page.getByRole('row').filter({ hasText: text });

/** A mission with detections T-0, T-1… on ground of its own. `list` is its page with them listed. */
export async function missionAt(lat, count, location = `Field at ${lat}`) {
  const { id } = await adminApi('POST', '/missions', { location, lat, lon: 25 });
  const items = Array.from({ length: count }, (_, index) => ({
    lat: lat + (index % 50) / 5000,
    lon: 25 + Math.floor(index / 50) / 5000,
    ref: `T-${index}`,
  }));
  const { ids } = await adminApi('POST', `/missions/${id}/detections`, items);
  const path = `/dashboard/missions/${id}`;
  return { id, ids, path, list: `${path}?tab=detections` };
}

/** Gives a verdict on `/targets/ID` or `/detections/ID` as it now stands. */
export async function adminVerdict(path: string, change: object) {
  const { version } = await adminApi('GET', path);
  return adminApi('PATCH', path, { ...change, version });
}
