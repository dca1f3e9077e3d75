import { z } from 'zod';
import { sensors } from '@/lib/records/flight-vocabulary';
import { textLimits } from '@/lib/records/vocabulary';
import { bounds, skippedRows } from './flight';
import { historyEntry } from './history';
import { count, instant, note, share, text, version } from './values';
import { geometry } from './zone';

const sensor = z.enum(sensors);
const areaM2 = z.number();
const rank = z.int().describe("1 for the sensor's largest gap in the zone. It changes as gaps do.");

export const newExclusion = z.object({
  geometry,
  reason: text(textLimits.notes).min(1).describe('Why it cannot be surveyed, such as a pond.'),
});

export const exclusion = newExclusion.extend({
  id: z.string(),
  zoneId: z.string(),
  areaM2: areaM2.describe('Of the part inside the zone.'),
  createdAt: instant,
  createdBy: z.string(),
});
export type Exclusion = z.infer<typeof exclusion>;

export const requiredSensors = z.strictObject({
  sensors: z
    .array(sensor)
    .describe('An empty list makes the zone go by its declared scans, until the next track.'),
  note: note.describe('Why. It is needed to drop a sensor.'),
  version,
});

const sensorFigures = z.object({
  sensor,
  share,
  gapCount: count,
  gapM2: areaM2,
  unlistedM2: areaM2.describe('Of the gaps under the tolerance, which count against the share.'),
});

const zoneFigures = z.object({
  zoneId: z.string(),
  share: share
    .nullable()
    .describe('What every required sensor covered. Null while the zone is not measured.'),
  excludedM2: areaM2,
  awaitingResults: z.array(z.string()).describe('Flights over it whose results have not arrived.'),
  sensors: z.array(sensorFigures),
});
export type ZoneFigures = z.infer<typeof zoneFigures>;

export const zoneCoverageQuery = z.object({
  sensor: sensor.optional().describe("Only this sensor's gaps."),
  rank: z.coerce.number().int().min(1).max(1e9).optional().describe('Only the gap of this rank.'),
});

export const zoneCoverage = zoneFigures.extend({
  toleranceM2: areaM2,
  sensors: z.array(sensorFigures.extend({ gaps: z.array(z.object({ rank, areaM2, geometry })) })),
  exclusions: z.array(exclusion),
});
export type ZoneCoverage = z.infer<typeof zoneCoverage>;

const listedGap = z.object({ zoneId: z.string(), sensor, rank, areaM2, bounds });
export type ListedGap = z.infer<typeof listedGap>;

const gapFilters = z.object({ zone: z.string().optional(), sensor: sensor.optional() });

export const missionCoverageQuery = gapFilters.extend({
  limit: z.coerce.number().int().min(0).max(5000).default(100).describe('How many gaps to list.'),
});

export const missionCoverage = z.object({
  toleranceM2: areaM2,
  zones: z.array(zoneFigures).describe('The measured zones.'),
  gapCount: count.describe('Of all the gaps that match, listed here or not.'),
  gaps: z.array(listedGap).describe('Largest first.'),
  exclusions: z.array(exclusion),
  skippedRows: z.array(skippedRows).describe('Each import whose skipped rows are still missing.'),
  shrunk: z.array(historyEntry).describe('Every edit that shrank a gap without flying.'),
});
export type MissionCoverage = z.infer<typeof missionCoverage>;

export const gapExportQuery = gapFilters.extend({
  format: z.enum(['geojson', 'kml']).default('geojson'),
  rank: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('One gap alone: its rank among those of `zone` and `sensor`, which it needs.'),
  separate: z
    .stringbool()
    .default(false)
    .describe('A zip with a file for each gap, for planners that read only the first polygon.'),
});

const degrees = z.coerce.number().min(-1000).max(1000);

export const coverageMapQuery = z.object({
  south: degrees.default(-90),
  west: degrees.default(-180),
  north: degrees.default(90),
  east: degrees.default(180),
  sensor: sensor.optional(),
  tracks: z.stringbool().default(true).describe('`false` gives only the gaps and exclusions.'),
});

const lines = z.array(z.array(z.tuple([z.number(), z.number()])));

export const coverageMap = z.object({
  detailM: z.number().describe('How far a line or outline here may stray from the true one.'),
  tracks: z.array(
    z.object({
      flightId: z.string(),
      sensor,
      swathM: z.number(),
      joined: lines.describe('Longitudes and latitudes. Ground within half a swath is covered.'),
      passed: lines.describe('Where it went and covered nothing.'),
      areas: z.array(lines).optional().describe('The rings of each piece that a mosaic covered.'),
    }),
  ),
  gaps: z.array(listedGap.omit({ bounds: true }).extend({ rings: lines })),
  gapGroups: z
    .array(z.object({ count, areaM2, bounds }))
    .describe('Every gap in the box is either in `gaps`, or counted in one of these.'),
  exclusions: z.array(z.object({ id: z.string(), rings: lines })),
});
export type CoverageMap = z.infer<typeof coverageMap>;
