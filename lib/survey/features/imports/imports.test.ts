import { beforeAll, expect, test } from '@jest/globals';
import { isPhrase, phrase } from '@/lib/errors/phrase';
import { getMission } from '@/lib/survey/features/missions/read';
import { listZones } from '@/lib/survey/features/zones/read';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planImports } from '@/test-support/imports';
import { refusal } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { listImports } from './stored';

describeOnOneDatabase('storing imports', () => {
  let operator;
  beforeAll(async () => void (operator = await createPerson('operator')));

  const survey = () => planImports(operator);

  test('two equal rows are two detections, and a copy adds only what is new', async () => {
    const { at, store } = await survey();
    const rows = [at(0, 0), at(0, 0), { ...at(1, 1), ref: 'T-1' }];
    expect(await store(rows, { dryRun: true })).toMatchObject({
      id: null,
      detections: 3,
      zones: 0,
      repeats: 0,
    });
    expect(await store(rows)).toMatchObject({ detections: 3, repeats: 0 });
    expect(await store(rows.toReversed())).toMatchObject({ detections: 0, repeats: 3 });
    expect(await store([...rows, at(0, 0), at(2, 2)])).toMatchObject({ detections: 2, repeats: 3 });
  });

  test('rows without a ref at one position are different objects if they contradict each other', async () => {
    const { at, store } = await survey();
    await store([{ ...at(0, 0), attributes: { year: 2012 } }]);
    expect(
      (await store([{ ...at(0, 0), attributes: { year: '2012', checked: 'yes' } }])).repeats,
    ).toBe(1);
    expect((await store([{ ...at(0, 0), attributes: { year: 2013 } }])).detections).toBe(1);
  });

  test('undoing keeps what another import or a sensor also reported, and the file can come in again', async () => {
    const { id, at, box, add, store, undo, items } = await survey();
    const [a, b, c] = ['A', 'B', 'C'].map((ref, index) => ({ ...at(index, 0), ref }));
    const zones = [{ geometry: box(-0.5, -1, 0.5, 1) }];
    const first = await store([a, b, c], { zones });
    const second = await store([b], { zones });
    await add(c);

    expect(await undo(first)).toEqual({ detections: 1, zones: 0, kept: 3 });
    expect((await items()).map(({ ref }) => ref)).toEqual(['B', 'C']);
    expect(await listZones(operator, id)).toMatchObject([{ status: 'SCANNING' }]);
    expect((await refusal(undo(first))).status).toBe(409);

    expect(await undo(second)).toEqual({ detections: 1, zones: 1, kept: 0 });
    expect((await getMission(operator, id)).threats).toBe(1);
    expect(await store([a, b, c], { zones })).toMatchObject({
      detections: 2,
      zones: 1,
      repeats: 1,
    });
  });

  test('undoing a repeat takes nothing away, and no longer keeps the first import alive', async () => {
    const { at, store, undo, items } = await survey();
    const first = await store([at(0, 0)]);
    await undo(await store([at(0, 0)]));
    expect(await items()).toHaveLength(1);
    await undo(first);
    expect(await items()).toEqual([]);
  });

  test('an import cannot be undone once any of it was reviewed, even if reopened since', async () => {
    const { at, store, undo, items } = await survey();
    const stored = await store([at(0, 0), at(1, 1)]);
    const [{ id }] = await items();
    await reviewTargetOf(operator, id, { status: 'DISMISSED' });
    await reviewTargetOf(operator, id, { status: 'UNREVIEWED', note: 'Unsure' });
    expect((await refusal(undo(stored))).status).toBe(409);
    expect(await items()).toHaveLength(2);
  });

  test('an import is recorded with its file name, author and skipped rows', async () => {
    const { id, at, store } = await survey();
    await store([at(0, 0)], { skipped: [{ at: 4, reason: phrase('field.required') }] });
    const [listed] = await listImports(operator, id);
    expect(listed).toMatchObject({
      filename: 'a.csv',
      author: operator.email,
      skipped: [{ at: 4 }],
    });
    expect(isPhrase(listed.skipped[0].reason)).toBe(true);
  });
});
