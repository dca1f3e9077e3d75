import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  timestamp,
} from 'drizzle-orm/pg-core';
import {
  conditions,
  findingDecisions,
  findingStates,
  outcomes,
  type Hold,
} from '@/lib/records/dig-vocabulary';
import type { IssuedTarget } from '@/lib/records/schemas/dig-list';
import { categories, type DetectionStatus } from '@/lib/records/vocabulary';
import { ofPerson } from './access';
import { asNumber, cascade, moment } from './columns';
import { ofMission } from './survey';

export const digLists = pgTable(
  'dig_lists',
  {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    name: text('name'),
    issuedAt: timestamp('issued_at', moment).notNull().defaultNow(),
    issuedBy: text('issued_by').notNull(),
    withdrawnAt: timestamp('withdrawn_at', moment),
    /** The operators without all missions who sent it out. No foreign key: the limit outlives them. */
    limitedTo: text('limited_to').array().notNull().default([]),
    /** Since when it has told its teams to stop, while they have work left on it. */
    stoppedAt: timestamp('stopped_at', moment),
  },
  (table) => [index('dig_lists_mission').on(table.missionId)],
);

const ofList = {
  listId: integer('list_id')
    .notNull()
    .references(() => digLists.id, cascade),
};

export const digListEntries = pgTable(
  'dig_list_entries',
  {
    ...ofList,
    place: integer('place').notNull(),
    /** As issued. After a merge, `merged_targets` leads on from it. */
    targetId: bigint('target_id', asNumber).notNull(),
    detectionIds: json('detection_ids').$type<number[]>().notNull(),
    asIssued: json('as_issued').$type<IssuedTarget>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.listId, table.place] }),
    index('dig_list_entries_target').on(table.targetId),
  ],
);

export const digListTeams = pgTable(
  'dig_list_teams',
  {
    ...ofList,
    ...ofPerson,
  },
  (table) => [primaryKey({ columns: [table.personId, table.listId] })],
);

/** Who has or had a list, for findings that come late. It goes by address, so it outlives the person. */
export const heldLists = pgTable(
  'held_lists',
  {
    email: text('email').notNull(),
    ...ofList,
    heldFrom: timestamp('held_from', moment).notNull().defaultNow(),
    /** Null while a team has it. For staff, when their phone's copy runs out. */
    heldUntil: timestamp('held_until', moment),
  },
  (table) => [primaryKey({ columns: [table.email, table.listId] })],
);

/** What the sender stated never changes. The columns from `state` on follow from all of a target's findings. */
export const findings = pgTable(
  'findings',
  {
    id: text('id').primaryKey(),
    /** The order of arrival. It sorts lists, and decides nothing. */
    number: bigint('number', asNumber).notNull().generatedByDefaultAsIdentity(),
    ...ofMission,
    listId: integer('list_id'),
    /** The target that it answers. Null for an item that was on no list. */
    targetId: bigint('target_id', asNumber),
    /** The detection that was made where an item lay that the survey missed. */
    detectionId: bigint('detection_id', asNumber),
    outcome: text('outcome', { enum: outcomes }).notNull(),
    by: text('by').notNull(),
    at: timestamp('at', moment).notNull(),
    category: text('category', { enum: categories }),
    model: text('model'),
    condition: text('condition', { enum: conditions }),
    depthM: doublePrecision('depth_m'),
    lat: doublePrecision('lat'),
    lon: doublePrecision('lon'),
    accuracyM: doublePrecision('accuracy_m'),
    note: text('note'),
    wholeRadius: boolean('whole_radius').notNull(),
    removes: text('removes'),
    corrects: text('corrects'),
    reason: text('reason'),
    /** Members that were sent and could not be read, each as JSON text. */
    unread: json('unread').$type<Record<string, string>>(),
    sentBy: text('sent_by').notNull(),
    /** Tells searches apart where nobody said who searched, so that `by` is only the sender. */
    search: text('search'),
    receivedAt: timestamp('received_at', moment).notNull().defaultNow(),
    distanceM: doublePrecision('distance_m'),
    /** The detections that the team was sent to. It can close no others. */
    covers: json('covers').$type<number[]>().notNull(),
    /** The holds that came from the target as it was on arrival. */
    doubts: json('doubts').$type<Hold[]>().notNull(),
    state: text('state', { enum: findingStates }).notNull(),
    holds: json('holds').$type<Hold[]>().notNull(),
    stands: boolean('stands').notNull(),
    /** While it takes effect: the status that each detection had before. */
    before: json('before').$type<Record<number, DetectionStatus>>(),
    /** An operator has closed its target since, so it no longer weighs against later findings. */
    settled: boolean('settled').notNull(),
    decision: text('decision', { enum: findingDecisions }),
    decidedBy: text('decided_by'),
    decidedAt: timestamp('decided_at', moment),
    decisionNote: text('decision_note'),
  },
  (table) => [
    index('findings_mission').on(table.missionId, table.number),
    index('findings_waiting')
      .on(table.missionId)
      .where(sql`stands or state = 'queued'`),
    index('findings_target').on(table.targetId),
    index('findings_list').on(table.listId),
    index('findings_detection')
      .on(table.detectionId)
      .where(sql`detection_id is not null`),
  ],
);

/** The pixels are in `pictures`, under the finding's mission and this hash. */
export const findingPhotos = pgTable(
  'finding_photos',
  {
    findingId: text('finding_id')
      .notNull()
      .references(() => findings.id, cascade),
    hash: text('hash').notNull(),
    createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.findingId, table.hash] })],
);
