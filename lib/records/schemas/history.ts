import { z } from 'zod';
import { attributes, instant, nextCursor, paging } from './values';

export const historyActions = [
  'mission-created',
  'mission-edited',
  'mission-started',
  'mission-completed',
  'mission-reopened',
  'zone-created',
  'zone-renamed',
  'zone-reshaped',
  'zone-deleted',
  'scan-logged',
  'scan-withdrawn',
  'signed-off',
  'pack-issued',
  'sign-off-voided',
  'detections-added',
  'detection-reviewed',
  'detection-corrected',
  'target-reopened',
  'targets-merged',
  'target-split',
  'photo-added',
  'photo-removed',
  'imported',
  'import-undone',
  'import-given',
  'flight-created',
  'flight-edited',
  'flight-withdrawn',
  'track-added',
  'results-arrived',
  'results-undone',
  'rows-waived',
  'job-dismissed',
  'zone-measured',
  'zone-declared',
  'sensors-required',
  'exclusion-added',
  'exclusion-withdrawn',
  'gap-shrunk',
  'trial-revealed',
  'quality-failed',
  'quality-resolved',
  'list-issued',
  'list-withdrawn',
  'finding-recorded',
  'finding-decided',
  'finding-extended',
  'find-settled',
  'finding-photo-added',
] as const;
export type HistoryAction = (typeof historyActions)[number];

export const historyEntry = z.object({
  at: instant,
  by: z.string(),
  action: z.enum(historyActions),
  zoneId: z.string().nullable(),
  detectionId: z.string().nullable(),
  flightId: z.string().nullable(),
  targetId: z.string().nullable(),
  note: z.string().nullable(),
  details: attributes.describe('What changed. A changed field is `[before, after]`.'),
});
export type HistoryEntry = z.infer<typeof historyEntry>;

export const historyQuery = z.object({
  zone: z.string().optional(),
  detection: z.string().optional(),
  flight: z.string().optional(),
  target: z.string().optional().describe('Its own entries, and those of its detections.'),
  ...paging,
});
export const historyPage = z.object({ items: z.array(historyEntry), next: nextCursor });
export type HistoryPage = z.infer<typeof historyPage>;
