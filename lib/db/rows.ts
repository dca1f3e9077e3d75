import type { SQL } from 'drizzle-orm';
import type { Database } from './types';

/** The rows of raw SQL. On both drivers a bigint comes as a number and a timestamp as text. */
export async function rows<T>(db: Database, query: SQL): Promise<T[]> {
  const result = (await db.execute(query)) as { rows: T[] };
  return result.rows;
}
