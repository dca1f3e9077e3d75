// Until the reveal only admins may learn of these rows. So they take no id from a sequence, and
// writing them leaves the mission's own row, revision and history alone.
import {
  bigint,
  boolean,
  doublePrecision,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
} from 'drizzle-orm/pg-core';
import type { QualityFailure, TrialScore } from '@/lib/records/schemas/trial';
import { DEFAULT_HALO_M } from '@/lib/records/trial-vocabulary';
import { asNumber, cascade, moment, position } from './columns';
import { missions } from './survey';

export const trials = pgTable('trials', {
  missionId: integer('mission_id')
    .primaryKey()
    .references(() => missions.id, cascade),
  haloM: doublePrecision('halo_m').notNull().default(DEFAULT_HALO_M),
  /** The halo as it was last set before any flight's detection arrived. */
  earlyHaloM: doublePrecision('early_halo_m').notNull().default(DEFAULT_HALO_M),
  /** The seeds changed while the mission had flights' detections. Undoing those does not clear it. */
  seedsLate: boolean('seeds_late').notNull().default(false),
  /** The mission's newest detection when the seeds last changed. It may join a flight later. */
  lastDetectionId: bigint('last_detection_id', asNumber).notNull().default(0),
  adminReviewed: boolean('admin_reviewed').notNull().default(false),
  /** Those who changed the seeds. They still know them if they stop being admins. */
  knownTo: text('known_to').array().notNull().default([]),
  /** Seeds on flown ground that were undetected when a quality check failed, in any zone. */
  missedAtCheck: text('missed_at_check').array().notNull().default([]),
  /** Seeds that were moved after they had failed a quality check. */
  movedAfterCheck: text('moved_after_check').array().notNull().default([]),
  /** Findings beside a seed that an admin has settled as real ordnance. */
  realFinds: text('real_finds').array().notNull().default([]),
  /** Rises with every change to the trial. Only admins' consoles poll it. */
  revision: integer('revision').notNull().default(0),
  revealedAt: timestamp('revealed_at', moment),
  revealedBy: text('revealed_by'),
  /** As it stood at the reveal. */
  score: json('score').$type<TrialScore>(),
});

const ofTrial = {
  missionId: integer('mission_id')
    .notNull()
    .references(() => trials.missionId, cascade),
};

export const seeds = pgTable(
  'seeds',
  {
    id: text('id').primaryKey(),
    ...ofTrial,
    /** Its place in the order of entry. */
    place: integer('place').notNull(),
    ref: text('ref').notNull(),
    ...position,
    model: text('model'),
    depthM: doublePrecision('depth_m'),
  },
  (table) => [unique('seeds_ref').on(table.missionId, table.ref)],
);

/** A failure is never removed. It outlives its zone and its seeds, so it has no key to them. */
export const qualityFailures = pgTable(
  'quality_failures',
  {
    ...ofTrial,
    number: integer('number').notNull(),
    at: timestamp('at', moment).notNull().defaultNow(),
    by: text('by').notNull(),
    zoneId: integer('zone_id').notNull(),
    seeds: json('seeds').$type<(QualityFailure['seeds'][number] & { id: string })[]>().notNull(),
    resolution: json('resolution').$type<QualityFailure['resolution']>(),
    /** The mission's newest history entry at the resolution. A later dismissal is a new fault. */
    resolvedAfterEntry: bigint('resolved_after_entry', asNumber),
  },
  (table) => [primaryKey({ columns: [table.missionId, table.number] })],
);
