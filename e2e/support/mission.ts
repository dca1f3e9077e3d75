import { adminApi } from './sign-in';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const dialog = (page) => page.getByRole('dialog').last();
export const row = (page, text) => page.getByRole('row').filter({ hasText: text });

/**
 * A mission on ground of its own, with detections … that are a target each. `ids` are the
 * first thousand targets, in the order of their list, and `list` is the page that shows it.
 */
export async function missionAt(lat, count, location = `Field at ${lat}`) {
  const { id } = await adminApi('POST', '/missions', { location, lat, lon: 25 });
  const items = Array.from({ length: count }, (_, index) => ({
    lat: lat + (index % 50) / 5000,
    lon: 25 + Math.floor(index / 50) / 5000,
    ref: `R-${index}`,
  }));
  const { ids: detections } = await adminApi('POST', `/missions/${id}/detections`, items);
  const targets = await adminApi('GET', `/missions/${id}/targets?limit=1000`);
  const ids = targets.items.map((target) => target.id);
  const path = `/dashboard/missions/${id}`;
  return { id, ids, detections, path, list: `${path}?tab=targets` };
}

/** Gives a verdict on `/targets/ID` as it now stands. */
export async function adminVerdict(path: string, change: object) {
  const { version } = await adminApi('GET', path);
  return adminApi('PATCH', path, { ...change, version });
}
