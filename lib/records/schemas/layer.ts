import { z } from 'zod';
import { sensors } from '@/lib/records/flight-vocabulary';
import { textLimits } from '@/lib/records/vocabulary';
import { newDetection } from './detection';
import { job } from './job';
import { count, instant, lat, lon, note, text } from './values';

/** How a single band's values are coloured. */
export const colourScale = z.object({
  low: z.number(),
  high: z.number(),
  unit: z.string().nullable().describe('Only if the file names one.'),
  colours: z.array(z.string()).describe('Evenly spaced, from `low` to `high`.'),
});
export type ColourScale = z.infer<typeof colourScale>;

export const newLayerWaiver = z.strictObject({
  reason: text(textLimits.notes)
    .min(1)
    .describe('Why its pixels are fine enough for what is sought. The report prints it.'),
});

export const layerWaiver = z.object({ by: z.string(), at: instant, reason: z.string() });
export type LayerWaiver = z.infer<typeof layerWaiver>;

export const layer = job.pick({ state: true, progress: true, error: true }).extend({
  id: z.string(),
  missionId: z.string(),
  flightId: z.string().nullable(),
  sensor: z.enum(sensors).nullable().describe("Its flight's."),
  jobId: z.string().nullable().describe('The job that prepares it, until it is READY.'),
  filename: z.string(),
  kind: z.enum(['colour', 'band']),
  isAnomalyMap: z.literal(true).optional().describe('A magnetic run made it. It takes no boxes.'),
  width: count,
  height: count,
  pixelM: z.number().describe('The longer side of a pixel on the ground.'),
  crs: z.string(),
  bounds: z.object({ south: lat, west: lon, north: lat, east: lon }),
  scale: colourScale.nullable(),
  waiver: layerWaiver.nullable().describe('Pixels over 5 cm cover no ground without one.'),
  createdAt: instant,
  createdBy: z.string(),
});
export type Layer = z.infer<typeof layer>;

export const layerRemoval = z.object({ note }).default({});

const { category, notes } = newDetection.shape;
export const newMark = z.strictObject({ lat, lon, category, notes });

export const marked = z.object({
  id: z.string().describe('The new detection.'),
  targetId: z.string(),
});
export type Marked = z.infer<typeof marked>;

export const groundPictureQuery = z.object({
  size: z.enum(['full', 'thumbnail']).default('full'),
});
