import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isAppError } from '@/lib/errors/app-error';
import { distanceM } from '@/lib/geo/geodesic';
import { detectionStatuses, isOpen } from '@/lib/records/vocabulary';
import { listDetections } from '@/lib/survey/detections/read';
import { getSummary } from '@/lib/survey/figures/summary';
import { undoImport } from '@/lib/survey/imports/undo';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { planTargets } from '@/test-support/targets';
import { reviewTarget, takeBackVerdict, updateDetection } from '@/test-support/verdicts';
import { mergeTargets, splitTarget } from './merge';
import { getTarget } from './read';

const kinds = 'fly fly fly loose undo undo review reviewOne takeBack merge split move'.split(' ');
const spot = fc.tuple(fc.nat(8), fc.nat(2)).map((steps) => steps.map((step) => step * 0.7));
const action = fc.record({
  kind: fc.constantFrom(...kinds),
  pick: fc.nat(99),
  spots: fc.array(spot, { minLength: 1, maxLength: 4 }),
  sensor: fc.constantFrom('camera', 'thermal', 'magnetometer'),
  status: fc.constantFrom(...detectionStatuses),
});

const countsOf = (items) =>
  Object.fromEntries(
    detectionStatuses.map((status) => [
      status.toLowerCase(),
      items.filter((item) => item.status === status).length,
    ]),
  );

function expectSound(target) {
  const own = target.detections;
  const order = ['CONFIRMED', 'UNREVIEWED', 'REMOVED', 'DISMISSED'];
  expect(target.status).toBe(order.find((status) => own.some((each) => each.status === status)));
  expect(target.priority).toBe(target.reasons.reduce((sum, { points }) => sum + points, 0));
  expect(target.priority > 0).toBe(own.some(({ status }) => isOpen(status)));
  for (const each of own) expect(distanceM(target, each)).toBeLessThan(target.searchRadiusM);
  if (target.workedOn || own.length === 1) return;
  const flights = own.map(({ flightId }) => flightId);
  expect(new Set([null, ...flights]).size).toBe(own.length + 1);
}

describeOnDatabases('targets after any sequence of actions', () => {
  test('hold each detection once, lose none that was worked on, and equal a recount', async () => {
    const operator = await createPerson('operator');
    const succeeded = new Set();

    const property = fc.asyncProperty(
      fc.array(action, { minLength: 12, maxLength: 24, size: 'max' }),
      async (actions) => {
        const field = await planTargets(operator);
        const imports = [];
        let [targets, detections] = [[], []];

        for (const [step, { kind, pick, spots, sensor, status }] of actions.entries()) {
          const rows = Object.fromEntries(spots.map((each, n) => [`${step}-${n}`, each]));
          const [target, other] = [pick, pick + 1].map((n) => targets[n % targets.length]);
          const fused = targets.find((each) => each.detections.length > 1);
          const detection = detections[pick % detections.length];
          const note = 'Why';
          const steps = {
            fly: async () => imports.push((await field.fly(sensor, 0.4, rows)).importId),
            loose: async () => imports.push(await field.importRows(rows)),
            undo: () =>
              imports[0] && undoImport(operator, field.id, imports[pick % imports.length]),
            review: () => target && reviewTarget(operator, target.id, { status, note }),
            reviewOne: () => detection && updateDetection(operator, detection.id, { status, note }),
            takeBack: () => {
              const judged = targets.find(({ canTakeBack }) => canTakeBack);
              return judged && takeBackVerdict(operator, judged.id, {});
            },
            merge: () =>
              other && mergeTargets(operator, target.id, { targets: [{ id: other.id }] }),
            split: () =>
              fused && splitTarget(operator, fused.id, { detections: [fused.detections[0].id] }),
            move: () =>
              detection &&
              updateDetection(operator, detection.id, { ...field.metres(...spots[0]), note }),
          };
          const done = await Promise.resolve(steps[kind]()).catch(
            (error) => !isAppError(error) && Promise.reject(error),
          );
          if (done) succeeded.add(kind);

          const before = targets;
          targets = await field.targets();
          detections = (await listDetections(operator, field.id)).items;
          const held = targets.flatMap((each) => each.detections.map(({ id }) => [id, each.id]));
          expect(held.sort()).toEqual(detections.map(({ id, targetId }) => [id, targetId]).sort());
          targets.forEach(expectSound);
          for (const old of kind === 'split' ? [] : before.filter(({ workedOn }) => workedOn)) {
            const now = await getTarget(operator, old.id);
            const ids = (each) => each.detections.map(({ id }) => id);
            expect(ids(now)).toEqual(expect.arrayContaining(ids(old)));
          }

          const figures = (await getSummary(operator, { mission: field.id })).targets;
          expect(figures.counts).toEqual(countsOf(targets));
          expect(figures.bySensor.map((each) => [each.sensor, each.counts])).toEqual(
            ['camera', 'thermal', 'magnetometer']
              .map((name) => [name, targets.filter(({ sensors }) => sensors.includes(name))])
              .filter(([, seen]) => seen.length > 0)
              .map(([name, seen]) => [name, countsOf(seen)]),
          );
        }
      },
    );
    await fc.assert(property, { seed: 20260412, numRuns: 8 });
    expect(succeeded).toEqual(new Set(kinds));
  });
});
