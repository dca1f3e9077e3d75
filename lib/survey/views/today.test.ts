import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { database } from '@/lib/db';
import { jobs } from '@/lib/db/schema/jobs';
import { setEnquiryState } from '@/lib/enquiries/handling';
import { idNumber } from '@/lib/records/ids';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { updateMission } from '@/lib/survey/features/missions/write';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { enquire, withCapturedLog, withMailServer } from '@/test-support/in-process';
import { getRevision } from './console';
import { getToday } from './today';

describeOnOneDatabase('what needs someone today', () => {
  withCapturedLog();
  withMailServer();
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));

  // Far apart, so that none waits for an approval.
  let fields = 0;
  async function ownField() {
    const operator = await createPerson('operator', { allMissions: false });
    const field = await planDigs(
      operator,
      [],
      { a: [0, 0], b: [9, 0], c: [18, 0] },
      { lat: fields++ * 3, lon: 20 },
    );
    return { operator, ...field };
  }
  /** Each kind's count, in one mission or in all. */
  const counts = async (actor, id?) =>
    Object.fromEntries(
      (await getToday(actor)).flatMap(({ kind, places }) =>
        places.filter(({ mission }) => !id || mission?.id === id).map(({ count }) => [kind, count]),
      ),
    );

  test('live ordnance comes first, and stays through archiving until it is removed', async () => {
    const { operator, id, find } = await ownField();
    expect(await getToday(operator)).toEqual([]);
    await find(operator, 'b', 'nothing');
    const live = await find(operator, 'a', 'ordnance');
    await updateMission(operator, id, { archived: true });
    expect(await getToday(operator)).toMatchObject([
      { kind: 'live', places: [{ count: 1, mission: { id, archived: true } }] },
      { kind: 'findings', places: [{ count: 1 }] },
    ]);
    await find(operator, 'a', 'removed', { removes: live.id });
    expect(await counts(operator)).toEqual({ findings: 1 });
  });

  test('others’ missions are left out, and a client is told only of live ordnance', async () => {
    const [{ operator, id, find }, other] = [await ownField(), await ownField()];
    const client = await createPerson('client');
    await find(operator, 'a', 'ordnance');
    await find(operator, 'b', 'nothing');
    expect([await counts(other.operator), await counts(client)]).toEqual([{}, {}]);
    await setShared(admin, id, client.id, true);
    expect(await counts(client)).toEqual({ live: 1 });
  });

  test('a reported seed waits for admins alone', async () => {
    const { operator, id, find } = await ownField();
    await find(operator, 'a', 'seed');
    expect([await counts(admin, id), await counts(operator)]).toEqual([{ findings: 1 }, {}]);
  });

  test('failed jobs are those that the list of jobs shows', async () => {
    const { operator, id } = await ownField();
    const failed = (kind) => ({
      ...{ id: randomUUID(), ticket: randomUUID(), missionId: idNumber('mission', id), kind },
      ...{ actor: admin, input: {}, queue: 'small', state: 'FAILED', endedAt: new Date() },
    });
    await (await database()).insert(jobs).values(['import', 'export', 'magnetic'].map(failed));
    expect([await counts(admin, id), await counts(operator)]).toEqual([{ jobs: 2 }, { jobs: 1 }]);
  });

  test('a new enquiry shows to admins and refreshes their console, until it is handled', async () => {
    const operator = await createPerson('operator');
    const before = [await getRevision(admin), await getRevision(operator)];
    const { reference } = await enquire();
    expect((await counts(admin)).enquiries).toBe(1);
    expect((await counts(operator)).enquiries).toBeUndefined();
    expect(await getRevision(admin)).not.toBe(before[0]);
    expect(await getRevision(operator)).toBe(before[1]);
    await setEnquiryState(admin, reference, { state: 'handled' });
    expect((await counts(admin)).enquiries).toBeUndefined();
  });
});
