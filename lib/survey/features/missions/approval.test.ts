import { beforeAll, expect, test } from '@jest/globals';
import { changeRole, removePerson } from '@/lib/access/people';
import { actorForKey, createKey } from '@/lib/access/sensor-keys';
import { database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { markListsOf } from '@/lib/survey/derived/stopped-lists';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { issueDigList } from '@/lib/survey/features/digs/lists/issue';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { setGiven } from '@/lib/survey/features/digs/lists/teams';
import { exportDigList } from '@/lib/survey/features/digs/sheets/export';
import { storeImport } from '@/lib/survey/features/imports/store';
import { getZone, leadingZones, listZones } from '@/lib/survey/features/zones/read';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { getRevision } from '@/lib/survey/views/console';
import { getReport } from '@/lib/survey/views/packs/snapshot';
import { getSummary } from '@/lib/survey/views/summary';
import { getToday } from '@/lib/survey/views/today';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { withCapturedLog } from '@/test-support/in-process';
import { refusal, scan } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { reviewTarget } from '@/test-support/verdicts';
import { approveGround, getApproval, withdrawApproval } from './approval';
import { setOperator } from './operators';
import { updateMission } from './write';

describeOnOneDatabase('ground that overlaps another mission', () => {
  withCapturedLog();
  let admin, team;
  beforeAll(async () => {
    [admin, team] = [await createPerson('admin'), await createPerson('team')];
  });

  let sites = 0;
  /** An operator's mission of 1 km with one target, and on the same ground one that they lack. */
  async function overlap() {
    const origin = { lat: 10.005 + sites++, lon: 30.005 };
    const operator = await createPerson('operator', { allMissions: false });
    const [own, other] = [await planTargets(operator, origin), await planTargets(admin, origin)];
    await updateMission(operator, own.id, { radiusKm: 1 });
    await own.importRows({ own: [0, 0] });
    return {
      ...{ operator, own, other },
      async addHazard(place = [20, 0]) {
        await other.importRows({ hazard: place });
        return other.holding('hazard');
      },
      async issue(ref = 'own', by = operator) {
        const targets = [(await own.holding(ref)).id];
        return (await issueDigList(by, own.id, { targets })).id;
      },
    };
  }
  const waiting = async () =>
    (await getToday(admin))
      .find(({ kind }) => kind === 'approvals')
      ?.places.map(({ mission }) => mission.id) ?? [];

  test('a list is refused until an admin approves, and then has position and radius alone', async () => {
    const { operator, own, other, addHazard, issue } = await overlap();
    const { id, lat, lon, searchRadiusM } = await addHazard();
    await reviewTarget(admin, id, { status: 'CONFIRMED' });
    const pond = { geometry: other.box(0, 0, 0.2, 0.2), reason: 'Pond' };
    await addExclusion(admin, await other.addZone(), pond);
    expect(await refusal(issue())).toMatchObject({
      status: 409,
      message: expect.stringContaining('Ask an admin'),
    });
    expect(await waiting()).toContain(own.id);
    expect((await refusal(approveGround(operator, own.id, {}))).status).toBe(403);

    await approveGround(admin, own.id, {});
    expect(await waiting()).not.toContain(own.id);
    const list = await issue();
    await setGiven(operator, list, team.id, true);
    for (const reader of [operator, team]) {
      const { neighbours, exclusions, awaitsApproval } = await getDigList(reader, list);
      expect([neighbours, exclusions]).toEqual([[{ lat, lon, searchRadiusM }], []]);
      expect(awaitsApproval).toBeUndefined();
    }
    expect(await getDigList(admin, list)).toMatchObject({
      neighbours: [{ status: 'CONFIRMED' }],
      exclusions: [{}],
    });

    await withdrawApproval(admin, own.id);
    expect(await getDigList(team, list)).toMatchObject({ neighbours: [], awaitsApproval: true });
  });

  test('the refusal is the same 20 m and 400 m from a hazard, and names nothing', async () => {
    const { own, addHazard, issue } = await overlap();
    await addHazard();
    await own.importRows({ far: [-380, 0] });
    expect(await refusal(issue('far'))).toEqual(await refusal(issue()));
  });

  test('a wide hazard counts from as far as it reaches', async () => {
    const { operator, own, addHazard, issue } = await overlap();
    const { lat, lon, searchRadiusM } = await addHazard([4000, 0, undefined, 4000]);
    expect((await refusal(issue())).status).toBe(409);
    await approveGround(admin, own.id, {});
    expect((await getDigList(operator, await issue())).neighbours).toEqual([
      { lat, lon, searchRadiusM },
    ]);
  });

  test('an operator of both missions needs no approval', async () => {
    const { operator, own, other, addHazard, issue } = await overlap();
    await addHazard();
    await setOperator(admin, other.id, operator.id, true);
    expect((await getDigList(operator, await issue())).neighbours).toMatchObject([
      { status: 'UNREVIEWED' },
    ]);
    expect(await waiting()).not.toContain(own.id);
  });

  test('a hazard that comes after the list stops its team, on every form, and is not shown', async () => {
    const { operator, own, addHazard, issue } = await overlap();
    const list = await issue();
    await setGiven(operator, list, team.id, true);
    expect((await getDigList(team, list)).awaitsApproval).toBeUndefined();
    const hazard = await addHazard();

    for (const reader of [operator, team])
      expect(await getDigList(reader, list)).toMatchObject({
        neighbours: [],
        awaitsApproval: true,
      });
    for (const format of ['csv', 'gpx', 'kml']) {
      const text = await (await exportDigList(team, list, { format })).text();
      expect(text).toContain('STOP');
      expect(text).not.toContain(hazard.lon.toFixed(5));
    }
    await removePerson(admin, operator.id);
    expect(await getDigList(team, list)).toMatchObject({ neighbours: [], awaitsApproval: true });
    expect(await waiting()).toContain(own.id);
  });

  const stoppedFor = async (actor) =>
    (await getToday(actor))
      .find(({ kind }) => kind === 'stopped')
      ?.places.map(({ mission }) => mission.id) ?? [];
  const mailedAbout = async (list) =>
    (await (await database()).select().from(outbox))
      .filter(({ message }) => message.subject.includes(`stop the teams on dig list ${list}`))
      .map(({ message }) => message);

  test('the office is told once when a list turns to STOP, and again if it does so anew', async () => {
    const { operator, own, other, addHazard, issue } = await overlap();
    const outsider = await createPerson('operator', { allMissions: false });
    const list = await issue();
    const count = async () =>
      (await mailedAbout(list)).filter(({ to }) => to === operator.email).length;
    const before = await getRevision(operator);
    const hazard = await addHazard();
    expect(await getRevision(operator)).not.toBe(before);
    await reviewTarget(admin, hazard.id, { status: 'CONFIRMED' });

    const mails = await mailedAbout(list);
    expect(mails.map(({ to }) => to)).toContain(admin.email);
    expect(mails.map(({ to }) => to)).not.toContain(outsider.email);
    expect(mails[0].text).not.toContain(other.id);
    expect(await count()).toBe(1);
    expect([await stoppedFor(operator), await stoppedFor(outsider)]).toEqual([[own.id], []]);
    expect(await getDigList(admin, list)).toMatchObject({ stopped: true });

    const steps = [
      () => approveGround(admin, own.id, {}),
      () => withdrawApproval(admin, own.id),
      () => setOperator(admin, other.id, operator.id, true),
      () => setOperator(admin, other.id, operator.id, false),
      () => changeRole(admin, operator.id, { allMissions: true }, markListsOf),
      () => changeRole(admin, operator.id, { allMissions: false }, markListsOf),
      () => reviewTarget(admin, hazard.id, { status: 'REMOVED' }),
      () => other.importRows({ second: [0, 300] }),
      async () => reviewTarget(operator, (await own.holding('own')).id, { status: 'DISMISSED' }),
    ];
    for (const [index, step] of steps.entries()) {
      await step();
      expect(await stoppedFor(operator)).toEqual(index % 2 ? [own.id] : []);
      expect(await count()).toBe(1 + Math.ceil(index / 2));
    }
  });

  test('a team gains nothing when an operator of both missions also gives its list out', async () => {
    const { operator, own, other, addHazard, issue } = await overlap();
    const ofBoth = await createPerson('operator', { allMissions: false });
    for (const { id } of [own, other]) await setOperator(admin, id, ofBoth.id, true);
    const list = await issue();
    await setGiven(operator, list, team.id, true);
    await setGiven(ofBoth, list, (await createPerson('team')).id, true);
    await addHazard();
    expect(await getDigList(team, list)).toMatchObject({ neighbours: [], awaitsApproval: true });
  });

  test('an operator who moves a target of an admin’s list shows its team no hazard there', async () => {
    const { operator, own, addHazard, issue } = await overlap();
    await addHazard([500, 0]);
    const list = await issue('own', admin);
    await setGiven(admin, list, team.id, true);
    const [{ id, version }] = (await own.holding('own')).detections;
    await correctDetection(operator, id, { ...own.metres(480, 0), version });
    expect(await getDigList(team, list)).toMatchObject({ neighbours: [], awaitsApproval: true });
    expect(await stoppedFor(admin)).toContain(own.id);
  });

  test('a team sees all once its operator has all missions', async () => {
    const { operator, addHazard, issue } = await overlap();
    const list = await issue();
    await setGiven(operator, list, team.id, true);
    await addHazard();
    await changeRole(admin, operator.id, { allMissions: true });
    expect((await getDigList(team, list)).neighbours).toMatchObject([{ status: 'UNREVIEWED' }]);
  });

  test('an admin’s list shows the admin’s team what the operator can neither read nor pass on', async () => {
    const { operator, addHazard, issue } = await overlap();
    await addHazard();
    const list = await issue('own', admin);
    expect((await getDigList(operator, list)).neighbours).toEqual([]);
    expect((await refusal(setGiven(operator, list, team.id, true))).status).toBe(409);
    await setGiven(admin, list, team.id, true);
    expect((await getDigList(team, list)).neighbours).toHaveLength(1);
  });

  test('widening or moving the mission does not stretch the approval, nor empty its lists', async () => {
    const { operator, own, other, addHazard, issue } = await overlap();
    await addHazard();
    await other.importRows({ distant: [5020, 0] });
    const { ground } = await approveGround(admin, own.id, {});
    const list = await issue();

    for (const change of [{ radiusKm: 10 }, { ...own.metres(5000, 0), radiusKm: 1 }]) {
      await updateMission(operator, own.id, change);
      await own.importRows({ bait: [5000, 0] });
      expect((await refusal(issue('bait'))).status).toBe(409);
      expect((await getDigList(operator, list)).neighbours).toHaveLength(1);
      expect(await getApproval(admin, own.id)).toMatchObject({
        waiting: true,
        approved: { ground, coversMission: false },
      });
    }
    expect((await refusal(approveGround(admin, own.id, { ground }))).status).toBe(409);
  });

  test('small zones do not tell where a hazard lies, to the operator or their key', async () => {
    const { operator, own, other, addHazard } = await overlap();
    await reviewTarget(operator, (await own.holding('own')).id, { status: 'DISMISSED' });
    await addHazard([200, 0]);
    const beside = await own.addZone(own.box(-1, -0.1, -0.8, 0.1));
    await scan(operator, beside, 1);
    expect((await getSummary(operator, { mission: own.id })).threatLevel).toBe('UNKNOWN');
    expect((await getReport(operator, own.id)).summary.threatLevel).toBe('UNKNOWN');
    const over = await own.addZone(own.box(1.5, -0.1, 2.2, 0.1));
    await scan(operator, over, 1);

    const told = async (id) => {
      const { status, stoppedBy, openByMission, awaitsApproval } = await getZone(operator, id);
      const refused = await refusal(signOffZone(operator, id, {}));
      return { status, stoppedBy, openByMission, awaitsApproval, refused };
    };
    expect(await told(beside)).toEqual(await told(over));
    const alike = [beside, over].map((id) => ({ id, status: 'THREAT' }));
    expect(await listZones(operator, own.id)).toMatchObject(alike);
    expect((await leadingZones(operator, own.id, 10)).items).toMatchObject(alike);
    expect((await getReport(operator, own.id)).zones).toMatchObject(alike);
    const exact = [{ status: 'SCANNING' }, { status: 'THREAT' }];
    expect(await listZones(admin, own.id)).toMatchObject(exact);

    const { key } = await createKey(admin, { name: 'QGIS', missions: [own.id], canRead: true });
    const reader = await actorForKey(key);
    expect(await listZones(reader, own.id)).toMatchObject(alike);
    expect((await getReport(admin, own.id)).zones).toMatchObject(exact);
    await setOperator(admin, other.id, operator.id, true);
    expect(await listZones(reader, own.id)).toMatchObject(exact);
    await setOperator(admin, other.id, operator.id, false);

    await approveGround(admin, own.id, {});
    expect(await listZones(reader, own.id)).toMatchObject(exact);
    expect(await signOffZone(operator, beside, {})).toMatchObject({ status: 'CLEAR' });
  });

  test('a hazard in or beside a zone stops an approved sign-off, with no count and no id', async () => {
    const { operator, own, addHazard } = await overlap();
    await approveGround(admin, own.id, {});
    const hazard = await addHazard([0, 300, undefined, 10]);
    const zones = [
      await own.addZone(own.box(-0.1, 2.6, 0.1, 2.8)),
      await own.addZone(own.box(0.03, 2.6, 0.2, 2.8)),
    ];
    for (const zone of zones) {
      await scan(operator, zone, 1);
      expect(await refusal(signOffZone(operator, zone, {}))).toEqual({
        status: 409,
        key: 'staffing.otherHazard',
        message: expect.not.stringMatching(/\d/),
      });
    }
    await reviewTarget(admin, hazard.id, { status: 'DISMISSED' });
    expect(await signOffZone(operator, zones[0], {})).toMatchObject({ status: 'CLEAR' });
  });

  test('an import’s preview does not name another mission’s signed zones', async () => {
    const { operator, own, other } = await overlap();
    const zone = await other.addZone(other.box(2, 2, 3, 3));
    await scan(admin, zone, 1);
    await signOffZone(admin, zone, {});
    const detections = [own.at(2.5, 2.5)];
    const file = { filename: 'a.csv', detections, zones: [], skipped: [], ignored: [] };
    const warned = async (actor) =>
      (await storeImport(actor, own.id, file, { dryRun: true })).warnings.signOffs;
    expect(await warned(admin)).toMatchObject([{ zoneId: zone }]);
    expect(await warned(operator)).toEqual([]);
  });
});
