import { beforeAll, expect, jest, test } from '@jest/globals';
import { changeRole } from '@/lib/access/people';
import { isLeftToSearch } from '@/lib/records/finding-facts';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { mergeTargets } from '@/lib/survey/features/targets/merge';
import { getTarget } from '@/lib/survey/features/targets/read';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { refusal } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { reviewTarget } from '@/test-support/verdicts';
import { issueDigList, previewDigList, withdrawDigList } from './issue';
import { getDigList } from './read';
import { listDigLists } from './summaries';
import { setGiven } from './teams';

describeOnOneDatabase('dig lists', () => {
  let admin, operator, team;
  beforeAll(async () => {
    jest.spyOn(console, 'info').mockImplementation(() => {});
    admin = await createPerson('admin');
    operator = await createPerson('operator');
    team = await createPerson('team');
  });

  test('a list remembers its targets, and says which have changed since', async () => {
    const rows = { a: [0, 0], b: [10, 0], c: [12, 0], d: [30, 0], e: [40, 0] };
    const field = await planDigs(operator, [team], rows);
    const issued = await getDigList(team, field.list.id);
    await field.fly('magnetometer', 0.3, { again: [0.4, 0] });
    await mergeTargets(operator, field.ids.b, { targets: [{ id: field.ids.c }] });
    await reviewTarget(operator, field.ids.d, { status: 'DISMISSED' });
    await field.find(team, 'e', 'scrap');

    const list = await getDigList(team, field.list.id);
    expect(list.entries.map(({ changes }) => changes)).toEqual([
      ['evidence', 'moved'],
      ['evidence', 'moved'],
      ['evidence', 'moved', 'merged'],
      ['status'],
      [],
    ]);
    expect(list.entries[0]).toMatchObject({ lon: issued.entries[0].lon, sensors: ['camera'] });
    expect(list).toMatchObject({ status: 'open', progress: { total: 5, done: 2, queued: 0 } });
  });

  test('ordnance reported under an earlier list is left to search, and the counts add up', async () => {
    const rows = { live: [0, 0], empty: [20, 0], shut: [40, 0], dug: [60, 0], wet: [80, 0] };
    const field = await planDigs(operator, [team], rows);
    await field.find(team, 'live', 'ordnance');
    await field.find(team, 'empty', 'nothing');
    const targets = Object.keys(rows).map((ref) => field.ids[ref]);
    const { id: listId } = await issueDigList(operator, field.id, { targets });
    await reviewTarget(operator, field.ids.shut, { status: 'DISMISSED' });
    await field.find(operator, 'dug', 'ordnance', { listId });
    await field.find(operator, 'wet', 'inaccessible', { listId });

    const { entries, progress } = await getDigList(operator, listId);
    expect(entries.map(isLeftToSearch)).toEqual([true, true, false, false, true]);
    expect(progress).toMatchObject({ total: 5, done: 2 });
  });

  test('no undo takes a listed target away', async () => {
    const field = await planDigs(operator, [], { a: [0, 0] });
    expect((await refusal(undoImport(operator, field.id, field.importId))).status).toBe(409);
  });

  test('a target on another open list gets a warning, and one on a finished list does not', async () => {
    const field = await planDigs(operator, [team], { a: [0, 0] });
    const again = { targets: [field.ids.a, field.ids.a] };
    const warning = [{ targetId: field.ids.a, listIds: [field.list.id] }];
    expect((await previewDigList(operator, field.id, again)).alreadyListed).toEqual(warning);
    await field.find(team, 'a', 'nothing');
    expect(await issueDigList(operator, field.id, again)).toMatchObject({
      alreadyListed: [],
      progress: { total: 1, done: 0 },
    });
  });

  test("it carries any mission's open targets within 50 m, with no more than their place and status", async () => {
    const field = await planDigs(operator, [team], { a: [0, 0] });
    await field.fly('camera', 0.3, { closed: [20, 0], far: [0, 51] });
    await reviewTarget(operator, (await field.holding('closed')).id, { status: 'DISMISSED' });
    const other = await planTargets(operator, field.origin);
    await other.importRows({ near: [0, -49] });
    for (const geometry of [field.box(0.2, 0.1, 0.3, 0.2), field.box(0.8, 0.8, 0.9, 0.9)])
      await addExclusion(operator, field.zone, { geometry, reason: 'Pond' });

    const list = await getDigList(team, field.list.id);
    const near = await other.holding('near');
    expect(list.neighbours).toEqual([
      { lat: near.lat, lon: near.lon, searchRadiusM: 3, status: 'UNREVIEWED' },
    ]);
    expect(list.exclusions).toHaveLength(1);
    const foreign = await refusal(issueDigList(operator, field.id, { targets: [near.id] }));
    expect(foreign.message).toContain(`${near.id} is not a target of this mission`);
  });

  test('a team sees a list only while it has it, and a client never does', async () => {
    const [own, client] = [await createPerson('team'), await createPerson('client')];
    const field = await planDigs(operator, [own], { a: [0, 0] });
    const { id } = field.list;
    await setShared(admin, field.id, client.id, true);
    expect((await listDigLists(own)).map((list) => list.id)).toEqual([id]);
    expect((await refusal(getDigList(team, id))).status).toBe(404);
    expect((await refusal(getDigList(client, id))).status).toBe(403);
    expect((await refusal(getTarget(own, field.ids.a))).status).toBe(404);
    expect((await refusal(setGiven(operator, id, client.id, true))).status).toBe(409);

    await withdrawDigList(operator, id, {});
    expect(await listDigLists(own)).toEqual([]);
    expect((await refusal(getDigList(own, id))).status).toBe(404);
    expect((await field.find(own, 'a', 'ordnance')).listId).toBe(id);

    await changeRole(admin, own.id, { role: 'client' });
    await changeRole(admin, own.id, { role: 'team' });
    expect(Object.keys(await field.find(own, 'a', 'scrap'))).toEqual(['id', 'receivedAt']);
  });
});
