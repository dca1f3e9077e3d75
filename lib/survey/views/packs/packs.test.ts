import { createHash } from 'node:crypto';
import { beforeAll, expect, jest, test } from '@jest/globals';
import { database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { recordMissionItem } from '@/lib/survey/features/digs/findings/record';
import { storeImport } from '@/lib/survey/features/imports/store';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { updateMission } from '@/lib/survey/features/missions/write';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { signOffZone, withdrawSignOff } from '@/lib/survey/features/zones/sign-off';
import { updateZone } from '@/lib/survey/features/zones/write';
import { getRevision } from '@/lib/survey/views/console';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { filesOfPack, textOf, zipOfPack } from '@/test-support/packs';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { issuePack } from './issue';
import { downloadPack, getPack, listPacks } from './read';

describeOnOneDatabase('packs', () => {
  let admin, operator, client, stranger, team;
  beforeAll(async () => {
    jest.spyOn(console, 'info').mockImplementation(() => {});
    admin = await createPerson('admin');
    operator = await createPerson('operator');
    client = await createPerson('client');
    stranger = await createPerson('client');
    team = await createPerson('team');
  });
  const issue = ({ id }, body?, options?) => issuePack(operator, id, body, options);

  test('a pack is superseded by a change, but not by another pack or by sharing', async () => {
    const survey = await planSurvey(operator);
    const [detection] = await survey.add(survey.at(0, 0));
    const revision = await getRevision(operator);
    const first = await issue(survey);
    expect(await getRevision(operator)).not.toBe(revision);
    const zip = await zipOfPack(operator, first.id);
    expect(createHash('sha256').update(zip).digest('hex')).toBe(first.sha256);

    await setShared(admin, survey.id, client.id, true);
    await Promise.all([issue(survey), issue(survey, { locale: 'uk' })]);
    const states = async () =>
      (await listPacks(client, survey.id)).map(({ number, superseded }) => [number, superseded]);
    expect(await states()).toEqual([3, 2, 1].map((number) => [number, false]));

    await reviewTargetOf(operator, detection, { status: 'CONFIRMED' });
    await issue(survey);
    expect(await states()).toEqual([4, 3, 2, 1].map((number) => [number, number < 4]));
    expect(await zipOfPack(client, first.id)).toEqual(zip);
  });

  test('it is titled interim until the mission is complete, in the chosen language', async () => {
    const survey = await planSurvey(operator);
    const early = await issue(survey, { locale: 'uk' });
    for (const status of ['ACTIVE', 'COMPLETE'])
      await updateMission(operator, survey.id, { status });
    const last = await issue(survey);
    expect([early.interim, last.interim]).toEqual([true, false]);
    expect((await filesOfPack(operator, early.id))['report.html']).toMatch(
      /<html lang="uk">.*<title>Проміжний звіт/,
    );
    expect(textOf((await filesOfPack(operator, last.id))['report.html'])).not.toMatch(/interim/i);
  });

  test('a request sent again with its key issues one pack', async () => {
    const survey = await planSurvey(operator);
    const idempotency = { key: survey.id, fingerprint: 'same' };
    const [one, two] = await Promise.all([1, 2].map(() => issue(survey, {}, { idempotency })));
    expect(two).toEqual(one);
    expect(await listPacks(operator, survey.id)).toHaveLength(1);
  });

  test('only staff issue one, and only those who may read the mission get it', async () => {
    const survey = await planSurvey(operator);
    await setShared(admin, survey.id, client.id, true);
    const { id } = await issue(survey);
    expect((await refusal(issuePack(client, survey.id))).status).toBe(403);
    await setShared(admin, survey.id, client.id, false);
    for (const actor of [client, stranger, team])
      expect((await refusal(zipOfPack(actor, id))).status).toBe(404);
  });

  test('a zip of several stored parts is read back exactly, across their edges', async () => {
    const survey = await planSurvey(operator);
    const noise = (n) =>
      createHash('shake256', { outputLength: 3000 }).update(`${n}`).digest('base64');
    const detections = Array.from({ length: 100 }, (_, n) => ({
      ...survey.at(n, 0),
      notes: noise(n),
    }));
    const file = { filename: 'a.csv', detections, zones: [], skipped: [], ignored: [] };
    await storeImport(operator, survey.id, file);
    const { id, sizeBytes, sha256 } = await issue(survey);
    expect(sizeBytes).toBeGreaterThan(1_100_000);

    const zip = await zipOfPack(operator, id);
    expect(createHash('sha256').update(zip).digest('hex')).toBe(sha256);
    const request = new Request('http://localhost/', {
      headers: { range: 'bytes=999990-1000009' },
    });
    const part = await (await downloadPack(operator, id, request)).arrayBuffer();
    expect(Buffer.from(part)).toEqual(zip.subarray(999_990, 1_000_010));
  });

  /** A shared mission whose one zone is signed off in two packs. */
  async function handedOver() {
    const survey = await planSurvey(operator);
    const zone = await survey.addZone();
    await scan(operator, zone, 1);
    await signOffZone(operator, zone, {});
    await setShared(admin, survey.id, client.id, true);
    await issue(survey);
    const pack = await issue(survey);
    async function mails() {
      const queued = await (await database()).select().from(outbox);
      return queued
        .map(({ message }) => message)
        .filter(({ subject }) => subject.startsWith(`${survey.id}: a sign-off`));
    }
    return { ...survey, zone, pack, mails };
  }

  test.each([
    ['it is withdrawn', ({ zone }) => withdrawSignOff(operator, zone, { note: 'A doubt' })],
    [
      'the zone is redrawn',
      ({ zone, box }) => updateZone(operator, zone, { geometry: box(-1, -1, 2, 1) }),
    ],
    [
      'ground is excluded',
      ({ zone, box }) =>
        addExclusion(operator, zone, { geometry: box(0, 0, 0.5, 0.5), reason: 'Pond' }),
    ],
    [
      'a team finds ordnance',
      ({ id, at }) =>
        recordMissionItem(operator, id, {
          id: crypto.randomUUID(),
          outcome: 'ordnance',
          ...at(0.5, 0.5),
        }),
    ],
    [
      'another mission reports a hazard',
      async ({ origin, at }) => (await planSurvey(operator, origin)).add(at(0.5, 0.5)),
    ],
  ])('admins and its clients are mailed once about a sign-off when %s', async (_when, act) => {
    const survey = await handedOver();
    await act(survey);
    await survey.add(survey.at(0, 0));
    const mails = await survey.mails();
    expect(mails.map(({ to }) => to).sort()).toEqual([admin.email, client.email]);
    expect(mails[0].text).toContain(`Zones: ${survey.zone}\nPack numbers: 1, 2\n`);
    expect(mails[0].text).not.toMatch(/\d\.\d|[DT]-\d/);
    expect(await getPack(client, survey.pack.id)).toMatchObject({
      superseded: true,
      voidedZones: [survey.zone],
    });
  });

  test('nobody is mailed about a later sign-off that no pack holds', async () => {
    const { zone, mails } = await handedOver();
    await withdrawSignOff(operator, zone, { note: 'A doubt' });
    await signOffZone(operator, zone, {});
    await withdrawSignOff(operator, zone, { note: 'Another' });
    expect(await mails()).toHaveLength(2);
  });

  test('a hazard of another mission makes the zone a threat, and is not in the pack', async () => {
    const survey = await handedOver();
    const neighbour = await planSurvey(operator, survey.origin);
    const [hazard] = await neighbour.add({ ...survey.at(0.123, 0.456), ref: 'Their secret' });
    const files = await filesOfPack(client, (await issuePack(admin, survey.id)).id);
    expect(textOf(files['report.html'])).toContain('It is not recorded in this mission');
    for (const told of [neighbour.id, hazard, 'Their secret', '30.000123'])
      expect(Object.keys(files).filter((name) => files[name].includes(told))).toEqual([]);
  });
});
