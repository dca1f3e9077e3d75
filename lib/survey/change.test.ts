import { expect, test } from '@jest/globals';
import { processWide } from '@/lib/process-wide';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { planSurvey, scan } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { listDetections } from './features/detections/read';
import { getZone } from './features/zones/read';
import { signOffZone } from './features/zones/sign-off';

describeOnDatabase('postgres', 'changes made by several instances at once', () => {
  test('store a repeat once, keep one review, and leave no sign-off over a hazard', async () => {
    // Instances share no queue, so only the database's lock stands between them.
    processWide('change-queues', () => ({})).byName.get = () => undefined;
    const operator = await createPerson('operator');

    for (let round = 0; round < 5; round++) {
      const { id, at, add, addZone } = await planSurvey(operator);
      const zone = await addZone();
      await scan(operator, zone, 1);
      const reports = Array.from({ length: 5 }, () => add({ ...at(0, 0), ref: 'T-1' }));
      await Promise.allSettled([signOffZone(operator, zone, {}), ...reports]);
      expect(await getZone(operator, zone)).toMatchObject({ status: 'THREAT', signedOffAt: null });

      const { items } = await listDetections(operator, id);
      expect(items).toHaveLength(1);
      const reviews = await Promise.allSettled(
        ['CONFIRMED', 'DISMISSED', 'DISMISSED'].map((status) =>
          reviewTargetOf(operator, items[0].id, { status }),
        ),
      );
      expect(reviews.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    }
  });
});
