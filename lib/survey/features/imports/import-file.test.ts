import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { distanceM } from '@/lib/geo/geodesic';
import { exportFormats } from '@/lib/records/file-vocabulary';
import { listDetections } from '@/lib/survey/features/detections/read';
import { exportMission } from '@/lib/survey/views/export';
import { getReport } from '@/lib/survey/views/packs/snapshot';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planSurvey, refusal } from '@/test-support/survey';
import { fixture, say } from '@/test-support/survey-files';
import { reviewTargetOf } from '@/test-support/verdicts';
import { importFile } from './import-file';
import { listImports } from './stored';
import { undoImport } from './undo';

const cases = JSON.parse(String(fixture('expected.json')));
const site = { lat: 49.31, lon: 37.11 };

describeOnOneDatabase('survey files', () => {
  let operator;
  beforeAll(async () => {
    operator = await createPerson('operator');
  });

  const send = (id, body, query = {}, actor = operator) =>
    importFile(actor, id, query, new Request('http://localhost', { method: 'POST', body }));
  const exported = (id, query = {}) => exportMission(operator, id, query);
  const stored = async (id) => (await listDetections(operator, id)).items;

  test.each(cases.map((entry) => [entry.file, entry.query ?? {}, entry]))(
    '%s with %j gives the known answer',
    async (file, query, known) => {
      const { id } = await planSurvey(operator, known.mission);
      const attempt = send(id, fixture(file), query);
      if (known.refused)
        await expect(attempt).rejects.toMatchObject({ code: known.refused, status: 422 });
      else expect((await attempt).skipped).toHaveLength(known.skipped ?? 0);

      const text = await (await exported(id)).text();
      const ofKind = (kind) =>
        JSON.parse(text).features.filter(({ properties }) => properties.kind === kind);
      const unmatched = ofKind('detection').map(({ geometry: { coordinates } }) => ({
        lon: coordinates[0],
        lat: coordinates[1],
      }));
      for (const [lat, lon] of known.points ?? []) {
        const index = unmatched.findIndex(
          (position) => distanceM(position, { lat, lon }) <= known.withinM,
        );
        expect(index).not.toBe(-1);
        unmatched.splice(index, 1);
      }
      expect(unmatched).toEqual([]);
      const areas = known.zoneAreasM2 ?? [];
      expect(
        ofKind('zone').map(({ properties }, index) => properties.areaM2 / areas[index]),
      ).toEqual(areas.map(() => expect.closeTo(1, 3)));
      for (const words of known.contains ?? []) expect(text).toContain(words);
    },
  );

  test('a dry run of a gzipped file shows its points and stores nothing', async () => {
    const { id } = await planSurvey(operator, site);
    const answer = await send(id, gzipSync(fixture('clean.csv')), { dryRun: 'true' });
    expect(answer).toMatchObject({ id: null, detections: 4, preview: { map: { total: 4 } } });
    expect([await stored(id), await listImports(operator, id)]).toEqual([[], []]);
  });

  test('a preview of many points counts every one in a cell', async () => {
    const { id } = await planSurvey(operator, site);
    const rows = Array.from(
      { length: 6000 },
      (_, n) => `${49.3 + (n % 77) / 1000},${37.1 + n / 1e5}`,
    );
    const { preview } = await send(id, ['lat,lon', ...rows].join('\n'), { dryRun: 'true' });
    expect(preview.map.cells.reduce((total, { count }) => total + count, 0)).toBe(6000);
  });

  test('a corrected copy adds only the mended row, and the skipped ones stay on record', async () => {
    const { id } = await planSurvey(operator, site);
    await send(id, fixture('bad-rows.csv'), { skipBad: 'true', filename: 'flight 1.csv' });
    const corrected = String(fixture('bad-rows.csv')).replace('49.31x', '49.31');
    expect(await send(id, corrected, { skipBad: 'true' })).toMatchObject({
      detections: 1,
      repeats: 4,
    });
    const [, earlier] = await listImports(operator, id);
    expect(earlier).toMatchObject({
      filename: 'flight 1.csv',
      author: operator.email,
      skippedCount: 3,
    });
    expect(earlier.skipped.map(({ at }) => say(at))).toEqual([
      'Row 4 (T-8)',
      'Row 5 (T-9)',
      'Row 6 (T-10)',
    ]);
  });

  test('an undone file can be imported again, with its two equal rows', async () => {
    const { id } = await planSurvey(operator, site);
    const file = fixture('two-at-one-spot.csv');
    await undoImport(operator, id, (await send(id, file)).id);
    expect(await send(id, file)).toMatchObject({ detections: 5, repeats: 0 });
    expect(await send(id, file)).toMatchObject({ detections: 0, repeats: 5 });
  });

  test('a client with no share in the mission can neither import, export nor see its report', async () => {
    const { id } = await planSurvey(operator, site);
    const client = await createPerson('client');
    const calls = [
      () => send(id, fixture('clean.csv'), {}, client),
      () => exportMission(client, id, {}),
      () => getReport(client, id),
    ];
    for (const call of calls) expect((await refusal(call())).status).toBe(404);
  });

  describe('a mission with reviewed detections', () => {
    let survey;
    beforeAll(async () => {
      survey = await planSurvey(operator);
      await survey.addZone();
      const attributes = { status: 'old', name: 'flag', nT: 41.75, tags: ['a'], formula: '=1+1' };
      const [, confirmed, dismissed] = await survey.add(
        { ...survey.at(0, 0), attributes },
        {
          ...survey.at(0, 0),
          ref: 'Т-2',
          category: 'uxo',
          depthM: 0.3,
          detectedAt: '2026-04-03',
          notes: 'Біля\nлісу',
        },
        survey.at(1 / 3, 2 / 3),
      );
      await reviewTargetOf(operator, confirmed, { status: 'CONFIRMED' });
      await reviewTargetOf(operator, dismissed, { status: 'DISMISSED' });
    });

    test.each(exportFormats)(
      'exports %s that adds nothing to itself, and all of it to another',
      async (format) => {
        const file = await (await exported(survey.id, { format })).arrayBuffer();
        expect(await send(survey.id, file, { dryRun: 'true' })).toMatchObject({
          detections: 0,
          zones: 0,
        });

        const copy = await planSurvey(operator, survey.origin);
        const { zones } = await send(copy.id, file);
        const own = {
          id: expect.any(String),
          targetId: expect.any(String),
          missionId: copy.id,
          status: 'UNREVIEWED',
          version: 1,
          createdAt: expect.any(String),
        };
        expect(await stored(copy.id)).toEqual(
          (await stored(survey.id)).map((detection) => ({ ...detection, ...own })),
        );
        expect(zones).toBe(['csv', 'gpx'].includes(format) ? 0 : 1);
      },
    );

    test('exports only what the filters match, under a name that says so', async () => {
      const response = await exported(survey.id, { format: 'csv', status: 'CONFIRMED' });
      expect((await response.text()).match(/^detection,/gm)).toHaveLength(1);
      expect(response.headers.get('content-disposition')).toContain('filtered');
    });

    test('has a report of its open hazards, the confirmed ones first', async () => {
      const { hazards, map } = await getReport(operator, survey.id);
      expect([map.open.total, ...hazards.map(({ status }) => status)]).toEqual([
        2,
        'CONFIRMED',
        'UNREVIEWED',
      ]);
    });
  });
});
