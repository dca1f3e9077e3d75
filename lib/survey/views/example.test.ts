import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { readSnapshot } from '@/lib/db/snapshot';
import { steelObjects } from '@/lib/example/magnetics';
import { exampleSnapshot } from '@/lib/example/snapshot';
import { exampleStory } from '@/lib/example/story';
import { translator } from '@/lib/i18n/catalogues';
import { updateMission } from '@/lib/survey/features/missions/write';
import { listZones } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { planSurvey, refusal } from '@/test-support/survey';
import { createExample, removeExample } from './example';
import { issuePack } from './packs/issue';
import { readWholeMission } from './packs/snapshot';
import { getSummary } from './summary';

/** When a record was stored, how often it was changed and whether that can be undone are not part of the story. */
const INCIDENTAL =
  /^(version|canTakeBack|at|(made|created|activated|uploaded|results|received|signedOff)At)$/;

function comparable(value) {
  const text = JSON.stringify(value, (key, member) => {
    if (INCIDENTAL.test(key)) return member === null ? null : 'set';
    return typeof member === 'number'
      ? Number(member.toFixed(Math.abs(member) > 100 ? 2 : 6))
      : member;
  });
  return JSON.parse(text);
}

async function contentsOf(snapshot) {
  const { mission, summary, zones, flights, coverage, digs, trial, findings, map } = snapshot;
  const lists = { gaps: [], targets: [], detections: [] };
  for (const [name, items] of Object.entries(lists))
    for await (const batch of snapshot[name]) items.push(...batch);
  return comparable({
    ...{ mission, zones, flights, digs, trial, ...lists },
    magneticRuns: snapshot.magneticRuns,
    coverage: { ...coverage, gaps: undefined },
    summary: [summary.threatLevel, summary.coverageRateKm2PerHour, summary.targets],
    findings: findings
      .map((finding) => ({ ...finding, id: undefined }))
      .sort((a, b) => a.targetId.localeCompare(b.targetId)),
    openOnMap: map.open.points.map(({ id }) => id).sort(),
  });
}

describeOnDatabases('the example survey', () => {
  let admin, example;
  beforeAll(async () => {
    admin = await createPerson('admin');
    example = await createExample(admin, 'en');
  });

  test('has the same records and figures in the console as on the public page', async () => {
    const published = exampleSnapshot(await exampleStory(), translator('en'));
    const stored = await readSnapshot(() => readWholeMission(admin, 1));
    expect(await contentsOf(published)).toEqual(await contentsOf(stored));
  });

  test('has a gap that was flown again, an exclusion, a list half dug, and one missed seed', async () => {
    const { beforeReflight, survey, listed, findings, trial } = await exampleStory();
    expect(survey.sensors).toEqual(['camera', 'thermal', 'magnetometer']);
    expect(beforeReflight.gapM2).toBeGreaterThan(100);
    expect(survey.gapM2).toBe(0);
    expect(survey.zones.map(({ excludedM2 }) => excludedM2 > 0)).toEqual([false, false, true]);
    expect(new Set(survey.targets.map(({ object }) => object)).size).toBe(survey.targets.length);
    expect([findings.length, listed.length]).toEqual([13, 26]);
    expect(trial.missed.map(({ ref }) => ref)).toEqual(['Q-12']);
  });

  test('picks each steel object once from the raw logs, and the one in the gap only on the second flight', async () => {
    const { survey } = await exampleStory();
    const [first, second] = survey.flights.flatMap(({ run }) => run ?? []);
    expect([first.picked.length, steelObjects.length]).toEqual([23, 24]);
    expect(second.picked.map(({ object }) => object.at)).toEqual([[54, 25]]);
    expect(new Set([...first.picked, ...second.picked].map(({ object }) => object))).toEqual(
      new Set(steelObjects),
    );
  });

  test('cannot have its east field signed off, because of the missed seed', async () => {
    const zones = await listZones(admin, example.id);
    expect(zones.map(({ status }) => status)).toEqual(['CLEAR', 'THREAT', 'SCANNING']);
    const refused = await refusal(signOffZone(admin, zones[2].id, {}));
    expect(JSON.stringify(refused)).toMatch(/quality/i);
  });

  test('counts only while alone, stays at sea, and is removed whole', async () => {
    expect((await getSummary(admin)).activeDetections).toBe(example.threats);
    expect((await refusal(updateMission(admin, example.id, { radiusKm: 9000 }))).status).toBe(409);
    expect((await refusal(createExample(admin, 'en'))).status).toBe(409);
    await issuePack(admin, example.id, {});

    await planSurvey(admin);
    expect(await getSummary(admin)).toMatchObject({
      activeDetections: 0,
      threatLevel: 'UNKNOWN',
      detectionAccuracy: null,
      progress: null,
    });
    await removeExample(admin);
    const tables = `detections targets zones zone_detections flights tracks exclusions pictures
      dig_lists findings seeds packs layers layer_marks magnetic_runs magnetic_picks`.split(/\s+/);
    const db = await database();
    for (const table of tables)
      expect([table, await rows(db, sql.raw(`select 1 from ${table}`))]).toEqual([table, []]);
  });
});
