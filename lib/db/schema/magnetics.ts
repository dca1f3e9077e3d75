import {
  bigint,
  boolean,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Shape } from '@/lib/geo/shape';
import type { PyramidIndex, Raster } from '@/lib/imagery/raster';
import type { Disturbance } from '@/lib/magnetic/process';
import type {
  Acceptance,
  AnomalyView,
  MagneticPick,
  ReachTrial,
  RunFigures,
  RunSettings,
} from '@/lib/records/schemas/magnetic-run';
import { asNumber, cascade, created } from './columns';
import { files } from './files';
import { flights } from './flights';
import { jobs } from './jobs';
import { layers } from './layers';
import { ofMission } from './survey';

/** One search of a flight's log for anomalies. */
export const magneticRuns = pgTable(
  'magnetic_runs',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    flightId: integer('flight_id')
      .notNull()
      .references(() => flights.id, cascade),
    /** A hash of the log and of the options that it was read with. */
    source: text('source').notNull(),
    /** A hash of all that its picks depend on. */
    fingerprint: text('fingerprint').notNull(),
    method: text('method').notNull(),
    settings: json('settings').$type<RunSettings>().notNull(),
    /** Set until the run has figures or a failure. */
    jobId: uuid('job_id').references(() => jobs.id, { onDelete: 'set null' }),
    failure: json('failure').$type<typeof jobs.$inferSelect.failure>(),
    figures: json('figures').$type<RunFigures>(),
    reach: json('reach').$type<ReachTrial[]>(),
    disturbance: json('disturbance').$type<Disturbance>(),
    /** The GeoTIFF. With the next two, its layer can be made again. */
    mapSha256: text('map_sha256').references(() => files.sha256),
    pyramidSha256: text('pyramid_sha256').references(() => files.sha256),
    map: json('map').$type<{
      raster: Raster;
      pyramidIndex: PyramidIndex;
      footprint: Shape | null;
    }>(),
    layerId: integer('layer_id').references(() => layers.id, { onDelete: 'set null' }),
    /** Oldest first. It may be accepted again at another threshold. */
    acceptances: json('acceptances').$type<Acceptance[]>().notNull().default([]),
    /** Of its flight's runs, it was accepted last. */
    isCurrent: boolean('is_current').notNull().default(false),
    /** At the accepted threshold. While the run is current, its flight covers none of this. */
    unsearched: json('unsearched').$type<Shape>(),
    ...created,
  },
  (table) => [
    index('magnetic_runs_flight').on(table.flightId),
    index('magnetic_runs_mission').on(table.missionId),
  ],
);

export const magneticPicks = pgTable(
  'magnetic_picks',
  {
    runId: integer('run_id')
      .notNull()
      .references(() => magneticRuns.id, cascade),
    number: integer('number').notNull(),
    pick: json('pick').$type<MagneticPick>().notNull(),
    view: json('view').$type<AnomalyView>().notNull(),
    /** The detection that stands for it. A detection has one pick at most. */
    detectionId: bigint('detection_id', asNumber),
    /** A run added that detection, so a run may correct it or take it away. */
    ownsDetection: boolean('owns_detection').notNull().default(false),
    /** An earlier acceptance of the same log had lacked it. */
    isAddition: boolean('is_addition').notNull().default(false),
    /** It was dropped, by its number, by a raised threshold or by a later run. */
    isSuperseded: boolean('is_superseded').notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.number] }),
    index('magnetic_picks_detection').on(table.detectionId),
  ],
);
