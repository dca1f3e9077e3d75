import { beforeAll, expect, test } from '@jest/globals';
import { viewTargets } from '@/lib/survey/features/targets/map';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planSurvey, refusal } from '@/test-support/survey';
import { reviewTargets, reviewTargetOf } from '@/test-support/verdicts';
import { getDetection, listDetections, streamDetections } from './read';
import { reportDetections } from './report';

describeOnOneDatabase('detections', () => {
  let operator, colleague;
  beforeAll(async () => {
    operator = await createPerson('operator');
    colleague = await createPerson('operator');
  });

  test('one bad item refuses the whole batch, and every bad item is named', async () => {
    const { id, at, away } = await planSurvey(operator);
    const items = [
      at(0, 0),
      { lat: '40', lon: 30, ref: 'T-2' },
      away(0, 50_100),
      { ...at(0, 0), notes: 'a\0b' },
      null,
      { ...at(0, 0), extra: { deep: '\ud800' } },
    ];
    const { status, fields, message } = await refusal(reportDetections(operator, id, items));
    expect([status, [...new Set(fields.map(({ index }) => index))]]).toEqual([
      422,
      [1, 2, 3, 4, 5],
    ]);
    expect(message).toMatch(/\[1\]\.lat: must be of type number.*outside its radius of 50 km/);
    expect((await listDetections(operator, id)).items).toEqual([]);
    expect(
      (await refusal(reportDetections(operator, id, Array(10_001).fill(at(0, 0))))).message,
    ).toMatch(/at most 10,000/);
  });

  test('every field comes back as it was sent, and further members as attributes', async () => {
    const { add, away } = await planSurvey(operator);
    const sent = {
      ...away(33, 123.456),
      ref: 'Ж-1 "a"',
      category: 'uxo',
      confidence: 0.81,
      sensor: 'mag',
      depthM: 0.3,
      detectedAt: '2026-04-03',
      notes: "Під'їзд\\n 💥",
    };
    const [id] = await add({
      ...sent,
      category: 'UXO',
      attributes: { z: [1, { b: null }], nT: 1 },
      nT: 41.75,
      status: 'DISMISSED',
    });
    expect(await getDetection(operator, id)).toMatchObject({
      ...sent,
      status: 'UNREVIEWED',
      attributes: { z: [1, { b: null }], nT: 1, nT_: 41.75, status: 'DISMISSED' },
    });
  });

  test('the same ref at the same position is a repeat, also in a race; anything less is new', async () => {
    const { id, at } = await planSurvey(operator);
    const send = (...items) => reportDetections(operator, id, items);
    const first = { ...at(0, 0), ref: 'T-1' };
    const raced = await Promise.all([send(first, first), send(first), send(first)]);
    expect(raced.map(({ added }) => added).sort()).toEqual([0, 0, 1]);
    expect(new Set(raced.flatMap(({ ids }) => ids)).size).toBe(1);
    expect(
      await send(
        { ...at(0, 0.001), ref: 'T-1' },
        { ...at(0, 0), ref: 'T-2' },
        at(0, 0),
        at(0, 0),
        first,
      ),
    ).toMatchObject({ added: 4, repeats: 1 });
  });

  test('a sensor that resends what an operator has since corrected adds nothing', async () => {
    const { id, at, add } = await planSurvey(operator);
    const [found] = await add({ ...at(0, 0), ref: 'T-1' });
    await correctDetection(operator, found, { ...at(1, 1), ref: 'T-one' });
    expect(await reportDetections(operator, id, [{ ...at(0, 0), ref: 'T-1' }])).toEqual({
      added: 0,
      repeats: 1,
      ids: [found],
    });
  });

  test('review takes only the allowed steps, and the history has who, what and why', async () => {
    const { id, at, add } = await planSurvey(operator);
    const [found] = await add(at(0, 0));
    const step = (status, note?) => reviewTargetOf(operator, found, { status, note });
    expect((await refusal(step('REMOVED'))).status).toBe(409);
    await step('CONFIRMED');
    expect((await refusal(step('DISMISSED'))).status).toBe(409);
    await step('REMOVED');
    expect((await refusal(step('UNREVIEWED', '  '))).message).toMatch(/needs a note/);
    await step('UNREVIEWED', 'Still there');
    expect((await refusal(correctDetection(operator, found, { lat: 10 }))).status).toBe(422);

    const { items } = await listHistory(operator, id, { detection: found });
    expect(items).toHaveLength(3);
    expect(items[0]).toMatchObject({
      by: operator.email,
      note: 'Still there',
      details: { status: ['REMOVED', 'UNREVIEWED'] },
    });
  });

  test('the second of two reviewers is told who was first, and overwrites nothing', async () => {
    const { id, at, add } = await planSurvey(operator);
    const [found] = await add(at(0, 0), at(1, 1));
    await reviewTargetOf(colleague, found, { status: 'CONFIRMED' });
    expect(
      await refusal(reviewTargetOf(operator, found, { status: 'DISMISSED', version: 1 })),
    ).toMatchObject({ status: 409, message: expect.stringContaining(colleague.email) });
    const items = (await listDetections(operator, id)).items.map(({ targetId }) => ({
      id: targetId,
    }));
    expect(
      (await refusal(reviewTargets(operator, id, { status: 'DISMISSED', items }))).status,
    ).toBe(409);
    expect(
      await refusal(correctDetection(operator, found, { notes: 'Scrap', version: 1 })),
    ).toMatchObject({ status: 409, message: expect.stringContaining(colleague.email) });

    await reviewTargetOf(colleague, found, { status: 'UNREVIEWED', note: 'Unsure' });
    expect(
      (await refusal(reviewTargetOf(operator, found, { status: 'DISMISSED', version: 1 }))).status,
    ).toBe(409);
    expect((await listDetections(operator, id)).items).toMatchObject([
      { status: 'UNREVIEWED', notes: null },
      { status: 'UNREVIEWED' },
    ]);
  });

  test('a mission cannot complete with unreviewed detections, and a new or reopened one reopens it', async () => {
    const { id, at, add } = await planSurvey(operator);
    const to = (status) => updateMission(operator, id, { status });
    const [found] = await add({ ...at(0, 0), ref: 'T-1' });
    expect((await refusal(to('COMPLETE'))).status).toBe(409);
    await to('ACTIVE');
    expect((await refusal(to('COMPLETE'))).message).toMatch(/1 detection is still unreviewed/);
    await reviewTargetOf(operator, found, { status: 'CONFIRMED' });
    await to('COMPLETE');

    await add({ ...at(0, 0), ref: 'T-1' });
    expect((await getMission(operator, id)).status).toBe('COMPLETE');
    await reviewTargetOf(operator, found, { status: 'UNREVIEWED', note: 'Unsure' });
    expect((await getMission(operator, id)).status).toBe('ACTIVE');
    await reviewTargetOf(operator, found, { status: 'DISMISSED' });
    await to('COMPLETE');
    await add(at(1, 1));
    expect(await getMission(operator, id)).toMatchObject({ status: 'ACTIVE', completedAt: null });
  });

  test('a wider radius takes what was refused, and a narrower one drops nothing', async () => {
    const { id, away, add } = await planSurvey(operator);
    await updateMission(operator, id, { radiusKm: 80 });
    await add(away(90, 70_000));
    expect(await updateMission(operator, id, { radiusKm: 1 })).toMatchObject({
      radiusKm: 1,
      threats: 1,
      location: 'Test field',
    });
  });

  test('filters choose by status, category, zone and text, where % is only a character', async () => {
    const { id, at, add, addZone } = await planSurvey(operator);
    const zone = await addZone();
    const [a, b, c] = await add(
      { ...at(0, 0), category: 'mine' },
      { ...at(5, 5), notes: '100% Метал' },
      { ...at(6, 6), ref: '1000' },
    );
    await reviewTargetOf(operator, c, { status: 'DISMISSED' });
    const found = async (query) => {
      const { items, total } = await listDetections(operator, id, query);
      expect((await viewTargets(operator, id, query)).total).toBe(total);
      return items.map((item) => item.id);
    };
    expect(await found({ status: 'OPEN' })).toEqual([a, b]);
    expect(await found({ category: 'unknown' })).toEqual([b, c]);
    expect(await found({ zone })).toEqual([a]);
    expect(await found({ q: '100%' })).toEqual([b]);
    expect(await found({ q: 'метал' })).toEqual([b]);
    expect(await found({ q: c.toLowerCase() })).toEqual([c]);
  });

  test('pages, the stream and any map view each account for every detection', async () => {
    const { id, at, add, origin } = await planSurvey(operator);
    const ids = await add(
      ...Array.from({ length: 4000 }, (_, index) =>
        at((index % 80) / 7, Math.floor(index / 80) / 7),
      ),
    );

    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = await listDetections(operator, id, { cursor, limit: 1000 });
      paged.push(...page.items.map((item) => item.id));
      cursor = page.next;
    }
    const streamed = [];
    for await (const batch of await streamDetections(operator, id))
      streamed.push(...batch.map((item) => item.id));
    expect([paged, streamed]).toEqual([ids, ids]);

    for (const [rows, kind] of [
      [50, 'cells'],
      [15, 'points'],
    ]) {
      const view = await viewTargets(operator, id, {
        south: origin.lat - 0.001,
        west: 29.99,
        east: 30.02,
        north: at(0, (rows - 0.5) / 7).lat,
      });
      expect(view[kind].reduce((sum, { count = 1 }) => sum + count, 0)).toBe(rows * 80);
      expect(JSON.stringify(view).length).toBeLessThan(200_000);
    }
  });
});
