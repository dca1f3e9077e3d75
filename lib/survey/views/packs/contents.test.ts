import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { Report } from '@/lib/report/report';
import { addFindingPhoto } from '@/lib/survey/features/digs/findings/photos';
import { createFlight } from '@/lib/survey/features/flights/create';
import { putTrack } from '@/lib/survey/features/flights/track';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { waiveSkippedRows } from '@/lib/survey/features/imports/skipped-rows';
import { updateMission } from '@/lib/survey/features/missions/write';
import { revealTrial } from '@/lib/survey/features/trials/reveal';
import { addSeeds } from '@/lib/survey/features/trials/seeds';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { fileRequest, linesBut } from '@/test-support/flights';
import { filesOfPack, textOf, zipOfPack } from '@/test-support/packs';
import { plainPicture } from '@/test-support/pictures';
import { planSurvey, scan } from '@/test-support/survey';
import { hasGdal } from '@/test-support/survey-files';
import { logOf, rectangle } from '@/test-support/tracks';
import { decideFinding, reviewTargets } from '@/test-support/verdicts';
import { issuePack } from './issue';
import { getReport } from './snapshot';

const MARKUP = '</style><script>alert(1)</script><img src=//x>';

describeOnDatabase('embedded', 'what a pack holds', () => {
  let admin, operator, field, files, text, folder;
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' });
  const issued = async ({ id }) => filesOfPack(admin, (await issuePack(admin, id, {})).id);

  beforeAll(async () => {
    jest.spyOn(console, 'info').mockImplementation(() => {});
    admin = await createPerson('admin');
    operator = await createPerson('operator');
    const team = await createPerson('team');
    const rows = { mine: [5, 5], live: [15, 5], scrap: [25, 5], seed: [35, 5], waits: [45, 5] };
    field = await planDigs(operator, [team], rows);
    await updateMission(operator, field.id, { location: MARKUP });
    const settings = { sensor: 'camera', swathM: 12, accuracyM: 1, name: MARKUP };
    const flight = await createFlight(operator, field.id, settings);
    await putTrack(operator, flight.id, {}, fileRequest(logOf(field.origin, linesBut(45))));
    const picks = { filename: MARKUP, flight: flight.id, skipBad: 'true' };
    const skipping = await importFile(operator, field.id, picks, fileRequest('lat,lon\n1,2\n'));
    await waiveSkippedRows(operator, field.id, skipping.id, { reason: 'The base station' });
    const geometry = rectangle(field.origin, 50, 50, 60, 60);
    await addExclusion(operator, field.zone, { geometry, reason: MARKUP });
    await addSeeds(admin, field.id, [
      { ref: 'Hidden-one', ...field.metres(35.2, 5) },
      { ref: 'Hidden-two', ...field.metres(70, 70) },
    ]);

    const found = await field.find(team, 'mine', 'ordnance', { model: 'TM-62M', note: MARKUP });
    await addFindingPhoto(team, found.id, await plainPicture(64, 48).jpeg().toBuffer());
    await field.find(team, 'mine', 'removed', { removes: found.id });
    await field.find(team, 'live', 'ordnance', { model: '=PMN-2', ...field.metres(15.1, 5) });
    await field.find(team, 'scrap', 'scrap');
    const seed = await field.find(team, 'seed', 'seed');
    await decideFinding(admin, seed.id, { decision: 'accept', note: 'Ours' });

    const { id } = await issuePack(admin, field.id, {});
    files = await filesOfPack(admin, id);
    text = textOf(files['report.html']);
    folder = mkdtempSync(join(tmpdir(), 'pack-'));
    writeFileSync(join(folder, 'pack.zip'), await zipOfPack(admin, id));
    for (const [name, content] of Object.entries(unzipSync(await zipOfPack(admin, id))))
      writeFileSync(join(folder, name), content);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('the report counts skipped rows on its first page, and prints why they were waived', () => {
    expect(text).toContain('1 row of results could not be imported');
    expect(text).toContain('The base station');
  });

  test('sha256sum accepts every file', () => {
    const others = Object.keys(files).filter((name) => name !== 'SHA256SUMS');
    expect(run('sha256sum', '--strict', '-c', 'SHA256SUMS')).toBe(
      others.map((name) => `${name}: OK\n`).join(''),
    );
  });

  (hasGdal ? test : test.skip)('ogrinfo opens each table from the zip, with all its rows', () => {
    const gaps = files['coverage.csv'].match(/^gap,/gm).length;
    const counts = { zones: 1, coverage: 2 + gaps, targets: 5, detections: 5, findings: 5 };
    for (const [name, count] of Object.entries(counts)) {
      for (const format of ['geojson', 'csv']) {
        const report = run('ogrinfo', '-al', `/vsizip/pack.zip/${name}.${format}`);
        expect(report).toContain(`Feature Count: ${count}\n`);
        if (format === 'geojson' || ['zones', 'coverage'].includes(name))
          expect(report.match(/^ {2}(POINT|(MULTI)?POLYGON) /gm)).toHaveLength(count);
      }
    }
  });

  test('the first page counts a find once, and a recovered seed as no hazard', () => {
    expect(text).toContain(
      '4 targets, places where something may lie: 1 confirmed and removed, 1 confirmed and not yet removed, 1 judged harmless, and 1 not yet reviewed',
    );
    expect(text).toContain('searched 3 targets and found 2 items of ordnance');
    expect(text).toContain('100 m² was left out on purpose');
    expect(text).toContain('This is not a land-release certificate.');
    expect(text).toContain('Finds (2)');
    expect(text).toMatch(/Open hazards \(2\).*Found by a team, and still there: [^·]+· =PMN-2/);
    expect(text).not.toMatch(/\bsafe\b/i);
    expect(files['targets.csv']).toMatch(new RegExp(`${field.ids.seed},REMOVED.*,seed,`));
  });

  test('the report fetches nothing, holds the photo, and keeps typed text as text', () => {
    const tags = files['report.html'].match(/<[^>]*>/g).join('');
    expect(tags).not.toMatch(/<(script|link|a|iframe)\b/);
    expect(tags.match(/ src="[^,]*/g)).toEqual([' src="data:image/jpeg;base64']);
    expect(files['report.html'].match(/url\((?!#|data:)/g)).toBeNull();
    expect(text).toContain('&lt;script&gt;alert(1)');
    expect(files['findings.csv']).toContain(",'=PMN-2,");
  });

  test('the live report is the same document', async () => {
    const report = await getReport(operator, field.id);
    const live = renderToStaticMarkup(createElement(Report, { report, locale: 'en' }));
    const body = (html) => html.match(/<dl class="key-figures">.*<h2>Definitions/s)[0];
    expect(body(live)).toBe(body(files['report.html']));
  });

  test('an admin’s pack holds no seed until the reveal, and then the trial with its marks', async () => {
    expect(Object.keys(files).filter((name) => /Hidden-/.test(files[name]))).toEqual([]);
    expect(text).toContain('holds no results of a blind trial');

    await revealTrial(admin, field.id);
    const later = await issued(field);
    const revealed = textOf(later['report.html']);
    for (const said of ['1 of 2 seeds were detected', 'halo of 1 m', 'Not blind', 'Hidden-two'])
      expect(revealed).toContain(said);
    expect(JSON.parse(later['seeds.geojson']).features).toHaveLength(2);
  });

  test('the first page says when reviewers dismissed seeds that the sensors detected', async () => {
    const dug = await planDigs(operator, [], { seed: [5, 5] });
    await addSeeds(admin, dug.id, [{ ref: 'One', ...dug.metres(5, 5) }]);
    const items = [{ id: dug.ids.seed }];
    await reviewTargets(operator, dug.id, { status: 'DISMISSED', items });
    await revealTrial(admin, dug.id);
    const [cover] = textOf((await issued(dug))['report.html']).split(' Maps ');
    expect(cover).toMatch(/detected 1 of 1 .* Reviewers wrongly dismissed 1 of the detected/);
  });

  test('a mission with no records shows no blank map, and no ground as surveyed', async () => {
    const html = (await issued(await planSurvey(operator)))['report.html'];
    expect(html).not.toContain('role="img"');
    expect(textOf(html)).toContain('no ground counts as surveyed');
  });

  test('a shortened list names the file that has it all, and a declared figure says so', async () => {
    const survey = await planSurvey(operator);
    await scan(operator, await survey.addZone(), 0.5);
    await survey.add(...Array.from({ length: 2003 }, (_, n) => survey.at(n % 50, n / 50)));
    const long = await issued(survey);
    const said = textOf(long['report.html']);
    expect(said).toContain('it holds 2,000 of 2,003. All of them are in targets.csv');
    expect(said).toMatch(/An operator declared that [\d.]+ ha, or 50% of the ground/);
    expect(said).toContain('closer');
    for (const name of ['targets', 'detections']) {
      expect(JSON.parse(long[`${name}.geojson`]).features).toHaveLength(2003);
      expect(long[`${name}.csv`].trim().split('\r\n')).toHaveLength(2004);
    }
  });
});
