import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { changeRole, invitePerson } from '@/lib/access/people';
import { countLiveKeys, createKey } from '@/lib/access/sensor-keys';
import { personById } from '@/lib/access/session';
import { database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { missions } from '@/lib/db/schema/survey';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { listDigLists } from '@/lib/survey/features/digs/lists/summaries';
import { listTeams, noteCopied, setGiven } from '@/lib/survey/features/digs/lists/teams';
import { lastUsedSettings } from '@/lib/survey/features/flights/read';
import { getRevision } from '@/lib/survey/views/console';
import { removeExample } from '@/lib/survey/views/example';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { withCapturedLog } from '@/test-support/in-process';
import { planSurvey, refusal } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { listMissionOperators, setOperator } from './operators';
import { getMission, listMissions } from './read';

describeOnOneDatabase('an operator’s own missions', () => {
  withCapturedLog();
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const newOperator = () => createPerson('operator', { allMissions: false });
  const idsOf = async ({ id }) => (await listMissions(await personById(id))).map((one) => one.id);

  test('are those that they made or were given, until an admin gives them all', async () => {
    const invited = await invitePerson(admin, { email: 'new@example.com', role: 'operator' });
    expect(invited.allMissions).toBe(false);
    const [given, other] = [await planSurvey(admin), await planSurvey(admin)];
    const made = await planSurvey(await personById(invited.id));
    await setOperator(admin, given.id, invited.id, true);
    expect(await idsOf(invited)).toEqual([made.id, given.id]);
    expect(await listMissionOperators(admin, made.id)).toMatchObject([{ given: true }]);

    await changeRole(admin, invited.id, { allMissions: true });
    expect(await idsOf(invited)).toContain(other.id);
    await changeRole(admin, invited.id, { allMissions: false });
    await setOperator(admin, given.id, invited.id, false);
    expect(await idsOf(invited)).toEqual([made.id]);
  });

  test('are none for someone who becomes an operator again', async () => {
    const person = await createPerson('operator');
    await planSurvey(person);
    await changeRole(admin, person.id, { role: 'client' });
    expect(await changeRole(admin, person.id, { role: 'operator' })).toMatchObject({
      allMissions: false,
    });
    expect(await idsOf(person)).toEqual([]);
  });

  test('cannot be given to a client, nor by an operator', async () => {
    const [client, operator] = [await createPerson('client'), await newOperator()];
    const { id } = await planSurvey(operator);
    expect((await refusal(setOperator(admin, id, client.id, true))).status).toBe(409);
    expect((await refusal(changeRole(admin, client.id, { allMissions: true }))).status).toBe(409);
    expect((await refusal(setOperator(operator, id, operator.id, true))).status).toBe(403);
    const own = changeRole(operator, operator.id, { allMissions: true });
    expect((await refusal(own)).status).toBe(403);
  });

  test('are all that their totals, lists, settings and polls tell of', async () => {
    const operator = await newOperator();
    const before = [await getSummary(operator), await getRevision(operator)];
    const field = await planDigs(admin, [], { a: [0, 0] });
    await createKey(admin, { name: 'Theirs', missions: [field.id] });

    expect([await getSummary(operator), await getRevision(operator)]).toEqual(before);
    expect(await listDigLists(operator)).toEqual([]);
    expect(await lastUsedSettings(operator)).toEqual([]);
    expect((await refusal(getMission(operator, field.id))).status).toBe(404);
    expect((await refusal(getDigList(operator, field.list.id))).status).toBe(404);

    await setOperator(admin, field.id, operator.id, true);
    expect(await listDigLists(operator)).toMatchObject([{ id: field.list.id }]);
    expect(await lastUsedSettings(operator)).toMatchObject([{ sensor: 'camera' }]);
    expect(await countLiveKeys(operator)).toEqual({ heard: 0, keys: 1 });
  });

  test('do not include an example that someone else added', async () => {
    const example = { location: 'Example', lat: 0, lon: 0, radiusKm: 1, example: true };
    await (await database()).insert(missions).values(example);
    expect((await refusal(removeExample(await newOperator()))).status).toBe(404);
  });

  test('are the only ones whose teams they see, beside those with no list', async () => {
    const operator = await newOperator();
    const [own, other, shared, free] = await Promise.all(
      [1, 2, 3, 4].map(() => createPerson('team')),
    );
    const give = async (by, teams) => {
      const field = await planTargets(by, { lat: by === admin ? -30 : -33, lon: 20 });
      await field.importRows({ a: [0, 0] });
      const { id } = await issueDigList(by, field.id, { targets: [(await field.holding('a')).id] });
      for (const team of teams) await setGiven(admin, id, team.id, true);
    };
    await give(admin, [other, shared]);
    await give(operator, [own, shared]);
    const seenBy = async (actor) => {
      const teams = await listTeams(actor);
      return [own, other, shared, free].filter((team) => teams.some(({ id }) => id === team.id));
    };
    expect(await seenBy(operator)).toEqual([own, shared, free]);
    expect(await seenBy(admin)).toEqual([own, other, shared, free]);
  });

  test('are the only ones whose live ordnance they are mailed about', async () => {
    const [own, other] = [await newOperator(), await newOperator()];
    const trusted = await createPerson('operator');
    const field = await planDigs(own, [], { a: [0, 0] });
    await field.find(own, 'a', 'ordnance');
    const mailed = (await (await database()).select().from(outbox))
      .filter(({ message }) => message.subject.includes(field.id))
      .map(({ message }) => message.to);
    expect(mailed).toEqual(expect.arrayContaining([admin.email, own.email, trusted.email]));
    expect(mailed).not.toContain(other.email);
  });

  test('still take ordnance from the phone of one who has lost the mission', async () => {
    const operator = await newOperator();
    const field = await planDigs(admin, [], { a: [0, 0] });
    await setOperator(admin, field.id, operator.id, true);
    await noteCopied(operator, field.list.id);
    await setOperator(admin, field.id, operator.id, false);

    const sent = { id: randomUUID(), outcome: 'ordnance', listId: field.list.id };
    const { finding } = await recordFinding(operator, field.ids.a, sent);
    expect(finding).toEqual({ id: sent.id, receivedAt: expect.any(String) });
    expect(await field.status('a')).toBe('CONFIRMED');
  });
});
