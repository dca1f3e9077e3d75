import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import {
  conditions,
  findingDecisions,
  findingStates,
  holds,
  MAX_FINDING_ACCURACY_M,
  MAX_FINDING_PHOTOS,
  outcomes,
} from '@/lib/records/dig-vocabulary';
import { sensors } from '@/lib/records/flight-vocabulary';
import { categories, detectionStatuses, textLimits } from '@/lib/records/vocabulary';
import { count, instant, lat, lon, nextCursor, paging, text, version } from './values';

const outcome = z.enum(outcomes);
const category = z.enum(categories);
const condition = z.enum(conditions);
const uuid = z.guid().toLowerCase();

const stated = {
  id: uuid.describe('A UUID that the sender makes, so that sending it again stores nothing more.'),
  outcome,
  listId: z
    .string()
    .nullish()
    .describe('The list that it answers. Unless stated, the newest that holds the target.'),
  by: text(textLimits.name).nullish().describe('Who searched. Unless stated, the sender.'),
  at: instant
    // PostgreSQL has no year 0, and a time zone can carry 9999 into five digits.
    .refine((at) => at > '1000' && at < '9999', because('field.other'))
    .nullish()
    .describe('When. Unless stated, the time of arrival.'),
  category: category.nullish(),
  model: text(textLimits.ordnanceModel).nullish(),
  condition: condition.nullish(),
  depthM: z.number().min(0).max(100).nullish(),
  lat: lat.nullish().describe('Where the item lay.'),
  lon: lon.nullish(),
  accuracyM: z
    .number()
    .min(0)
    .max(MAX_FINDING_ACCURACY_M)
    .nullish()
    .describe('Of that position: one standard deviation along each axis.'),
  note: text(textLimits.notes).nullish(),
  wholeRadius: z.boolean().nullish().describe('The team searched the whole search radius.'),
  removes: uuid.nullish().describe('For `removed`: the finding of `ordnance` that this was.'),
  corrects: uuid.nullish().describe('For staff: the mistaken finding that this one replaces.'),
  reason: text(textLimits.notes).nullish().describe('Why it is corrected. `corrects` needs it.'),
};

export const newFinding = z
  .object(stated)
  .refine((item) => (item.lat == null) === (item.lon == null), {
    path: ['lat'],
    ...because('findings.halfPosition'),
  })
  .refine((item) => !item.removes || item.outcome === 'removed', {
    path: ['removes'],
    ...because('findings.onlyRemoved'),
  })
  .refine((item) => !item.corrects || Boolean(item.reason), {
    path: ['reason'],
    ...because('findings.reasonNeeded'),
  });
export type NewFinding = z.infer<typeof newFinding>;

export const finding = z.object({
  id: z.string(),
  missionId: z.string(),
  targetId: z
    .string()
    .describe('The target that it answers, or the one made for an item that was on no list.'),
  itemTargetId: z
    .string()
    .nullable()
    .describe('Set when the survey missed the item: the target that was made where it lay.'),
  listId: z.string().nullable(),
  outcome,
  by: z.string(),
  at: instant,
  category: category.nullable(),
  model: z.string().nullable(),
  condition: condition.nullable(),
  depthM: z.number().nullable(),
  lat: lat.nullable(),
  lon: lon.nullable(),
  distanceM: z.number().nullable().describe('From the target to where the item lay.'),
  note: z.string().nullable(),
  wholeRadius: z.boolean(),
  removes: z.string().nullable(),
  corrects: z.string().nullable(),
  reason: z.string().nullable(),
  photos: z.array(z.string()).describe('Each is read at `/findings/{id}/photos/{photo}`.'),
  state: z.enum(findingStates).describe('`noted` changed nothing, and waits for nobody.'),
  holds: z.array(z.enum(holds)).describe('Why it is queued.'),
  stands: z.boolean().describe('It reports ordnance that is still there, as far as is known.'),
  decision: z
    .object({ decision: z.enum(findingDecisions), by: z.string(), at: instant, note: z.string() })
    .nullable(),
  unread: z
    .string()
    .optional()
    .describe('Members that were sent and could not be read, one on each line.'),
  sentBy: z.string(),
  receivedAt: instant,
});
export type Finding = z.infer<typeof finding>;

export const recordedFinding = finding.extend({ targetStatus: z.enum(detectionStatuses) });
export type RecordedFinding = z.infer<typeof recordedFinding>;

export const findingReceipt = finding
  .pick({ id: true, receivedAt: true })
  .describe('All that is told to a sender who no longer has the list, or is no longer signed in.');
export type FindingReceipt = z.infer<typeof findingReceipt>;

/** What `POST /api/receipts` says of a finding. */
export const findingReceived = z.object({ received: z.boolean(), photos: count });
export type FindingReceived = z.infer<typeof findingReceived>;

export const findingQuery = z.object({
  state: z.enum(findingStates).optional(),
  stands: z.stringbool().optional().describe('`true` gives only ordnance that is still there.'),
  target: z.string().optional(),
  list: z.string().optional(),
  ...paging,
});
export const findingPage = z.object({ items: z.array(finding), next: nextCursor, total: count });
export type FindingPage = z.infer<typeof findingPage>;

export const findingDecision = z
  .strictObject({
    decision: z
      .enum(findingDecisions)
      .describe('`accept` closes the target as the finding says. `set-aside` leaves it open.'),
    note: text(textLimits.notes).min(1),
    version: version.describe("The target's version as last read. `accept` needs it."),
  })
  .refine(({ decision, version }) => decision !== 'accept' || version !== undefined, {
    path: ['version'],
    ...because('field.required'),
  });

/** The file in which a phone saves the findings that it could not send. */
export const savedFindings = z.object({
  format: z.literal('field-findings'),
  version: z.literal(1),
  findings: z.array(
    z.object({
      /** Null for an item that was on no list. */
      target: z.string().nullable(),
      /** As the phone would have sent it, with `listId`, `by` and `at` stated. */
      finding: newFinding,
      /** JPEG files, in base64. */
      photos: z.array(z.base64()).max(MAX_FINDING_PHOTOS),
    }),
  ),
});
export type SavedFindings = z.infer<typeof savedFindings>;

const distances = z
  .object({ count, medianM: z.number(), largestM: z.number(), withinRadius: count })
  .nullable();

export const digFigures = z.object({
  digs: count.describe('Targets of the survey that a team searched. Seeds are left out.'),
  hazards: count.describe('Those of them where ordnance was found.'),
  digsPerHazard: z.number().nullable(),
  finds: count.describe('Items of ordnance. One that was found and later removed counts once.'),
  byKind: z.array(z.object({ category, model: z.string().nullable(), count })),
  missed: count.describe('Finds that were on no list, or live outside the search radius.'),
  live: count.describe('Findings of ordnance that still stand.'),
  queued: count,
  seeds: count.describe('Seeds that teams recovered and an admin accepted.'),
  offsets: distances.describe('How far finds with a position lay from their targets.'),
  depths: z
    .object({
      count,
      medianErrorM: z.number(),
      shallower: count.describe('How many lay shallower than estimated.'),
      mostShallowerM: z.number(),
    })
    .nullable()
    .describe('Estimated against found depth, for ordnance and scrap that have both.'),
  flights: z
    .array(
      z.object({
        flightId: z.string(),
        sensor: z.enum(sensors),
        claimedM: z.number().describe("The flight's accuracy."),
        measuredM: z
          .number()
          .describe('The same measure, from its detections to the finds: along each axis.'),
        count,
      }),
    )
    .describe('Each flight that detected a find whose position is known.'),
});
export type DigFigures = z.infer<typeof digFigures>;
