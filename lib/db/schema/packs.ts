import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
} from 'drizzle-orm/pg-core';
import { asNumber, cascade, moment } from './columns';
import { files } from './files';
import { ofMission } from './survey';

/** A mission as it stood, frozen in one zip. No row is ever updated. */
export const packs = pgTable(
  'packs',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    /** Counted from 1 in each mission. */
    number: integer('number').notNull(),
    locale: text('locale', { enum: ['en', 'uk'] }).notNull(),
    interim: boolean('interim').notNull(),
    /** The mission's revision at the snapshot, less the rises that came from issuing packs. */
    changes: bigint('changes', asNumber).notNull(),
    filename: text('filename').notNull(),
    sizeBytes: bigint('size_bytes', asNumber).notNull(),
    sha256: text('sha256')
      .notNull()
      .references(() => files.sha256),
    issuedAt: timestamp('issued_at', moment).notNull(),
    issuedBy: text('issued_by').notNull(),
  },
  (table) => [
    unique('packs_numbered').on(table.missionId, table.number),
    index('packs_file').on(table.sha256),
  ],
);

const ofPack = {
  packId: integer('pack_id')
    .notNull()
    .references(() => packs.id, cascade),
};

/** The zones that a pack shows as signed off. A row outlives its zone. */
export const packSignOffs = pgTable(
  'pack_sign_offs',
  {
    ...ofPack,
    zoneId: integer('zone_id').notNull(),
    voidedAt: timestamp('voided_at', moment),
  },
  (table) => [
    primaryKey({ columns: [table.packId, table.zoneId] }),
    index('pack_sign_offs_standing')
      .on(table.zoneId)
      .where(sql`voided_at is null`),
  ],
);
