import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { getDigFigures, listFindings } from '@/lib/survey/features/digs/findings/read';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { issuePack } from '@/lib/survey/views/packs/issue';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { withCapturedLog } from '@/test-support/in-process';
import { filesOfPack, textOf } from '@/test-support/packs';
import { refusal } from '@/test-support/survey';
import { planTrial } from '@/test-support/trials';
import { resolveFailure } from './quality-check';
import { revealTrial, setHalo } from './reveal';
import { correctSeed, listSeeds, removeSeed } from './seeds';

describeOnOneDatabase('what a trial puts on the report’s first page', () => {
  withCapturedLog();
  let admin, operator;
  beforeAll(async () => {
    [admin, operator] = [await createPerson('admin'), await createPerson('operator')];
  });
  const plan = () => planTrial(admin, operator);
  const resolve = ({ id }) => resolveFailure(admin, id, '1', { cause: 'Grass', action: 'Mown' });
  const find = async (field, ref, outcome, more = {}) => {
    const { id } = await field.holding(ref);
    return (await recordFinding(operator, id, { id: randomUUID(), outcome, ...more })).finding;
  };
  async function packOf({ id }) {
    const files = await filesOfPack(admin, (await issuePack(admin, id, {})).id);
    const html = String(files['report.html']);
    return { files, page: textOf(html.slice(0, html.indexOf('<section'))) };
  }

  test('a survey that first found 1 seed of 4 says so, whichever zone failed', async () => {
    const field = await plan();
    const small = await field.addZone(field.metres(20, 5, 40, 25));
    await field.plant({ a: [10, 15], b: [30, 15], c: [50, 15], d: [70, 15] });
    await field.survey({ a: [10, 15] });
    await refusal(signOffZone(operator, small, {}));
    await field.report({ b: [30, 15], c: [50, 15], d: [70, 15] });
    expect(await revealTrial(admin, field.id)).toMatchObject({
      firstRate: { detected: 1, seeds: 4 },
      detectionRate: { detected: 4 },
      foundLater: ['b', 'c', 'd'],
    });
    const { page, files } = await packOf(field);
    expect(page).toContain('first detected 1 of 4 to within 1 m');
    expect(page).toContain('3 seeds were detected only after a quality check had failed.');
    expect(page).toContain('1 failed quality check has not been answered.');
    expect(page).not.toContain('4 of 4');
    const { features } = JSON.parse(String(files['seeds.geojson']));
    expect(features.map(({ properties }) => properties.detectedAtFirst)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('flying the ground again is a second try, and flying a gap is not', async () => {
    const field = await plan();
    await field.plant({ a: [10, 15], b: [30, 15], gap: [50, 55] });
    await field.survey({ a: [10, 15] }, 45, 55, 65);
    await field.survey({ b: [30, 15], gap: [50, 55] });
    await field.review('a', 'CONFIRMED', 'REMOVED');
    expect(await revealTrial(admin, field.id)).toMatchObject({
      firstRate: { detected: 2, seeds: 3 },
      foundLater: ['b'],
    });
    const { page } = await packOf(field);
    expect(page).toContain('1 seed was detected only on a second try');
    expect(page).toMatch(/Hazards removed\s*0\s*and 1 at test items/);
  });

  test('seeds that failed a check still count once they are removed or moved', async () => {
    const field = await plan();
    await field.plant({ a: [10, 15], b: [30, 15], c: [50, 15] });
    await field.survey({ a: [10, 15] });
    await field.review('a', 'CONFIRMED', 'REMOVED');
    await refusal(signOffZone(operator, field.zone, {}));
    const hidden = (await packOf(field)).page;
    expect(hidden).not.toMatch(/seed|test item|quality check/i);
    const [, b, c] = await listSeeds(admin, field.id);
    await removeSeed(admin, field.id, b.id);
    await correctSeed(admin, field.id, c.id, field.spot(60, 15));
    await revealTrial(admin, field.id);
    const { page } = await packOf(field);
    expect(page).toContain('first detected 1 of 3');
    expect(page).toContain('2 seeds that failed a quality check were then removed or moved');
  });

  test('a halo that was widened afterwards stands beside the rate, and does not raise it', async () => {
    const field = await plan();
    await field.plant({ a: [10, 15], b: [30, 15] });
    await field.report({ a: [10, 15], b: [33, 15] });
    await setHalo(admin, field.id, { haloM: 5 });
    await revealTrial(admin, field.id);
    const { page } = await packOf(field);
    expect(page).toContain('first detected 1 of 2 to within 1 m');
    expect(page).toContain('An admin changed it to 5 m afterwards.');
  });

  test('a zone that nobody flew is not yet surveyed', async () => {
    const { page } = await packOf(await plan());
    expect(page).toMatch(/1 zone, of .+, is not yet surveyed/);
    expect(page).not.toContain('declared');
  });

  test('a mission is not complete while a quality failure is unanswered', async () => {
    const field = await plan();
    await field.plant({ hidden: [30, 15] });
    await field.survey({});
    const step = (status) => updateMission(operator, field.id, { status });
    if ((await getMission(operator, field.id)).status !== 'ACTIVE') await step('ACTIVE');
    await step('COMPLETE');
    await refusal(signOffZone(operator, field.zone, {}));
    expect((await getMission(operator, field.id)).status).toBe('ACTIVE');
    expect(await refusal(step('COMPLETE'))).toEqual({
      status: 409,
      key: 'trial.notCompleted',
      message:
        'The quality check has not passed. The mission cannot be completed until an admin has looked into it.',
    });
    await resolve(field);
    expect((await step('COMPLETE')).status).toBe('COMPLETE');
  });

  test('the reveal has the admin settle each find beside a seed, and closes nothing', async () => {
    const field = await plan();
    const seeds = { taken: [10, 15], live: [30, 15], both: [50, 15] };
    await field.plant(seeds);
    await field.report({ ...seeds, far: [80, 15] });
    const { id: removes } = await find(field, 'taken', 'ordnance');
    await find(field, 'taken', 'removed', { removes });
    await find(field, 'live', 'ordnance');
    await find(field, 'live', 'scrap');
    await find(field, 'both', 'removed');
    await find(field, 'both', 'removed', { model: 'PMN-2' });
    await find(field, 'far', 'removed');

    const { unsettled } = await field.trial();
    expect(
      unsettled.map(({ seed, isOpen, alsoClaimed }) => [seed.ref, isOpen, alsoClaimed]),
    ).toEqual([
      ['taken', false, false],
      ['live', true, false],
      ['both', false, true],
      ['both', false, true],
    ]);
    const finds = unsettled.map(({ findingId, model }) => ({
      findingId,
      was: model ? 'ordnance' : 'seed',
    }));
    const partly = await refusal(revealTrial(admin, field.id, { finds: finds.slice(1) }));
    expect(partly).toMatchObject({ status: 409, key: 'trial.unsettled' });
    expect(await getDigFigures(operator, field.id)).toMatchObject({ finds: 5, seeds: 0 });

    const settled = { unsettled: [], recovered: 3, blind: true };
    for (let sent = 0; sent < 2; sent++)
      expect(await revealTrial(admin, field.id, { finds })).toMatchObject(settled);
    expect(await getDigFigures(operator, field.id)).toMatchObject({ finds: 2, seeds: 2, live: 0 });
    expect(await Promise.all(Object.keys(seeds).map(field.holding))).toMatchObject([
      { status: 'REMOVED', standing: 'seed' },
      { status: 'UNREVIEWED', standing: null },
      { status: 'REMOVED', standing: null },
    ]);
    const { items } = await listFindings(operator, field.id, { state: 'queued' });
    expect(items.map(({ outcome }) => outcome)).toEqual(['scrap', 'seed']);
    expect((await packOf(field)).page).toContain('found 2 items of ordnance');
  });

  test('a find that came after the reveal is declared until it is settled, and voids no sign-off then', async () => {
    const field = await plan();
    await field.plant({ a: [10, 15] });
    await field.survey({ a: [10, 15] });
    await revealTrial(admin, field.id);
    const { id: findingId } = await find(field, 'a', 'ordnance');
    await field.review('a', 'REMOVED');
    await signOffZone(operator, field.zone, {});
    expect((await packOf(field)).page).toContain(
      '1 of the finds lay where a test item was planted',
    );

    const finds = [{ findingId, was: 'seed' }];
    expect((await refusal(revealTrial(operator, field.id, { finds }))).status).toBe(403);
    expect(await revealTrial(admin, field.id, { finds })).toMatchObject({ recovered: 1 });
    expect(await field.holding('a')).toMatchObject({ status: 'REMOVED', standing: 'seed' });
    expect((await getDigFigures(operator, field.id)).finds).toBe(0);
    expect((await getZone(operator, field.zone)).status).toBe('CLEAR');
  });
});
