import { sql } from 'drizzle-orm';
import { bigint, index, integer, json, jsonb, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import type { Shape } from '@/lib/geo/shape';
import { people } from './access';
import { asNumber, cascade, moment } from './columns';
import { missions } from './survey';

export const enquiries = pgTable(
  'enquiries',
  {
    id: bigint('id', asNumber).primaryKey().generatedAlwaysAsIdentity(),
    /** Derived from the idempotency key and the text, so that a repeat collides here. */
    reference: text('reference').notNull().unique(),
    name: text('name').notNull(),
    email: text('email').notNull(),
    message: text('message').notNull(),
    phone: text('phone'),
    /** A cadastral number, or words that say where the field is. */
    place: text('place'),
    field: json('field').$type<Shape>(),
    /** The mission that was made from it, whose contact is this row and no copy of it. */
    missionId: integer('mission_id')
      .unique()
      .references(() => missions.id, { onDelete: 'set null' }),
    source: text('source', { enum: ['contact', 'client-portal', 'survey-request'] }).notNull(),
    locale: text('locale', { enum: ['en', 'uk'] }).notNull(),
    state: text('state', { enum: ['new', 'handled', 'spam'] }).notNull(),
    decision: text('decision', { enum: ['approved', 'declined'] }),
    receivedAt: timestamp('received_at', moment).notNull().defaultNow(),
  },
  (table) => [
    index('enquiries_new')
      .on(table.receivedAt)
      .where(sql`state = 'new'`),
  ],
);

export interface StoredMessage {
  /** Absent for mail to the company: CONTACT_TO is read at sending, so a mistake can be mended. */
  to?: string;
  replyTo?: { name: string; address: string };
  subject: string;
  text: string;
  attachments?: { filename: string; content: string }[];
}

export const outbox = pgTable(
  'outbox',
  {
    /** Also the Message-ID, so that mail clients can fold a message that was sent twice. */
    id: text('id').primaryKey(),
    enquiryId: bigint('enquiry_id', asNumber).references(() => enquiries.id, cascade),
    personId: text('person_id').references(() => people.id, cascade),
    message: jsonb('message').$type<StoredMessage>().notNull(),
    state: text('state', { enum: ['waiting', 'sent', 'failed'] })
      .notNull()
      .default('waiting'),
    attempts: integer('attempts').notNull().default(0),
    /** The recipients whom the mail server has accepted it for. A retry leaves them out. */
    deliveredTo: text('delivered_to').array().notNull().default([]),
    lastError: text('last_error'),
    dueAt: timestamp('due_at', moment).notNull().defaultNow(),
    claimedUntil: timestamp('claimed_until', moment),
    createdAt: timestamp('created_at', moment).notNull().defaultNow(),
    sentAt: timestamp('sent_at', moment),
  },
  (table) => [
    index('outbox_unsent')
      .on(table.state, table.dueAt)
      .where(sql`${table.state} <> 'sent'`),
    index('outbox_enquiry').on(table.enquiryId),
    index('outbox_person').on(table.personId),
  ],
);
