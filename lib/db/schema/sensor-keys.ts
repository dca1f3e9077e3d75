import { boolean, integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { moment } from './options';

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
