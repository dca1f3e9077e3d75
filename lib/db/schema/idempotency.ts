import { index, json, pgTable, primaryKey, text, timestamp } from 'drizzle-orm/pg-core';
import { moment } from './columns';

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
