import { bigint, index, integer, json, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { PyramidIndex, Raster } from '@/lib/imagery/raster';
import type { LayerWaiver } from '@/lib/records/schemas/layer';
import { asNumber, cascade, created } from './columns';
import { files } from './files';
import { flights } from './flights';
import { jobs } from './jobs';
import { ofMission } from './survey';

/** A picture of the ground, such as an orthomosaic. */
export const layers = pgTable(
  'layers',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    flightId: integer('flight_id').references(() => flights.id, { onDelete: 'set null' }),
    filename: text('filename').notNull(),
    /** Stands for the bytes that were sent, so that sending them again makes no second layer. */
    fingerprint: text('fingerprint').notNull(),
    raster: json('raster').$type<Raster>().notNull(),
    /** Set until it is prepared, so a layer goes with a job that is dropped. The rest are set after that. */
    jobId: uuid('job_id').references(() => jobs.id, cascade),
    pyramidSha256: text('pyramid_sha256').references(() => files.sha256),
    pyramidIndex: json('pyramid_index').$type<PyramidIndex>(),
    /** The ground that it shows. Null if that is none. */
    footprint: json('footprint').$type<Shape>(),
    /** Why it may cover ground although its pixels are coarse. */
    waiver: json('waiver').$type<LayerWaiver>(),
    /** Set for the map of a magnetic run. Clients see only an accepted one. */
    anomalyMap: text('anomaly_map', { enum: ['proposed', 'accepted'] }),
    ...created,
  },
  (table) => [index('layers_mission').on(table.missionId)],
);

/** Where a detection was seen on a layer. */
export const layerMarks = pgTable(
  'layer_marks',
  {
    detectionId: bigint('detection_id', asNumber).primaryKey(),
    layerId: integer('layer_id')
      .notNull()
      .references(() => layers.id, cascade),
    /** A detector's box. Null for a person's click. */
    outline: json('outline').$type<Position[]>(),
  },
  (table) => [index('layer_marks_layer').on(table.layerId)],
);
