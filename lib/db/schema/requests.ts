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
import { asNumber, cascade, moment } from './columns';
import { files } from './files';
import { ofMission } from './survey';

/** Requests that carried an `Idempotency-Key`, so that sending one again creates nothing new. */
export const idempotencyKeys = pgTable(
  'idempotency_keys',
  {
    /** The id of the person or sensor key that sent it. */
    actorId: text('actor_id').notNull(),
    key: text('key').notNull(),
    /** A hash of the request's address and body. */
    fingerprint: text('fingerprint').notNull(),
    /** What the change returned. */
    result: json('result').$type<{ value: unknown }>(),
    createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.actorId, table.key] }),
    index('idempotency_keys_age').on(table.createdAt),
  ],
);

/** A large file on its way in parts. */
export const uploads = pgTable('uploads', {
  id: text('id').primaryKey(),
  ...ofMission,
  /** The person or key that is sending it. Nobody else can see or use it. */
  owner: text('owner').notNull(),
  sizeBytes: bigint('size_bytes', asNumber).notNull(),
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
    sha256: text('sha256')
      .notNull()
      .references(() => files.sha256),
  },
  (table) => [
    primaryKey({ columns: [table.uploadId, table.part] }),
    index('upload_parts_file').on(table.sha256),
  ],
);
