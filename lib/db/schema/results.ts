// Both tables are only caches. A row names what it was worked out from, and is of no use once that has changed.
import { bigint, doublePrecision, integer, json, pgTable, text } from 'drizzle-orm/pg-core';
import type { DatedGround } from '@/lib/analysis/coverage/by-day';
import { asNumber, cascade } from './columns';
import { zones } from './survey';

export const surveyedGround = pgTable('surveyed_ground', {
  zoneId: integer('zone_id')
    .primaryKey()
    .references(() => zones.id, cascade),
  /** A hash of the zone's shape, exclusions and flights. */
  inputs: text('inputs').notNull(),
  ground: json('ground').$type<DatedGround>().notNull(),
  /** The same with empty outlines, which is all that is read of a zone that overlaps no other. */
  areas: json('areas').$type<DatedGround>().notNull(),
});

/** What a region's published missions add up to. */
export const regionTotals = pgTable('region_totals', {
  /** A hash of their ids. */
  missions: text('missions').primaryKey(),
  /** The sum of their revisions, which rises with any change to one of them. */
  revisions: bigint('revisions', asNumber).notNull(),
  surveyedM2: doublePrecision('surveyed_m2').notNull(),
  finds: integer('finds').notNull(),
});
