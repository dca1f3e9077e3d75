import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { database, rows as query } from '@/lib/db';
import { idNumber } from '@/lib/records/ids';
import { storedAt } from '@/lib/survey/features/detections/stored-at';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getZone, listZones } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planImports } from '@/test-support/imports';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';

const correction = { correction: true, filename: 'fixed.csv' };

describeOnOneDatabase('rows that say something new about a stored detection', () => {
  let operator;
  beforeAll(async () => void (operator = await createPerson('operator')));
  async function survey() {
    const planned = await planImports(operator);
    return { ...planned, row: (values = {}) => ({ ...planned.at(0, 0), ref: 'T-1', ...values }) };
  }
  const seen = { sensor: 'camera', detectedAt: '2026-04-03T10:00:00Z' };

  test.each([
    ['another sensor is new', { ...seen, sensor: 'thermal' }, 1],
    ['another time is new', { ...seen, detectedAt: '2026-04-09T10:00:00Z' }, 1],
    ['the same instant in another zone is a repeat', { detectedAt: '2026-04-03T13:00+03:00' }, 0],
    ['the same time with no offset is a repeat', { detectedAt: '2026-04-03T10:00:00' }, 0],
    ['no sensor or time is a repeat', { depthM: 1 }, 0],
  ])('%s, in a file and through the API', async (_, values, added) => {
    const { row, add, store } = await survey();
    const [id] = await add(row(seen));
    const preview = await store([row(values)], { dryRun: true });
    expect(preview).toMatchObject({ detections: added, newSightings: added });
    const sent = row({ ...values, detectedAt: values.detectedAt?.replace('13:00+', '13:00:00+') });
    const [first, second] = await add(sent, sent);
    expect([first !== id, second]).toEqual([added === 1, first]);
  });

  test('a new sighting of a dismissed detection voids the sign-off, and the preview says so', async () => {
    const { id, origin, row, add, store, addZone } = await survey();
    const neighbour = await planSurvey(operator, origin);
    const zones = [await addZone(), await neighbour.addZone()];
    const [first] = await add(row(seen));
    await reviewTargetOf(operator, first, { status: 'DISMISSED' });
    for (const zone of zones) {
      await scan(operator, zone, 1);
      await signOffZone(operator, zone, {});
    }
    const signOffs = async (values) =>
      (await store([row(values)], { dryRun: true })).warnings.signOffs;
    expect(await signOffs(seen)).toEqual([]);
    expect(await signOffs({ sensor: 'thermal' })).toMatchObject([
      { zoneId: zones[0], missionId: id, signedOffBy: operator.email },
      { zoneId: zones[1], missionId: neighbour.id },
    ]);
    await store([row({ sensor: 'thermal' })]);
    expect((await getZone(operator, zones[0])).status).toBe('THREAT');
  });

  test('a corrected detection is repeated by its first values and its present ones', async () => {
    const { at, row, add } = await survey();
    const [id] = await add(row(seen));
    await correctDetection(operator, id, { ...at(1, 1), sensor: 'thermal' });
    const again = [row(seen), row({ ...at(1, 1), sensor: 'thermal' }), row({ sensor: 'thermal' })];
    expect(await add(...again)).toEqual([id, id, id]);
    expect(await add(row({ sensor: 'magnetometer' }))).not.toEqual([id]);
  });

  test('the preview foretells a sign-off voided by a detection just outside the zone', async () => {
    const { at, store, addZone, addFlight } = await survey();
    const [zone, flight] = [await addZone(), await addFlight()];
    await scan(operator, zone, 1);
    await signOffZone(operator, zone, {});
    const voided = async (row, options) =>
      (await store([row], { ...options, dryRun: true })).warnings.signOffs.length;
    const [halfMetreOut, elevenMetresOut] = [at(0, 1.005), at(0, 1.1)];
    expect(await voided(halfMetreOut, {})).toBe(1);
    expect(await voided(elevenMetresOut, {})).toBe(0);
    expect(await voided(elevenMetresOut, { flight })).toBe(0);
    expect(await voided({ ...elevenMetresOut, positionErrorM: 10 }, { flight })).toBe(1);
    expect(await voided(halfMetreOut, { flight })).toBe(1);
    await store([halfMetreOut], { flight });
    expect((await getZone(operator, zone)).signedOffBy).toBeNull();
  });

  test('many sightings of one spot are each stored once', async () => {
    const { row, add, store } = await survey();
    const rows = Array.from({ length: 120 }, (_, n) =>
      row({ detectedAt: new Date(n * 1000).toISOString() }),
    );
    const ids = await add(...rows);
    expect(new Set(ids).size).toBe(120);
    expect(await add(...rows.toReversed())).toEqual(ids.toReversed());
    expect(await store(rows.toReversed())).toMatchObject({ repeats: 120, differenceCount: 0 });
  });

  test('differing values are listed, and taken with history only from a correction', async () => {
    const { id, row, store, items } = await survey();
    await store([row({ ...seen, depthM: 0.3, notes: 'Kept', attributes: { nT: 7, line: 'a' } })]);
    const rows = [row({ depthM: 0.5, attributes: { nT: '7', line: 'b' } })];
    expect(await store(rows)).toMatchObject({
      corrected: 0,
      differences: [
        { ref: 'T-1', field: 'depthM', attribute: false, stored: '0.3', file: '0.5' },
        { field: 'line', attribute: true, stored: 'a', file: 'b' },
      ],
    });
    expect(await items()).toMatchObject([{ depthM: 0.3 }]);

    const answer = await store([{ ...rows[0], sensor: 'thermal' }], correction);
    expect(answer).toMatchObject({ detections: 0, corrected: 1, differenceCount: 3 });
    const [stored] = await items();
    expect(stored).toMatchObject({ depthM: 0.5, sensor: 'thermal', notes: 'Kept', version: 2 });
    expect(stored.attributes).toEqual({ nT: 7, line: 'b' });
    expect((await listHistory(operator, id, { detection: stored.id })).items).toMatchObject([
      { action: 'detection-corrected', details: { depthM: [0.3, 0.5], filename: 'fixed.csv' } },
    ]);
  });

  test("a correction that repeats the first value takes back a file's change, but not a person's", async () => {
    const { row, store, items } = await survey();
    const original = [row({ depthM: 0.3, notes: 'First' })];
    await store(original);
    await store([row({ depthM: 0.5 })], correction);
    await correctDetection(operator, (await items())[0].id, { notes: 'Checked' });
    await store(original, correction);
    expect(await items()).toMatchObject([{ depthM: 0.3, notes: 'Checked' }]);
  });

  test('a row with no ref corrects the only detection at its position, but not one of several', async () => {
    const { at, store } = await survey();
    const rows = (notes) =>
      [at(0, 0), at(1, 1), at(1, 1)].map((one, n) => ({ ...one, notes: notes + n }));
    await store(rows('old'));
    expect(await store(rows('new'), correction)).toMatchObject({ corrected: 1, detections: 2 });
  });

  test('a correction is undone after an earlier review, but not after a later one', async () => {
    const { row, store, undo, items } = await survey();
    await store([row({ depthM: 0.3 })]);
    const [{ id }] = await items();
    await reviewTargetOf(operator, id, { status: 'CONFIRMED' });
    await undo(await store([row({ depthM: 0.5, attributes: { line: 1 } })], correction));
    expect(await items()).toMatchObject([{ depthM: 0.3, status: 'CONFIRMED' }]);
    expect((await items())[0].attributes).toEqual({});

    const again = await store([row({ depthM: 0.5 })], correction);
    await reviewTargetOf(operator, id, { status: 'REMOVED' });
    expect((await refusal(undo(again))).status).toBe(409);
  });

  test("what the API also reported keeps the API's values when the file is undone", async () => {
    const { row, add, store, undo, items } = await survey();
    const file = await store([row({ depthM: 30, notes: 'Wrong', positionErrorM: 5 })]);
    await add(row({ depthM: 0.3 }));
    expect(await undo(file)).toEqual({ detections: 0, zones: 0, kept: 1 });
    expect(await items()).toMatchObject([{ depthM: 0.3, notes: null, positionErrorM: null }]);
  });

  test("a zone takes a correction's name, and keeps no undone file's", async () => {
    const { id, box, store, undo } = await survey();
    const named = (name, more = {}) => ({ zones: [{ geometry: box(0, 0, 1, 1), name }], ...more });
    const nameNow = async () => (await listZones(operator, id))[0].name;
    const first = await store([], named('Wrong'));
    await store([], named('North'));
    const third = await store([], named('South', correction));
    expect(await nameNow()).toBe('South');
    await undo(first);
    expect(await nameNow()).toBe('South');
    await undo(third);
    expect(await nameNow()).toBe('North');
  });

  test('after any undos, the values are those that the remaining files alone would give', async () => {
    const maybe = (...values) => fc.constantFrom(undefined, ...values);
    const file = fc.record({
      depthM: maybe(1, 2),
      notes: maybe('a', 'b'),
      line: maybe('x', 'y'),
      correction: fc.boolean(),
      undoneAt: fc.option(fc.nat(9), { freq: 2 }),
    });
    const check = async (files) => {
      const { row, store, undo, items } = await survey();
      const stored = [];
      for (const { depthM, notes, line, correction } of files)
        stored.push(
          await store([row({ depthM, notes, attributes: line && { line } })], { correction }),
        );
      const undone = files.filter(({ undoneAt }) => undoneAt !== null);
      for (const one of undone.sort((a, b) => a.undoneAt - b.undoneAt))
        await undo(stored[files.indexOf(one)]);

      const left = files.filter((one) => !undone.includes(one));
      const counting = left.filter((one, index) => index === 0 || one.correction);
      const last = (name) => counting.findLast((one) => one[name])?.[name] ?? null;
      expect(
        (await items()).map((one) => [one.depthM, one.notes, one.attributes.line ?? null]),
      ).toEqual(left.length > 0 ? [['depthM', 'notes', 'line'].map(last)] : []);
    };
    await fc.assert(fc.asyncProperty(fc.array(file, { minLength: 2, maxLength: 5 }), check), {
      seed: 10,
      numRuns: 25,
    });
  }, 120_000);

  test('the preview warns of a ref that is used at another position, but not in another flight', async () => {
    const { at, row, add, send, store, addFlight } = await survey();
    const [flight, other] = [await addFlight(), await addFlight()];
    const [id] = await add(row());
    await send(other, [row({ ref: 'T-2' })]);
    const rows = [row(at(0, 1)), row({ ...at(0, 2), ref: 'T-2' })];
    expect((await store(rows, { flight, dryRun: true })).warnings).toMatchObject({
      refsElsewhere: [{ ref: 'T-1', id, distanceM: expect.closeTo(111, 0) }],
      refsElsewhereCount: 1,
    });
  });

  test('rows that share a latitude are found with one search of the index', async () => {
    const { id, at, store } = await survey();
    const line = Array.from({ length: 500 }, (_, n) => at(n / 100, 0));
    await store(line);
    const db = await database();
    await db.transaction(async (tx) => {
      const scans = sql`select (seq_scan + idx_scan)::int as scans from pg_stat_xact_user_tables where relname = 'detections'`;
      const [before] = await query(tx, scans);
      const scope = { missionId: idNumber('mission', id), flightId: null };
      expect(await storedAt(tx, scope, line)).toHaveLength(500);
      const [after] = await query(tx, scans);
      expect(after.scans - before.scans).toBeLessThan(10);
    });
  });
});
