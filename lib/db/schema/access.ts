import { bigint, boolean, index, integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';

const stamps = {
  createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
  updatedAt: timestamp('updated_at', { withTimezone: true }).notNull().defaultNow(),
};

// The first three tables have the columns that better-auth expects of users, sessions and
// verifications.

export const people = pgTable('people', {
  id: text('id').primaryKey(),
  /** In lower case. */
  email: text('email').notNull().unique(),
  /** Empty for someone who is here only by being in ADMIN_EMAILS. That list overrides it. */
  role: text('role', { enum: ['admin', 'operator', 'client', 'team'] }),
  name: text('name').notNull().default(''),
  // Only admins add people, and a mailed link is the only way in.
  emailVerified: boolean('email_verified').notNull().default(true),
  image: text('image'),
  lastSignInAt: timestamp('last_sign_in_at', { withTimezone: true }),
  ...stamps,
});

export const sessions = pgTable(
  'sessions',
  {
    id: text('id').primaryKey(),
    token: text('token').notNull().unique(),
    userId: text('person_id')
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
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
    endedAt: timestamp('ended_at', { withTimezone: true }).notNull(),
    deletedAt: timestamp('deleted_at', { withTimezone: true }).notNull().defaultNow(),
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
    expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
    ...stamps,
  },
  (table) => [index('sign_in_links_identifier').on(table.identifier)],
);

/** The code that was mailed with a link. Its row outlives it by a day, so that its wrong tries still count. */
export const signInCodes = pgTable(
  'sign_in_codes',
  {
    id: text('id').primaryKey(),
    personId: text('person_id')
      .notNull()
      .references(() => people.id, { onDelete: 'cascade' }),
    /** The link's token, encrypted with the code and the site's secret. The code is not stored. */
    lockedToken: text('locked_token').notNull(),
    wrongTries: integer('wrong_tries').notNull().default(0),
    expiresAt: timestamp('expires_at', { withTimezone: true }).notNull(),
  },
  (table) => [index('sign_in_codes_person').on(table.personId)],
);

export const rateLimits = pgTable('rate_limits', {
  /** Addresses appear in it only as keyed hashes. */
  key: text('key').primaryKey(),
  hits: timestamp('hits', { withTimezone: true }).array().notNull(),
});

export const auditEntries = pgTable('audit_entries', {
  id: bigint('id', { mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  at: timestamp('at', { withTimezone: true }).notNull().defaultNow(),
  actor: text('actor').notNull(),
  action: text('action').notNull(),
  subject: text('subject').notNull(),
});
