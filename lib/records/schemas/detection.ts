import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { standings } from '@/lib/records/dig-vocabulary';
import { tryIdNumber } from '@/lib/records/ids';
import { categories, detectionStatuses, textLimits } from '@/lib/records/vocabulary';
import {
  attributes,
  count,
  instant,
  lat,
  lon,
  nextCursor,
  note,
  paging,
  share,
  storableJson,
  text,
  version,
} from './values';

export const MAX_BATCH = 10_000;

const status = z.enum(detectionStatuses);
const category = z.enum(categories);
const dateOrTime = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** "UXO" and "Cluster munition" are taken for what they plainly are. */
function asCategory(value: unknown): unknown {
  return typeof value === 'string' ? value.trim().toLowerCase().replace(/[ _]/g, '-') : value;
}

const fields = {
  ref: z
    .preprocess(
      (value) => (typeof value === 'number' ? String(value) : value),
      text(textLimits.ref).nullish(),
    )
    .optional()
    .describe("The sensor's or file's own name for it."),
  category: z.preprocess(asCategory, category.nullish()).optional(),
  ordnanceModel: text(textLimits.ordnanceModel)
    .nullish()
    .describe('The make of ordnance, such as "TM-62M".'),
  confidence: share.nullish(),
  sensor: text(textLimits.sensor).nullish(),
  depthM: z.number().min(0).nullish(),
  amplitudeNt: z.number().min(0).nullish(),
  momentAm2: z.number().min(0).nullish(),
  detectedAt: z
    .string()
    .refine((value) => dateOrTime.safeParse(value).success, because('records.detectedAt'))
    .nullish()
    .describe('An ISO 8601 date, or date and time.'),
  notes: text(textLimits.notes).nullish(),
  attributes: attributes.optional(),
};

const size = z
  .unknown()
  .optional()
  .describe(
    'A number. Its sign is dropped. A negative number, or any other value, is also kept as an attribute.',
  );

export const newDetection = z
  .looseObject({ lat, lon, ...fields, amplitudeNt: size, momentAm2: size })
  .check(storableJson)
  .describe('Any further member is kept as an attribute.');
export const newDetections = z.array(newDetection).max(MAX_BATCH);

export const detectionChange = z
  .strictObject({
    note: note.describe('Why. It is kept in the history. Moving a confirmed hazard needs it.'),
    version,
    lat: lat.optional(),
    lon: lon.optional(),
    ...fields,
  })
  .check(storableJson);

export const detection = z.object({
  id: z.string(),
  missionId: z.string(),
  flightId: z.string().nullable(),
  targetId: z.string(),
  lat,
  lon,
  status,
  ref: z.string().nullable(),
  category: category.nullable(),
  ordnanceModel: z.string().nullable(),
  confidence: share.nullable(),
  sensor: z.string().nullable(),
  depthM: z.number().nullable(),
  amplitudeNt: z.number().nullable().describe('The size of its magnetic anomaly, without a sign.'),
  momentAm2: z.number().nullable().describe('Its estimated magnetic moment, in A·m².'),
  mayBeSeveral: z.boolean().describe('A magnetic pick that no single dipole explains.'),
  detectedAt: z.string().nullable(),
  notes: z.string().nullable(),
  positionErrorM: z
    .number()
    .nullable()
    .describe('What a datum shift or a coarse grid reference adds to the error of its position.'),
  standing: z
    .enum(standings)
    .nullable()
    .describe(
      "`seed`: a planted test item. `missed`: a team found it, and no sensor. Neither counts in a sensor's accuracy.",
    ),
  attributes,
  version: z.int(),
  createdAt: instant,
  createdBy: z.string(),
});
export type Detection = z.infer<typeof detection>;

export const admitted = z.object({
  added: count,
  repeats: count,
  ids: z.array(z.string()).describe('The stored detection for each item, in order.'),
});
export type Admitted = z.infer<typeof admitted>;

const limit = z
  .preprocess((value) => (value === '' ? undefined : value), z.coerce.number().min(0).optional())
  .optional()
  .describe('It also leaves out those that lack this value.');

export const detectionFilters = z.object({
  status: z.enum([...detectionStatuses, 'OPEN']).optional(),
  category: category.optional(),
  zone: z
    .string()
    .refine((id) => tryIdNumber('zone', id) !== null)
    .optional()
    .describe('Only those inside this zone.'),
  q: text(200).optional().describe('An id, or text in the ref, sensor or notes.'),
  minAmplitudeNt: limit,
  maxAmplitudeNt: limit,
  minDepthM: limit,
  maxDepthM: limit,
  minMomentAm2: limit,
  maxMomentAm2: limit,
});
export type DetectionFilters = z.infer<typeof detectionFilters>;

export const detectionQuery = detectionFilters.extend(paging);
export const detectionPage = z.object({
  items: z.array(detection),
  next: nextCursor,
  total: count,
});
export type DetectionPage = z.infer<typeof detectionPage>;

export const mapView = z.object({
  total: count.describe(
    'Every detection in the box: each is one of the points, or counted in one of the cells.',
  ),
  points: z.array(z.object({ id: z.string(), lat, lon, status, version: z.int() })),
  cells: z.array(z.object({ lat, lon, count, unreviewed: count, confirmed: count })),
});
export type MapView = z.infer<typeof mapView>;
