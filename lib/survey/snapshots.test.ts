import { expect, test } from '@jest/globals';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { holdTables } from '@/test-support/held-lock';
import { planSurvey } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { getConsoleView } from './views/console';
import { exportMission } from './views/export';
import { getMissionView } from './views/mission';
import { getReport } from './views/packs/snapshot';

describeOnDatabase('postgres', 'a review made in the middle of reading', () => {
  async function surveyed() {
    const operator = await createPerson('operator');
    const { id, at, add } = await planSurvey(operator);
    const ids = await add(at(0, 0), at(1, 0));
    const dismiss = () => reviewTargetOf(operator, ids[1], { status: 'DISMISSED' });

    /** Each reader has read the mission's counts by the time that it needs the table of scans. */
    async function interrupted(read) {
      const held = await holdTables(process.env.DATABASE_URL, 'scans');
      const reading = read();
      await held.whenWaitedFor().then(dismiss).finally(held.release);
      return reading;
    }
    return { operator, id, ids, dismiss, interrupted };
  }

  test('does not show in the report, which lists every hazard that it counts', async () => {
    const { operator, id, interrupted } = await surveyed();
    const { mission, summary, map, hazards } = await interrupted(() => getReport(operator, id));
    expect([mission.threats, summary.targets.open, map.open.total, hazards.length]).toEqual([
      2, 2, 2, 2,
    ]);
  });

  test('does not show on the dashboard, whose total is the sum of its missions', async () => {
    const { operator, interrupted } = await surveyed();
    const { missions, summary } = await interrupted(() => getConsoleView(operator, {}));
    expect(missions[0].openTargets).toBe(2);
    expect(summary.activeDetections).toBe(
      missions.reduce((sum, { openTargets }) => sum + openTargets, 0),
    );
  });

  test('does not show on the mission’s page', async () => {
    const { operator, id, interrupted } = await surveyed();
    const { mission, summary } = await interrupted(() => getMissionView(operator, id, {}, 'en'));
    expect([mission.threats, summary.activeDetections]).toEqual([2, 2]);
  });

  test('does not show in an export that is slow to be downloaded', async () => {
    const { operator, id, ids, dismiss } = await surveyed();
    const download = await exportMission(operator, id, { format: 'csv', status: 'OPEN' });
    await dismiss();
    expect(await download.text()).toContain(ids[1]);
  });
});
