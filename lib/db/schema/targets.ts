import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
} from 'drizzle-orm/pg-core';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { detectionStatuses, type DetectionStatus } from '@/lib/records/vocabulary';
import { asNumber, position } from './columns';
import { ofMission } from './survey';

/** Targets are listed by this, then by priority: confirmed ones, unreviewed ones, closed ones. */
export const targetTier = sql`(case status when 'CONFIRMED' then 0 when 'UNREVIEWED' then 1 else 2 end)`;

/**
 * One thing on the ground. Most columns follow from its detections, and are stored so that a
 * million targets can be ranked and mapped. `saveTargets` writes a changed row by deleting it and
 * copying it in again, which is several times faster than an update. So no foreign key may point here.
 */
export const targets = pgTable(
  'targets',
  {
    id: bigint('id', asNumber).primaryKey().generatedByDefaultAsIdentity(),
    missionId: integer('mission_id').notNull(),
    ...position,
    accuracyM: doublePrecision('accuracy_m').notNull(),
    searchRadiusM: doublePrecision('search_radius_m').notNull(),
    status: text('status', { enum: detectionStatuses }).notNull(),
    priority: integer('priority').notNull(),
    mayBeSeveral: boolean('may_be_several').notNull(),
    /** Those of its strongest pick. They have no index, which would slow every import. */
    amplitudeNt: doublePrecision('amplitude_nt'),
    depthM: doublePrecision('depth_m'),
    momentAm2: doublePrecision('moment_am2'),
    /** The flights and the sensors of its detections. */
    flightIds: integer('flight_ids').array().notNull(),
    sensors: text('sensors').array().$type<Sensor[]>().notNull(),
    /** The sensors whose flights covered this spot and sent their results. */
    sweptBy: text('swept_by').array().$type<Sensor[]>().notNull(),
    /** A person has reviewed, merged, split or listed it. From then on nothing else takes it apart. */
    workedOn: boolean('worked_on').notNull(),
    /** Each detection's status before the latest verdict, for as long as that can be taken back. */
    beforeVerdict: json('before_verdict').$type<Record<number, DetectionStatus>>(),
    /** Rises when its detections, or their positions or statuses, change. */
    version: integer('version').notNull(),
  },
  (table) => [
    index('targets_rank').on(table.missionId, targetTier, sql`(-priority)`, table.id),
    // Any other target lies where its one detection does, and is found through that. Indexing those
    // too would add a tenth to the time of a plain import.
    index('targets_position')
      .on(table.lat, table.lon, table.missionId, table.status, table.priority, table.id)
      .where(sql`cardinality(flight_ids) > 0 or worked_on`),
    index('targets_wide')
      .on(table.lat)
      .where(sql`search_radius_m > 25`),
  ],
);

/** The ids of targets that became part of another, and the target that each now leads to. */
export const mergedTargets = pgTable(
  'merged_targets',
  {
    id: bigint('id', asNumber).primaryKey(),
    targetId: bigint('target_id', asNumber).notNull(),
    /** The detections that were its own. It follows them if they move on. */
    detectionIds: bigint('detection_ids', asNumber)
      .array()
      .notNull()
      .default(sql`'{}'`),
  },
  (table) => [
    index('merged_targets_target').on(table.targetId),
    index('merged_targets_detections').using('gin', table.detectionIds),
  ],
);

/** How many targets a mission has of each status: in all, and among those that one sensor saw. */
export const targetCounts = pgTable(
  'target_counts',
  {
    ...ofMission,
    sensor: text('sensor').$type<Sensor | 'all'>().notNull(),
    status: text('status', { enum: detectionStatuses }).notNull(),
    count: integer('count').notNull(),
  },
  (table) => [primaryKey({ columns: [table.missionId, table.sensor, table.status] })],
);
