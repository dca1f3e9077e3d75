import { bigint, index, integer, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import { asNumber, created } from './columns';
import { files } from './files';
import { ofMission } from './survey';

/** A picture's pixels, stored once however many of a mission's detections it shows. */
export const pictures = pgTable(
  'pictures',
  {
    ...ofMission,
    /** The SHA-256 of the file as it was sent. */
    hash: text('hash').notNull(),
    width: integer('width').notNull(),
    height: integer('height').notNull(),
    /** The checksums of two stored JPEGs with no metadata. */
    full: text('full')
      .notNull()
      .references(() => files.sha256),
    thumbnail: text('thumbnail')
      .notNull()
      .references(() => files.sha256),
  },
  (table) => [
    primaryKey({ columns: [table.missionId, table.hash] }),
    index('pictures_full').on(table.full),
    index('pictures_thumbnail').on(table.thumbnail),
  ],
);

export const photos = pgTable(
  'photos',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    detectionId: bigint('detection_id', asNumber).notNull(),
    hash: text('hash').notNull(),
    filename: text('filename'),
    /** The imports that brought it, and 0 if it was sent on its own. It goes when the last is undone. */
    sources: integer('sources').array().notNull(),
    ...created,
  },
  (table) => [
    unique('photos_once').on(table.detectionId, table.hash),
    index('photos_picture').on(table.missionId, table.hash),
  ],
);
