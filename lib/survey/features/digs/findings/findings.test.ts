import { randomUUID } from 'node:crypto';
import { beforeAll, expect, jest, test } from '@jest/globals';
import { database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { listDetections } from '@/lib/survey/features/detections/read';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { mergeTargets } from '@/lib/survey/features/targets/merge';
import { getTarget } from '@/lib/survey/features/targets/read';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { refusal, scan } from '@/test-support/survey';
import { decideFinding, reviewTarget, takeBackVerdict } from '@/test-support/verdicts';
import { getDigFigures, listFindings } from './read';
import { recordFinding, recordFindings, recordListItem } from './record';

describeOnOneDatabase('findings', () => {
  let admin, operator, team, rival;
  beforeAll(async () => {
    jest.spyOn(console, 'info').mockImplementation(() => {});
    admin = await createPerson('admin');
    operator = await createPerson('operator');
    team = await createPerson('team');
    rival = await createPerson('team');
  });
  const plan = (rows) => planDigs(operator, [team, rival], rows);
  const decide = ({ id }, decision, actor = operator) =>
    decideFinding(actor, id, { decision, note: 'Asked the team' });
  const queue = async ({ id }) => (await listFindings(operator, id, { state: 'queued' })).items;

  test('the same finding is stored once, and its id cannot be used for another', async () => {
    const field = await plan({ a: [0, 0], b: [9, 0] });
    const sent = { id: randomUUID(), outcome: 'removed', model: 'TM-62M', ...field.metres(0.1, 0) };
    const both = await Promise.all([1, 2].map(() => recordFinding(team, field.ids.a, sent)));
    expect(both.map(({ isRepeat }) => isRepeat).sort()).toEqual([false, true]);
    expect(both[0].finding).toMatchObject({ by: team.email, targetStatus: 'REMOVED' });

    for (const [id, other] of [
      [field.ids.a, { ...sent, outcome: 'scrap' }],
      [field.ids.a, { ...sent, by: 'Another team' }],
      [field.ids.b, sent],
    ])
      expect((await refusal(recordFinding(team, id, other))).status).toBe(409);
    expect((await listFindings(operator, field.id)).total).toBe(1);
  });

  test('a doubtful finding closes nothing until an operator accepts it', async () => {
    const field = await plan({ sure: [0, 0], far: [9, 0], old: [18, 0] });
    await reviewTarget(operator, field.ids.sure, { status: 'CONFIRMED' });
    await field.fly('magnetometer', 0.5, { more: [18.1, 0] });
    const held = [
      await field.find(team, 'sure', 'scrap'),
      await field.find(team, 'far', 'removed', field.metres(9, 6)),
      await field.find(operator, 'old', 'removed'),
    ];
    expect(held.map(({ holds, targetStatus }) => [...holds, targetStatus])).toEqual([
      ['confirmed', 'CONFIRMED'],
      ['outside-radius', 'UNREVIEWED'],
      ['new-evidence', 'UNREVIEWED'],
    ]);

    await decide(held[0], 'accept');
    await decide(held[1], 'set-aside');
    await decide(held[2], 'accept');
    const statuses = await Promise.all(['sure', 'far', 'old'].map(field.status));
    expect(statuses).toEqual(['DISMISSED', 'UNREVIEWED', 'REMOVED']);
    expect((await refusal(decide(held[0], 'set-aside'))).status).toBe(409);
    expect(await queue(field)).toEqual([]);
  });

  test('findings that an operator passes on are one search only if they name one searcher', async () => {
    const field = await plan({ a: [0, 0], b: [9, 0] });
    for (const outcome of ['scrap', 'removed']) {
      await field.find(operator, 'a', outcome);
      await field.find(operator, 'b', outcome, { by: 'Team 1' });
    }
    expect([await field.status('a'), await field.status('b')]).toEqual(['UNREVIEWED', 'REMOVED']);
  });

  test('setting a finding aside closes nothing, then or when the target is judged again', async () => {
    const field = await plan({ a: [0, 0], b: [9, 0], c: [18, 0] });
    for (const [ref, outcome] of [
      ['a', 'removed'],
      ['b', 'nothing'],
      ['c', 'seed'],
    ]) {
      const first = await field.find(team, ref, outcome);
      const scrap = await field.find(rival, ref, 'scrap');
      await decide(first, 'set-aside', admin);
      await field.find(team, ref, 'inaccessible');
      expect(await field.status(ref)).toBe('UNREVIEWED');
      await decide(scrap, 'accept');
      expect(await field.status(ref)).toBe('DISMISSED');
    }
  });

  test('scrap that arrives after a removal was set aside waits too', async () => {
    const field = await plan({ a: [0, 0] });
    await decide(await field.find(team, 'a', 'removed', field.metres(0, 6)), 'set-aside');
    expect(await field.find(rival, 'a', 'scrap')).toMatchObject({
      holds: ['contradicts'],
      targetStatus: 'UNREVIEWED',
    });
  });

  test.each(['accept', 'set-aside'])(
    'marking ordnance beside a target as seen (%s) leaves that target open',
    async (decision) => {
      const field = await plan({ a: [0, 0] });
      const beside = await field.find(team, 'a', 'ordnance', field.metres(0, 8));
      await field.find(rival, 'a', 'scrap');
      await decide(beside, decision);
      expect(await field.status('a')).toBe('UNREVIEWED');
      expect(await queue(field)).toMatchObject([{ outcome: 'scrap', holds: ['left-waiting'] }]);
    },
  );

  test('a target that may be several items closes only when the whole radius was searched', async () => {
    const field = await plan({ a: [0, 0] });
    await field.fly('magnetometer', 0.3, { b: [4, 0] });
    await mergeTargets(operator, field.ids.a, { targets: [{ id: (await field.holding('b')).id }] });
    expect((await getTarget(operator, field.ids.a)).mayBeSeveral).toBe(true);
    await issueDigList(operator, field.id, { targets: [field.ids.a] });
    expect((await field.find(operator, 'a', 'removed')).holds).toEqual(['may-be-several']);
    await field.find(operator, 'a', 'removed', { wholeRadius: true });
    expect(await field.status('a')).toBe('REMOVED');
  });

  test('late ordnance reopens a closed target, voids the sign-off, and mails no position', async () => {
    const field = await plan({ a: [0, 0] });
    await field.find(team, 'a', 'scrap');
    await scan(operator, field.zone, 1);
    await signOffZone(operator, field.zone, {});
    const { version } = await getTarget(operator, field.ids.a);
    const live = await field.find(rival, 'a', 'ordnance', field.origin);

    expect(await getZone(operator, field.zone)).toMatchObject({ status: 'THREAT' });
    expect((await queue(field)).map(({ outcome }) => outcome)).toEqual(['scrap']);
    const stale = reviewTarget(operator, field.ids.a, { status: 'REMOVED', version });
    expect((await refusal(stale)).status).toBe(409);
    const mails = (await (await database()).select().from(outbox))
      .map(({ message }) => message)
      .filter(({ subject }) => subject.includes(field.id));
    expect(mails.map(({ to }) => to)).toEqual(
      expect.arrayContaining([admin.email, operator.email]),
    );
    expect(JSON.stringify(mails)).not.toMatch(new RegExp(`${field.origin.lat}|${team.email}`));

    await decide((await queue(field))[0], 'set-aside');
    await field.find(team, 'a', 'removed', { removes: live.id });
    expect(await field.status('a')).toBe('REMOVED');
    expect(await getDigFigures(operator, field.id)).toMatchObject({ finds: 1, live: 0, queued: 0 });
  });

  test("an operator's verdict ends the standing of ordnance, and taking it back restores it", async () => {
    const field = await plan({ a: [0, 0] });
    await field.find(team, 'a', 'ordnance');
    const live = async () => (await getDigFigures(operator, field.id)).live;
    await reviewTarget(operator, field.ids.a, { status: 'REMOVED' });
    expect(await live()).toBe(0);
    await takeBackVerdict(operator, field.ids.a, {});
    expect(await live()).toBe(1);
  });

  test('an old finding does not close a target again that has been reopened', async () => {
    const field = await plan({ a: [0, 0], b: [9, 0] });
    for (const ref of ['a', 'b']) await field.find(team, ref, 'scrap');
    await reviewTarget(operator, field.ids.a, { status: 'UNREVIEWED', note: 'Dig deeper' });
    await field.fly('magnetometer', 0.5, { more: [9.1, 0] });
    for (const ref of ['a', 'b']) {
      await field.find(team, ref, 'inaccessible');
      expect(await field.status(ref)).toBe('UNREVIEWED');
    }
  });

  test.each([true, false])(
    'ordnance outside the radius is a hazard where it lay, until a removal names it (named first: %s)',
    async (isNamedFirst) => {
      const field = await plan({ a: [0, 0] });
      await reviewTarget(operator, field.ids.a, { status: 'DISMISSED' });
      const [id, place] = [randomUUID(), field.metres(0, 8)];
      const remove = () => field.find(team, 'a', 'removed', { removes: id });
      if (isNamedFirst) await remove();
      const { itemTargetId } = await field.find(team, 'a', 'ordnance', { id, ...place });
      if (!isNamedFirst) {
        const { items } = await listDetections(operator, field.id, { status: 'CONFIRMED' });
        expect(items).toMatchObject([{ ...place, standing: 'missed', flightId: null }]);
        await remove();
      }
      expect(await field.status(itemTargetId)).toBe('REMOVED');
      expect(await field.status('a')).toBe('UNREVIEWED');
      expect(await getDigFigures(operator, field.id)).toMatchObject({
        ...{ digs: 1, hazards: 0, finds: 1, missed: 1, queued: 1 },
      });
    },
  );

  test('neither a seed nor an item that only a team found counts for or against a sensor', async () => {
    const field = await plan({ mine: [0, 0], nail: [9, 0], seed: [18, 0] });
    await field.find(team, 'mine', 'removed', { category: 'mine', ...field.metres(0.3, 0.4) });
    await field.find(team, 'nail', 'scrap');
    const seed = await field.find(team, 'seed', 'seed');
    const unlisted = { id: randomUUID(), outcome: 'ordnance', ...field.metres(0, 30) };
    expect((await recordListItem(team, field.list.id, unlisted)).finding.targetStatus).toBe(
      'CONFIRMED',
    );
    expect((await refusal(decide(seed, 'accept'))).status).toBe(403);
    await decide(seed, 'accept', admin);

    expect(await getTarget(operator, field.ids.seed)).toMatchObject({
      status: 'REMOVED',
      standing: 'seed',
    });
    const half = { detectionAccuracy: { value: 0.5, reviewed: 2 }, falsePositives: 0.5 };
    expect(await getSummary(operator, { mission: field.id })).toMatchObject({
      ...half,
      threatLevel: 'HIGH',
      targets: { ...half, open: 1, seeds: 1, counts: { removed: 1 }, bySensor: [half] },
    });
    const figures = await getDigFigures(operator, field.id);
    expect(figures).toMatchObject({ digs: 2, digsPerHazard: 2, finds: 2, missed: 1, seeds: 1 });
    expect(figures.offsets.medianM).toBeCloseTo(0.5, 2);
    expect(figures.flights[0].measuredM).toBeCloseTo(0.5 / Math.SQRT2, 2);
  });

  test('only staff correct a finding, with a reason, and the mistaken one is kept', async () => {
    const field = await plan({ a: [0, 0], b: [9, 0] });
    const { id: corrects } = await field.find(team, 'a', 'removed');
    const correction = { corrects, reason: 'Wrong row' };
    const refused = (...call) => refusal(field.find(...call)).then(({ status }) => status);
    expect(await refused(team, 'a', 'inaccessible', correction)).toBe(403);
    expect(await refused(operator, 'a', 'inaccessible', { corrects })).toBe(422);
    expect(await refused(operator, 'b', 'inaccessible', correction)).toBe(422);

    await field.find(operator, 'a', 'inaccessible', correction);
    expect(await field.status('a')).toBe('UNREVIEWED');
    const { items } = await listFindings(operator, field.id, { target: field.ids.a });
    expect(items.map(({ state }) => state)).toEqual(['corrected', 'noted']);
  });

  test('a vague position widens an unlisted item’s circle, and correcting it moves the one hazard', async () => {
    const field = await plan({ a: [0, 0] });
    const item = { id: randomUUID(), outcome: 'ordnance', accuracyM: 4, ...field.metres(0, 30) };
    const { targetId } = (await recordListItem(team, field.list.id, item)).finding;
    expect((await getTarget(operator, targetId)).searchRadiusM).toBeCloseTo(14.3, 1);

    const place = field.metres(0, 60);
    const correction = { id: randomUUID(), corrects: item.id, reason: 'Measured', ...place };
    const send = () => field.find(operator, targetId, 'ordnance', correction);
    expect(await send()).toEqual(await send());
    expect(await getTarget(operator, targetId)).toMatchObject({ status: 'CONFIRMED', ...place });
    expect((await listDetections(operator, field.id)).total).toBe(2);
    expect(await getDigFigures(operator, field.id)).toMatchObject({
      ...{ live: 1, missed: 1, queued: 0, offsets: null },
    });
    expect((await getDigList(team, field.list.id)).unlisted).toMatchObject([
      { state: 'corrected' },
      { stands: true, ...place },
    ]);

    const removal = { id: randomUUID(), outcome: 'removed', removes: correction.id, ...place };
    await recordListItem(team, field.list.id, removal);
    expect(await field.status(targetId)).toBe('REMOVED');
    expect((await listDetections(operator, field.id)).total).toBe(2);
  });

  test('correcting where ordnance lay outside a radius moves the one hazard', async () => {
    const field = await plan({ a: [0, 0] });
    const first = await field.find(team, 'a', 'ordnance', field.metres(0, 8));
    const place = field.metres(0, 20);
    await field.find(operator, 'a', 'ordnance', { corrects: first.id, reason: 'Taped', ...place });
    const { items } = await listDetections(operator, field.id, { status: 'OPEN' });
    expect(items.filter(({ standing }) => standing)).toMatchObject([
      { status: 'CONFIRMED', ...place },
    ]);
  });

  test('a preview tells what would happen and stores nothing, and one bad finding stops all', async () => {
    const field = await plan({ a: [0, 0] });
    const good = { target: field.ids.a, finding: { id: randomUUID(), outcome: 'scrap' } };
    const bad = {
      target: null,
      finding: { id: randomUUID(), outcome: 'seed', lat: 0, lon: 0 },
    };
    const [{ finding }] = await recordFindings(team, field.list.id, [good], { dryRun: true });
    expect(finding.targetStatus).toBe('DISMISSED');
    const { details } = await refusal(recordFindings(team, field.list.id, [good, bad]));
    expect(details).toEqual({ id: bad.finding.id });
    expect((await listFindings(operator, field.id)).total).toBe(0);
  });
});
