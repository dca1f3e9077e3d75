import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { idNumber } from '@/lib/records/ids';
import { changeMission } from '@/lib/survey/change';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { recordMissionItem } from '@/lib/survey/features/digs/findings/record';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { updateMission } from '@/lib/survey/features/missions/write';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { planSurvey, refusal } from '@/test-support/survey';
import { lockGround } from './locks';
import { requireMission } from './permissions';

describeOnDatabase('postgres', 'while one mission is being changed', () => {
  let operator;
  beforeAll(async () => void (operator = await createPerson('operator')));

  async function planAt(lat, lon, radiusKm = 5) {
    const survey = await planSurvey(operator, { lat, lon });
    await updateMission(operator, survey.id, { radiusKm });
    return survey;
  }
  const whileChanging = ({ id }, work) =>
    changeMission(operator, { missionId: idNumber('mission', id) }, work);

  /** Whether a change to the mission could start now, in any instance. */
  const isFree = async ({ id }) =>
    (await database())
      .transaction(async (tx) => {
        await tx.execute(sql`set local lock_timeout = 1`);
        await lockGround(tx, idNumber('mission', id));
        return true;
      })
      .catch((error) => (error.code === 'busy' ? false : Promise.reject(error)));

  test.each([
    ['on the same ground waits', false, [10, 10], [10.01, 10]],
    ['that a search radius could reach waits', false, [20, 10], [20.1, 10]],
    ['whose wide radius covers it waits', false, [30, 10], [33.6, 10, 450]],
    ['across the 180th meridian waits', false, [-20, 179.99], [-20, -179.99]],
    ['across the pole waits', false, [89.98, 0], [89.98, 170]],
    ['400 km north does not wait', true, [50, 30], [53.6, 30]],
    ['100 km east does not wait', true, [-50, 30], [-50, 31.4]],
  ])('a mission %s', async (_name, expected, here, there) => {
    const [one, other] = [await planAt(...here), await planAt(...there)];
    expect(await whileChanging(one, () => isFree(other))).toBe(expected);
    expect(await whileChanging(other, () => isFree(one))).toBe(expected);
  });

  test('a mission waits where its team reported ordnance, however far away', async () => {
    const [one, other] = [await planAt(-35, -60), await planAt(-35, -40)];
    await recordMissionItem(operator, one.id, {
      id: randomUUID(),
      outcome: 'ordnance',
      ...other.origin,
    });
    expect(await whileChanging(one, () => isFree(other))).toBe(false);
  });

  test('a mission that moved away still waits, because its hazards stayed behind', async () => {
    const [stayed, moved] = [await planAt(0, 60), await planAt(0, 60)];
    await moved.add(moved.at(0, 0));
    await updateMission(operator, moved.id, { lat: 8, lon: 60 });
    expect(await whileChanging(stayed, () => isFree(moved))).toBe(false);
  });

  test('a preview of its own does not wait', async () => {
    const survey = await planAt(0, 80);
    const request = new Request('http://localhost', {
      method: 'POST',
      body: 'lat,lon\n0.01,80.01',
    });
    const preview = await whileChanging(survey, () =>
      importFile(operator, survey.id, { filename: 'a.csv', dryRun: 'true' }, request),
    );
    expect(preview).toMatchObject({ id: null, detections: 1 });
  });

  test('a distant one stores detections too, and their ids do not mix', async () => {
    const [one, other] = [await planAt(0, 100), await planAt(10, 100)];
    const [firstId, ids] = await whileChanging(one, async (change) => [
      await addDetections(change, [one.at(0, 0), one.at(1, 0)]),
      await other.add(other.at(0, 0)),
    ]);
    expect(idNumber('detection', ids[0])).toBe(firstId + 2);
  });

  test('positions checked against a mission that has since moved are not stored', async () => {
    const { id } = await planAt(0, 120);
    const checkedAgainst = await requireMission(operator, id, 'change');
    await updateMission(operator, id, { lat: 9 });
    expect(
      await refusal(changeMission(operator, checkedAgainst, async () => 'stored')),
    ).toMatchObject({
      status: 503,
      headers: { 'retry-after': '5' },
    });
  });
});
