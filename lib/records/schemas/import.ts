import { z } from 'zod';
import type { Phrase } from '@/lib/errors/phrase';
import { columnRoles, fileKinds, ignoredKinds, layerFormats } from '@/lib/records/file-vocabulary';
import { categories, textLimits } from '@/lib/records/vocabulary';
import { mapView } from './detection';
import { count, instant, text, lat, lon } from './values';
import { geometry } from './zone';

const category = z.enum(categories);

export const typeChoice = z.strictObject({
  model: text(textLimits.ordnanceModel).min(1).describe('Case, spaces and hyphens do not count.'),
  category: category.nullable().describe('Null forgets the choice.'),
});

export const ordnanceType = z.object({
  model: z.string(),
  category,
  chosenBy: z.string(),
  chosenAt: instant,
});
export type OrdnanceType = z.infer<typeof ordnanceType>;

const unknownType = z.object({
  model: z.string(),
  count,
  category: category.nullable().describe("The organisation's choice, if it has made one."),
});
export type UnknownType = z.infer<typeof unknownType>;

/** A sentence. It is a phrase until the answer is written in the caller's language. */
export const sentence = z.string() as z.ZodType<string | Phrase>;

export const skipped = z.object({ at: sentence, reason: sentence });
export type Skipped = z.infer<typeof skipped>;

export const ignored = z.object({
  kind: z.enum(ignoredKinds),
  count,
  at: z.string().describe('The first few names.'),
  reason: sentence,
});
export type Ignored = z.infer<typeof ignored>;

export const fileIdentity = z.object({
  kind: z
    .enum([...fileKinds, 'unknown'])
    .describe(
      '`unknown` cannot be read without a question, or at all. Sending it gives the reason.',
    ),
  hasZones: z.boolean().describe('Whether it holds outlines, which an import makes zones of.'),
  hasFinds: z
    .boolean()
    .describe('Whether it holds points that look like finds, even beside a log.'),
  image: z.string().optional().describe('For boxes: the one image that the file names.'),
  isBare: z
    .literal(true)
    .optional()
    .describe("Set for a track with no instrument's columns, which a row of mines can look like."),
});
export type FileIdentity = z.infer<typeof fileIdentity>;

const layerReport = z.object({
  name: z.string().describe('Empty for a file that is one table or layer.'),
  format: z.enum(layerFormats),
  features: count,
  ignored: z.boolean(),
  encoding: z.string().nullable(),
  system: z
    .object({
      crs: z.string().nullable(),
      name: z.string(),
      basis: z.enum(['chosen', 'declared', 'assumed']),
    })
    .nullable(),
  doubt: sentence.nullable().describe('Why there is no system.'),
  suggestions: z.array(
    z.object({ crs: z.string(), name: z.string(), axes: z.literal('swapped').optional() }),
  ),
  swapped: z.boolean(),
  headings: z.array(z.string()),
  sample: z.array(z.array(z.string())).nullable().describe("A table's first rows."),
  columns: z.partialRecord(z.enum(columnRoles), z.string()),
  needs: z.enum(['columns', 'crs']).nullable(),
});
export type LayerReport = z.infer<typeof layerReport>;

const difference = z.object({
  id: z.string().describe('The detection or zone.'),
  ref: z.string().nullable().describe("The detection's ref, or the zone's name."),
  field: z.string(),
  attribute: z.boolean().describe('Whether `field` is the name of an attribute.'),
  stored: z.string().nullable(),
  file: z.string().nullable(),
});
export type Difference = z.infer<typeof difference>;

const warnings = z.object({
  refsElsewhere: z
    .array(z.object({ ref: z.string(), id: z.string(), distanceM: z.number() }))
    .describe('The first 100 new rows whose ref a detection at another position already has.'),
  refsElsewhereCount: count,
  withoutFlight: count.describe('New rows that the mission already has, without a flight.'),
  inOtherFlights: z
    .array(z.object({ flightId: z.string(), count }))
    .describe("How many new rows are already the results of each of the mission's other flights."),
  signOffs: z
    .array(
      z.object({
        zoneId: z.string(),
        missionId: z.string(),
        name: z.string().nullable(),
        signedOffBy: z.string(),
      }),
    )
    .describe('The zones that would lose their sign-off.'),
});
export type Warnings = z.infer<typeof warnings>;

/** What to do with a file's rows, as opposed to how to read them. */
export const storeQuery = {
  flight: z.string().max(20).optional().describe('The flight whose results the file holds.'),
  only: z
    .literal('zones')
    .optional()
    .describe('Take the polygons alone, as from a flight plan. Points are listed as ignored.'),
  correction: z
    .stringbool()
    .default(false)
    .describe(
      "The file corrects an earlier one. Repeats' differing values are taken, and another sensor or time is no new sighting.",
    ),
};

export const importChange = z.strictObject({ flight: z.string().max(20) });

const outcome = {
  flightId: z.string().nullable(),
  detections: count.describe('Added by this import.'),
  zones: count,
  repeats: count.describe('Rows that the flight or mission had already.'),
  skipped: z.array(skipped),
  skippedCount: count.describe('All of them, where the list is cut short.'),
  ignored: z.array(ignored),
};

export const importAnswer = z.object({
  id: z.string().nullable().describe('Null for a dry run.'),
  ...outcome,
  newSightings: count.describe(
    "New detections that have a stored one's ref and position, but another sensor or time.",
  ),
  differences: z
    .array(difference)
    .describe('The first 1,000 values in which repeats differ from what is stored.'),
  differenceCount: count,
  corrected: count.describe("How many records took the file's values. It needs `correction`."),
  unknownTypes: z
    .array(unknownType)
    .describe('The 200 most frequent ordnance models to which the file gives no category.'),
  unknownTypeCount: count,
  photos: count.describe('Photos that the rows name and the file holds, repeats included.'),
  missingPhotos: z
    .array(z.object({ ref: z.string().nullable(), name: z.string(), reason: sentence }))
    .describe('The first 1,000 photos that rows name, but that could not be taken.'),
  missingPhotoCount: count,
  otherImage: z
    .string()
    .optional()
    .describe(
      "For boxes: the name of their image, or else of their file, where that is not the layer's.",
    ),
  hasNumberedClasses: z.boolean().optional().describe('For boxes: `classes` would name them.'),
  warnings: warnings.optional().describe('For a dry run.'),
  layers: z.array(layerReport).describe('How each sheet or layer was read.'),
  preview: z
    .object({
      map: mapView,
      zones: z.array(geometry),
      zonesNotDrawn: count,
      boxes: z
        .array(z.array(z.object({ lat, lon })))
        .optional()
        .describe('The outlines of the first 5,000 boxes.'),
    })
    .optional()
    .describe('For a dry run: all the good rows, repeats included.'),
});
export type ImportAnswer = z.infer<typeof importAnswer>;

export const pastImport = z.object({
  id: z.string(),
  filename: z.string(),
  author: z.string(),
  createdAt: instant,
  ...outcome,
  undoneAt: instant.nullable(),
  undoneBy: z.string().nullable(),
});
export type PastImport = z.infer<typeof pastImport>;

export const undone = z.object({
  detections: count,
  zones: count,
  kept: count.describe('Also reported by another import or a sensor.'),
});
export type Undone = z.infer<typeof undone>;
