import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { DEFAULT_RADIUS_KM, missionStatuses, textLimits } from '@/lib/records/vocabulary';
import { MAX_GAP_TOLERANCE_M2 } from '@/lib/records/flight-vocabulary';
import { basis, count, instant, lat, lon, note, share, text, version } from './values';
import { geometry, newZone } from './zone';

const radiusKm = z.number().positive().max(20_000).describe('Detections further away are refused.');
const gapToleranceM2 = z
  .number()
  .min(0.01)
  .max(MAX_GAP_TOLERANCE_M2)
  .describe("Smaller gaps count against a zone's share, but are not listed.");
const details = { location: text(textLimits.name).min(1), lat, lon };

/** Names that look the same are stored the same, so that totals do not split. */
const label = text(textLimits.name)
  .overwrite((name) => name.normalize().replace(/\s+/g, ' '))
  .nullable()
  .transform((name) => (name === '' ? null : name))
  .optional()
  .describe('An empty text or null clears it.');
export const labels = { client: label, funder: label, region: label };

export const MAX_FIRST_ZONES = 500;

export const newMissionMembers = z.object({
  ...details,
  ...labels,
  lat: lat.optional().describe('With `zones`, the position may be left out.'),
  lon: lon.optional(),
  radiusKm: radiusKm
    .optional()
    .describe(`Without it, enough to hold the zones, or else ${DEFAULT_RADIUS_KM}.`),
  zones: z
    .array(newZone)
    .max(MAX_FIRST_ZONES)
    .optional()
    .describe('Its first zones, such as `POST /boundaries` reads from a file.'),
});
/** Zones stand in for the whole position, and not for half of it. */
function needed(axis: 'lat' | 'lon'): z.core.$ZodCheck<NewMission> {
  return z.refine<NewMission>(
    (given) =>
      given[axis] !== undefined || (given.lat === given.lon && Boolean(given.zones?.length)),
    { path: [axis], ...because('field.required'), when: ({ value }) => value === Object(value) },
  );
}
export const newMission = newMissionMembers.check(needed('lat'), needed('lon'));
export type NewMission = z.infer<typeof newMissionMembers>;

export const boundary = z.object({
  zones: z.array(z.object({ name: z.string().nullable(), geometry })),
  areaM2: z.number().describe('Of all the zones, added up.'),
  passedOver: count.describe('Points and lines, which are no zones.'),
});
export type Boundary = z.infer<typeof boundary>;

export const missionChange = z
  .strictObject({
    ...details,
    ...labels,
    radiusKm,
    gapToleranceM2,
    status: z.enum(missionStatuses),
    archived: z
      .boolean()
      .describe('An archived mission leaves the lists. A new hazard brings it back.'),
    note,
    version,
  })
  .partial();

export const missionFilters = z.object({
  q: text(textLimits.name)
    .optional()
    .describe('Words that must all occur in the id, location, client, funder or region.'),
  archived: z
    .enum(['false', 'true', 'all'])
    .optional()
    .describe('Without it, only a search finds archived missions.'),
});
export type MissionFilters = z.infer<typeof missionFilters>;

export const publishing = z.object({ note, version }).default({});

export const statusCounts = z.object({
  unreviewed: count,
  confirmed: count,
  dismissed: count,
  removed: count,
});
export type StatusCounts = z.infer<typeof statusCounts>;

export const mission = z.object({
  id: z.string(),
  ...details,
  client: z.string().nullable(),
  funder: z.string().nullable().describe('Null for clients and keys, who are not told.'),
  region: z.string().nullable(),
  radiusKm,
  status: z.enum(missionStatuses),
  example: z.boolean().describe('The invented example survey.'),
  createdAt: instant,
  activatedAt: instant.nullable(),
  completedAt: instant.nullable(),
  publishedAt: instant.nullable().describe("Since when it counts in its region's public totals."),
  archivedAt: instant.nullable(),
  version: z.int().describe('Rises when its details or status change.'),
  counts: statusCounts,
  threats: count.describe('Open detections: unreviewed or confirmed.'),
  targetCounts: statusCounts,
  openTargets: count,
  progress: share.nullable().describe('Scanned area over zone area; null without zones.'),
  basis,
  gapToleranceM2,
  contact: z
    .object({
      name: z.string(),
      email: z.string(),
      phone: z.string().nullable(),
      place: z.string().nullable(),
      message: z.string().describe('It may tell of ordnance, which is no detection yet.'),
      enquiry: z.string().nullable().describe('Its reference, for admins.'),
    })
    .nullish()
    .describe(
      'The sender of the enquiry that it was made from. Only staff who read this one mission get it.',
    ),
});
export type Mission = z.infer<typeof mission>;

const names = z.array(z.string());
export const knownLabels = z.object({ client: names, funder: names, region: names });
export type KnownLabels = z.infer<typeof knownLabels>;

export const missionClient = z.object({ id: z.string(), email: z.string(), shared: z.boolean() });
export type MissionClient = z.infer<typeof missionClient>;

export const missionOperator = z.object({
  id: z.string(),
  email: z.string(),
  given: z.boolean().describe('They made the mission or were given it.'),
  allMissions: z.boolean().describe('They work on it either way.'),
});
export type MissionOperator = z.infer<typeof missionOperator>;
