import { integer, jsonb, pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { moment } from './columns';
import { files } from './files';

const saved = {
  /** Null for the default, or for a post that was deleted. */
  value: jsonb('value'),
  savedAt: timestamp('saved_at', moment).notNull().defaultNow(),
  savedBy: text('saved_by').notNull(),
};

/** What admins have made of the public site, as it stands. */
export const siteDocuments = pgTable('site_documents', {
  key: text('key').primaryKey(),
  version: integer('version').notNull(),
  ...saved,
});

/** Every version of each document, including the present one. */
export const siteRevisions = pgTable(
  'site_revisions',
  {
    key: text('key').notNull(),
    version: integer('version').notNull(),
    ...saved,
    /** The members that differ from the version before. */
    changed: text('changed').array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.key, table.version] })],
);

/** Public pictures. None is removed, since any revision may be restored. */
export const sitePictures = pgTable('site_pictures', {
  sha256: text('sha256')
    .primaryKey()
    .references(() => files.sha256),
  format: text('format', { enum: ['webp', 'png'] }).notNull(),
  width: integer('width').notNull(),
  height: integer('height').notNull(),
});

/** The unsaved changes that each admin last asked to see. */
export const sitePreviews = pgTable('site_previews', {
  personId: text('person_id').primaryKey(),
  value: jsonb('value').notNull(),
});
