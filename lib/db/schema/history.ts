import { bigint, index, integer, json, pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { asNumber, moment } from './columns';
import { ofMission } from './survey';

export const history = pgTable(
  'history',
  {
    id: bigint('id', asNumber).primaryKey().generatedByDefaultAsIdentity(),
    ...ofMission,
    zoneId: integer('zone_id'),
    detectionId: bigint('detection_id', asNumber),
    flightId: integer('flight_id'),
    targetId: bigint('target_id', asNumber),
    at: timestamp('at', moment).notNull().defaultNow(),
    by: text('by').notNull(),
    action: text('action').notNull(),
    note: text('note'),
    details: json('details').$type<Record<string, unknown>>(),
  },
  (table) => [
    index('history_mission').on(table.missionId, table.id),
    index('history_zone').on(table.zoneId),
    index('history_detection').on(table.detectionId),
    index('history_target').on(table.targetId),
  ],
);
