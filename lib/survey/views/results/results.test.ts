import { read, utils } from '@e965/xlsx';
import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { idNumber } from '@/lib/records/ids';
import { dayOf, periodAround } from '@/lib/records/periods';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { withdrawFlight } from '@/lib/survey/features/flights/edit';
import { putTrack } from '@/lib/survey/features/flights/track';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { updateMission } from '@/lib/survey/features/missions/write';
import { revealTrial } from '@/lib/survey/features/trials/reveal';
import { addSeeds } from '@/lib/survey/features/trials/seeds';
import { addExclusion, requireSensors } from '@/lib/survey/features/zones/requirements';
import { signOffZone, withdrawSignOff } from '@/lib/survey/features/zones/sign-off';
import { createExample } from '@/lib/survey/views/example';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { logOf, rectangle, seeded } from '@/test-support/tracks';
import { decideFinding } from '@/test-support/verdicts';
import { getResults } from './results';
import { exportResults } from './workbook';

const EVER = { from: '2000-01-01', to: '2099-12-31' };
const SPRING = { from: '2026-04-01', to: '2026-06-30' };
const SUMMER = { from: '2026-07-01', to: '2026-09-30' };
const SOUTH_HALF = linesBut(55, 65, 75, 85, 95);

describeOnOneDatabase('results', () => {
  let admin;
  /** Sees only the missions of one test. */
  let operator;
  beforeAll(async () => void (admin = await createPerson('admin')));
  beforeEach(async () => void (operator = await createPerson('operator', { allMissions: false })));

  const total = async (period = EVER) => (await getResults(operator, period)).total;

  async function fly(mission, day, steps, { sensor = 'camera', edit = (log) => log } = {}) {
    const settings = { sensor, swathM: 12, accuracyM: 0.5, maxHeightM: null };
    const { id } = await createFlight(operator, mission.id, settings);
    const log = logOf(mission.origin, steps).replaceAll('2026-05-11', day);
    await putTrack(operator, id, {}, fileRequest(edit(log)));
    await reportFlightDetections(operator, id, []);
    return id;
  }

  test('hectares by month and client match a count of grid points, over missions that overlap', async () => {
    const random = seeded(7);
    const { origin } = await planSurvey(operator);
    const months = ['2026-03', '2026-04', '2026-05', '2026-06'];
    const planned = [];
    for (const [index, client] of ['A', 'B', 'C'].entries()) {
      const mission = await planSurvey(operator, origin);
      await updateMission(operator, mission.id, { client });
      const boxes = [0, 25].map((shift) => {
        const [west, south] = [index * 15 + shift, random() * 30];
        return [west, south, west + 50, south + 60];
      });
      const hole = [boxes[0][0] + 5, 35, boxes[0][0] + 40, 47.3];
      const zoneIds = [];
      for (const box of boxes) zoneIds.push(await mission.addZone(rectangle(origin, ...box)));
      const geometry = rectangle(origin, ...hole);
      await addExclusion(operator, zoneIds[0], { geometry, reason: 'Pond' });
      for (const month of months) {
        const corners = Array.from({ length: 4 }, () => [random() * 110, random() * 90]);
        const legs = corners.slice(1).map((to, leg) => [corners[leg], to]);
        const steps = legs.flatMap(([from, to]) =>
          Array.from({ length: 41 }, (_, step) =>
            from.map((a, i) => a + ((to[i] - a) * step) / 40),
          ),
        );
        // The newer the mission, the earlier in the month it flies.
        const day = `${month}-2${5 - index}`;
        await fly(mission, day, steps);
        planned.push({ client, day, month, boxes, hole, legs });
      }
    }

    const holds = ([west, south, east, north], x, y) =>
      x > west && x < east && y > south && y < north;
    function isUnder([[ax, ay], [bx, by]], x, y) {
      const along =
        ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / Math.hypot(bx - ax, by - ay) ** 2;
      const share = Math.max(0, Math.min(1, along));
      return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay)) < 6;
    }
    planned.sort((a, b) => a.day.localeCompare(b.day));
    const counted = {};
    for (let x = 0.125; x < 110; x += 0.25)
      for (let y = 0.125; y < 90; y += 0.25) {
        const first = planned.find(
          ({ boxes, hole, legs }) =>
            ((holds(boxes[0], x, y) && !holds(hole, x, y)) || holds(boxes[1], x, y)) &&
            legs.some((leg) => isUnder(leg, x, y)),
        );
        for (const key of first ? [first.month, first.client, 'total'] : [])
          counted[key] = (counted[key] ?? 0) + 0.0625 / 10_000;
      }

    const results = await getResults(operator, EVER);
    const given = [{ name: 'total', ...results.total }, ...results.byMonth, ...results.byClient];
    const worked = given.map(({ name, month, surveyedHa }) => [name ?? month, surveyedHa]);
    expect(worked.map(([key]) => key).sort()).toEqual(Object.keys(counted).sort());
    for (const [key, ha] of worked) expect(Math.abs(ha - counted[key])).toBeLessThan(0.002);
    const added = results.byMonth.reduce((sum, { surveyedHa }) => sum + surveyedHa, 0);
    expect(added).toBeCloseTo(results.total.surveyedHa, 9);
  });

  test('a past quarter stays as it was when another flight, sensor or mission covers its ground', async () => {
    const field = await planField(operator);
    await fly(field, '2026-06-30', linesBut());
    const spring = await getResults(operator, SPRING);
    expect(spring.total.surveyedHa).toBe(1);
    expect(spring.byMonth.map(({ surveyedHa }) => surveyedHa)).toEqual([0, 0, 1]);

    await fly(field, '2026-07-01', linesBut());
    await fly(field, '2026-07-02', SOUTH_HALF, { sensor: 'thermal' });
    const other = await planSurvey(operator, field.origin);
    await other.addZone(field.metres(50, 0, 110, 100));
    await fly(other, '2026-07-03', linesBut());
    expect(await getResults(operator, SPRING)).toEqual(spring);
    expect((await total(SUMMER)).surveyedHa).toBe(0.1);
  });

  test('ground counts once every named sensor has covered it, and not for a dead or withdrawn one', async () => {
    const field = await planField(operator);
    await requireSensors(operator, field.zone, { sensors: ['camera', 'magnetometer'] });
    const camera = await fly(field, '2026-06-01', linesBut());
    expect((await total()).surveyedHa).toBe(0);

    const reading = (row) => (row === 0 ? 'TMI' : row > 225 ? 0 : 50_400 + row);
    const edit = (log) =>
      log
        .trim()
        .split('\n')
        .map((line, row) => `${line},${reading(row)}`)
        .join('\n');
    await fly(field, '2026-07-01', linesBut(), { sensor: 'magnetometer', edit });
    expect((await total(SUMMER)).surveyedHa).toBeCloseTo(0.51, 2);

    await withdrawFlight(operator, camera, { note: 'Another field' });
    expect((await total()).surveyedHa).toBe(0);
  });

  test('a sign-off counts while it stands, less exclusions, and keeps its day when the zone is flown again', async () => {
    const field = await planField(operator);
    await fly(field, '2026-05-01', linesBut());
    await addExclusion(operator, field.zone, {
      geometry: field.metres(0, 0, 50, 20),
      reason: 'Pond',
    });
    await signOffZone(operator, field.zone, {});
    await (
      await database()
    ).execute(sql`update history set at = '2026-05-02'
      where action = 'signed-off' and zone_id = ${idNumber('zone', field.zone)}`);
    expect(await total(SPRING)).toMatchObject({ surveyedHa: 0.9, signedOffHa: 0.9 });

    await fly(field, '2026-07-01', linesBut());
    expect((await total()).signedOffHa).toBe(0);
    await signOffZone(operator, field.zone, {});
    expect((await total(SPRING)).signedOffHa).toBe(0.9);

    await withdrawSignOff(operator, field.zone, { note: 'Too soon' });
    await signOffZone(operator, field.zone, {});
    expect([(await total(SPRING)).signedOffHa, (await total()).signedOffHa]).toEqual([0, 0.9]);
  });

  test('declared scans stand apart from measured ground, and count once too', async () => {
    const field = await planField(operator);
    const overlapping = await field.addZone(field.metres(50, 0, 150, 100));
    for (const zone of [field.zone, overlapping]) {
      await scan(operator, zone, 1);
      await signOffZone(operator, zone, {});
    }
    expect(await total()).toMatchObject({
      ...{ surveyedHa: 0, declaredHa: 1.5, signedOffHa: 1.5, signedOffDeclaredHa: 1.5 },
    });
  });

  test('a find counts once, on the day it was found, though it is corrected and removed later', async () => {
    const field = await planDigs(operator, [], { a: [0, 0], b: [20, 0], c: [40, 0] });
    const at = '2026-05-20T10:00:00Z';
    const left = await field.find(operator, 'a', 'ordnance', { at, category: 'mine', depthM: 0.2 });
    await field.find(operator, 'a', 'removed', { removes: left.id, model: '=TM-62M' });
    const wrong = await field.find(operator, 'b', 'removed', { at, category: 'mine' });
    const corrected = {
      corrects: wrong.id,
      reason: 'Misread',
      category: 'uxo',
      condition: 'armed',
    };
    await field.find(operator, 'b', 'removed', { ...corrected, ...field.metres(20.1, 0) });
    await field.find(operator, 'c', 'scrap');
    expect(await total()).toMatchObject({ targets: 3, finds: 2 });
    expect((await total(SPRING)).findsByCategory).toMatchObject({ mine: 1, uxo: 1, unknown: 0 });

    const file = await exportResults(operator, SPRING, new Request('http://localhost/'));
    const { Sheets, SheetNames } = read(await file.arrayBuffer());
    expect(SheetNames).toEqual(['Results', 'Finds']);
    expect(utils.sheet_to_json(Sheets.Results)[0]).toMatchObject({ Group: 'Total', Finds: 2 });
    expect(utils.sheet_to_json(Sheets.Finds)).toMatchObject([
      {
        ...{ 'Found on': '2026-05-20', Category: 'Mine', Model: '=TM-62M', 'Depth, m': 0.2 },
        ...{ Latitude: expect.closeTo(field.origin.lat, 6), 'Position of': 'Its target' },
      },
      { Category: 'UXO', Condition: 'Armed', 'Position of': 'The item', Mission: field.id },
    ]);
  });

  test.each(['1980-01-06', '2000-01-01', '2098-05-11'])(
    'work that a wrong clock dates %s counts on the day when it arrived',
    async (day) => {
      const at = `${day}T10:00:00Z`;
      const field = await planField(operator);
      await fly(field, day, linesBut());
      await field.add({ ...field.at(0, 0), detectedAt: at });
      const dug = await planDigs(operator, [], { a: [0, 0] });
      await dug.find(operator, 'a', 'removed', { at });
      const [from, to] = [Date.now() - 3_600_000, Date.now()].map((ms) => dayOf(new Date(ms)));
      expect(await total({ from, to })).toMatchObject({ surveyedHa: 1, targets: 2, finds: 1 });
    },
  );

  test('hidden seeds count like anything else, for an admin too, until accepted or revealed', async () => {
    const places = { dug: [0, 0], mistaken: [20, 0], undug: [40, 0], real: [60, 0] };
    const field = await planDigs(operator, [], places);
    const mistaken = await field.find(operator, 'mistaken', 'removed');
    await field.find(operator, 'real', 'removed');
    const dug = await field.find(operator, 'dug', 'seed');
    const both = () => Promise.all([operator, admin].map((actor) => getResults(actor, EVER)));
    const before = await both();
    const seeds = ['dug', 'mistaken', 'undug'].map((ref) => ({
      ref,
      ...field.metres(...places[ref]),
    }));
    await addSeeds(admin, field.id, seeds);
    expect(await both()).toEqual(before);
    expect(await total()).toMatchObject({ targets: 4, finds: 2 });

    await decideFinding(admin, dug.id, { decision: 'accept', note: 'Ours' });
    expect(await total()).toMatchObject({ targets: 3, finds: 2 });
    await revealTrial(admin, field.id, { finds: [{ findingId: mistaken.id, was: 'seed' }] });
    expect(await total()).toMatchObject({ targets: 1, finds: 1 });
    await field.find(operator, 'undug', 'ordnance');
    expect(await total()).toMatchObject({ targets: 1, finds: 1 });
  });

  test('names group whatever their case or apostrophe, archived missions count, and a client sees only their own', async () => {
    const client = await createPerson('client');
    const fields = [];
    for (const region of ['Куп’янський район', " КУП'ЯНСЬКИЙ  район", null]) {
      const field = await planSurvey(operator);
      await updateMission(operator, field.id, { region, funder: 'Fund' });
      await field.add(field.at(0, 0));
      fields.push(field);
    }
    await (
      await database()
    ).execute(
      sql`update missions set archived_at = now() where id = ${idNumber('mission', fields[1].id)}`,
    );
    await setShared(admin, fields[0].id, client.id, true);
    expect(await getResults(operator)).toMatchObject({
      ...periodAround(dayOf(new Date()), 3),
      byRegion: [
        { name: 'Куп’янський район', targets: 2 },
        { name: null, targets: 1 },
      ],
      byFunder: [{ name: 'Fund', targets: 3 }],
    });
    expect(await getResults(client)).toMatchObject({ total: { targets: 1 }, byFunder: null });
  });

  test('one funder’s figures and file hold nothing of another’s, not even the ground that they share', async () => {
    const first = await planField(operator);
    await fly(first, '2026-05-01', linesBut());
    const second = await planSurvey(operator, first.origin);
    await second.addZone(first.metres(50, 0, 110, 100));
    await fly(second, '2026-06-01', linesBut());
    const dug = await planDigs(operator, [], { a: [0, 0] });
    await dug.find(operator, 'a', 'ordnance');
    for (const { id } of [first, dug])
      await updateMission(operator, id, { funder: 'Other', client: 'Farm' });
    await updateMission(operator, second.id, { funder: 'Fund', client: 'Village' });

    const asked = { ...EVER, funder: 'FUND' };
    expect(await total(asked)).toMatchObject({ surveyedHa: 0.1, targets: 0, finds: 0 });
    expect(await total({ ...EVER, client: 'Farm' })).toMatchObject({ surveyedHa: 1, finds: 1 });
    expect((await total({ ...asked, client: 'Farm' })).surveyedHa).toBe(0);
    const file = await exportResults(operator, asked, new Request('http://localhost/'));
    const { Sheets } = read(await file.arrayBuffer());
    expect(utils.sheet_to_json(Sheets.Finds)).toEqual([]);
    expect(utils.sheet_to_csv(Sheets.Results)).toMatch(/Worked out on 20.* of Terrasift/);
    expect(utils.sheet_to_csv(Sheets.Results)).not.toMatch(/Farm|^Funder,Other/m);
    expect((await refusal(getResults(await createPerson('client'), asked))).status).toBe(403);
  });

  test('the example never counts', async () => {
    const before = await getResults(admin, EVER);
    await createExample(admin, 'en');
    expect(await getResults(admin, EVER)).toEqual(before);
  });

  test('a day that does not exist, or a period that runs backwards, is refused by name', async () => {
    const fieldsOf = async (query) => (await refusal(getResults(operator, query))).fields;
    expect(await fieldsOf({ from: '2026-02-30' })).toMatchObject([{ path: 'from' }]);
    expect(await fieldsOf({ from: '2026-02-02', to: '2026-02-01' })).toMatchObject([
      { path: 'to' },
    ]);
    const longest = await getResults(operator, { from: '0001-01-01', to: '9999-12-31' });
    expect(longest.byMonth).toEqual([]);
  });
});
