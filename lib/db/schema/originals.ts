import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { originalKinds } from '@/lib/records/file-vocabulary';
import { created } from './columns';
import { files } from './files';
import { ofMission } from './survey';

/** The files that were sent to a mission, as they came. */
export const originals = pgTable(
  'originals',
  {
    /** Random, because a gap in a sequence would tell of a seed file. */
    id: text('id').primaryKey(),
    ...ofMission,
    kind: text('kind', { enum: originalKinds }).notNull(),
    filename: text('filename').notNull(),
    sha256: text('sha256')
      .notNull()
      .references(() => files.sha256),
    /** No foreign key, because a log outlives a flight that is withdrawn. */
    flightId: integer('flight_id'),
    importId: integer('import_id'),
    ...created,
  },
  (table) => [
    index('originals_mission').on(table.missionId),
    index('originals_file').on(table.sha256),
  ],
);
