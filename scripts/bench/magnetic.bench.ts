// How well and how quickly a magnetometer's readings are picked, on simulated surveys.
import { execFileSync } from 'node:child_process';
import {
  clutter,
  lostItems,
  pickedSurvey,
  scorePicks,
  simulatedSurvey,
  storedSurvey,
  surveyNames,
  surveyPlans,
} from '@/test-support/magnetic-surveys';
import { atMost, type Figure } from './harness';

/**
 * The CPU time of a dipole fit in Python with SciPy 1.17 on the stored surveys. It was measured once,
 * on the machine that docs/contributing.md names, so the ratio means less on any other.
 */
const BASELINE_S = 76.7;
const SEEDS = 5;

function scoreFigures(name: string, results: Parameters<typeof scorePicks>[0]): Figure[] {
  const { found, clear, ...scores } = scorePicks(results);
  return [
    {
      name: `${name}, clear items found`,
      value: `${found} of ${clear}`,
      target: '≥ 98%',
      holds: found >= 0.98 * clear,
    },
    atMost(`${name}, false picks`, scores.falsePerHa, 15, ' a hectare'),
    atMost(`${name}, position`, scores.positionM, 0.2, ' m'),
    atMost(`${name}, depth`, scores.depthM, 0.2, ' m'),
    atMost(`${name}, moment`, 100 * scores.moment, 35, '%'),
    atMost(`${name}, found items outside their radius`, scores.outside, 0, ''),
    atMost(`${name}, mean radius`, scores.meanRadiusM, 1.5, ' m'),
  ];
}

function costOf(hectares: number): { pickingS: number; withReachS: number; peakMb: number } {
  const script = `${import.meta.dirname}/magnetic-hectares.ts`;
  const args = ['--import', 'tsx', script, String(hectares)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

export default async function benchmark(): Promise<Figure[]> {
  const stored = surveyNames.map(storedSurvey);
  const before = process.cpuUsage();
  const results = stored.map((survey) => pickedSurvey(survey));
  const { user, system } = process.cpuUsage(before);
  const storedS = (user + system) / 1e6;

  const plans = Object.values(surveyPlans).flatMap((plan, index) =>
    Array.from({ length: SEEDS }, (_, seed) => ({ ...plan, seed: 100 * (index + 1) + seed })),
  );
  const elsewhere = plans.map((plan) => pickedSurvey(simulatedSurvey(plan)));
  const lost = plans.flatMap((plan) =>
    lostItems(pickedSurvey(simulatedSurvey({ ...plan, ...clutter }))),
  );
  const buried = plans.length * (clutter.longItems + clutter.heaps);
  const [small, large] = [costOf(2), costOf(20)];
  const shown = (cpuS: number): string => `${cpuS.toFixed(1)} s`;
  return [
    ...scoreFigures('Stored surveys', results),
    ...scoreFigures(`${plans.length} surveys elsewhere`, elsewhere),
    atMost(`Lost, of ${buried} long items and heaps`, lost.length, 0, ''),
    atMost(`CPU time (${shown(storedS)}) against SciPy's`, storedS / BASELINE_S, 0.2, '×'),
    atMost(`20 ha (${shown(large.pickingS)}) against 2`, large.pickingS / small.pickingS, 12, '×'),
    {
      name: '2 ha and 20, with reach',
      value: `${shown(small.withReachS)}, ${shown(large.withReachS)}`,
    },
    atMost('Peak memory for 20 ha', large.peakMb, 1000, ' MB'),
  ];
}
