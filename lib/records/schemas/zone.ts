import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { textLimits, zoneStatuses } from '@/lib/records/vocabulary';
import { sensors } from '@/lib/records/flight-vocabulary';
import {
  attributes,
  count,
  instant,
  lat,
  lon,
  note,
  share,
  storableJson,
  text,
  version,
} from './values';

const DAY_MS = 86_400_000;

const corner = z
  .array(z.number())
  .min(2)
  .max(4)
  .refine(([x = 0, y = 0]) => Math.abs(x) <= 180 && Math.abs(y) <= 90, because('records.corner'))
  .describe('Longitude, then latitude.');
const rings = z.array(z.array(corner).min(3)).min(1);
const n = z.number();
const bbox = z
  .union([z.tuple([n, n, n, n]), z.tuple([n, n, n, n, n, n])])
  .optional()
  .describe('GeoJSON allows it. It is not used.');

export const geometry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Polygon'), coordinates: rings, bbox }),
  z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(rings).min(1), bbox }),
]);

const name = text(textLimits.name).nullish();

export const newZone = z.object({
  geometry,
  name,
  attributes: attributes.check(storableJson).optional(),
});
export const zoneChange = z.strictObject({ geometry: geometry.optional(), name, note, version });
export const zoneDecision = z.object({ note, version }).default({});

export const newScan = z
  .object({
    startedAt: instant,
    endedAt: instant,
    share: share.describe('The share of the zone newly covered.'),
  })
  .refine((scan) => !(Date.parse(scan.endedAt) <= Date.parse(scan.startedAt)), {
    path: ['endedAt'],
    ...because('records.scanOrder'),
  })
  // A day's slack, for a field laptop whose clock or time zone is wrong.
  .refine((scan) => !(Date.parse(scan.endedAt) > Date.now() + DAY_MS), {
    path: ['endedAt'],
    ...because('records.scanInFuture'),
  });

export const scan = z.object({
  id: z.string(),
  startedAt: instant,
  endedAt: instant,
  share,
  areaM2: z.number(),
  loggedBy: z.string(),
});
export type Scan = z.infer<typeof scan>;

const zoneBrief = z.object({
  id: z.string(),
  missionId: z.string(),
  name: z.string().nullable(),
  status: z.enum(zoneStatuses).describe('CLEAR is not a land-release certificate.'),
  centre: z.object({ lat, lon }),
  areaM2: z.number(),
  scannedShare: share.describe('What every required sensor covered, or else the declared scans.'),
  lastScanAt: instant.nullable(),
  basis: z
    .enum(['measured', 'declared'])
    .describe('Whether its figures come from tracks, or from scans that an operator typed.'),
  sensors: z.array(z.enum(sensors)).describe('Those that it requires. CLEAR speaks for no other.'),
  surveyed: z.boolean().describe('Some of it is covered, and nothing is left to fly or scan.'),
  workPending: z
    .boolean()
    .describe('A job may yet change it. Its figures are from before, and it does not read CLEAR.'),
  gapCount: count,
  excludedM2: z.number().describe('Ground that was left out, and is not surveyed.'),
  signedOffBy: z.string().nullable(),
  signedOffAt: instant.nullable(),
  version: z.int(),
});
export type ZoneBrief = z.infer<typeof zoneBrief>;

export const zone = zoneBrief.extend({ geometry, attributes });
export type Zone = z.infer<typeof zone>;

export const zoneDetail = zone.extend({
  scans: z.array(scan).describe('They do not count while the zone is measured.'),
  awaitsApproval: z
    .boolean()
    .describe(
      'A mission that the caller lacks has an open hazard within about a kilometre. The zone reads THREAT to them until an admin approves its ground.',
    ),
  stoppedBy: z
    .array(
      z.enum([
        'open-detections',
        'targets-in-reach',
        'work-pending',
        'unscanned',
        'gaps',
        'uncovered',
        'results-awaited',
        'skipped-rows',
      ]),
    )
    .describe('What stops its sign-off, gravest first.'),
  awaitingResults: z.array(z.string()).describe('Flights over it whose results have not arrived.'),
  skippedRowsOf: z
    .array(z.string())
    .describe('Imports whose skipped rows stop its sign-off, until they are imported or waived.'),
  openByMission: z
    .array(z.object({ missionId: z.string(), open: count }))
    .describe('Open detections inside it, in the missions that the caller may read.'),
});
export type ZoneDetail = z.infer<typeof zoneDetail>;
