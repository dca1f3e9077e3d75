import { expect, test } from '@jest/globals';
import { createFlight } from '@/lib/survey/features/flights/create';
import { putTrack } from '@/lib/survey/features/flights/track';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { createMission } from '@/lib/survey/features/missions/write';
import { exportMission } from '@/lib/survey/views/export';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { scoreTargets } from '@/test-support/simulation/scores';
import { fieldFile, fieldNames, storedField } from '@/test-support/simulation/stored-fields';
import { allTargets } from '@/test-support/targets';

const sent = (body) => new Request('http://localhost', { method: 'POST', body });

async function survey(operator, name, { tracksFirst = true } = {}) {
  const { mission, flights } = JSON.parse(fieldFile(name, 'field.json'));
  const { id } = await createMission(operator, mission);
  for (const settings of flights) {
    const { id: flight } = await createFlight(operator, id, settings);
    const file = (suffix) => sent(fieldFile(name, settings.name + suffix));
    const steps = [
      () => putTrack(operator, flight, { filename: 'log.csv' }, file('.track.csv')),
      () => importFile(operator, id, { filename: 'picks.csv', flight }, file('.csv')),
    ];
    for (const step of tracksFirst ? steps : steps.reverse()) await step();
  }
  const targets = (await allTargets(operator, id)).map((target) => ({
    ...target,
    refs: target.detections.map(({ ref }) => ref),
  }));
  return { id, mission, field: storedField(name), targets };
}

describeOnOneDatabase('on the simulated fields, from their files', () => {
  test('few hazards are hidden, repeated or outside their radius, and hazards come first', async () => {
    const operator = await createPerson('operator');
    const results = [];
    for (const name of fieldNames) results.push(await survey(operator, name));
    const { hidden, repeats, outside, meanRadiusM, order } = scoreTargets(results);
    expect(hidden).toBeLessThanOrEqual(0.015);
    expect(repeats).toBeLessThanOrEqual(0.045);
    expect(outside).toBeLessThanOrEqual(0.0075);
    expect(meanRadiusM).toBeLessThanOrEqual(2);
    expect(order).toBeGreaterThanOrEqual(0.9);

    const [{ id, mission, targets }] = results;
    const silences = targets.flatMap(({ reasons }) => reasons).filter((r) => r.kind === 'silent');
    expect(new Set(silences.map(({ sensor, points }) => `${sensor} ${points}`))).toEqual(
      new Set(['camera -2', 'thermal -2', 'magnetometer 0']),
    );

    const ranking = (some) => some.map(({ refs, priority }) => [refs, priority]);
    const otherOrder = await survey(operator, fieldNames[0], { tracksFirst: false });
    expect(ranking(otherOrder.targets)).toEqual(ranking(targets));

    // Another tool, or another mission, reads an export of targets as one point for each.
    const elsewhere = await createMission(operator, mission);
    for (const format of ['csv', 'xlsx', 'geojson', 'kml', 'gpx']) {
      const file = await (await exportMission(operator, id, { of: 'targets', format })).blob();
      const query = { filename: `a.${format}`, dryRun: 'true' };
      const read = await importFile(operator, elsewhere.id, query, sent(file));
      expect([format, read.detections]).toEqual([format, targets.length]);
    }
  });
});
