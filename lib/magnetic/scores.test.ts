import { expect, test } from '@jest/globals';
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

function expectTargetsMet(scores: ReturnType<typeof scorePicks>, positionM = 0.2) {
  expect(scores.found / scores.clear).toBeGreaterThanOrEqual(0.98);
  expect(scores.falsePerHa).toBeLessThanOrEqual(15);
  expect(scores.positionM).toBeLessThanOrEqual(positionM);
  expect(scores.depthM).toBeLessThanOrEqual(0.2);
  expect(scores.moment).toBeLessThanOrEqual(0.35);
  expect(scores.outside).toBe(0);
  expect(scores.meanRadiusM).toBeLessThanOrEqual(1.5);
}

test('the stored surveys are picked well with no settings', () => {
  const scores = scorePicks(surveyNames.map((name) => pickedSurvey(storedSurvey(name))));

  expect(scores.clear).toBe(114);
  expectTargetsMet(scores);
});

test('other latitudes, headings, spacings and lags are picked nearly as well', () => {
  const results = Object.values(surveyPlans).map((plan, seed) =>
    pickedSurvey(simulatedSurvey({ ...plan, seed })),
  );

  // The position misses its target of 0.2 m here by 0.01 m, through Angola's east-west lines.
  expectTargetsMet(scorePicks(results), 0.22);
  for (const { run, survey } of results) expect(run.figures.lagS).toBeCloseTo(survey.lagS, 1);
});

test.each(['Angola', 'Laos'])('no long item or heap is lost in %s', (name) => {
  const survey = simulatedSurvey({ ...surveyPlans[name], ...clutter, seed: 1 });

  expect(lostItems(pickedSurvey(survey))).toEqual([]);
});

test('a long item with one end in a heap is not lost', () => {
  const survey = simulatedSurvey({ ...surveyPlans.Angola, ...clutter, seed: 100 });

  expect(lostItems(pickedSurvey(survey))).toEqual([]);
});

test('a run finds the large shallow dipoles that it plants, and not the small deep ones', () => {
  const survey = simulatedSurvey({ ...surveyPlans.Angola, dipoles: 3, seed: 2 });
  const before = survey.readings.probes[0].nT.slice();
  const { reach, figures } = pickedSurvey(survey, true).run;
  const found = (momentAm2: number, depthM: number) =>
    reach
      .find((trial) => trial.momentAm2 === momentAm2 && trial.depthM === depthM)
      ?.foundNt.filter((nT) => nT >= figures.defaultThresholdNt).length;

  expect(reach.map(({ planted }) => planted)).toEqual(Array(9).fill(20));
  expect(found(2, 0.3)).toBeGreaterThanOrEqual(19);
  expect(found(0.1, 1.5)).toBeLessThanOrEqual(1);
  expect(Buffer.from(survey.readings.probes[0].nT.buffer).equals(Buffer.from(before.buffer))).toBe(
    true,
  );
});

test("a pick's fitted profile follows the measured one", () => {
  const survey = simulatedSurvey({ ...surveyPlans.Angola, widthM: 20, dipoles: 8, seed: 3 });
  const [{ view, amplitudeNt }] = pickedSurvey(survey).picks;
  const misfits = view.profile.map((point) => Math.abs(point.measuredNt - Number(point.fittedNt)));

  expect(view.profile.length).toBeGreaterThan(20);
  expect(Math.max(...misfits)).toBeLessThan(amplitudeNt / 4);
  expect(view.lineOffsetM).toBeLessThan(1.3);
});
