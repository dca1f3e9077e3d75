import { z } from 'zod';
import { DEFAULT_MAX_INTERVAL_S, flightStates, sensors } from '@/lib/records/flight-vocabulary';
import { textLimits } from '@/lib/records/vocabulary';
import { layerWaiver } from './layer';
import { count, instant, lat, lon, note, text, version } from './values';

const name = text(textLimits.name).nullish();
const sensor = z.enum(sensors);
const swathM = z
  .number()
  .min(0.1)
  .max(1000)
  .describe('The width of ground that the sensor sees well enough, centred on the track.');
const accuracyM = z
  .number()
  .positive()
  .max(100)
  .describe("One standard deviation of a detection's position, along each axis.");
const maxHeightM = z
  .number()
  .positive()
  .max(10_000)
  .nullable()
  .describe(
    'Above ground. A fix that is higher covers nothing. A magnetometer must state it, with null if it was carried or towed.',
  );
const maxIntervalS = z
  .number()
  .positive()
  .max(600)
  .describe('Successive fixes are joined if they are at most this many seconds apart.');

export const flightSettings = z.object({ sensor, swathM, accuracyM, maxHeightM, maxIntervalS });
export type FlightSettings = z.infer<typeof flightSettings>;

export const newFlight = flightSettings.extend({
  name,
  maxHeightM: maxHeightM.optional(),
  maxIntervalS: maxIntervalS.default(DEFAULT_MAX_INTERVAL_S),
});
export type NewFlight = z.infer<typeof newFlight>;

export const flightChange = z
  .strictObject({
    ...flightSettings.shape,
    name,
    height: z
      .literal('ignore')
      .describe('Count the whole track, without checking it against the height limit.'),
    note: note.describe('Why. It is needed when the edit shrinks a gap.'),
    version,
  })
  .partial();

export const flightDecision = z.object({ note, version }).default({});

export const resultsQuery = z.object({
  version: z.coerce
    .number()
    .pipe(version.unwrap())
    .optional()
    .describe(
      "The flight's version. The results are refused with 409 if its log has changed since.",
    ),
});

export const rowsWaiver = z.strictObject({
  reason: text(textLimits.notes).min(1).describe('Why they are no hazards. The report prints it.'),
});

export const skippedRows = z.object({
  importId: z.string(),
  flightId: z.string().nullable(),
  filename: z.string(),
  missing: count.describe('Skipped, and not imported since.'),
  firstMissing: z
    .array(count)
    .nullable()
    .describe(
      "Where the first 20 of those stand in the import's `skipped`, from 0, if that is known.",
    ),
  waiver: z
    .object({ by: z.string(), at: instant, reason: z.string() })
    .nullable()
    .describe(
      'Until there is one, the rows stop the sign-off of the zones under their flight, or with no flight, under any.',
    ),
});
export type SkippedRows = z.infer<typeof skippedRows>;

export const bounds = z.object({ south: lat, west: lon, north: lat, east: lon });

export const track = z.object({
  filename: z.string(),
  uploadedAt: instant,
  uploadedBy: z.string(),
  fixes: count,
  lengthM: z.number().describe('The sum of the joined legs.'),
  durationS: z.number().describe('The time of the joined legs.'),
  startedAt: instant.nullable(),
  endedAt: instant.nullable(),
  bounds,
  timed: z.boolean().describe('False when the log has no times, and the sender said it was flown.'),
  height: z
    .enum(['known', 'unknown', 'waived'])
    .describe('`waived`: the sender chose to take the track without applying the height limit.'),
  readings: z
    .enum(['checked', 'none'])
    .optional()
    .describe(
      "Whether the log has a magnetometer's readings, which show where it was dead. Missing from a track that was stored before readings were checked.",
    ),
  withoutFix: count.describe('Rows of the log that had no position.'),
  outside: count.describe("Fixes left out for lying beyond the mission's radius."),
  unjoined: z
    .object({
      interval: count,
      tooHigh: count,
      unknownHeight: count,
      impossibleSpeed: count,
      heldPosition: count.optional(),
      invalidReading: count.optional(),
      blankReading: count.optional(),
      frozenReading: count.optional(),
      zeroReading: count.optional(),
    })
    .describe('Legs that cover nothing, by cause. An optional cause is given where it has any.'),
  jumps: z
    .array(z.object({ fix: count, lat, lon, lengthM: z.number() }))
    .describe('Where the first 20 legs at an impossible speed start. Fixes count from 1.'),
});
export type Track = z.infer<typeof track>;

/** What reading a log and joining its fixes showed. */
export type TrackFigures = Omit<
  Track,
  'filename' | 'uploadedAt' | 'uploadedBy' | 'startedAt' | 'endedAt' | 'bounds'
>;

const flightLayer = z.object({
  id: z.string(),
  filename: z.string(),
  pixelM: z.number(),
  bounds,
  role: z
    .enum(['mosaic', 'limit', 'coarse'])
    .describe(
      '`mosaic`: its pixels are the ground covered. `limit`: the track covers only where it has pixels. `coarse`: it covers nothing until it has a waiver.',
    ),
  waiver: layerWaiver.nullable(),
});
export type FlightLayer = z.infer<typeof flightLayer>;

export const flight = flightSettings.extend({
  id: z.string(),
  missionId: z.string(),
  name: z.string().nullable(),
  carried: z
    .boolean()
    .describe('A magnetometer that was carried or towed. If it was not, null is no stated limit.'),
  state: z.enum(flightStates),
  track: track.nullable(),
  layers: z.array(flightLayer).optional().describe('Given if its results came from layers.'),
  resultsAt: instant
    .nullable()
    .describe('When its results arrived, even if they were "nothing found".'),
  detections: count,
  skippedRows: z.array(skippedRows).describe('Of the imports whose skipped rows it still lacks.'),
  unchecked: z
    .boolean()
    .describe("A magnetometer's log that was stored unchecked for a dead sensor. Send it again."),
  zoneIds: z.array(z.string()).describe('The zones that it passes over.'),
  createdAt: instant,
  createdBy: z.string(),
  version: z.int(),
});
export type Flight = z.infer<typeof flight>;
