import { z } from 'zod';
import { findKinds, HALO_LIMITS_M, MAX_SEEDS } from '@/lib/records/trial-vocabulary';
import { textLimits } from '@/lib/records/vocabulary';
import { importAnswer } from './import';
import { count, lat, lon, text } from './values';

const ref = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  text(textLimits.ref).min(1),
);
const model = text(textLimits.ordnanceModel).nullish();

const newSeed = z.object({
  ref: ref.describe('Its name, which no other seed of the mission has.'),
  lat,
  lon,
  model: model.describe('What it imitates, such as "TM-62M".'),
  ordnanceModel: model.describe('Taken for `model`, since detections call it that.'),
  depthM: z.number().min(0).nullish(),
});
export const newSeeds = z.array(newSeed).min(1).max(MAX_SEEDS);
export const seedChange = z.strictObject(newSeed.omit({ ordnanceModel: true }).partial().shape);

export const seed = z.object({
  id: z.string(),
  ref: z.string(),
  lat,
  lon,
  model: z.string().nullable(),
  depthM: z.number().nullable(),
});
export type Seed = z.infer<typeof seed>;

export const seedsAdded = z.object({
  added: count,
  repeats: count.describe('Seeds that the mission had already.'),
});
export type SeedsAdded = z.infer<typeof seedsAdded>;

export const seedsImported = importAnswer
  .pick({ skipped: true, skippedCount: true, ignored: true, layers: true })
  .extend({
    ...seedsAdded.shape,
    differing: z.array(z.string()).describe('The refs of stored seeds that the file would change.'),
    polygons: count.describe('They are no seeds, and are left out.'),
    positionErrorM: z
      .number()
      .describe('The most that a datum shift or a coarse grid reference adds to a position.'),
  });
export type SeedsImported = z.infer<typeof seedsImported>;

export const haloChange = z.strictObject({
  haloM: z.number().min(HALO_LIMITS_M.min).max(HALO_LIMITS_M.max),
});

const settlement = z.strictObject({
  findingId: z.guid().toLowerCase(),
  was: z.enum(findKinds).describe('`seed` corrects the finding. It closes no open target.'),
});
export type Settlement = z.infer<typeof settlement>;

export const revealing = z.strictObject({
  finds: z.array(settlement).optional().describe("An answer for each of the trial's `unsettled`."),
});

export const newResolution = z.strictObject({
  cause: text(textLimits.notes).min(1).describe('Why the seed was missed or dismissed.'),
  action: text(textLimits.notes).min(1).describe('What was done about it.'),
});

export const trialState = z.object({
  revealed: z.boolean(),
  seeds: count.nullable().describe('Null before the reveal, unless you are an admin.'),
  unresolved: count
    .nullable()
    .describe('Failed quality checks that stop sign-offs. Null likewise.'),
});
export type TrialState = z.infer<typeof trialState>;

export const seedMatch = z.object({
  radiusM: z.number().describe('How far from the finding a seed was looked for.'),
  seed: seed
    .extend({
      distanceM: z.number(),
      alsoClaimed: z.boolean().describe('It is also the nearest seed to another `seed` finding.'),
    })
    .nullable()
    .describe('The nearest seed within that radius. Null if none was planted there.'),
});
export type SeedMatch = z.infer<typeof seedMatch>;
