import { integer, pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { bytes, cascade, moment } from './columns';
import { ofMission } from './survey';

/** A large file on its way in parts. It waits in the database, because instances share no disk. */
export const uploads = pgTable('uploads', {
  id: text('id').primaryKey(),
  ...ofMission,
  /** The person or key that is sending it. Nobody else can see or use it. */
  owner: text('owner').notNull(),
  sizeBytes: integer('size_bytes').notNull(),
  expiresAt: timestamp('expires_at', moment).notNull(),
});

export const uploadParts = pgTable(
  'upload_parts',
  {
    uploadId: text('upload_id')
      .notNull()
      .references(() => uploads.id, cascade),
    /** Counted from 1. */
    part: integer('part').notNull(),
    content: bytes('content').notNull(),
  },
  (table) => [primaryKey({ columns: [table.uploadId, table.part] })],
);
