import { z } from 'zod';
import { digListStatuses, entryChanges, MAX_LIST_TARGETS } from '@/lib/records/dig-vocabulary';
import { sensors } from '@/lib/records/flight-vocabulary';
import { categories, textLimits } from '@/lib/records/vocabulary';
import { finding } from './finding';
import { target } from './target';
import { count, instant, note, text } from './values';
import { geometry } from './zone';

export const newDigList = z.object({
  targets: z.array(z.string()).min(1).max(MAX_LIST_TARGETS).describe('In the order of work.'),
  name: text(textLimits.name).nullish(),
});

export const listWarnings = z.object({
  alreadyListed: z
    .array(z.object({ targetId: z.string(), listIds: z.array(z.string()) }))
    .describe('Targets that another open list also holds.'),
});
export type ListWarnings = z.infer<typeof listWarnings>;

export const digListSummary = z.object({
  id: z.string(),
  missionId: z.string(),
  location: z.string().describe("The mission's name."),
  example: z.boolean().describe('It belongs to the invented example survey.'),
  name: z.string().nullable(),
  status: z.enum(digListStatuses).describe('`done` once every target is searched or closed.'),
  stopped: z
    .boolean()
    .optional()
    .describe('It has work left, and tells its teams to stop until an admin approves its ground.'),
  issuedAt: instant,
  issuedBy: z.string(),
  progress: z.object({
    total: count,
    done: count.describe('Searched for this list, or closed.'),
    queued: count.describe('Its findings that wait for an operator.'),
  }),
  teams: z.array(z.object({ id: z.string(), email: z.string() })),
});
export type DigListSummary = z.infer<typeof digListSummary>;

export const issuedDigList = digListSummary.extend(listWarnings.shape);
export type IssuedDigList = z.infer<typeof issuedDigList>;

export const neighbour = target.pick({ lat: true, lon: true, searchRadiusM: true, status: true });
export type Neighbour = DigList['neighbours'][number];

const listedFinding = finding.pick({
  id: true,
  listId: true,
  outcome: true,
  by: true,
  at: true,
  category: true,
  model: true,
  state: true,
  stands: true,
});
export type ListedFinding = z.infer<typeof listedFinding>;

/** A target as it was when the list was issued. */
const issuedTarget = neighbour.extend({
  priority: target.shape.priority,
  mayBeSeveral: target.shape.mayBeSeveral,
  sensors: target.shape.sensors,
  category: z.enum(categories).nullable(),
  model: z.string().nullable(),
  depthM: z
    .number()
    .nullable()
    .describe('The shallowest estimate. The item may lie shallower still.'),
  // Lists that were issued without these two are still stored, on phones too.
  amplitudeNt: target.shape.amplitudeNt.optional(),
  momentAm2: target.shape.momentAm2.optional(),
  photoIds: z.array(z.string()),
});
export type IssuedTarget = z.infer<typeof issuedTarget>;

const entryPicture = z.object({
  layerId: z.string(),
  sensor: z.enum(sensors).nullable().describe("That of the layer's flight."),
  sideM: z.number().describe('The side of the square, which is centred on the entry as issued.'),
});
export type EntryPicture = z.infer<typeof entryPicture>;

const digListEntry = issuedTarget.extend({
  targetId: z.string(),
  now: neighbour.extend({ id: z.string(), mayBeSeveral: z.boolean() }),
  changes: z
    .array(z.enum(entryChanges))
    .describe("How `now` differs. A status that this list's findings set is no change."),
  searched: z
    .boolean()
    .describe('A finding made for this list says so. One made for another list does not count.'),
  findings: z.array(listedFinding).describe('Those of any list, oldest first.'),
  pictures: z
    .array(entryPicture)
    .optional()
    .describe('Up to three layers that show it, if any does.'),
});
export type DigListEntry = z.infer<typeof digListEntry>;

export const digList = digListSummary.extend({
  entries: z.array(digListEntry),
  neighbours: z
    .array(
      neighbour.extend({
        status: neighbour.shape.status
          .optional()
          .describe('Left out, with `isLive`, for a mission that the list’s operator lacks.'),
        isLive: z
          .boolean()
          .optional()
          .describe('Ordnance that a team reported there still stands.'),
      }),
    )
    .describe('Every other target, of any mission, that is open now within 50 m of an entry.'),
  awaitsApproval: z
    .boolean()
    .optional()
    .describe(
      'Stop work: `neighbours` may lack another mission’s hazards until an admin approves the ground.',
    ),
  gaps: z.array(z.object({ sensor: z.enum(sensors), geometry })),
  exclusions: z.array(z.object({ geometry })),
  unlisted: z
    .array(listedFinding.extend(finding.pick({ lat: true, lon: true }).shape))
    .describe('What its teams reported of items that were on no list.'),
  readAt: instant,
});
export type DigList = z.infer<typeof digList>;

export const digListQuery = z.object({
  target: z.string().optional().describe('Only the lists that hold this target.'),
});
export const digListWithdrawal = z.object({ note }).default({});
export const team = z.object({ id: z.string(), email: z.string() });
export type Team = z.infer<typeof team>;
