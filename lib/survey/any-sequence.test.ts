// For a longer or another search: `SEQUENCES=5000 SEED=7 npm test -- any-sequence`.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isAppError } from '@/lib/errors/app-error';
import { describeOnDatabases } from '@/test-support/databases';
import {
  checkMissionFigures,
  checkOverallFigures,
  recordsOf,
} from '@/test-support/sequences/figures';
import { checkRefusal, checkState, checkStep } from '@/test-support/sequences/invariants';
import { readState } from '@/test-support/sequences/state';
import {
  anySequence,
  callsFor,
  openings,
  planGround,
  weights,
} from '@/test-support/sequences/steps';

// Not among the stored people, so that no report of ordnance is mailed to anyone.
const operator = {
  kind: 'person',
  id: 'x',
  email: 'operator@example.com',
  role: 'operator',
  allMissions: true,
};

// A sequence takes three times as long on the embedded database.
const searches = { postgres: { runs: 180, seed: 1 }, embedded: { runs: 20, seed: 2 } };

const blockers = [
  'an open detection',
  'a search circle',
  'unscanned ground',
  'a gap',
  'awaited results',
  'skipped rows',
];
const disturbances = ['a new shape', 'other exclusions', 'a new or moved detection'];
const expectedEvents = [
  ...Object.keys(weights),
  ...blockers.map((name) => `refused for ${name}`),
  ...[...blockers, ...disturbances].map((name) => `voided by ${name}`),
  ...['sign-off kept', 'mission reopened', 'detections fused or parted', 'ordnance dealt with'],
];

/** Resolves to whether the call was carried out. Only a refusal is a proper way to fail. */
const attempt = (call): Promise<boolean> =>
  call().then(
    () => true,
    (error) => (isAppError(error) && error.status < 500 ? false : Promise.reject(error)),
  );

/** Returns the last state, and the events of the steps that followed the opening. */
async function runSequence(opening: string, steps) {
  const ground = await planGround(operator);
  const read = () => readState(ground.missionIds, ground.origin);
  const [events, taken] = [[], []];
  let state = await read();
  try {
    for (const step of [...openings[opening], ...steps]) {
      const calls = callsFor(ground, state, step);
      const kind = step.kinds.find((each) => calls[each]);
      const isOpening = !steps.includes(step);
      if (!kind && !isOpening) continue;
      taken.push(`${kind} ${JSON.stringify({ ...step, kinds: undefined })}`);

      const before = state;
      const isDone = await attempt(calls[kind]);
      state = await read();
      checkState(state);
      const seen = isDone
        ? checkStep(before, state, kind)
        : checkRefusal(before, state, kind, step.pick);
      if (isOpening) expect(isDone).toBe(true);
      else events.push(...seen);
    }
    for (const id of ground.missionIds) await checkMissionFigures(operator, state, id);
  } catch (cause) {
    throw new Error(`${cause.message}\nafter these steps:\n${taken.join('\n')}`, { cause });
  }
  return { state, events };
}

describeOnDatabases('derived records', (database) => {
  const numRuns = Number(process.env.SEQUENCES ?? searches[database].runs);
  const seed = searches[database].seed + 2 * Number(process.env.SEED ?? 0);
  const limitMs = 120_000 + numRuns * 3000;

  test(
    'agree with what people entered, after any sequence of steps in two overlapping missions',
    async () => {
      const missions = new Map();
      const counts = Object.fromEntries(expectedEvents.map((name) => [name, 0]));

      await fc.assert(
        fc.asyncProperty(anySequence, async ([opening, steps]) => {
          const { state, events } = await runSequence(opening, steps);
          for (const { id } of state.missions) missions.set(id, recordsOf(state, id));
          for (const name of events) if (name in counts) counts[name]++;
        }),
        {
          ...{ seed, numRuns, unbiased: true },
          // Shrinking stops in time to report what it has.
          ...{ interruptAfterTimeLimit: limitMs - 30_000, markInterruptAsFailure: true },
        },
      );
      await checkOverallFigures(operator, missions);

      // A search that seldom gets anywhere would pass whatever the code did.
      const rare = Object.entries(counts).filter(([, count]) => count < Math.floor(numRuns / 50));
      expect(rare).toEqual([]);
    },
    limitMs,
  );
});
