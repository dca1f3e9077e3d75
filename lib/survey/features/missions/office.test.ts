import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { setGiven } from '@/lib/survey/features/digs/lists/teams';
import { recordListItem } from '@/lib/survey/features/digs/findings/record';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { getConsoleView, getRevision } from '@/lib/survey/views/console';
import { issuePack } from '@/lib/survey/views/packs/issue';
import { getPack } from '@/lib/survey/views/packs/read';
import { getReport } from '@/lib/survey/views/packs/snapshot';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { withCapturedLog } from '@/test-support/in-process';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { reviewTarget, takeBackVerdict } from '@/test-support/verdicts';
import { listHistory } from './history';
import { listLabels } from './labels';
import { getMission, listMissions } from './read';
import { setShared } from './sharing';
import { createMission, updateMission } from './write';

describeOnOneDatabase('filing missions', () => {
  withCapturedLog();
  let admin, client, team;
  beforeAll(async () => {
    admin = await createPerson('admin');
    client = await createPerson('client');
    team = await createPerson('team');
  });
  const key = { kind: 'key', id: 'k', name: 'k', canRead: true, canWrite: true, missions: null };
  const plan = (more, actor = admin) =>
    createMission(actor, { location: 'Field', lat: 10, lon: 10, ...more });
  const found = async (query, actor = admin) =>
    (await listMissions(actor, query)).map(({ id }) => id);
  const archive = (id) => updateMission(admin, id, { archived: true });
  const entries = async (id, action) =>
    (await listHistory(admin, id)).items.filter((entry) => entry.action === action);

  test('a client, funder and region are tidied, changed one by one, cleared and recorded', async () => {
    const { id } = await plan({ client: ' Агро \u00a0 Сві\u0308т ', funder: 'Fund', region: '' });
    expect(await updateMission(admin, id, { region: 'Sumy' })).toMatchObject({
      client: 'Агро Свїт',
      funder: 'Fund',
      region: 'Sumy',
    });
    expect((await updateMission(admin, id, { funder: '', client: null })).funder).toBeNull();
    expect((await entries(id, 'mission-labelled')).map(({ details }) => details)).toEqual([
      { client: ['Агро Свїт', null], funder: ['Fund', null] },
      { region: [null, 'Sumy'] },
    ]);
    expect((await refusal(plan({ funder: 'x'.repeat(1000) }))).status).toBe(422);
  });

  test('clients, keys and reports cannot learn the funder, even by searching', async () => {
    const { id } = await plan({ funder: 'Discreet' });
    await updateMission(admin, id, { funder: 'Discreet Trust' });
    await setShared(admin, id, client.id, true);
    expect(await found({ q: 'discreet' })).toEqual([id]);
    for (const reader of [client, key]) {
      const seen = [await listMissions(reader), await listHistory(reader, id)];
      expect(JSON.stringify(seen)).not.toContain('Discreet');
      expect(await found({ q: 'discreet' }, reader)).toEqual([]);
    }
    expect(JSON.stringify(await getReport(admin, id))).not.toContain('Discreet');
  });

  test('an operator is offered, and finds, only the names of their own missions', async () => {
    const operator = await createPerson('operator', { allMissions: false });
    await plan({ client: 'Hidden farm' });
    const { id } = await plan({ client: 'Own farm', region: 'Kherson' }, operator);
    await archive(id);
    expect(await listLabels(operator)).toEqual({
      client: ['Own farm'],
      funder: [],
      region: ['Kherson'],
    });
    expect(await found({ q: 'farm' }, operator)).toEqual([id]);
  });

  test('a search finds every word in any case, with any apostrophe, and an id however typed', async () => {
    const { id } = await plan({ location: 'Кам’янка', region: 'ІЗЮМСЬКИЙ', client: '100% Grain' });
    for (const q of ["кам'янка", 'ізюм GRAIN', '%', id, `м${Number(id.slice(2))}`])
      expect(await found({ q })).toEqual([id]);
    expect(await found({ q: 'ізюм barley' })).toEqual([]);
  });

  test('an archived mission leaves the lists, and a search, the filter or its address finds it', async () => {
    const field = await planSurvey(admin);
    const zone = await field.addZone();
    await archive(field.id);
    expect(await found({})).not.toContain(field.id);
    expect(await found({ q: field.id, archived: 'false' })).toEqual([]);
    for (const query of [{ q: field.id }, { archived: 'true' }, { archived: 'all' }])
      expect(await found(query)).toContain(field.id);
    const home = await getConsoleView(admin, {});
    expect(
      [...home.missions, ...home.zones].filter(({ id }) => [field.id, zone].includes(id)),
    ).toEqual([]);
    expect((await getConsoleView(admin, { mission: field.id })).zoneId).toBe(zone);

    await updateMission(admin, field.id, { archived: false });
    expect(await found({})).toContain(field.id);
  });

  test('its open hazards stay in the totals, the zones, a neighbour’s sign-off and dig list', async () => {
    const field = await planTargets(admin);
    const zone = await field.addZone();
    const neighbour = await planTargets(admin, field.origin);
    await neighbour.importRows({ b: [20, 0] });
    await field.importRows({ a: [0, 0] });
    const before = await getConsoleView(admin, {});
    await archive(field.id);

    const after = await getConsoleView(admin, {});
    expect(after.summary).toEqual(before.summary);
    expect(after.archive.openTargets).toBe(before.archive.openTargets + 1);
    expect(after.zones).toContainEqual(expect.objectContaining({ id: zone, status: 'THREAT' }));
    await archive((await plan()).id);
    expect((await getConsoleView(admin, { archived: 'true' })).missions[0].id).toBe(field.id);

    const over = await neighbour.addZone(field.box(-0.05, -0.05, 0.05, 0.05));
    await scan(admin, over, 1);
    expect((await refusal(signOffZone(admin, over, {}))).status).toBe(409);
    const targets = [(await neighbour.holding('b')).id];
    const list = await issueDigList(admin, neighbour.id, { targets });
    expect((await getDigList(admin, list.id)).neighbours).toHaveLength(1);
  });

  test('filing a mission refreshes open consoles, and supersedes no pack', async () => {
    const { id } = await plan();
    const pack = await issuePack(admin, id, {});
    for (const change of [{ funder: 'Fund' }, { archived: true }, { archived: false }]) {
      const before = await getRevision(admin);
      await updateMission(admin, id, change);
      expect(await getRevision(admin)).not.toBe(before);
    }
    expect((await getPack(admin, pack.id)).superseded).toBe(false);
  });

  async function archivedDig() {
    const field = await planDigs(admin, [team], { open: [0, 0], gone: [9, 0], junk: [18, 0] });
    await reviewTarget(admin, field.ids.gone, { status: 'CONFIRMED' });
    await reviewTarget(admin, field.ids.gone, { status: 'REMOVED' });
    await reviewTarget(admin, field.ids.junk, { status: 'DISMISSED' });
    await archive(field.id);
    return field;
  }

  test.each([
    ['a sensor’s detection', (field) => reportDetections(key, field.id, [field.metres(40, 0)])],
    ['an import', (field) => field.importRows({ more: [40, 0] })],
    ['ordnance at an open target', (field) => field.find(team, 'open', 'ordnance')],
    ['ordnance at a dismissed target', (field) => field.find(team, 'junk', 'ordnance')],
    [
      'an item that was on no list',
      ({ list, metres }) =>
        recordListItem(team, list.id, { id: randomUUID(), outcome: 'ordnance', ...metres(40, 0) }),
    ],
    [
      'a late hand-in',
      async (field) => {
        await setGiven(admin, field.list.id, team.id, false);
        await field.find(team, 'open', 'ordnance', { listId: field.list.id });
      },
    ],
    ['a removal that is taken back', ({ ids }) => takeBackVerdict(admin, ids.gone)],
    ['a confirmation', ({ ids }) => reviewTarget(admin, ids.open, { status: 'CONFIRMED' })],
  ])('%s brings it back, with one line of history', async (_, arrive) => {
    const field = await archivedDig();
    await arrive(field);
    expect((await getMission(admin, field.id)).archivedAt).toBeNull();
    expect(await entries(field.id, 'mission-restored')).toMatchObject([
      { details: { cause: 'hazard' } },
    ]);
  });

  test('another mission’s hazard on its ground brings it back, and names nobody', async () => {
    const field = await archivedDig();
    await (await planSurvey(admin, field.origin)).add(field.metres(40, 0));
    expect(await entries(field.id, 'mission-restored')).toMatchObject([{ by: '' }]);
  });

  test('closing a target or editing the mission leaves it in the archive', async () => {
    const field = await archivedDig();
    await field.find(team, 'open', 'scrap', { wholeRadius: true });
    await updateMission(admin, field.id, { location: 'Renamed' });
    expect((await getMission(admin, field.id)).archivedAt).not.toBeNull();
  });
});
