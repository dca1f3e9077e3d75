import { bigint, boolean, pgTable, primaryKey, text, timestamp, uuid } from 'drizzle-orm/pg-core';
import { asNumber, bytes, moment } from './columns';

export const storeNames = ['folder', 's3', 'database'] as const;

/** Every stored file. A foreign key to this table is what keeps a file from being removed. */
export const files = pgTable('files', {
  sha256: text('sha256').primaryKey(),
  sizeBytes: bigint('size_bytes', asNumber).notNull(),
  store: text('store', { enum: storeNames }).notNull(),
  /** The name of its copy in that store. */
  key: text('key').notNull(),
  temporary: boolean('temporary').notNull().default(false),
  /** When it was last stored, which may have been many times. */
  storedAt: timestamp('stored_at', moment).notNull().defaultNow(),
  /** Since when nothing has been seen to refer to it. */
  unusedSince: timestamp('unused_since', moment),
});

/** Copies that no file names: those being written, duplicates, and those of moved or removed files. */
export const strayCopies = pgTable('stray_copies', {
  key: text('key').primaryKey(),
  store: text('store', { enum: storeNames }).notNull(),
  removeAfter: timestamp('remove_after', moment).notNull(),
});

/** The bytes of the copies that are kept in the database. */
export const fileChunks = pgTable(
  'file_chunks',
  {
    key: text('key').notNull(),
    start: bigint('start', asNumber).notNull(),
    content: bytes('content').notNull(),
  },
  (table) => [primaryKey({ columns: [table.key, table.start] })],
);

/** One row, made before the first copy goes to a bucket. lib/files/owner.ts explains it. */
export const bucketClaim = pgTable('bucket_claim', {
  single: boolean('single').primaryKey().default(true),
  installation: uuid('installation').notNull().defaultRandom(),
  token: uuid('token').notNull().defaultRandom(),
});
