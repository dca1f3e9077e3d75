import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, jest, test } from '@jest/globals';
import { listDetections } from '@/lib/survey/features/detections/read';
import { listFindings } from '@/lib/survey/features/digs/findings/read';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { issueDigList, withdrawDigList } from '@/lib/survey/features/digs/lists/issue';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { setGiven } from '@/lib/survey/features/digs/lists/teams';
import { createFlight } from '@/lib/survey/features/flights/create';
import { putTrack } from '@/lib/survey/features/flights/track';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { mergeTargets, splitTarget } from '@/lib/survey/features/targets/merge';
import { getTarget } from '@/lib/survey/features/targets/read';
import { reviewTarget } from '@/lib/survey/features/targets/review';
import { startUpload, storePart } from '@/lib/survey/features/uploads/parts';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { csvOf, recordsOf } from '@/test-support/dig-sheets';
import { plainPicture } from '@/test-support/pictures';
import { refusal } from '@/test-support/survey';
import { say } from '@/test-support/survey-files';
import { planTargets } from '@/test-support/targets';
import { exportDigList } from './export';
import { takeResults } from './results';

const requestWith = (body) => new Request('http://localhost', { method: 'POST', body });

describeOnOneDatabase('dig sheets', () => {
  let operator;
  beforeAll(async () => {
    // Mails about live ordnance are printed when there is no mail server.
    jest.spyOn(console, 'info').mockImplementation(() => {});
    operator = await createPerson('operator');
  });

  const send = (listId, body, query = {}, actor = operator) =>
    takeResults(actor, listId, query, requestWith(body));
  const download = async (listId, format, actor = operator) =>
    Buffer.from(await (await exportDigList(actor, listId, { format })).arrayBuffer());

  /** Targets a, b and c are on the list, and d is a neighbour of a. */
  async function issued() {
    const survey = await planTargets(operator);
    await survey.fly('camera', 0.5, { a: [0, 0], b: [15, 0], c: [200, 0], d: [0, 20] });
    const ids = {};
    for (const ref of 'abcd') ids[ref] = (await survey.holding(ref)).id;
    const { id: listId } = await issueDigList(operator, survey.id, {
      targets: [ids.a, ids.b, ids.c],
    });
    const printed = recordsOf(await download(listId, 'csv'));
    return {
      ...survey,
      ids,
      listId,
      printed,
      fill: (...outcomes) => printed.map((row, index) => ({ ...row, outcome: outcomes[index] })),
      stored: async () => (await listFindings(operator, survey.id, {})).items,
      statusOf: async (ref) => (await survey.holding(ref)).status,
    };
  }

  test('a sheet is previewed, recorded, and sent again with more filled in', async () => {
    const { listId, fill, stored, statusOf, printed } = await issued();
    expect(printed[0].keep_clear_of).toMatch(
      /^Target \S+ 15 m .* Open hazard 20 m at 000°.* UNREVIEWED radius/,
    );
    const first = csvOf(fill('Scrap', 'НІЧОГО'));
    const counts = { recorded: 2, queued: 1, repeats: 0, blank: 1 };
    expect(await send(listId, first, { dryRun: 'true' })).toMatchObject(counts);
    expect(await stored()).toEqual([]);
    expect(await send(listId, first)).toMatchObject(counts);

    const later = csvOf(fill('scrap', 'nothing', 'ordnance').reverse(), ';');
    const colleague = await createPerson('operator');
    expect(await send(listId, later, {}, colleague)).toMatchObject({
      recorded: 1,
      live: 1,
      repeats: 2,
      blank: 0,
      warnings: [],
    });
    expect(await stored()).toHaveLength(3);
    expect([await statusOf('a'), await statusOf('b'), await statusOf('c')]).toEqual([
      'DISMISSED',
      'UNREVIEWED',
      'CONFIRMED',
    ]);
  });

  test('a row that was changed after it was sent gets a warning', async () => {
    const { listId, fill } = await issued();
    await send(listId, csvOf(fill('scrap')));
    const { warnings } = await send(listId, csvOf(fill('removed')), { dryRun: 'true' });
    expect(warnings.map(({ reason }) => say(reason))).toEqual([
      expect.stringContaining('already has a finding'),
    ]);
  });

  test('bad rows stop the sheet and are named, unless they are to be skipped', async () => {
    const { listId, fill, stored, ids, origin } = await issued();
    const rows = fill('removed', 'dug', 'scrap');
    Object.assign(rows[2], { found_lat: '30.00001', found_lon: `${origin.lat.toFixed(4)}1` });
    const sheet = csvOf([...rows, { target: ids.d, outcome: 'scrap' }]);
    const { status, details } = await refusal(send(listId, sheet));
    expect([status, details.unknownOutcomes]).toEqual([422, ['dug']]);
    expect(details.skipped.map(({ at }) => say(at)).sort()).toEqual([
      `Row 3 (${ids.b})`,
      `Row 4 (${ids.c})`,
      `Row 5 (${ids.d})`,
    ]);
    expect(details.skipped.map(({ outcome }) => outcome)).toEqual([undefined, 'scrap', 'scrap']);
    expect(await stored()).toEqual([]);
    expect(await send(listId, sheet, { skipBad: 'true' })).toMatchObject({
      recorded: 1,
      skippedCount: 3,
    });
  });

  test('live ordnance is recorded although its position is far off or unreadable', async () => {
    const { listId, ids, stored } = await issued();
    const row = { outcome: 'ordnance', found_lon: '12.00001' };
    const sheet = csvOf([
      { target: '', ...row, found_lat: '-30.00001' },
      { target: ids.a, ...row, found_lat: 'by the oak' },
    ]);
    expect(await send(listId, sheet)).toMatchObject({ recorded: 2, live: 2, skippedCount: 0 });
    expect(await stored()).toMatchObject([
      { lat: -30.00001, holds: ['outside-mission'] },
      { targetId: ids.a, lat: null, note: 'by the oak 12.00001' },
    ]);
  });

  test('an item on no list becomes one confirmed detection, however often the sheet is sent', async () => {
    const { id, listId, metres } = await issued();
    const { lat, lon } = metres(100, 100);
    const sheet = csvOf([{ target: '', outcome: 'ordnance', lat, lon }]);
    expect(await send(listId, sheet)).toMatchObject({ recorded: 1 });
    expect(await send(listId, sheet)).toMatchObject({ recorded: 0, repeats: 1 });
    const { items } = await listDetections(operator, id, { status: 'CONFIRMED' });
    expect(items).toMatchObject([{ lat: expect.closeTo(lat, 5), lon: expect.closeTo(lon, 5) }]);
  });

  test('two sheets that disagree and name nobody close nothing, but one sheet is one search', async () => {
    const { listId, ids, statusOf } = await issued();
    const sheet = (...rows) => csvOf(rows.map(([ref, outcome]) => ({ target: ids[ref], outcome })));
    await send(listId, sheet(['a', 'scrap'], ['b', 'scrap'], ['b', 'removed'], ['c', 'scrap']));
    expect(await send(listId, sheet(['a', 'removed']))).toMatchObject({ queued: 1 });
    await send(listId, sheet(['c', 'scrap'], ['c', 'removed']));
    expect(await Promise.all([...'abc'].map(statusOf))).toEqual([
      'UNREVIEWED',
      'REMOVED',
      'REMOVED',
    ]);
  });

  test('a row that gained details is the same item, whichever version is sent again', async () => {
    const { id, listId, ids, metres, stored } = await issued();
    const empty = { target: '', outcome: '', found_lat: '', found_lon: '', model: '', note: '' };
    const at = ({ lat, lon }) => ({ found_lat: lat, found_lon: lon });
    const mine = { ...empty, outcome: 'ordnance', ...at(metres(100, 100)) };
    const shell = { ...empty, target: ids.a, outcome: 'removed' };
    const first = csvOf([mine, shell]);
    const fuller = csvOf([
      { ...mine, note: 'By the oak' },
      { ...shell, model: 'OF-462', ...at(metres(0.5, 0)) },
    ]);
    await send(listId, first);
    const counts = { recorded: 0, repeats: 2, extended: 2 };
    expect(await send(listId, fuller, { dryRun: 'true' })).toMatchObject(counts);
    expect(await stored()).toMatchObject([{ note: null }, { model: null }]);
    expect(await send(listId, fuller)).toMatchObject(counts);
    for (const sheet of [first, fuller])
      expect(await send(listId, sheet)).toMatchObject({ ...counts, extended: 0, warnings: [] });
    await send(listId, csvOf([{ ...mine, note: 'Tripwire' }]));
    expect(await stored()).toMatchObject([
      { note: 'By the oak\nTripwire', stands: true },
      { model: 'OF-462', distanceM: expect.closeTo(0.5, 0) },
    ]);
    expect((await listDetections(operator, id, { status: 'CONFIRMED' })).total).toBe(1);
  });

  test('a second item at the same spot is never taken for the first', async () => {
    const { id, listId, metres, stored } = await issued();
    const mine = {
      target: '',
      outcome: 'ordnance',
      ...metres(100, 100),
      model: 'TM-62M',
      note: '',
    };
    const sendRows = (...rows) => send(listId, csvOf(rows));
    await sendRows(mine);
    expect(await sendRows(mine, { ...mine, note: 'Under it' })).toMatchObject({ recorded: 1 });
    expect(await sendRows({ ...mine, model: 'PMN-2' })).toMatchObject({
      recorded: 1,
      warningCount: 1,
    });
    for (const { targetId } of await stored()) {
      const { version } = await getTarget(operator, targetId);
      await reviewTarget(operator, targetId, { status: 'REMOVED', version });
    }
    expect(await sendRows({ ...mine, note: 'One more' })).toMatchObject({ recorded: 1, live: 1 });
    expect((await listDetections(operator, id, { status: 'CONFIRMED' })).total).toBe(1);
  });

  test('a date in 2062 gets a question, and putting it right adds no item', async () => {
    const { listId, ids, stored } = await issued();
    const dated = (day) => csvOf([{ target: ids.a, outcome: 'removed', found_on_utc: day }]);
    const { warnings } = await send(listId, dated('2062-05-04'));
    expect(warnings.map(({ reason }) => say(reason))).toEqual([
      expect.stringContaining('Is “2062-05-04” right?'),
    ]);
    const today = new Date().toISOString().slice(0, 10);
    await send(listId, dated(today));
    expect(await stored()).toMatchObject([{ at: `${today}T00:00:00.000Z` }]);
  });

  test('a merged target answers to each of its ids, and a merge makes no row new', async () => {
    const { listId, ids, fill } = await issued();
    const sheet = csvOf(fill('removed'));
    await send(listId, sheet);
    await mergeTargets(operator, ids.d, { targets: [{ id: ids.a }], note: 'One thing' });
    expect(await send(listId, sheet)).toMatchObject({ recorded: 0, repeats: 1 });
    expect(await send(listId, `target,outcome\n${ids.d},removed`)).toMatchObject({
      recorded: 0,
      repeats: 1,
    });
  });

  test('a sheet that is sent to another list is refused with its own list’s id', async () => {
    const [mine, other] = [await issued(), await issued()];
    const { details } = await refusal(
      send(other.listId, csvOf(mine.fill('scrap')), { skipBad: 'true' }),
    );
    expect(details).toEqual({ listId: mine.listId });
  });

  test('a team takes and answers only its own list, and can still answer once it is withdrawn', async () => {
    const { listId, fill } = await issued();
    const team = await createPerson('team');
    expect((await refusal(download(listId, 'gpx', team))).status).toBe(404);
    expect((await refusal(send(listId, csvOf(fill('scrap')), {}, team))).status).toBe(404);
    await setGiven(operator, listId, team.id, true);
    expect(String(await download(listId, 'gpx', team))).toContain('NOGO');
    await withdrawDigList(operator, listId, {});
    expect((await refusal(download(listId, 'gpx', team))).status).toBe(404);
    expect(await send(listId, csvOf(fill('ordnance')), {}, team)).toMatchObject({ recorded: 1 });
  });

  test('a phone’s file spans lists, brings photos, and loses nothing to one bad finding', async () => {
    const [first, second] = [await issued(), await issued()];
    const photo = (await plainPicture(40, 30).jpeg().toBuffer()).toString('base64');
    const item = ({ listId }, target, outcome, photos = []) => ({
      target,
      finding: { id: randomUUID(), outcome, listId, by: 'Team 1', at: '2026-04-30T10:00:00Z' },
      photos,
    });
    const findings = [
      item(first, first.ids.a, 'scrap', [photo]),
      item(second, second.ids.a, 'ordnance', [photo, 'AAAA']),
      item(second, second.ids.d, 'scrap'),
      item({ listId: 'L-999' }, first.ids.b, 'scrap'),
      item(first, first.ids.c, 'exploded'),
    ];
    await recordFinding(operator, first.ids.a, findings[0].finding);
    const file = gzipSync(JSON.stringify({ format: 'field-findings', version: 1, findings }));
    const { id: upload } = await startUpload(operator, first.id, { sizeBytes: file.length });
    await storePart(operator, upload, '1', requestWith(file));

    const query = { upload, skipBad: 'true' };
    expect(await send(first.listId, '', query)).toMatchObject({
      recorded: 1,
      repeats: 1,
      skippedCount: 3,
      warningCount: 1,
    });
    expect(await send(first.listId, '', query)).toMatchObject({ recorded: 0, repeats: 2 });
    const stored = [...(await first.stored()), ...(await second.stored())];
    expect(stored.map(({ photos }) => photos.length)).toEqual([1, 1]);
    expect((await getDigList(operator, second.listId)).entries[0].now.status).toBe('CONFIRMED');
  });

  test('what cannot be recorded from a phone’s file is named by its outcome, with ordnance first', async () => {
    const { listId, ids } = await issued();
    const item = (target, outcome, more) => ({
      target,
      finding: { id: randomUUID(), outcome, listId, ...more },
      photos: [],
    });
    const findings = [
      item(ids.b, 'seed', { depthM: -1 }),
      item(ids.d, 'scrap'),
      item(ids.d, 'ordnance'),
    ];
    const file = JSON.stringify({ format: 'field-findings', version: 1, findings });
    expect(await send(listId, file, { skipBad: 'true' })).toMatchObject({
      skipped: [{ outcome: 'ordnance' }, { outcome: 'seed' }, { outcome: 'scrap' }],
      skippedLive: 1,
    });
  });

  test('no file of a dig list is imported as detections, or taken as a track', async () => {
    const { id, listId, fill, printed, origin } = await issued();
    const saved = { format: 'field-findings', version: 1, findings: [{ finding: { listId } }] };
    const files = [
      ...(await Promise.all(
        ['csv', 'xlsx', 'gpx', 'kml'].map((format) => download(listId, format)),
      )),
      `Team 2\n\n${csvOf(fill('scrap'), ';')}`,
      csvOf(printed.map(({ target, lat, lon }) => ({ Ціль: target, lat, lon, Підсумок: 'брухт' }))),
      csvOf(
        printed.map(({ keep_clear_of, list, lat, lon }) => ({ keep_clear_of, list, lat, lon })),
      ),
      JSON.stringify(saved),
    ];
    const flight = await createFlight(operator, id, { sensor: 'camera', swathM: 5, accuracyM: 1 });
    const refused = { code: 'dig-sheet', particulars: { details: { listId } } };
    for (const file of files) {
      await expect(importFile(operator, id, {}, requestWith(file))).rejects.toMatchObject(refused);
      await expect(
        putTrack(operator, flight.id, { untimed: 'flown' }, requestWith(file)),
      ).rejects.toMatchObject(refused);
    }

    const foreign = `target,result,lat,lon\nT-1,strong,${origin.lat},30.01\nT-99999,weak,${origin.lat},30.02`;
    expect(await importFile(operator, id, {}, requestWith(foreign))).toMatchObject({
      detections: 2,
    });
  });

  async function mergedThenSplit(report) {
    const field = await issued();
    const { a, b } = field.ids;
    const seen = (id) => getTarget(operator, id);
    const { version, detections } = await seen(b);
    await mergeTargets(operator, a, {
      version: (await seen(a)).version,
      targets: [{ id: b, version }],
    });
    await report(field);
    await splitTarget(operator, a, {
      version: (await seen(a)).version,
      detections: detections.map(({ id }) => id),
    });
    const { entries } = await getDigList(operator, field.listId);
    return [a, b].map((id) =>
      entries.find(({ targetId }) => targetId === id).findings.some(({ stands }) => stands),
    );
  }

  test('after a split, ordnance is on the entry that was searched, or else on both parts', async () => {
    const bySheet =
      (ref) =>
      ({ listId, ids }) =>
        send(listId, `target,outcome\n${ids[ref]},ordnance`);
    expect(await mergedThenSplit(bySheet('b'))).toEqual([false, true]);
    expect(await mergedThenSplit(bySheet('a'))).toEqual([true, false]);
    const onWhole = ({ ids }) =>
      recordFinding(operator, ids.a, { id: randomUUID(), outcome: 'ordnance' });
    expect(await mergedThenSplit(onWhole)).toEqual([true, true]);
  });

  test.each([
    [['mine,'], ['ordnance-category']],
    [[',', 'mine,'], ['ordnance-category']],
    [[',no'], ['part-searched']],
    [[',yes', ',no', ',no'], ['part-searched']],
    [[',', ',no'], ['part-searched']],
    [['other,'], []],
  ])('scrap sent with %j is held for %j', async (versions, holds) => {
    const { listId, ids, stored, statusOf } = await issued();
    for (const cells of versions)
      await send(listId, `target,outcome,category,whole_radius_searched\n${ids.a},scrap,${cells}`);
    expect(await stored()).toMatchObject([{ holds }]);
    expect(await statusOf('a')).toBe(holds.length > 0 ? 'UNREVIEWED' : 'DISMISSED');
  });
});
