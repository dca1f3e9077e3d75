import {
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from 'drizzle-orm/pg-core';
import type { TrackOptions } from '@/lib/formats/track/options';
import type { Shape } from '@/lib/geo/shape';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { TrackFigures } from '@/lib/records/schemas/flight';
import { bounds, bytes, cascade, created, moment } from './columns';
import { files } from './files';
import { ofMission, ofZone } from './survey';

export const flights = pgTable(
  'flights',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    name: text('name'),
    sensor: text('sensor', { enum: sensors }).notNull(),
    swathM: doublePrecision('swath_m').notNull(),
    accuracyM: doublePrecision('accuracy_m').notNull(),
    maxHeightM: doublePrecision('max_height_m'),
    /** Its sender said that this magnetometer was carried or towed, and so needs no height limit. */
    carried: boolean('carried').notNull().default(false),
    /** Fixes further apart in time are not joined. */
    maxIntervalS: doublePrecision('max_interval_s').notNull(),
    /** When its results arrived. Null before that, and after they were undone. */
    resultsAt: timestamp('results_at', moment),
    /** When its results last stopped counting. Whatever came before that cannot make it processed. */
    resultsLapsedAt: timestamp('results_lapsed_at', moment),
    /** The layers on which it has a standing import. It is derived from the imports. */
    layerIds: integer('layer_ids').array().notNull().default([]),
    ...created,
    /** Rises with every edit and every new track. */
    version: integer('version').notNull().default(1),
  },
  (table) => [index('flights_mission').on(table.missionId)],
);

export const tracks = pgTable(
  'tracks',
  {
    flightId: integer('flight_id')
      .primaryKey()
      .references(() => flights.id, cascade),
    filename: text('filename').notNull(),
    uploadedAt: timestamp('uploaded_at', moment).notNull().defaultNow(),
    uploadedBy: text('uploaded_by').notNull(),
    /** The file of every fix as it was read, so that an edited flight can be joined again. */
    fixesSha256: text('fixes_sha256')
      .notNull()
      .references(() => files.sha256),
    /** What the log was read with, so that it can be read again with no questions. Null if it was not kept. */
    options: json('options').$type<TrackOptions>(),
    /** The joined and thinned lines, under the flight's present settings. */
    lines: bytes('lines').notNull(),
    /** A hash of `lines`. */
    fingerprint: text('fingerprint').notNull(),
    figures: json('figures').$type<TrackFigures>().notNull(),
    /** Null when the log's times have no date. */
    startedAt: timestamp('started_at', moment),
    endedAt: timestamp('ended_at', moment),
    ...bounds,
  },
  (table) => [index('tracks_fixes').on(table.fixesSha256)],
);

/** Which flights pass over which zones of their mission. */
export const zoneFlights = pgTable(
  'zone_flights',
  {
    ...ofZone,
    flightId: integer('flight_id')
      .notNull()
      .references(() => flights.id, cascade),
  },
  (table) => [
    primaryKey({ columns: [table.zoneId, table.flightId] }),
    index('zone_flights_flight').on(table.flightId),
  ],
);

/** What one sensor covered of a measured zone. */
export const zoneCoverage = pgTable(
  'zone_coverage',
  {
    ...ofZone,
    sensor: text('sensor', { enum: sensors }).notNull(),
    share: doublePrecision('share').notNull(),
    /** The number and area of the listed gaps. */
    gapCount: integer('gap_count').notNull(),
    gapM2: doublePrecision('gap_m2').notNull(),
    /** The area of the gaps under the mission's tolerance. */
    unlistedM2: doublePrecision('unlisted_m2').notNull(),
  },
  (table) => [primaryKey({ columns: [table.zoneId, table.sensor] })],
);

/**
 * What some flights left of a zone, so that the next one need not read them. It is only a cache: it names
 * what it was worked out from, and is of no use once any of that has changed.
 */
export const unflownGround = pgTable(
  'unflown_ground',
  {
    ...ofZone,
    sensor: text('sensor', { enum: sensors }).notNull(),
    /** A hash of the zone's shape and of the method's version. */
    shape: text('shape').notNull(),
    /** The name of each flight's cover. */
    covers: text('covers').array().notNull(),
    bands: bytes('bands').notNull(),
  },
  (table) => [primaryKey({ columns: [table.zoneId, table.sensor] })],
);

export const gaps = pgTable(
  'gaps',
  {
    ...ofZone,
    sensor: text('sensor', { enum: sensors }).notNull(),
    /** 1 for the sensor's largest gap in the zone. */
    rank: integer('rank').notNull(),
    areaM2: doublePrecision('area_m2').notNull(),
    geometry: json('geometry').$type<Shape>().notNull(),
    /** A hash of the outline, by which an unchanged gap is left in place. Older gaps have none. */
    fingerprint: text('fingerprint'),
    ...bounds,
  },
  (table) => [primaryKey({ columns: [table.zoneId, table.sensor, table.rank] })],
);

export const exclusions = pgTable(
  'exclusions',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofZone,
    /** As it was drawn. Only the part inside the zone counts. */
    geometry: json('geometry').$type<Shape>().notNull(),
    /** Of the part inside the zone. */
    areaM2: doublePrecision('area_m2').notNull().default(0),
    reason: text('reason').notNull(),
    ...created,
  },
  (table) => [index('exclusions_zone').on(table.zoneId)],
);
