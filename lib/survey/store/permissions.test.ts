import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { actorForKey, createKey, listKeys, revokeKey } from '@/lib/access/sensor-keys';
import { database, rows } from '@/lib/db';
import { getDetection, listDetections } from '@/lib/survey/features/detections/read';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { listHistory } from '@/lib/survey/features/missions/history';
import { listMissions } from '@/lib/survey/features/missions/read';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { getConsoleView, getRevision } from '@/lib/survey/views/console';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';

describeOnDatabases('who sees and changes what', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const statusOf = async (call) => (await refusal(call)).status;

  test("a client learns that another survey's hazard is in their zone, and nothing else of it", async () => {
    const client = await createPerson('client');
    const theirs = await planSurvey(admin);
    const other = await planSurvey(admin, theirs.origin);
    const zone = await theirs.addZone();
    const otherZone = await other.addZone();
    await scan(admin, zone, 1);
    await signOffZone(admin, zone, {});
    await setShared(admin, theirs.id, client.id, true);
    const before = await getRevision(client);

    await other.add(other.at(9, 9));
    expect(await getRevision(client)).toBe(before);
    const [hidden] = await other.add(other.at(0, 0));
    expect(await getRevision(client)).not.toBe(before);

    const view = await getConsoleView(client, { mission: other.id, zone: otherZone });
    expect(view).toMatchObject({
      missions: [{ id: theirs.id, openTargets: 0 }],
      zones: [{ id: zone, status: 'THREAT' }],
      radar: { total: 0 },
      summary: { activeDetections: 0, threatLevel: 'UNKNOWN', systemStatus: null },
    });
    const all = JSON.stringify([
      view,
      await getZone(client, zone),
      await listHistory(client, theirs.id),
    ]);
    for (const secret of [hidden, other.id, otherZone]) expect(all).not.toContain(secret);
    expect(await statusOf(getDetection(client, hidden))).toBe(404);
    expect(await statusOf(listDetections(client, theirs.id, { zone: otherZone }))).toBe(404);
    expect(await statusOf(reportDetections(client, theirs.id, [theirs.at(0, 0)]))).toBe(403);

    await setShared(admin, theirs.id, client.id, false);
    expect(await listMissions(client)).toEqual([]);
  });

  test('a key adds to its own missions, reads only with that right, and never reviews or signs', async () => {
    const [mine, other] = [await planSurvey(admin), await planSurvey(admin)];
    const zone = await mine.addZone();
    const writer = await actorForKey(
      (await createKey(admin, { name: 'Drone 1', missions: [mine.id] })).key,
    );
    const reader = await actorForKey(
      (await createKey(admin, { name: 'GIS', missions: [mine.id], canRead: true })).key,
    );

    const {
      ids: [found],
    } = await reportDetections(writer, mine.id, [mine.at(0, 0)]);
    expect(await statusOf(reportDetections(writer, other.id, [other.at(0, 0)]))).toBe(404);
    for (const call of [
      () => listMissions(writer),
      () => getSummary(writer),
      () => getDetection(writer, found),
      () => reportDetections(reader, mine.id, [mine.at(1, 0)]),
      () => reviewTargetOf(reader, found, { status: 'DISMISSED' }),
      () => signOffZone(reader, zone, {}),
    ]) {
      expect(await statusOf(call())).toBe(403);
    }
    expect(await listMissions(reader)).toMatchObject([{ id: mine.id }]);
    expect((await getDetection(reader, found)).createdBy).toBe('Drone 1');
  });

  test('a new key states its missions, and writes beside reading only if that is asked for', async () => {
    const rights = async (grant) => {
      const { key } = await createKey(admin, { name: 'Key', missions: null, ...grant });
      const { canRead, canWrite } = await actorForKey(key);
      return { canRead, canWrite };
    };
    expect(await rights({})).toEqual({ canRead: false, canWrite: true });
    expect(await rights({ canRead: true })).toEqual({ canRead: true, canWrite: false });
    const both = { canRead: true, canWrite: true };
    expect(await rights(both)).toEqual(both);
    expect(await statusOf(rights({ canWrite: false }))).toBe(422);
    expect(await statusOf(rights({ missions: undefined }))).toBe(422);
  });

  test('a key is stored hashed, ends when revoked or expired, and System Status counts the sensors’ in force', async () => {
    const db = await database();
    await db.execute(sql`delete from sensor_keys`);
    expect((await getSummary(admin)).systemStatus).toBeNull();
    const keys = [];
    for (const name of ['heard', 'long ago', 'silent', 'revoked', 'expired'])
      keys.push(await createKey(admin, { name, missions: null }));
    for (const index of [0, 1, 3, 4]) await actorForKey(keys[index].key);
    await actorForKey(
      (await createKey(admin, { name: 'QGIS', missions: null, canRead: true })).key,
    );
    await revokeKey(admin, keys[3].id);
    await db.execute(
      sql`update sensor_keys set expires_at = now() - interval '1 second' where name = 'expired'`,
    );
    await db.execute(
      sql`update sensor_keys set last_heard_at = now() - interval '16 minutes' where name = 'long ago'`,
    );

    expect([
      await actorForKey(keys[3].key),
      await actorForKey(keys[4].key),
      await actorForKey(''),
    ]).toEqual([null, null, null]);
    expect((await getSummary(admin)).systemStatus).toEqual({ value: 1 / 3, heard: 1, keys: 3 });
    expect(
      JSON.stringify([await rows(db, sql`select * from sensor_keys`), await listKeys(admin)]),
    ).not.toContain(keys[0].key.slice(4));
  });
});
