import { customType, doublePrecision, text, timestamp } from 'drizzle-orm/pg-core';

export const moment = { withTimezone: true } as const;
export const asNumber = { mode: 'number' } as const;
export const cascade = { onDelete: 'cascade' } as const;

/** A `bytea` column. Both drivers take and give a `Uint8Array`. */
export const bytes = customType<{ data: Uint8Array }>({ dataType: () => 'bytea' });

export const position = {
  lat: doublePrecision('lat').notNull(),
  lon: doublePrecision('lon').notNull(),
};

export const bounds = {
  south: doublePrecision('south').notNull(),
  west: doublePrecision('west').notNull(),
  north: doublePrecision('north').notNull(),
  east: doublePrecision('east').notNull(),
};

export const created = {
  createdAt: timestamp('created_at', moment).notNull().defaultNow(),
  createdBy: text('created_by').notNull(),
};
