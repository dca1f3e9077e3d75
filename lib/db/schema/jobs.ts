import { sql } from 'drizzle-orm';
import {
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from 'drizzle-orm/pg-core';
import type { Locale } from '@/lib/i18n/routing';
import { jobKinds, jobStates, type Job } from '@/lib/records/schemas/job';
import { cascade, moment } from './columns';
import { files } from './files';
import { ofMission } from './survey';

/** What people see of a job. pg-boss, in the schema `terrasift_jobs`, decides who runs it and when. */
export const jobs = pgTable(
  'jobs',
  {
    id: uuid('id').primaryKey(),
    kind: text('kind', { enum: jobKinds }).notNull(),
    ...ofMission,
    subject: text('subject'),
    /** The zones that it may change: the one in `zoneId`, its mission's, or any within that mission's radius. */
    holds: text('holds', { enum: ['zone', 'mission', 'ground'] }),
    zoneId: integer('zone_id'),
    /** Who sent it, with the rights that they had then. */
    actor: json('actor').notNull(),
    input: json('input').notNull(),
    queue: text('queue', { enum: ['small', 'large', 'worker', 'preview'] }).notNull(),
    /** Its id in pg-boss. It gets a new one each time that it is queued. */
    ticket: uuid('ticket').notNull(),
    state: text('state', { enum: jobStates }).notNull().default('QUEUED'),
    progress: doublePrecision('progress').notNull().default(0),
    /** JSON text, which is passed on as it is. */
    result: text('result'),
    download: json('download').$type<{
      sha256: string;
      sizeBytes: number;
      name: string;
      contentType: string;
    }>(),
    failure: json('failure').$type<Record<Locale, NonNullable<Job['error']>>>(),
    createdAt: timestamp('created_at', moment).notNull().defaultNow(),
    endedAt: timestamp('ended_at', moment),
  },
  (table) => [
    index('jobs_open')
      .on(table.state)
      .where(sql`state <> 'READY'`),
  ],
);

/** Keeps the files that a job reads or has made. */
export const jobFiles = pgTable(
  'job_files',
  {
    jobId: uuid('job_id')
      .notNull()
      .references(() => jobs.id, cascade),
    sha256: text('sha256')
      .notNull()
      .references(() => files.sha256),
  },
  (table) => [
    primaryKey({ columns: [table.jobId, table.sha256] }),
    index('job_files_file').on(table.sha256),
  ],
);
