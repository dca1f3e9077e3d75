import { randomUUID } from 'node:crypto';
import { sql, type SQL } from 'drizzle-orm';
import { isPauseDue, pause } from '@/lib/pace';
import { rows, type Transaction } from './connection';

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
