import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, jest, test } from '@jest/globals';
import { inArray, sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { mergedTargets } from '@/lib/db/schema/targets';
import { phraser } from '@/lib/errors/describe';
import { distanceM } from '@/lib/geo/geodesic';
import { idNumber } from '@/lib/records/ids';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { getDetection } from '@/lib/survey/features/detections/read';
import { listFindings } from '@/lib/survey/features/digs/findings/read';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getZone, listTargetsInReach } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { getRadar } from '@/lib/survey/views/radar';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { refusal, scan } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { reviewTarget, reviewTargets, takeBackVerdict } from '@/test-support/verdicts';
import { viewTargets } from './map';
import { mergeTargets, splitTarget } from './merge';
import { getTarget, listTargets } from './read';

describeOnOneDatabase('targets', () => {
  let operator;
  beforeAll(async () => void (operator = await createPerson('operator')));
  const review = (id, status, more = {}) => reviewTarget(operator, id, { status, ...more });
  const statuses = ({ detections }) => detections.map(({ status }) => status);

  test('three sensors over one mine give one target, which keeps its id and counts once', async () => {
    const field = await planTargets(operator);
    const zone = await field.addZone();
    await field.fly('camera', 0.3, { a: [0, 0, 0.9] });
    const [{ id, searchRadiusM }] = await field.targets();
    await field.fly('magnetometer', 0.5, { b: [0.4, 0, 0.7], alone: [20, 0, 0.3] });
    await field.fly('thermal', 0.6, { c: [0, -0.5, 0.5] });

    const [fused, alone] = await field.targets();
    expect(await field.groups()).toEqual(['a b c', 'alone']);
    expect(fused).toMatchObject({ id, priority: 130, mayBeSeveral: false });
    expect(fused.searchRadiusM).toBeLessThan(2 * searchRadiusM);
    expect(fused.reasons.map(({ text }) => phraser('en')(text))).toEqual([
      'Seen by the camera, 90% sure',
      'Seen by the magnetometer, 70% sure',
      'Seen by the thermal camera, 50% sure',
      'Not yet reviewed',
    ]);
    expect((await getRadar(operator, zone)).total).toBe(2);

    expect(statuses(await review(id, 'CONFIRMED'))).toEqual(Array(3).fill('CONFIRMED'));
    await review(alone.id, 'DISMISSED');
    expect(await getSummary(operator, { mission: field.id })).toMatchObject({
      activeDetections: 3,
      falsePositives: 0.5,
      targets: {
        open: 1,
        falsePositives: 0.5,
        bySensor: [
          { sensor: 'camera', falsePositives: 0 },
          { sensor: 'thermal', falsePositives: 0 },
          { sensor: 'magnetometer', falsePositives: 0.5 },
        ],
      },
    });
  });

  test('detections of one flight, of no flight, and of two missions stay apart', async () => {
    const field = await planTargets(operator);
    const neighbour = await planTargets(operator, field.origin);
    const loose = await field.importRows({ loose: [0, 0] });
    await field.fly('camera', 0.3, { a: [0, 0], b: [0.1, 0] });
    await neighbour.fly('thermal', 0.3, { other: [0, 0] });
    expect(await field.groups()).toEqual(['a', 'b', 'loose']);
    expect((await field.holding('loose')).searchRadiusM).toBe(3);

    const { id: mergedId } = await field.holding('a');
    const { flight } = await field.fly('magnetometer', 0.5, {});
    await giveImportToFlight(operator, field.id, loose, { flight });
    expect(await field.groups()).toEqual(['a loose', 'b']);
    expect((await getTarget(operator, mergedId)).id).toBe((await field.holding('loose')).id);
  });

  test("a position's own error widens the search, and a poor match is marked", async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { shifted: [50, 0, 0.5, 4], a: [0, 0] });
    await field.fly('thermal', 0.3, { b: [1.1, 0] });
    expect((await field.holding('shifted')).searchRadiusM).toBeCloseTo(14.04, 1);
    expect(await field.holding('b')).toMatchObject({ mayBeSeveral: true, sensors: { length: 2 } });
  });

  test('new evidence reopens a closed target, leaves a confirmed one confirmed, and outdates a verdict in hand', async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { a: [0, 0], b: [10, 0], c: [20, 0] });
    const [a, b, c] = await field.targets();
    await review(a.id, 'DISMISSED');
    await review(b.id, 'CONFIRMED');
    await field.fly('thermal', 0.5, { a2: [0, 0], b2: [10, 0], c2: [20, 0] });

    expect(await getTarget(operator, a.id)).toMatchObject({ status: 'UNREVIEWED' });
    const { items } = await listHistory(operator, field.id, { target: a.id });
    expect(items.map(({ action }) => action)).toEqual(['target-reopened', 'detection-reviewed']);
    expect(statuses(await getTarget(operator, b.id))).toEqual(['CONFIRMED', 'UNREVIEWED']);
    expect(statuses(await review(b.id, 'CONFIRMED'))).toEqual(['CONFIRMED', 'CONFIRMED']);

    const both = [await getTarget(operator, a.id), c].map(({ id, version }) => ({ id, version }));
    const refused = await refusal(
      reviewTargets(operator, field.id, { items: both, status: 'DISMISSED' }),
    );
    expect(refused).toMatchObject({ status: 409, message: expect.stringContaining(c.id) });
    expect((await listTargets(operator, field.id, { status: 'OPEN' })).total).toBe(3);
    expect((await refusal(review(b.id, 'DISMISSED'))).status).toBe(409);
    expect((await refusal(review(b.id, 'UNREVIEWED'))).status).toBe(422);
  });

  test('taking a verdict back restores each detection, once', async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { a: [0, 0] });
    const [{ id }] = await field.targets();
    await review(id, 'CONFIRMED');
    await field.fly('thermal', 0.5, { b: [0, 0] });
    const { version } = await review(id, 'REMOVED');

    const back = await takeBackVerdict(operator, id, { version });
    expect(statuses(back)).toEqual(['CONFIRMED', 'UNREVIEWED']);
    expect((await refusal(takeBackVerdict(operator, id, {}))).status).toBe(409);
  });

  test('merging and splitting close nothing, and a merged id keeps leading on', async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { a: [0, 0], b: [2, 0], c: [4, 0], far: [90, 0] });
    const [a, b, c, far] = await field.targets();
    await review(a.id, 'DISMISSED');
    await mergeTargets(operator, b.id, { targets: [{ id: c.id }] });
    const merged = await mergeTargets(operator, a.id, { targets: [{ id: b.id }], note: 'One' });
    expect(merged).toMatchObject({ id: a.id, status: 'UNREVIEWED', mayBeSeveral: true });
    for (const each of merged.detections)
      expect(distanceM(merged, each)).toBeLessThan(merged.searchRadiusM);
    expect((await getTarget(operator, c.id)).id).toBe(a.id);
    expect((await listTargets(operator, field.id, { q: c.id })).items).toMatchObject([
      { id: a.id },
    ]);
    expect((await refusal(review(c.id, 'DISMISSED', { version: c.version }))).status).toBe(409);
    const tooFar = await refusal(mergeTargets(operator, a.id, { targets: [{ id: far.id }] }));
    expect(tooFar.message).toContain('88 m away');

    const { items } = await splitTarget(operator, a.id, { detections: [c.detections[0].id] });
    expect(items.map(statuses)).toEqual([['DISMISSED', 'UNREVIEWED'], ['UNREVIEWED']]);
    expect((await getDetection(operator, c.detections[0].id)).targetId).toBe(items[1].id);
  });

  test('after a merge and a split, each old id leads to its own detections', async () => {
    jest.spyOn(console, 'info').mockImplementation(() => {});
    const field = await planDigs(operator, [], { a: [0, 0], b: [2, 0], c: [4, 0] });
    const { a, b, c } = field.ids;
    const refsAt = async (id) => (await getTarget(operator, id)).detections.map(({ ref }) => ref);
    const detectionOf = async (ref) =>
      (await field.holding(ref)).detections.find((each) => each.ref === ref).id;
    await field.find(operator, 'b', 'ordnance');
    await mergeTargets(operator, b, { targets: [{ id: c }] });
    await mergeTargets(operator, a, { targets: [{ id: b }] });

    await splitTarget(operator, a, { detections: [await detectionOf('b')] });
    expect([await refsAt(b), await refsAt(c)]).toEqual([['b'], ['a', 'c']]);
    await splitTarget(operator, a, { detections: [await detectionOf('a')] });
    expect([await refsAt(a), await refsAt(c)]).toEqual([['a'], ['c']]);

    const { id: present } = await field.holding('b');
    const { items } = await listFindings(operator, field.id, { target: present });
    expect(items).toMatchObject([{ outcome: 'ordnance', targetId: present }]);
    await field.find(operator, 'c', 'ordnance', { listId: field.list.id });
    expect([await field.status('a'), await field.status('c')]).toEqual(['UNREVIEWED', 'CONFIRMED']);
  });

  test('a finding that is sent again for an old id after a split is still a repeat', async () => {
    const field = await planDigs(operator, [], { a: [0, 0], b: [2, 0] });
    const { a, b } = field.ids;
    const [{ id: detection }] = (await getTarget(operator, b)).detections;
    await mergeTargets(operator, a, { targets: [{ id: b }] });
    const sent = { id: randomUUID(), outcome: 'scrap' };
    await recordFinding(operator, b, sent);
    await splitTarget(operator, a, { detections: [detection] });
    expect((await recordFinding(operator, b, sent)).isRepeat).toBe(true);
  });

  test('an old id whose detections were divided leads to those that are open', async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { a: [0, 0], b: [4, 0] });
    await field.fly('thermal', 0.3, { b2: [4, 0] });
    const [a, b] = [await field.holding('a'), await field.holding('b')];
    await mergeTargets(operator, a.id, { targets: [{ id: b.id }] });
    const { items } = await splitTarget(operator, a.id, { detections: [b.detections[1].id] });
    expect((await getTarget(operator, b.id)).id).toBe(a.id);

    await review(a.id, 'DISMISSED');
    expect((await getTarget(operator, b.id)).id).toBe(items[1].id);
    await review(items[1].id, 'DISMISSED');
    await review(a.id, 'UNREVIEWED', { note: 'Look again' });
    expect((await getTarget(operator, b.id)).id).toBe(a.id);
  });

  test('ids that were merged and split before their detections were kept are put right by the upgrade', async () => {
    const field = await planDigs(operator, [], { a: [0, 0], listed: [2, 0] });
    await field.fly('camera', 0.3, { unlisted: [4, 0] });
    const olds = [await field.holding('listed'), await field.holding('unlisted')];
    const { a } = field.ids;
    await mergeTargets(operator, a, { targets: olds.map(({ id }) => ({ id })) });
    for (const { detections } of olds.toReversed())
      await splitTarget(operator, a, { detections: [detections[0].id] });
    await review(a, 'DISMISSED');
    await review((await field.holding('listed')).id, 'DISMISSED');

    const db = await database();
    const ids = olds.map(({ id }) => idNumber('target', id));
    await db
      .update(mergedTargets)
      .set({ targetId: idNumber('target', a), detectionIds: [] })
      .where(inArray(mergedTargets.id, ids));
    const name = readdirSync('lib/db/migrations').find((file) => file.includes('merged_ids'));
    const statements = readFileSync(`lib/db/migrations/${name}`, 'utf8').split(
      '--> statement-breakpoint',
    );
    for (const statement of statements.slice(2)) await db.execute(sql.raw(statement));
    for (const { id, detections } of olds)
      expect((await getTarget(operator, id)).detections).toMatchObject([{ id: detections[0].id }]);
  });

  test('undoing an import leaves the targets as if it had never come, but spares one that was worked on', async () => {
    const field = await planTargets(operator);
    const first = await field.fly('camera', 0.3, { a: [0, 0], a2: [0.9, 0] });
    await field.fly('magnetometer', 0.5, { b: [0, 0] });
    const third = await field.fly('thermal', 0.5, { c: [0.9, 0] });
    expect(await field.groups()).toEqual(['a b', 'a2 c']);
    const [kept, merged] = [await field.holding('b'), await field.holding('c')];

    await undoImport(operator, field.id, first.importId);
    expect(await field.groups()).toEqual(['b c']);
    expect((await getTarget(operator, merged.id)).id).toBe(kept.id);

    await issueDigList(operator, field.id, { targets: [kept.id] });
    expect(await refusal(undoImport(operator, field.id, third.importId))).toMatchObject({
      status: 409,
      message: expect.stringContaining('already worked on'),
    });
  });

  test('the radar shows each open target once, whether it is fused, listed, merged or alone', async () => {
    const field = await planTargets(operator);
    const zone = await field.addZone();
    await field.fly('camera', 1, { fused: [0, 0] });
    await field.fly('thermal', 1, { again: [0.2, 0] });
    const loose = {
      alone: [30, 0],
      listed: [60, 0],
      closed: [90, 0],
      one: [120, 0],
      two: [123, 0],
    };
    await field.importRows(loose);
    const idOf = async (ref) => (await field.holding(ref)).id;
    await issueDigList(operator, field.id, { targets: [await idOf('listed')] });
    await mergeTargets(operator, await idOf('one'), { targets: [{ id: await idOf('two') }] });
    await review(await idOf('closed'), 'DISMISSED');
    await review(await idOf('fused'), 'CONFIRMED');

    const { blips } = await getRadar(operator, zone);
    expect(blips.map(({ status }) => status).sort()).toEqual([
      'CONFIRMED',
      ...Array(3).fill('UNREVIEWED'),
    ]);
  });

  test('a corrected position leaves its target and joins another, unless a person has worked on it', async () => {
    const field = await planTargets(operator);
    await field.fly('camera', 0.3, { a: [0, 0], b: [200, 0] });
    await field.fly('thermal', 0.5, { moved: [0, 0] });
    const { id } = (await field.holding('moved')).detections[1];
    await correctDetection(operator, id, field.metres(200, 0));
    expect(await field.groups()).toEqual(['a', 'b moved']);

    await review((await field.holding('b')).id, 'CONFIRMED');
    const moved = await correctDetection(operator, id, { ...field.metres(210, 0), note: 'Typo' });
    const target = await field.holding('b');
    expect(target).toMatchObject({ id: moved.targetId, mayBeSeveral: true });
    expect(distanceM(target, moved)).toBeLessThan(target.searchRadiusM);
  });

  test("an open target of another mission's flight voids and stops the sign-off of a zone that its radius reaches", async () => {
    const field = await planTargets(operator);
    const neighbour = await planTargets(operator, field.origin);
    const zone = await field.addZone(field.box(-1, -1, 0, 1));
    await scan(operator, zone, 1);
    await signOffZone(operator, zone, {});
    await neighbour.importRows({ loose: [3.1, 30] });
    await neighbour.fly('camera', 0.3, { short: [1.1, 0] });
    expect((await getZone(operator, zone)).status).toBe('CLEAR');

    await neighbour.fly('thermal', 20, { wide: [69, 50] });
    const { id } = await neighbour.holding('wide');
    expect((await getZone(operator, zone)).status).toBe('SCANNING');
    expect((await refusal(signOffZone(operator, zone, {}))).message).toContain(id);
    expect(await listTargetsInReach(operator, zone)).toEqual([{ id, missionId: neighbour.id }]);

    await review(id, 'DISMISSED');
    await signOffZone(operator, zone, {});
    await takeBackVerdict(operator, id, {});
    expect((await getZone(operator, zone)).status).toBe('SCANNING');
  });

  test('pages and filters hold every target once, most urgent first, and so does a crowded map', async () => {
    const field = await planTargets(operator);
    const rows = Array.from({ length: 1300 }, (_, n) => [`r${n}`, [n * 3, 0, (n % 7) / 10]]);
    await field.fly('camera', 0.3, Object.fromEntries(rows));
    const [first, second] = await field.targets();
    await review(first.id, 'DISMISSED');
    await review((await field.holding('r0')).id, 'CONFIRMED');

    const all = await field.targets();
    expect(new Set(all.map(({ id }) => id)).size).toBe(1300);
    expect([all[0].detections[0].ref, all[1].id, all.at(-1).id]).toEqual([
      'r0',
      second.id,
      first.id,
    ]);
    const totalOf = async (query) => (await listTargets(operator, field.id, query)).total;
    expect(await totalOf({ status: 'UNREVIEWED' })).toBe(1298);
    expect(await totalOf({ sensor: 'thermal' })).toBe(0);
    expect(await totalOf({ q: 'r1299', status: 'OPEN' })).toBe(1);
    const { total, cells } = await viewTargets(operator, field.id);
    expect([total, cells]).toMatchObject([1300, [{ unreviewed: 1298, confirmed: 1 }]]);
  });
});
