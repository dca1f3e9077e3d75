import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { getTarget } from '@/lib/survey/features/targets/read';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { issuePack } from '@/lib/survey/views/packs/issue';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { withCapturedLog } from '@/test-support/in-process';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { recordFinding, recordListItem } from './record';

describeOnOneDatabase('a report of ordnance is not turned away', () => {
  withCapturedLog();
  let operator, team;
  beforeAll(async () => {
    operator = await createPerson('operator');
    team = await createPerson('team');
  });
  const plan = () => planDigs(operator, [team], { a: [0, 0], b: [9, 0] });
  const report = async ({ list }, more) =>
    (await recordListItem(team, list.id, { id: randomUUID(), outcome: 'ordnance', ...more }))
      .finding;

  test('far from its mission it is flagged, and voids another mission’s sign-off there', async () => {
    const [field, other] = [await plan(), await planSurvey(operator, { lat: -12, lon: 100 })];
    const zone = await other.addZone();
    await scan(operator, zone, 1);
    await signOffZone(operator, zone, {});

    const found = await report(field, other.origin);
    expect(found).toMatchObject({ state: 'queued', holds: ['outside-mission'], stands: true });
    expect(await getTarget(operator, found.targetId)).toMatchObject({
      status: 'CONFIRMED',
      ...other.origin,
    });
    expect(await getZone(operator, zone)).toMatchObject({ status: 'THREAT' });

    const removal = await report(field, { outcome: 'removed', removes: found.id, ...other.origin });
    expect(removal.targetStatus).toBe('REMOVED');
  });

  test('at the far side of the world it opens its target, and the mission can still be packed', async () => {
    const field = await plan();
    const opposite = { lat: -field.origin.lat, lon: field.origin.lon - 180 };
    const found = await field.find(team, 'a', 'ordnance', opposite);
    expect(found.holds).toEqual(['outside-radius', 'outside-mission']);
    expect(await field.status(found.itemTargetId)).toBe('CONFIRMED');
    expect((await issuePack(operator, field.id, {})).id).toMatch(/^P-/);
    expect((await refusal(field.find(team, 'b', 'scrap', opposite))).status).toBe(422);
  });

  test.each([
    [{ depthM: 900 }, 'depthM: 900'],
    [{ category: 'rocket' }, 'category: "rocket"'],
    [{ lat: 49.1 }, 'lat: 49.1'],
    [{ lat: 490, lon: 30 }, 'lat: 490\nlon: 30'],
    [{ at: 'yesterday' }, 'at: "yesterday"'],
    [{ at: '0000-01-01T00:00:00Z' }, 'at: "0000'],
    [{ note: 'a\0b' }, 'note: "a\\u0000b"'],
    [{ removes: '0b6f6c0e-3f0a-4a57-9d0e-6f1c2a7b9e11' }, 'removes: "0b6f'],
    [{ corrects: '0b6f6c0e-3f0a-4a57-9d0e-6f1c2a7b9e11' }, 'corrects: "0b6f'],
    [{ listId: 'L-999' }, 'listId: "L-999"'],
  ])('with %j it is stored once, and the value is kept aside', async (odd, kept) => {
    const field = await plan();
    const sent = { id: randomUUID(), outcome: 'ordnance', model: 'TM-62M', ...odd };
    expect((await recordFinding(team, field.ids.a, sent)).finding).toMatchObject({
      ...{ model: 'TM-62M', stands: true, targetStatus: 'CONFIRMED', holds: ['unread-values'] },
      unread: expect.stringContaining(kept),
    });
    expect((await recordFinding(team, field.ids.a, sent)).isRepeat).toBe(true);
  });

  test('an unknown member holds nothing up, but a bad value in a finding that could close is refused', async () => {
    const field = await plan();
    expect(await field.find(team, 'a', 'scrap', { battery: 12 })).toMatchObject({
      targetStatus: 'DISMISSED',
      unread: 'battery: 12',
    });
    expect((await refusal(field.find(team, 'b', 'scrap', { depthM: 900 }))).status).toBe(422);
  });

  test('a finding dated 2062 is put before an operator: ordnance stands, and scrap closes nothing', async () => {
    const field = await plan();
    const at = '2062-05-01T10:00:00Z';
    const found = [
      await field.find(team, 'a', 'ordnance', { at }),
      await field.find(team, 'b', 'scrap', { at }),
    ];
    expect(found).toMatchObject([
      { holds: ['future-date'], targetStatus: 'CONFIRMED' },
      { holds: ['future-date'], targetStatus: 'UNREVIEWED' },
    ]);
  });

  test('a list tells live ordnance from its other neighbours', async () => {
    const field = await plan();
    await field.add(field.metres(0, 20));
    await report(field, field.metres(0, -20));
    const { neighbours } = await getDigList(operator, field.list.id);
    expect(neighbours.map(({ isLive }) => isLive)).toEqual([undefined, true]);
  });
});
