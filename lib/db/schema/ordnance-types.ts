import { pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { categories } from '@/lib/records/vocabulary';
import { moment } from './columns';

/** The category that the organisation gives to a type of ordnance that the readers do not know. */
export const ordnanceTypes = pgTable('ordnance_types', {
  /** The model without case, spaces or hyphens, so that "TM-62M" and "tm 62m" are one type. */
  key: text('key').primaryKey(),
  model: text('model').notNull(),
  category: text('category', { enum: categories }).notNull(),
  chosenBy: text('chosen_by').notNull(),
  chosenAt: timestamp('chosen_at', moment).notNull().defaultNow(),
});
