import {
  bigint,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from 'drizzle-orm/pg-core';
import { categories } from '@/lib/records/vocabulary';
import { asNumber, cascade, moment } from './columns';
import { flights } from './flights';
import { ofMission } from './survey';

type Values = Record<string, unknown>;

export const imports = pgTable('imports', {
  id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
  ...ofMission,
  flightId: integer('flight_id'),
  /** For a detector's boxes: the layer that they were made on. */
  layerId: integer('layer_id'),
  filename: text('filename').notNull(),
  author: text('author').notNull(),
  createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  detections: integer('detections').notNull(),
  zones: integer('zones').notNull(),
  repeats: integer('repeats').notNull(),
  skipped: json('skipped').$type<unknown[]>().notNull(),
  ignored: json('ignored').$type<unknown[]>().notNull(),
  undoneAt: timestamp('undone_at', moment),
  undoneBy: text('undone_by'),
});

/** Records that an import reported but did not add. They pass to it if the one that added them is undone. */
export const importRepeats = pgTable(
  'import_repeats',
  {
    importId: integer('import_id')
      .notNull()
      .references(() => imports.id, cascade),
    kind: text('kind', { enum: ['detection', 'zone'] }).notNull(),
    recordId: bigint('record_id', asNumber).notNull(),
    /** The values in the file's row. Null when they are those first reported. */
    reported: json('reported').$type<Values>(),
    /** Set when the row's values were taken: the values that they replaced, to put back on undo. */
    replaced: json('replaced').$type<Values>(),
    /** How many times people had changed the record when the values were taken. */
    edits: integer('edits'),
  },
  (table) => [primaryKey({ columns: [table.kind, table.recordId, table.importId] })],
);

/** An import that skipped rows. Any of them may be a hazard. */
export const skippedRows = pgTable(
  'skipped_rows',
  {
    importId: integer('import_id')
      .primaryKey()
      .references(() => imports.id, cascade),
    flightId: integer('flight_id').references(() => flights.id, cascade),
    /** How many of them have not been imported since. */
    missing: integer('missing').notNull(),
    /** Where the first few of those stand in the import's list. Null if that was never worked out. */
    firstMissing: integer('first_missing').array(),
    /** How many were missing when an operator waived them. Any more than that stop sign-offs. */
    waived: integer('waived').notNull().default(0),
    waivedBy: text('waived_by'),
    waivedAt: timestamp('waived_at', moment),
    reason: text('reason'),
  },
  (table) => [index('skipped_rows_flight').on(table.flightId)],
);

/** The category that the organisation gives to a type of ordnance that the readers do not know. */
export const ordnanceTypes = pgTable('ordnance_types', {
  /** The model without case, spaces or hyphens, so that "TM-62M" and "tm 62m" are one type. */
  key: text('key').primaryKey(),
  model: text('model').notNull(),
  category: text('category', { enum: categories }).notNull(),
  chosenBy: text('chosen_by').notNull(),
  chosenAt: timestamp('chosen_at', moment).notNull().defaultNow(),
});
