import { z } from 'zod';
import { sensors } from '@/lib/records/flight-vocabulary';
import { detectionStatuses, threatLevels } from '@/lib/records/vocabulary';
import { statusCounts } from './mission';
import { basis, count, share } from './values';

const reviewFigures = z.object({
  detectionAccuracy: z
    .object({ value: share, low: share, high: share, reviewed: count })
    .nullable()
    .describe(
      'Confirmed over reviewed targets, with its Wilson 95% interval. It does not measure what was missed. Seeds, and items that only a team found, are left out.',
    ),
  falsePositives: share.nullable(),
  performanceOptimal: z.boolean(),
});
export type ReviewFigures = z.infer<typeof reviewFigures>;

export const summary = z.object({
  activeDetections: count,
  threatLevel: z.enum(threatLevels),
  systemStatus: z
    .object({ value: share, heard: count, keys: count })
    .nullable()
    .describe('Sensor keys heard from in the last 15 minutes. Staff only.'),
  progress: share.nullable(),
  coverageRateKm2PerHour: z.number().nullable(),
  basis,
  excludedM2: z.number().describe('Ground that was left out, and is not surveyed.'),
  ...reviewFigures.shape,
  targets: reviewFigures
    .extend({
      open: count,
      counts: statusCounts.describe('Without the seeds.'),
      seeds: count.describe('Planted test items that teams recovered.'),
      bySensor: z
        .array(reviewFigures.extend({ sensor: z.enum(sensors), counts: statusCounts }))
        .describe('Over the targets that each sensor saw. One target can count for several.'),
    })
    .describe('The figures over targets, which count each thing once however often it was seen.'),
});
export type Summary = z.infer<typeof summary>;

export const summaryQuery = z.object({
  mission: z.string().optional().describe('One mission, rather than all.'),
});

export const radar = z.object({
  total: count,
  blips: z
    .array(
      z.object({
        rangeM: z.number(),
        bearingDeg: z.number(),
        status: z.enum(detectionStatuses),
        count,
      }),
    )
    .describe(
      'One for each open target; where there are hundreds, one for each group of neighbours.',
    ),
});
export type Radar = z.infer<typeof radar>;
