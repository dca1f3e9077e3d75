import { expect, test } from '@jest/globals';
import { database } from '@/lib/db';
import { history, missions } from '@/lib/db/schema/survey';
import { idNumber } from '@/lib/records/ids';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { planSurvey } from '@/test-support/survey';
import { listDetections } from './features/detections/read';
import { listHistory } from './features/missions/history';
import { getConsoleView } from './views/console';
import { getReport } from './views/packs/snapshot';

const HOST_LIMIT_BYTES = 4_500_000;

/** Follows `next` to the end, and checks that a host would pass each page. */
async function allPages(read) {
  const items = [];
  for (let cursor, page; cursor !== null; cursor = page.next) {
    page = await read({ cursor });
    expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(HOST_LIMIT_BYTES);
    items.push(...page.items);
  }
  return items;
}

describeOnDatabase('postgres', 'long lists', () => {
  test('the dashboard shows 500 missions a page at a time, and counts them all', async () => {
    const operator = await createPerson('operator');
    const place = { location: 'Field', lat: 0, lon: 0, radiusKm: 5, status: 'ACTIVE' };
    await (await database()).insert(missions).values(Array.from({ length: 500 }, () => place));

    const listed = new Set();
    for (let page = 1; page <= 20; page++) {
      const view = await getConsoleView(operator, { page });
      expect(view.missions).toHaveLength(25);
      expect(view.allMissions).toMatchObject({ total: 500, active: 500, page, pages: 20 });
      for (const { id } of view.missions) listed.add(id);
    }
    expect(listed.size).toBe(500);

    const pageOf = async (wanted) => (await getConsoleView(operator, wanted)).allMissions.page;
    expect(await pageOf({ mission: 'M-030' })).toBe(19);
    expect([
      await pageOf({ page: 99 }),
      await pageOf({ page: NaN }),
      await pageOf({ page: -1 }),
    ]).toEqual([20, 1, 1]);
  });

  test('history with large outlines comes whole, in pages that a host passes', async () => {
    const operator = await createPerson('operator');
    const { id } = await planSurvey(operator);
    const geometry = { coordinates: Array(40_000).fill([30.123456789012, 50.123456789012]) };
    const entry = { missionId: idNumber('mission', id), by: 'a', action: 'zone-reshaped' };
    for (let count = 0; count < 5; count++)
      await (await database()).insert(history).values({ ...entry, details: { count, geometry } });

    const items = await allPages((query) => listHistory(operator, id, query));
    expect(items.map(({ details }) => details.count)).toEqual([4, 3, 2, 1, 0, undefined]);
    expect(items[0].details.geometry.coordinates).toHaveLength(40_000);
    expect((await getReport(operator, id)).history.items).toHaveLength(6);
  });

  test('detections with large attributes come whole, in pages that a host passes', async () => {
    const operator = await createPerson('operator');
    const { id, at, add } = await planSurvey(operator);
    const large = (_, index) => ({ ...at(index, 0), attributes: { raw: 'ї'.repeat(500_000) } });
    const ids = await add(...Array.from({ length: 6 }, large));
    const items = await allPages((query) => listDetections(operator, id, query));
    expect(items.map((item) => item.id)).toEqual(ids);
  });
});
