import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { rows, type Transaction } from '@/lib/db';

export function* inBatches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/**
 * Whole numbers as one parameter, since a query takes at most 65,535 parameters. Do not cast it by way
 * of text: PostgreSQL would then parse the whole list again for every row that it filters.
 */
export function numberArray(numbers: readonly number[]): SQL {
  return sql`${`{${numbers.join(',')}}`}::bigint[]`;
}

export function isAnyOf(column: SQLWrapper, numbers: readonly number[]): SQL {
  return sql`${column} = any(${numberArray(numbers)})`;
}

/** Objects as a table of rows, sent as one parameter. */
export function recordSet(items: readonly object[]): SQL {
  return sql`json_to_recordset(${JSON.stringify(items)}::text::json)`;
}

/**
 * Takes consecutive ids from a table's sequence and returns the first. Every insert into such a
 * table must get its ids here, or it could take one from the middle of another's run.
 */
export async function reserveIds(
  tx: Transaction,
  table: 'detections' | 'targets',
  count: number,
): Promise<number> {
  const sequence = `pg_get_serial_sequence('${table}', 'id')`;
  // The exception undoes the inner block, which frees the lock at once. A sequence is never undone.
  await tx.execute(
    sql.raw(`do $$ begin
      perform pg_advisory_xact_lock(hashtext(${sequence}));
      perform setval(${sequence}, nextval(${sequence}) + ${count - 1});
      raise exception 'done';
    exception when raise_exception then null;
    end $$`),
  );
  const [row] = await rows<{ last: number }>(
    tx,
    sql.raw(`select currval(${sequence})::float8 as last`),
  );
  return Number(row?.last) - count + 1;
}

/** A serverless host refuses an answer of more than 4.5 MB. This leaves room for what wraps the items. */
const PAGE_BYTES = 3_000_000;

/** As many of the first items as fit in a page. The first always does, so that paging moves on. */
export function withinPageBytes<Item>(items: Item[], bytesOf: (item: Item) => number): Item[] {
  let total = 0;
  const over = items.findIndex((item) => (total += bytesOf(item)) > PAGE_BYTES);
  return over === -1 ? items : items.slice(0, Math.max(1, over));
}
