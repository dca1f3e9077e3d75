import { expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { areaM2, containsPosition } from '@/lib/geo/shape';
import { shapeFault } from '@/lib/geo/shape-fault';
import {
  apartM,
  pickedSurvey,
  simulatedSurvey,
  type MagneticSurvey,
  type SurveyPlan,
} from '@/test-support/magnetic-surveys';
import { earthFieldAt } from './earth-field';
import { unsearchedGround } from './process';
import type { ProbeReadings } from './readings';

const corner = { lat: 49, lon: 37 };

function field(plan: Partial<SurveyPlan> = {}): MagneticSurvey {
  const size = { widthM: 14, lengthM: 24, spacingM: 1 };
  return { ...simulatedSurvey({ seed: 1, corner, dipoles: 3, ...size, ...plan }), swathM: 2 };
}

function rowsOf(probe: ProbeReadings, from: number, to?: number): ProbeReadings {
  const lists = Object.entries(probe).map(([name, list]) => [name, list.slice(from, to)]);
  return Object.fromEntries(lists);
}

function expectAllFound(survey: MagneticSurvey) {
  const result = pickedSurvey(survey);
  const clear = survey.items.filter(({ peakNt }) => peakNt >= 5);
  expect(clear.length).toBeGreaterThan(1);
  for (const item of clear)
    expect(Math.min(...result.picks.map((pick) => apartM(pick, item)))).toBeLessThan(0.4);
  expect(result.picks.length).toBeLessThanOrEqual(survey.items.length);
  return result;
}

test('spikes and hum give no pick and no gap in an empty zone', () => {
  const survey = field({ dipoles: 0, troubles: { spikesPerMinute: 20 } });
  const { picks, unsearched, run } = pickedSurvey(survey);

  expect(picks.filter((pick) => containsPosition(survey.zone, pick))).toEqual([]);
  expect(unsearched).toBeNull();
  expect(run.figures.warnings).toContain('lag-unknown');
});

test('without heights items are still placed, and have no depth', () => {
  const survey = field();
  survey.readings.probes[0].heightM.fill(NaN);
  const { picks, run } = expectAllFound(survey);

  expect(picks.map(({ depthM }) => depthM)).toEqual(picks.map(() => null));
  expect(run.figures.warnings).toContain('no-height');
});

test('positions that a slow receiver repeats are spread out', () => {
  const survey = field({ lagS: 0.2 });
  const [{ lat, lon }] = survey.readings.probes;
  for (const list of [lat, lon]) list.forEach((_, row) => (list[row] = list[row - (row % 10)]));

  expectAllFound(survey);
});

test('probes with different offsets are fitted together', () => {
  const survey = field();
  const [probe] = survey.readings.probes;
  const half = probe.nT.length >> 1;
  const second = rowsOf(probe, half);
  survey.readings.probes = [
    rowsOf(probe, 0, half),
    { ...second, nT: second.nT.map((nT) => nT + 300) },
  ];

  expectAllFound(survey);
});

test.each([NaN, 50_000])('ground where the sensor gave only %d is unsearched', async (value) => {
  const survey = field({ dipoles: 0 });
  const [{ nT }] = survey.readings.probes;
  nT.fill(value, 0.3 * nT.length, 0.7 * nT.length);
  const { unsearched, picks, run } = pickedSurvey(survey);

  expect(picks).toEqual([]);
  expect(run.figures.warnings).toContain('dropouts');
  expect(unsearched && (await shapeFault(unsearched))).toBeNull();
  expect(unsearched && containsPosition(unsearched, movedBy(corner, 7, 12))).toBe(true);
  expect(unsearched && containsPosition(unsearched, movedBy(corner, 1, 12))).toBe(false);
});

test('noise makes ground unsearched, and does not raise the threshold', () => {
  const { run, unsearched } = pickedSurvey(field({ dipoles: 0, troubles: { noiseNt: 3 } }));

  expect(run.figures.defaultThresholdNt).toBeLessThan(5);
  expect(unsearched && areaM2(unsearched)).toBeGreaterThan(14 * 24);
  expect(unsearchedGround(JSON.parse(JSON.stringify(run.disturbance)), 50)).toBeNull();
});

test('the ground beside a fence is unsearched at any threshold', async () => {
  const { disturbance } = pickedSurvey(field({ dipoles: 0, hasFence: true })).run;
  const ground = unsearchedGround(disturbance, 1000);

  expect(ground && (await shapeFault(ground))).toBeNull();
  for (const northM of [4, 8, 12, 16, 20])
    expect(ground && containsPosition(ground, movedBy(corner, 13.5, northM))).toBe(true);
  expect(ground && containsPosition(ground, movedBy(corner, 2, 12))).toBe(false);
});

test.each<[string, (probe: ProbeReadings) => ProbeReadings]>([
  ['neverVary', (probe) => ({ ...probe, nT: probe.nT.fill(50_000) })],
  ['tooFew', (probe) => rowsOf(probe, 0, 30)],
  ['oneLine', (probe) => rowsOf(probe, 0, 200)],
  ['noGround', (probe) => ({ ...probe, lat: probe.lat.fill(49), lon: probe.lon.fill(37) })],
])('useless readings are refused: %s', (cause, spoil) => {
  const survey = field();
  survey.readings.probes = survey.readings.probes.map(spoil);

  expect(() => pickedSurvey(survey)).toThrow(
    expect.objectContaining({ particulars: expect.objectContaining({ key: `magnetic.${cause}` }) }),
  );
});

test.each([1970, 2040])("in %d the nearest model gives the Earth's field, and says so", (year) => {
  const { field, isOutsideModel } = earthFieldAt(corner, new Date(Date.UTC(year, 0)));

  expect(isOutsideModel).toBe(true);
  expect(Math.abs(field.inclination - 67)).toBeLessThan(2);
});
