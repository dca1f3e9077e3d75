import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { listDetections } from '@/lib/survey/features/detections/read';
import { reportDetections, reportFlightDetections } from '@/lib/survey/features/detections/report';
import { getDigFigures } from '@/lib/survey/features/digs/findings/read';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { storeImport } from '@/lib/survey/features/imports/store';
import { exportMission } from '@/lib/survey/views/export';
import { getMissionView } from '@/lib/survey/views/mission';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { refusal } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { viewTargets } from './map';
import { listTargets } from './read';
import { reviewTarget } from './review';

describeOnOneDatabase('amplitude, depth and moment', () => {
  let admin;
  beforeAll(async () => {
    admin = await createPerson('admin');
  });

  const PICKS = [
    'weak,4,0.2,0.01',
    'strong,-110,0.9,2.5',
    'tie,4,0.5,',
    'bare,,,',
    'odd,n/a,0.2,7',
  ];
  async function withPicks() {
    const field = await planTargets(admin);
    const lines = PICKS.map((pick, at) => {
      const { lat, lon } = field.metres(at * 20, 0);
      return `${lat},${lon},${pick}`;
    });
    const body = ['lat,lon,ref,amplitude_nT,depth_m,moment_Am2', ...lines].join('\n');
    const send = () =>
      importFile(admin, field.id, {}, new Request('http://localhost', { method: 'POST', body }));
    await send();
    return { ...field, send };
  }

  async function refsOf(id, query) {
    const refs = [];
    let cursor;
    do {
      const page = await listTargets(admin, id, { ...query, cursor, limit: 1 });
      refs.push(...page.items.map(({ detections }) => detections[0].ref));
      cursor = page.next;
    } while (cursor);
    return refs.join(' ');
  }

  test('a large anomaly raises the priority, and a correction follows', async () => {
    const field = await withPicks();
    const strong = await field.holding('strong');
    expect(strong).toMatchObject({ amplitudeNt: 110, depthM: 0.9, momentAm2: 2.5, priority: 60 });
    expect(strong.reasons[1]).toMatchObject({ kind: 'size', points: 10 });
    expect((await field.holding('weak')).priority).toBe((await field.holding('bare')).priority);

    await correctDetection(admin, strong.detections[0].id, { amplitudeNt: 6 });
    expect(await field.holding('strong')).toMatchObject({ amplitudeNt: 6, priority: 52 });
  });

  test('pages of each order hold every target once, and the closed ones last', async () => {
    const { id, holding } = await withPicks();
    expect(await refsOf(id, { sort: 'amplitude' })).toBe('strong weak tie bare odd');
    expect(await refsOf(id, { sort: 'depth' })).toBe('weak odd tie strong bare');
    const odd = await holding('odd');
    await reviewTarget(admin, odd.id, { status: 'DISMISSED', version: odd.version });
    expect(await refsOf(id, { sort: 'moment' })).toBe('strong weak tie bare odd');

    const { next: cursor } = await listTargets(admin, id, { sort: 'depth', limit: 1 });
    expect(await refusal(listTargets(admin, id, { cursor }))).toMatchObject({ status: 422 });
    const { ignored } = await getMissionView(admin, id, { cursor, maxDepthM: 'deep' }, 'en');
    expect(ignored).toEqual({ cursor, maxDepthM: 'deep' });
  });

  test('a limit narrows the list, the map and the export alike', async () => {
    const { id } = await withPicks();
    const limits = { minAmplitudeNt: '0', maxDepthM: '0.5', maxMomentAm2: '' };
    expect(await refsOf(id, limits)).toBe('weak tie');
    for (const read of [listTargets, viewTargets, listDetections])
      expect((await read(admin, id, limits)).total).toBe(2);
    const file = await exportMission(admin, id, { minAmplitudeNt: '0', of: 'targets' });
    expect(file.headers.get('content-disposition')).toContain('filtered');
    const { features } = await file.json();
    expect(features.map(({ properties }) => properties.amplitudeNt)).toEqual([110, 4, 4]);
  });

  test('picks that hold their size in an attribute alone are repeats, and the upgrade fills them', async () => {
    const field = await withPicks();
    const before = await field.targets();
    const db = await database();
    await db.execute(sql`update detections set amplitude_nt = null, moment_am2 = null`);
    await db.execute(sql`
      update targets set amplitude_nt = null, depth_m = null, moment_am2 = null, priority = least(priority, 50)`);
    expect(await field.send()).toMatchObject({ detections: 0, repeats: 5, differences: [] });

    const migration = readFileSync('lib/db/migrations/0030_amplitude_and_moment.sql', 'utf8');
    for (const statement of migration.split('--> statement-breakpoint'))
      if (!statement.includes('ADD COLUMN')) await db.execute(sql.raw(statement));
    expect(await field.targets()).toEqual(before);
  });

  test('the API takes a size as a field or an attribute, and refuses no value', async () => {
    const field = await planTargets(admin);
    const sizes = [
      { amplitudeNt: 9 },
      { amplitudeNt: -9 },
      { attributes: { amplitudeNt: '9' } },
      { amplitudeNt: 'high' },
    ];
    await reportDetections(
      admin,
      field.id,
      sizes.map((size) => ({ ...field.origin, ...size })),
    );
    const { items } = await listDetections(admin, field.id);
    expect(
      items.map(({ amplitudeNt, attributes }) => [amplitudeNt, attributes.amplitudeNt]),
    ).toEqual([
      [9, undefined],
      [9, -9],
      [9, '9'],
      [null, 'high'],
    ]);
  });

  test('a target has its strongest pick, stays marked as several, and is compared with the dig', async () => {
    const field = await planTargets(admin);
    const [first, second] = [
      await field.fly('magnetometer', 0.3, {}),
      await field.fly('magnetometer', 0.3, {}),
    ];
    const detections = [
      { ...field.origin, ref: 'a', amplitudeNt: 30, depthM: 0.2, mayBeSeveral: true },
    ];
    const file = { filename: 'picks.csv', detections, zones: [], skipped: [], ignored: [] };
    await storeImport(admin, field.id, file, { flight: first.flight });
    await reportFlightDetections(admin, second.flight, [
      { ...field.origin, amplitudeNt: 60, depthM: 0.7 },
    ]);
    const [target] = await field.targets();
    expect(target).toMatchObject({ amplitudeNt: 60, depthM: 0.7, mayBeSeveral: true });

    await recordFinding(admin, target.id, {
      id: crypto.randomUUID(),
      outcome: 'scrap',
      depthM: 0.4,
      wholeRadius: true,
    });
    const { depths } = await getDigFigures(admin, field.id);
    expect(depths).toEqual({ count: 1, medianErrorM: 0.3, shallower: 1, mostShallowerM: 0.3 });
  });
});
