import { bigint, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { asNumber, bytes, cascade } from './columns';

/** Every stored file. A foreign key to this table is what keeps a file from being removed. */
export const files = pgTable('files', {
  sha256: text('sha256').primaryKey(),
  sizeBytes: bigint('size_bytes', asNumber).notNull(),
});

/** The bytes of the files that are kept in the database. */
export const fileChunks = pgTable(
  'file_chunks',
  {
    sha256: text('sha256')
      .notNull()
      .references(() => files.sha256, cascade),
    start: bigint('start', asNumber).notNull(),
    content: bytes('content').notNull(),
  },
  (table) => [primaryKey({ columns: [table.sha256, table.start] })],
);
