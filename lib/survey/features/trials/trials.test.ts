import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database, rows as select } from '@/lib/db';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { recordFinding, recordMissionItem } from '@/lib/survey/features/digs/findings/record';
import { createFlight } from '@/lib/survey/features/flights/create';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { listHistory } from '@/lib/survey/features/missions/history';
import { mergeTargets } from '@/lib/survey/features/targets/merge';
import { getRevision } from '@/lib/survey/views/console';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest } from '@/test-support/flights';
import { refusal } from '@/test-support/survey';
import { planTrial } from '@/test-support/trials';
import { decideFinding, reviewTarget, reviewTargets } from '@/test-support/verdicts';
import { importSeeds } from './import-seeds';
import { getSeedMatch, getTrialState } from './read';
import { revealTrial, setHalo } from './reveal';
import { addSeeds, correctSeed, listSeeds, removeSeed } from './seeds';

describeOnOneDatabase('blind trials', () => {
  let admin, operator;
  beforeAll(async () => {
    [admin, operator] = [await createPerson('admin'), await createPerson('operator')];
  });
  const camera = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };
  const plan = () => planTrial(admin, operator);
  const csvOf = (header, ...rows) => fileRequest([header, ...rows].join('\n'));
  const cells = ({ lat, lon }) => `${lat.toFixed(9)},${lon.toFixed(9)}`;

  test('the score comes from flights alone, at the positions first reported', async () => {
    const field = await plan();
    await field.plant({ near: [10, 15], moved: [30, 15], off: [50, 15], typed: [70, 15] });
    await field.plant({ gap: [50, 55] });
    const rows = { a: [10.5, 15], b: [30, 15.2], c: [51.8, 15], scrap: [90, 90] };
    const [, b, c] = await field.survey(rows, 55);
    await correctDetection(operator, b, field.spot(38, 15));
    await correctDetection(operator, c, field.spot(50, 15));
    await field.add(field.spot(70, 15));
    await field.review('a', 'DISMISSED');
    await field.review('scrap', 'DISMISSED');

    const trial = await field.trial();
    expect(trial).toMatchObject({
      haloM: 1,
      blind: true,
      revealed: null,
      detectionRate: { value: 0.4, detected: 2, seeds: 5 },
      bySensor: [{ sensor: 'camera', covered: 4, rate: { detected: 2 } }],
      positionErrors: { medianM: 0.35, largestM: 0.5 },
      dismissed: 1,
      missed: [
        { ref: 'off', cause: 'too-far' },
        { ref: 'typed', cause: 'not-seen' },
        { ref: 'gap', cause: 'never-covered' },
      ],
    });
    expect(trial.falseAlarms.perHectare).toBeCloseTo(1 / 0.92, 1);
  });

  test('seeds sent again add nothing, and other values under a ref are refused whole', async () => {
    const field = await plan();
    await field.plant({ 1: [10, 10] });
    await field.report({ a: [10, 10] });
    expect(await field.plant({ 1: [10, 10] })).toEqual({ added: 0, repeats: 1 });
    expect(await refusal(field.plant({ 1: [12, 10], 2: [20, 20] }))).toMatchObject({ status: 409 });
    const twice = [10, 20].map((eastM) => ({ ref: 3, ...field.spot(eastM, 50) }));
    expect((await refusal(addSeeds(admin, field.id, twice))).message).toContain('ref “3”');
    const swapped = [{ ref: 'far', lat: field.origin.lon, lon: field.origin.lat }];
    expect(await refusal(addSeeds(admin, field.id, swapped))).toMatchObject({ status: 422 });
    expect(await field.trial()).toMatchObject({ blind: true, detectionRate: { seeds: 1 } });
  });

  test('a file of seeds is previewed, imported once, and can correct them', async () => {
    const field = await plan();
    const send = (depthCm, query = {}) =>
      importSeeds(
        admin,
        field.id,
        query,
        csvOf(
          'Seed ID,Latitude,Longitude,Model,Depth (cm)',
          `Б-1,${cells(field.spot(10, 10))},Small pipe,${depthCm}`,
          `,${cells(field.spot(20, 10))},,`,
        ),
      );
    expect(await send(20, { dryRun: 'true' })).toMatchObject({ added: 2 });
    expect(await listSeeds(admin, field.id)).toEqual([]);
    await send(20);
    expect(await send(20)).toMatchObject({ added: 0, repeats: 2 });
    expect((await refusal(send(35))).message).toContain('Б-1');
    expect(await send(35, { correction: 'true' })).toMatchObject({ differing: ['Б-1'] });
    expect(await listSeeds(admin, field.id)).toMatchObject([
      { ref: 'Б-1', model: 'Small pipe', depthM: 0.35 },
      { ref: '1', model: null, depthM: null },
    ]);
  });

  test("entering seeds refreshes an admin's console, and takes no id that others could count", async () => {
    const field = await plan();
    const ids = async () =>
      select(await database(), sql`select sequencename, last_value from pg_sequences order by 1`);
    const before = [await getRevision(admin), await getRevision(operator), await ids()];
    await field.plant({ 1: [10, 10] });
    expect(await getRevision(admin)).not.toBe(before[0]);
    expect(await getRevision(operator)).toBe(before[1]);
    expect(await ids()).toEqual(before[2]);
  });

  test('an admin is shown whether a seed lay at a finding, and accepting it keeps the trial blind', async () => {
    const field = await plan();
    await field.plant({ seen: [10, 15], unseen: [50, 15] });
    await field.report({ a: [10.4, 15], beside: [12, 15], mine: [30, 15] });
    const claim = () => ({ id: randomUUID(), outcome: 'seed' });
    const dig = async (ref) =>
      (await recordFinding(operator, (await field.holding(ref)).id, claim())).finding.id;
    const [right, wrong] = [await dig('a'), await dig('mine')];
    const { seed } = await getSeedMatch(admin, right);
    expect(seed).toMatchObject({ ref: 'seen', distanceM: 0.4, alsoClaimed: false });
    expect(await getSeedMatch(admin, wrong)).toEqual({ radiusM: 3, seed: null });
    expect((await getSeedMatch(admin, await dig('beside'))).seed.alsoClaimed).toBe(true);
    expect(await refusal(getSeedMatch(operator, right))).toMatchObject({ status: 403 });

    const unlisted = { ...claim(), ...field.spot(50, 15) };
    await recordMissionItem(operator, field.id, unlisted);
    for (const id of [right, unlisted.id])
      await decideFinding(admin, id, { decision: 'accept', note: 'Ours' });
    const trial = await field.trial();
    expect(trial).toMatchObject({ blind: true, recovered: 2, missed: [{ ref: 'unseen' }] });
    expect(trial.curve.at(-1)).toEqual({ digs: 3, seeds: 1, hazards: 0 });
  });

  test('the reveal is recorded once, opens the trial to operators, and freezes it', async () => {
    const field = await plan();
    expect(await refusal(revealTrial(admin, field.id))).toMatchObject({ status: 409 });
    await field.plant({ 1: [10, 15], 2: [30, 15] });
    await field.report({ a: [10, 15] });
    expect(await refusal(field.trial(operator))).toMatchObject({ status: 404 });
    expect(await refusal(revealTrial(operator, field.id))).toMatchObject({ status: 403 });

    const frozen = await revealTrial(admin, field.id);
    expect(frozen).toMatchObject({ revealed: { by: admin.email }, missed: [{ ref: '2' }] });
    await field.report({ b: [30, 15] });
    await reviewTarget(admin, (await field.holding('a')).id, { status: 'DISMISSED' });
    expect(await revealTrial(admin, field.id)).toEqual(frozen);
    expect(await field.trial(operator)).toEqual(frozen);
    expect(await getTrialState(operator, field.id)).toMatchObject({ revealed: true, seeds: 2 });

    const [{ id }] = await listSeeds(admin, field.id);
    for (const change of [
      () => field.plant({ 3: [50, 15] }),
      () => correctSeed(admin, field.id, id, { depthM: 1 }),
      () => removeSeed(admin, field.id, id),
      () => setHalo(admin, field.id, { haloM: 2 }),
    ])
      expect((await refusal(change())).message).toContain('has been revealed');
    const { items } = await listHistory(operator, field.id);
    expect(items.filter(({ action }) => action === 'trial-revealed')).toHaveLength(1);
  });

  test.each([
    ['added', (field) => field.plant({ 3: [50, 15] })],
    ['moved', (field, id) => correctSeed(admin, field.id, id, field.spot(31, 15))],
    ['removed', (field, id) => removeSeed(admin, field.id, id)],
  ])('a seed %s after the detections came makes the trial not blind', async (_, change) => {
    const field = await plan();
    await field.plant({ 1: [10, 15], 2: [30, 15] });
    const { id: flight } = await createFlight(operator, field.id, camera);
    const picks = csvOf('lat,lon', cells(field.spot(10, 15)));
    const imported = await importFile(operator, field.id, { flight }, picks);
    await change(field, (await listSeeds(admin, field.id))[1].id);
    await undoImport(operator, field.id, imported.id);
    expect(await field.trial()).toMatchObject({ blind: false, notBlindBecause: ['seeds-late'] });
  });

  test('detections that came before the seeds count against it once they join a flight', async () => {
    const field = await plan();
    const picks = csvOf('lat,lon', cells(field.spot(10, 15)));
    const imported = await importFile(operator, field.id, {}, picks);
    await field.plant({ 1: [10, 15] });
    expect((await field.trial()).blind).toBe(true);
    const { id: flight } = await createFlight(operator, field.id, camera);
    await giveImportToFlight(operator, field.id, imported.id, { flight });
    expect((await revealTrial(admin, field.id)).notBlindBecause).toEqual(['seeds-late']);
  });

  test('a halo that was widened after the detections came is declared', async () => {
    const field = await plan();
    await setHalo(admin, field.id, { haloM: 0.5 });
    await field.plant({ 1: [10, 15] });
    await field.report({ a: [10.8, 15] });
    expect(await field.trial()).toMatchObject({ earlierHaloM: null, missed: [{ ref: '1' }] });
    await setHalo(admin, field.id, { haloM: 2 });
    expect(await field.trial()).toMatchObject({ haloM: 2, earlierHaloM: 0.5, missed: [] });
  });

  const status = 'CONFIRMED';
  test.each([
    ['a target', (_, a) => reviewTarget(admin, a.id, { status })],
    ['several targets', (id, a) => reviewTargets(admin, id, { status, items: [{ id: a.id }] })],
    ['by correcting', (_, a) => correctDetection(admin, a.detections[0].id, { depthM: 1 })],
    ['by merging', (_, a, b) => mergeTargets(admin, a.id, { targets: [{ id: b.id }] })],
    [
      'as an operator',
      (_, a) => reviewTarget({ ...admin, role: 'operator', allMissions: true }, a.id, { status }),
    ],
  ])('an admin who reviews %s makes the trial not blind', async (_, review) => {
    const field = await plan();
    await field.plant({ 1: [10, 15] });
    await field.report({ a: [10, 15], b: [14, 15] });
    await review(field.id, await field.holding('a'), await field.holding('b'));
    expect((await field.trial()).notBlindBecause).toEqual(['admin-reviewed']);
  });
});
