import { bigint, boolean, index, integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { asNumber, cascade, moment } from './columns';

const stamps = {
  createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  updatedAt: timestamp('updated_at', moment).notNull().defaultNow(),
};

// The first three tables have the columns that better-auth expects of users, sessions and
// verifications.

export const people = pgTable('people', {
  id: text('id').primaryKey(),
  /** In lower case. */
  email: text('email').notNull().unique(),
  /** Empty for someone who is here only by being in ADMIN_EMAILS. That list overrides it. */
  role: text('role', { enum: ['admin', 'operator', 'client', 'team'] }),
  /** An operator without it works only on the missions in `mission_operators`. */
  allMissions: boolean('all_missions').notNull().default(false),
  name: text('name').notNull().default(''),
  // Only admins add people, and a mailed link is the only way in.
  emailVerified: boolean('email_verified').notNull().default(true),
  image: text('image'),
  lastSignInAt: timestamp('last_sign_in_at', moment),
  ...stamps,
});

export const ofPerson = {
  personId: text('person_id')
    .notNull()
    .references(() => people.id, cascade),
};

export const sessions = pgTable(
  'sessions',
  {
    id: text('id').primaryKey(),
    token: text('token').notNull().unique(),
    userId: text('person_id')
      .notNull()
      .references(() => people.id, cascade),
    expiresAt: timestamp('expires_at', moment).notNull(),
    /** Always empty: better-auth needs the two columns, and we keep neither fact. */
    ipAddress: text('ip_address'),
    userAgent: text('user_agent'),
    ...stamps,
  },
  (table) => [index('sessions_person').on(table.userId)],
);

/** A trigger copies each session here as it is deleted, so that its phone can still hand in findings. */
export const endedSessions = pgTable(
  'ended_sessions',
  {
    id: text('id').primaryKey(),
    token: text('token').notNull().unique(),
    email: text('email').notNull(),
    /** When it expired or, if that came first, was deleted. */
    endedAt: timestamp('ended_at', moment).notNull(),
    deletedAt: timestamp('deleted_at', moment).notNull().defaultNow(),
  },
  (table) => [index('ended_sessions_email').on(table.email)],
);

export const signInLinks = pgTable(
  'sign_in_links',
  {
    id: text('id').primaryKey(),
    /** The hash of the link's token. */
    identifier: text('identifier').notNull(),
    value: text('value').notNull(),
    expiresAt: timestamp('expires_at', moment).notNull(),
    ...stamps,
  },
  (table) => [index('sign_in_links_identifier').on(table.identifier)],
);

/** The code that was mailed with a link. Its row outlives it by a day, so that its wrong tries still count. */
export const signInCodes = pgTable(
  'sign_in_codes',
  {
    id: text('id').primaryKey(),
    ...ofPerson,
    /** The link's token, encrypted with the code and the site's secret. The code is not stored. */
    lockedToken: text('locked_token').notNull(),
    wrongTries: integer('wrong_tries').notNull().default(0),
    expiresAt: timestamp('expires_at', moment).notNull(),
  },
  (table) => [index('sign_in_codes_person').on(table.personId)],
);

export const rateLimits = pgTable('rate_limits', {
  /** Addresses appear in it only as keyed hashes. */
  key: text('key').primaryKey(),
  hits: timestamp('hits', moment).array().notNull(),
});

export const auditEntries = pgTable('audit_entries', {
  id: bigint('id', asNumber).primaryKey().generatedAlwaysAsIdentity(),
  at: timestamp('at', moment).notNull().defaultNow(),
  actor: text('actor').notNull(),
  action: text('action').notNull(),
  subject: text('subject').notNull(),
});

export const sensorKeys = pgTable('sensor_keys', {
  id: text('id').primaryKey(),
  name: text('name').notNull(),
  hash: text('hash').notNull().unique(),
  canRead: boolean('can_read').notNull(),
  canWrite: boolean('can_write').notNull().default(true),
  /** Mission numbers, or null for all. */
  missions: integer('missions').array(),
  createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  expiresAt: timestamp('expires_at', moment),
  revokedAt: timestamp('revoked_at', moment),
  lastHeardAt: timestamp('last_heard_at', moment),
});
