import { z } from 'zod';
import { job } from './job';
import { count, instant, lat, lon, note, share } from './values';
import { geometry } from './zone';

export const runSettings = z.object({
  sensorHeightM: z
    .number()
    .positive()
    .max(20)
    .optional()
    .describe("The sensor's height above ground. It takes the place of the log's heights."),
  readingColumns: z
    .array(z.string().max(200))
    .max(48)
    .optional()
    .describe('The columns of a total field, or of three components, for each probe.'),
  unit: z.enum(['nT', 'µT']).optional(),
});
export type RunSettings = z.infer<typeof runSettings>;

export const newRun = runSettings.default({});

/** An anomaly that is proposed as a detection. */
export const magneticPick = z.object({
  number: count.describe('From 1 for the strongest.'),
  lat,
  lon,
  accuracyM: z.number().describe("The fit's own error. The flight's accuracy is added to it."),
  amplitudeNt: z.number().describe('The strongest trace of it in the readings.'),
  depthM: z.number().nullable().describe("Null without the sensor's height, or without a fit."),
  momentAm2: z.number().nullable(),
  fit: share.describe('How much of the anomaly its dipole explains.'),
  mayBeSeveral: z.boolean().describe('No one dipole explains it.'),
});
export type MagneticPick = z.infer<typeof magneticPick>;

/** Simulated dipoles of one size and depth, planted in a copy of the real readings. */
export const reachTrial = z.object({
  momentAm2: z.number(),
  depthM: z
    .number()
    .describe("Below the ground or, where the sensor's height is unknown, below the sensor."),
  planted: count,
  foundNt: z
    .array(z.number())
    .describe('The amplitude of each that was found. A threshold finds those that reach it.'),
});
export type ReachTrial = z.infer<typeof reachTrial>;

export const runWarnings = [
  'no-height',
  'no-date',
  'field-outside-model',
  'field-differs',
  'lag-unknown',
  'wide-lines',
  'dropouts',
  'disturbed-ground',
  'noisy-ground',
] as const;
export type RunWarning = (typeof runWarnings)[number];

/** What a run found out about its flight. */
export const runFigures = z.object({
  noiseNt: z.number(),
  lagS: z.number(),
  rateHz: z.number(),
  probes: count,
  sensorHeightM: z.number().nullable().describe('Its median.'),
  earthField: z.object({ nT: z.number(), inclination: z.number(), declination: z.number() }),
  defaultThresholdNt: z.number(),
  lowestThresholdNt: z.number().describe('No weaker pick is listed.'),
  warnings: z.array(z.enum(runWarnings)),
});
export type RunFigures = z.infer<typeof runFigures>;

export const runAcceptance = z
  .object({
    thresholdNt: z.number().positive().optional(),
    dropped: z.array(count).max(10_000).default([]).describe('The numbers of picks to leave out.'),
    reason: note.describe('Needed to raise the threshold or drop a pick. The report prints it.'),
  })
  .prefault({});

const acceptance = z.object({
  by: z.string(),
  at: instant,
  thresholdNt: z.number(),
  dropped: z.array(count).describe('The numbers of the picks that were left out.'),
  reason: z.string().nullable(),
  added: count,
  kept: count.describe('Picks that an earlier run or an import had given already.'),
  superseded: count,
});
export type Acceptance = z.infer<typeof acceptance>;

export const magneticRun = job.pick({ state: true, progress: true, error: true }).extend({
  id: z.string(),
  missionId: z.string(),
  flightId: z.string(),
  jobId: z.string().nullable(),
  method: z.string().describe('The version of the method.'),
  settings: runSettings,
  isOfEarlierLog: z.boolean().describe('Its log has been replaced, so it cannot be accepted.'),
  figures: runFigures.nullable(),
  reach: z.array(reachTrial),
  layerId: z.string().nullable().describe('The anomaly map.'),
  accepted: acceptance
    .extend({ isCurrent: z.boolean() })
    .nullable()
    .describe('Its latest acceptance.'),
  createdAt: instant,
  createdBy: z.string(),
});
export type MagneticRun = z.infer<typeof magneticRun>;

export const previewQuery = z.object({ thresholdNt: z.coerce.number().positive().optional() });

export const runPreview = z.object({
  thresholdNt: z.number(),
  picks: z.array(magneticPick).describe('All of them, whatever the threshold.'),
  unsearched: geometry
    .nullable()
    .describe('Ground that is too disturbed or noisy at this threshold. It counts as a gap.'),
  unsearchedM2: z.number(),
  superseded: z.array(count).describe('The numbers of its picks that were dropped.'),
  wouldSupersede: count.describe('Open picks of an earlier run that accepting would take away.'),
  needsReason: z.boolean(),
});
export type RunPreview = z.infer<typeof runPreview>;

/** What the magnetometer saw at a pick. */
export const anomalyView = z.object({
  sideM: z.number().describe('Of a square round the pick, with north up.'),
  measuredNt: z
    .array(z.array(z.number().nullable()))
    .describe('Rows from north to south. Null far from any reading.'),
  fittedNt: z.array(z.array(z.number().nullable())).nullable(),
  profile: z
    .array(
      z.object({ alongM: z.number(), measuredNt: z.number(), fittedNt: z.number().nullable() }),
    )
    .describe('The nearest line, from its closest point.'),
  lineOffsetM: z.number().describe('How far that line passes from the pick.'),
});
export type AnomalyView = z.infer<typeof anomalyView>;

export const targetAnomaly = anomalyView.extend({
  runId: z.string(),
  detectionId: z.string(),
  pick: magneticPick,
});
export type TargetAnomaly = z.infer<typeof targetAnomaly>;
