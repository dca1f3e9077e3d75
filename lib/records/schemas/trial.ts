import { z } from 'zod';
import { sensors } from '@/lib/records/flight-vocabulary';
import {
  depthBands,
  missCauses,
  notBlindReasons,
  seedFaults,
} from '@/lib/records/trial-vocabulary';
import { count, instant, lat, lon, share } from './values';

const sensor = z.enum(sensors);

const rate = z
  .object({ value: share, low: share, high: share, detected: count, seeds: count })
  .describe('Seeds detected ÷ seeds, with the Wilson 95% interval.');
export type DetectionRate = z.infer<typeof rate>;

const positionErrors = z
  .object({
    count,
    medianM: z.number(),
    largestM: z.number(),
    meanEastM: z.number().describe('With `meanNorthM`, the shift that all positions share.'),
    meanNorthM: z.number(),
  })
  .nullable()
  .describe('How far from the detected seeds they were reported. Null if none was detected.');
export type PositionErrors = z.infer<typeof positionErrors>;

const scoredSeed = z.object({
  ref: z.string(),
  lat,
  lon,
  model: z.string().nullable(),
  depthM: z.number().nullable(),
  recovered: z.boolean().describe('A team reported digging up a seed here.'),
});

const detectedSeed = scoredSeed.extend({
  targetId: z.string(),
  errorM: z.number(),
  seenBy: z.array(sensor).describe('The sensors with a detection of their own within the halo.'),
  dismissed: z.boolean().describe('Its target is dismissed, or was at a quality check.'),
  secondTry: z
    .boolean()
    .optional()
    .describe(
      'Its sensor had covered it and sent results without it, and no check had failed on it.',
    ),
});
export type DetectedSeed = z.infer<typeof detectedSeed>;

const missedSeed = scoredSeed.extend({
  cause: z.enum(missCauses).describe('The likely one.'),
  coveredBy: z.array(sensor),
  nearest: z
    .object({
      targetId: z.string(),
      distanceM: z.number(),
      answersFor: z.string().nullable().describe('The ref of the other seed that it detected.'),
    })
    .nullable()
    .describe('The target that was too far off, or the one in the halo that another seed took.'),
});
export type MissedSeed = z.infer<typeof missedSeed>;

const trialScore = z.object({
  haloM: z.number(),
  detectionRate: rate.nullable().describe('Null while there are no seeds.'),
  bySensor: z.array(
    z.object({
      sensor,
      rate,
      covered: count.describe('How many of the seeds its flights covered.'),
      positionErrors,
    }),
  ),
  byModel: z.array(z.object({ model: z.string().nullable(), rate })),
  byDepth: z.array(z.object({ depth: z.enum(depthBands), rate })),
  positionErrors,
  falseAlarms: z.object({
    count: count.describe('Dismissed targets that answer for no seed.'),
    inMeasuredZones: count,
    coveredHectares: z.number().describe('What every required sensor covered of those zones.'),
    perHectare: z.number().nullable().describe('`inMeasuredZones` ÷ `coveredHectares`.'),
    undecided: count.describe('Unreviewed targets that answer for no seed. Any may be one too.'),
  }),
  curve: z
    .array(z.object({ digs: count, seeds: count, hazards: count }))
    .describe(
      "What digging in the sensors' order of priority finds. The last point is every target.",
    ),
  dismissed: count.describe('Detected seeds whose targets were dismissed.'),
  detectedLate: count.describe('Detected seeds that a quality check had found missed.'),
  recovered: count.describe('Seeds that teams dug up.'),
  detected: z.array(detectedSeed),
  missed: z.array(missedSeed),
});
export type TrialScore = z.infer<typeof trialScore>;

const qualityFailure = z.object({
  number: z.int().describe('1 for the first in the mission.'),
  at: instant,
  zoneId: z.string().describe('The zone that somebody tried to sign off.'),
  by: z.string(),
  seeds: z.array(z.object({ ref: z.string(), fault: z.enum(seedFaults) })),
  resolution: z
    .object({ at: instant, by: z.string(), cause: z.string(), action: z.string() })
    .nullable()
    .describe('While it is null, no zone of the mission can be signed off.'),
});
export type QualityFailure = z.infer<typeof qualityFailure>;

const unsettledFind = z.object({
  findingId: z.string(),
  targetId: z.string(),
  by: z.string(),
  model: z.string().nullable(),
  isOpen: z.boolean().describe('Its target is open, and stays so however the find is settled.'),
  seed: z.object({ ref: z.string(), model: z.string().nullable(), distanceM: z.number() }),
  alsoClaimed: z.boolean().describe('Another finding is nearest to the same seed.'),
});
export type UnsettledFind = z.infer<typeof unsettledFind>;

export const trial = trialScore.extend({
  firstRate: rate.nullable().describe('The rate without `foundLater`. This is the one to quote.'),
  foundLater: z
    .array(z.string())
    .describe(
      'Refs of seeds that count as detected only on a second try, after a failed check, or by a widened halo.',
    ),
  withdrawn: count.describe(
    'Seeds that failed a check and were then removed or moved. They are misses in `firstRate`.',
  ),
  unsettled: z
    .array(unsettledFind)
    .describe('Finds of ordnance that lay beside a seed. They count as ordnance until settled.'),
  revealed: z
    .object({ at: instant, by: z.string() })
    .nullable()
    .describe('From then on the score never changes.'),
  blind: z.boolean(),
  notBlindBecause: z.array(z.enum(notBlindReasons)),
  earlierHaloM: z
    .number()
    .nullable()
    .describe('The halo when the detections came, if an admin has changed it since.'),
  failures: z.array(qualityFailure).describe('The quality checks that did not pass.'),
});
export type Trial = z.infer<typeof trial>;
