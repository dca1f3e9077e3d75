import { randomUUID } from 'node:crypto';
import type { PGlite } from '@electric-sql/pglite';
import { sql, type SQL } from 'drizzle-orm';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { isPauseDue, pause } from '@/lib/pace';

/** Either driver. A `Transaction` can be passed wherever a `Database` is asked for. */
export type Database = PgDatabase<PgQueryResultHKT>;
export type Transaction = Parameters<Parameters<Database['transaction']>[0]>[0];

export interface Connection {
  db: Database;
  /** Runs COPY into `table (columns)`, from whole lines of its text format. */
  copy(tx: Transaction, target: string, chunks: Iterable<string>): Promise<void>;
  /** Whether it must be closed and opened again. A pool mends itself, and leaves this out. */
  hasCrashed?(): boolean;
  close(): Promise<void>;
}

/** The rows of raw SQL. On both drivers a bigint comes as a number and a timestamp as text. */
export async function rows<T>(db: Database, query: SQL): Promise<T[]> {
  const result = (await db.execute(query)) as { rows: T[] };
  return result.rows;
}

/** The driver's own handle on a transaction, for what Drizzle has no call for. Its types hide it. */
export function driverClient<Client>(tx: Transaction): Client {
  return (tx._.session as unknown as { client: Client }).client;
}

/** A query's rows, `size` at a time, so that memory never holds more than that many. */
export async function* rowsInBatches<Row>(
  tx: Transaction,
  query: SQL,
  size: number,
): AsyncGenerator<Row[]> {
  const cursor = sql.identifier(randomUUID());
  await tx.execute(sql`declare ${cursor} no scroll cursor for ${query}`);
  for (let isFull = true; isFull;) {
    const batch = await rows<Row>(tx, sql`fetch ${sql.raw(String(size))} from ${cursor}`);
    if (batch.length > 0) yield batch;
    isFull = batch.length === size;
    if (isPauseDue()) await pause();
  }
  await tx.execute(sql`close ${cursor}`);
}

/** COPY on the embedded database, which reads from a blob. */
export const copyByBlobs: Connection['copy'] = async (tx, target, chunks) => {
  const client = driverClient<Pick<PGlite, 'query'>>(tx);
  for (const chunk of chunks) {
    await client.query(`copy ${target} from '/dev/blob'`, [], { blob: new Blob([chunk]) });
    if (isPauseDue()) await pause();
  }
};
