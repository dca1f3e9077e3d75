import { z } from 'zod';
import type { Phrase } from '@/lib/errors/phrase';
import { sensors } from '@/lib/records/flight-vocabulary';
import { targetSorts, type TargetSort } from '@/lib/records/measures';
import { detectionStatuses } from '@/lib/records/vocabulary';
import { detection, detectionFilters } from './detection';
import { count, lat, lon, nextCursor, note, paging, seenVersion, share, version } from './values';

const MAX_MERGED = 20;

const status = z.enum(detectionStatuses);
const sensor = z.enum(sensors);

export const reason = z.object({
  kind: z.enum(['seen', 'silent', 'size', 'verdict']),
  sensor: sensor.nullable(),
  confidence: share.nullable(),
  points: z.int().describe("The points of a target's reasons add up to its priority."),
  text: z.string() as z.ZodType<string | Phrase>,
});

const targetDetection = detection
  .pick({
    id: true,
    ref: true,
    lat: true,
    lon: true,
    status: true,
    category: true,
    ordnanceModel: true,
    confidence: true,
    depthM: true,
    amplitudeNt: true,
    momentAm2: true,
    mayBeSeveral: true,
    notes: true,
    standing: true,
    version: true,
  })
  .extend({
    flightId: z.string().nullable(),
    sensor: sensor.nullable().describe("Its flight's sensor, or the kind that it names itself."),
    photoIds: z.array(z.string()),
    mark: z
      .object({
        layerId: z.string(),
        outline: z
          .array(z.object({ lat, lon }))
          .describe("A detector's box. Empty for a person's click."),
        byPerson: z.boolean(),
      })
      .optional()
      .describe('Where it was seen on a layer.'),
    accuracyM: z.number().describe("Its flight's accuracy, with any error of its own position."),
  });
export type TargetDetection = z.infer<typeof targetDetection>;

export const target = z.object({
  id: z.string(),
  missionId: z.string(),
  lat,
  lon,
  searchRadiusM: z.number().describe('The thing should lie within this distance of the position.'),
  status: status.describe(
    'The first of CONFIRMED, UNREVIEWED, REMOVED and DISMISSED among its detections.',
  ),
  priority: z.int().describe('An order of work, not a probability. It is 0 for a closed target.'),
  reasons: z.array(reason),
  sensors: z.array(sensor),
  amplitudeNt: z.number().nullable().describe('That of its strongest pick.'),
  depthM: z.number().nullable().describe('An estimate, from the strongest pick that has one.'),
  momentAm2: z.number().nullable().describe('An estimate, from the strongest pick that has one.'),
  mayBeSeveral: z
    .boolean()
    .describe(
      'It may be more than one item: a doubtful match, or an anomaly that no dipole explains.',
    ),
  workedOn: z.boolean().describe('No undo, withdrawal or fusion takes anything out of it.'),
  standing: detection.shape.standing,
  canTakeBack: z.boolean().describe('Nothing has changed since its latest verdict.'),
  version: z.int(),
  detections: z.array(targetDetection),
});
export type Target = z.infer<typeof target>;

export const targetFilters = detectionFilters.extend({
  sensor: sensor.optional().describe('Only targets that this sensor saw.'),
  q: detectionFilters.shape.q.describe(
    "A target's id, or anything that finds one of its detections.",
  ),
});
export type TargetFilters = z.infer<typeof targetFilters>;

export const targetQuery = targetFilters.extend({
  ...paging,
  cursor: z.string().max(80).optional(),
  sort: z
    .enum(targetSorts)
    .default('priority')
    .describe('The most urgent, strongest, shallowest or largest first. Closed targets come last.'),
});

/** The cursor of a list by a measure is its name, then whether the last target was closed, its value and its id. */
export function isCursorFor(sort: TargetSort, cursor: string): boolean {
  if (sort === 'priority') return paging.cursor.safeParse(cursor).success;
  const [, name, value] = /^([a-z]+)_[01]_([\d.e+-]*)_\d{1,15}$/.exec(cursor) ?? [];
  return name === sort && Number.isFinite(Number(value));
}

export const targetPage = z.object({
  items: z.array(target),
  next: nextCursor,
  total: count,
  totalIsExact: z
    .boolean()
    .describe(
      'False for a search that finds over 5,000 detections. `total` then counts only the targets of those.',
    ),
});
export type TargetPage = z.infer<typeof targetPage>;

export const targetChange = z.strictObject({ status, note, version: seenVersion });
export const targetReviews = z.object({
  items: z
    .array(z.object({ id: z.string(), version: seenVersion }))
    .min(1)
    .max(1000),
  status,
  note,
});
export const targetDecision = z.strictObject({ note, version: seenVersion });
export const targetMerge = z.strictObject({
  targets: z
    .array(z.object({ id: z.string(), version }))
    .min(1)
    .max(MAX_MERGED)
    .describe('The targets that become part of this one.'),
  note,
  version,
});
export const targetSplit = z.strictObject({
  detections: z.array(z.string()).min(1).max(1000).describe('They leave, and make one new target.'),
  note,
  version,
});

const degrees = z.coerce.number().min(-360).max(360);
export const targetMapQuery = targetFilters.extend({
  south: degrees.default(-90),
  west: degrees.default(-180),
  north: degrees.default(90),
  east: degrees.default(180),
});
export const targetMap = z.object({
  total: count.describe(
    'Every target in the box: each is one of the points, or counted in one of the cells.',
  ),
  points: z.array(
    target
      .pick({
        id: true,
        lat: true,
        lon: true,
        searchRadiusM: true,
        status: true,
        priority: true,
        version: true,
      })
      .extend({ sensors: count.describe('How many sensors saw it.') }),
  ),
  cells: z.array(
    z.object({
      lat,
      lon,
      count,
      unreviewed: count,
      confirmed: count,
      priority: count.describe('The sum over its targets.'),
    }),
  ),
});
export type TargetMap = z.infer<typeof targetMap>;
