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
  timestamp,
} from 'drizzle-orm/pg-core';
import type { Shape } from '@/lib/geo/shape';
import { standings } from '@/lib/records/dig-vocabulary';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { categories, detectionStatuses, missionStatuses } from '@/lib/records/vocabulary';
import { ofPerson } from './access';
import { asNumber, bounds, cascade, created, moment, position } from './columns';

type Values = Record<string, unknown>;

export const missions = pgTable('missions', {
  id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
  location: text('location').notNull(),
  client: text('client'),
  funder: text('funder'),
  region: text('region'),
  ...position,
  radiusKm: doublePrecision('radius_km').notNull(),
  /**
   * How far from the centre its detections and zones lay when it was last moved or resized, since
   * those stay where they are. The trigger `missions_reach` keeps it.
   */
  reachKm: doublePrecision('reach_km').notNull().default(0),
  status: text('status', { enum: missionStatuses }).notNull().default('PENDING'),
  example: boolean('example').notNull().default(false),
  createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  activatedAt: timestamp('activated_at', moment),
  completedAt: timestamp('completed_at', moment),
  archivedAt: timestamp('archived_at', moment),
  /** When an admin let it count in the public totals. */
  publishedAt: timestamp('published_at', moment),
  /** Rises with every change to the mission or its records, but for its filing; open consoles poll it. */
  revision: bigint('revision', asNumber).notNull().default(0),
  /** Rises when the mission's own details or status change. */
  version: integer('version').notNull().default(1),
  // Detections by status, kept in the transaction that changes them, so no screen counts rows.
  unreviewed: integer('unreviewed').notNull().default(0),
  confirmed: integer('confirmed').notNull().default(0),
  dismissed: integer('dismissed').notNull().default(0),
  removed: integer('removed').notNull().default(0),
  /** Smaller gaps count against a zone's share, but are not listed. */
  gapToleranceM2: doublePrecision('gap_tolerance_m2').notNull().default(1),
});

/** For a row that is deleted with its mission. */
export const ofMission = {
  missionId: integer('mission_id')
    .notNull()
    .references(() => missions.id, cascade),
};

export const missionClients = pgTable(
  'mission_clients',
  {
    ...ofMission,
    ...ofPerson,
  },
  (table) => [primaryKey({ columns: [table.personId, table.missionId] })],
);

/** The missions that an operator made or was given. */
export const missionOperators = pgTable(
  'mission_operators',
  {
    ...ofMission,
    ...ofPerson,
  },
  (table) => [primaryKey({ columns: [table.personId, table.missionId] })],
);

/** The circle in which an admin lets a mission's operators be shown other missions' hazards. */
export const groundApprovals = pgTable('ground_approvals', {
  missionId: integer('mission_id')
    .primaryKey()
    .references(() => missions.id, cascade),
  ...position,
  radiusKm: doublePrecision('radius_km').notNull(),
  approvedBy: text('approved_by').notNull(),
  approvedAt: timestamp('approved_at', moment).notNull(),
});

export const zones = pgTable(
  'zones',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    name: text('name'),
    geometry: json('geometry').$type<Shape>().notNull(),
    attributes: json('attributes').$type<Record<string, unknown>>().notNull(),
    /** Of the shape first given, so that a file still finds its zone after the zone was redrawn. */
    fingerprint: text('fingerprint').notNull(),
    ...bounds,
    ...position,
    areaM2: doublePrecision('area_m2').notNull(),
    /** Open detections of any mission inside it. */
    openCount: integer('open_count').notNull().default(0),
    /** The sum of its declared scans. It does not count while the zone is measured. */
    scannedShare: doublePrecision('scanned_share').notNull().default(0),
    lastScanAt: timestamp('last_scan_at', moment),
    /** The share that every required sensor covered. Null while the zone is not measured. */
    measuredShare: doublePrecision('measured_share'),
    /** Empty while the zone is not measured. */
    requiredSensors: text('required_sensors').array().$type<Sensor[]>().notNull().default([]),
    /** A person chose the required sensors, so a newly flown one is not added to them. */
    sensorsNamed: boolean('sensors_named').notNull().default(false),
    /** Listed gaps, over all required sensors. */
    gapCount: integer('gap_count').notNull().default(0),
    excludedM2: doublePrecision('excluded_m2').notNull().default(0),
    lastFlownAt: timestamp('last_flown_at', moment),
    signedOffBy: text('signed_off_by'),
    signedOffAt: timestamp('signed_off_at', moment),
    /** Rises whenever a person works on the zone. */
    version: integer('version').notNull().default(1),
    importId: integer('import_id'),
  },
  (table) => [index('zones_mission').on(table.missionId)],
);

export const ofZone = {
  zoneId: integer('zone_id')
    .notNull()
    .references(() => zones.id, cascade),
};

export const scans = pgTable(
  'scans',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofZone,
    startedAt: timestamp('started_at', moment).notNull(),
    endedAt: timestamp('ended_at', moment).notNull(),
    /** The share and area as logged, of the shape that the zone had then. */
    share: doublePrecision('share').notNull(),
    areaM2: doublePrecision('area_m2').notNull(),
    /** The share of the zone's present shape that the scan still accounts for. */
    countedShare: doublePrecision('counted_share').notNull(),
    loggedBy: text('logged_by').notNull(),
  },
  (table) => [index('scans_zone').on(table.zoneId)],
);

export const detections = pgTable(
  'detections',
  {
    id: bigint('id', asNumber).primaryKey().generatedByDefaultAsIdentity(),
    // No foreign key: checking it for each row slows an import. Detections are added, and the
    // example mission is deleted, only under the mission's lock, by code that has just read the mission.
    missionId: integer('mission_id').notNull(),
    ...position,
    status: text('status', { enum: detectionStatuses }).notNull().default('UNREVIEWED'),
    ref: text('ref'),
    category: text('category', { enum: categories }),
    ordnanceModel: text('ordnance_model'),
    /** The error that a datum shift or a coarse grid reference adds to the position. */
    positionErrorM: doublePrecision('position_error_m'),
    confidence: doublePrecision('confidence'),
    sensor: text('sensor'),
    depthM: doublePrecision('depth_m'),
    amplitudeNt: doublePrecision('amplitude_nt'),
    momentAm2: doublePrecision('moment_am2'),
    /** True for a magnetic pick that no single dipole explains, and otherwise null. */
    mayBeSeveral: boolean('may_be_several'),
    detectedAt: text('detected_at'),
    notes: text('notes'),
    // `json`, not `jsonb`: it keeps the order of a file's columns.
    attributes: json('attributes').$type<Record<string, unknown>>(),
    /** What was first reported, kept from the first correction on, so a resend is still a repeat. */
    asReported: json('as_reported'),
    /** Rises with every review and correction. */
    version: integer('version').notNull().default(1),
    ...created,
    importId: integer('import_id'),
    flightId: integer('flight_id'),
    targetId: bigint('target_id', asNumber).notNull(),

    /** Each flight that the API sent it for (null: none), and the values that stay if its files are undone. */
    alsoReportedAs: json('also_reported_as').$type<{
      flightIds: (number | null)[];
      values?: Values;
    }>(),
    /** How many rises of `version` came from importing or undoing files, and not from a person. */
    fileChanges: integer('file_changes').notNull().default(0),
    standing: text('standing', { enum: standings }),
  },
  // Plain b-trees: they fill several times faster than GiST, and a band of latitude is narrow enough.
  // With the mission and target in it, the radar need not read the table.
  (table) => [
    index('detections_mission').on(table.missionId, table.id, table.status),
    index('detections_position').on(table.lat, table.lon, table.missionId, table.targetId),
    index('detections_target').on(table.targetId),
    index('detections_flight')
      .on(table.flightId)
      .where(sql`flight_id is not null`),
    index('detections_corrected')
      .on(table.missionId)
      .where(sql`as_reported is not null`),
    index('detections_standing')
      .on(table.missionId)
      .where(sql`standing is not null`),
  ],
);

/** Which detections lie in which zones. It has no foreign keys, for the same reason. */
export const zoneDetections = pgTable(
  'zone_detections',
  { zoneId: integer('zone_id').notNull(), detectionId: bigint('detection_id', asNumber).notNull() },
  (table) => [
    primaryKey({ columns: [table.zoneId, table.detectionId] }),
    index('zone_detections_detection').on(table.detectionId),
  ],
);

/**
 * The text that search looks through, packed by runs of 128 detection ids, so that a million
 * detections are some thousands of rows. Triggers on `detections` keep it: no code writes here.
 */
export const searchBlocks = pgTable(
  'search_blocks',
  {
    missionId: integer('mission_id').notNull(),
    /** A detection's id divided by 128. A block has one row for each sensor in it. */
    block: bigint('block', asNumber).notNull(),
    /** Whether the database's locale put letters beyond ASCII in lower case too. */
    lowered: boolean('lowered').notNull(),
    sensor: text('sensor').notNull(),
    ids: bigint('ids', asNumber).array().notNull(),
    /** For each of `ids` in turn, its ref, model and notes. Character 30 separates them. */
    lines: text('lines').notNull(),
  },
  (table) => [index('search_blocks_mission').on(table.missionId, table.block)],
);

export const history = pgTable(
  'history',
  {
    id: bigint('id', asNumber).primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    zoneId: integer('zone_id'),
    detectionId: bigint('detection_id', asNumber),
    flightId: integer('flight_id'),
    targetId: bigint('target_id', asNumber),
    at: timestamp('at', moment).notNull().defaultNow(),
    by: text('by').notNull(),
    action: text('action').notNull(),
    note: text('note'),
    details: json('details').$type<Record<string, unknown>>(),
  },
  (table) => [
    index('history_mission').on(table.missionId, table.id),
    index('history_zone').on(table.zoneId),
    index('history_detection').on(table.detectionId),
    index('history_target').on(table.targetId),
  ],
);
