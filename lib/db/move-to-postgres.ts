import { sql, type SQL } from 'drizzle-orm';
import { copyChunks } from './copy-format';
import { migrate } from './migrate';
import { rows, type Connection, type Database, type Transaction } from './connection';

// The tables are found in PostgreSQL's own catalogue, so a new table needs no change here.

/** About this much of a table is in memory at a time. */
const BATCH_BYTES = 16_000_000;
const BATCH_ROWS = 5000;

/** The move was not made, for a reason that the message gives. Neither database lost anything. */
export class MoveRefused extends Error {}

/** Names are quoted for SQL. */
interface Table {
  name: string;
  columns: string[];
}

interface Tally {
  count: number;
  longestRow: number;
  checksum: string;
}

function tablesOf(db: Database): Promise<Table[]> {
  return rows(
    db,
    sql`select quote_ident(relname) as name, array_agg(quote_ident(attname) order by attnum) as columns
        from pg_class join pg_attribute on attrelid = pg_class.oid
        where relnamespace = quote_ident(current_schema())::regnamespace and relkind = 'r'
          and relname <> 'migrations' and attnum > 0 and not attisdropped and attgenerated = ''
        group by relname order by relname`,
  );
}

/** Values travel and are compared as text, so both databases must write them alike. */
async function writeValuesAlike(tx: Transaction): Promise<void> {
  await tx.execute(sql`
    select set_config('timezone', 'UTC', true), set_config('datestyle', 'ISO', true),
           set_config('extra_float_digits', '3', true), set_config('bytea_output', 'hex', true)`);
}

async function tally(tx: Transaction, { name, columns }: Table): Promise<Tally> {
  const [found] = await rows<Tally>(
    tx,
    sql.raw(`select count(*) as count, coalesce(max(octet_length(line)), 1) as "longestRow",
                    coalesce(sum(('x' || left(md5(line), 15))::bit(60)::bigint), 0)::text as checksum
             from (select row(${columns.join()})::text as line from ${name} offset 0) lines`),
  );
  return found as Tally;
}

async function requireEmpty(tx: Transaction, tables: Table[]): Promise<void> {
  const filled = [];
  for (const { name } of tables) {
    const [{ found } = {}] = await rows<{ found?: string }>(
      tx,
      sql`select to_regclass(${name}) as found`,
    );
    if (!found) continue;
    // Held to the end, so that a server which is already running cannot add a row meanwhile.
    await tx.execute(sql.raw(`lock table ${name}`));
    if ((await rows(tx, sql.raw(`select 1 from ${name} limit 1`))).length > 0) filled.push(name);
  }
  if (filled.length === 0) return;
  throw new MoveRefused(
    `The database in DATABASE_URL already has records, in: ${filled.join(', ')}. Give a new, empty one.`,
  );
}

/**
 * Takes off foreign keys, as tables may refer to each other, and triggers, whose results are among
 * the copied rows already. Returns the statements that put them back and check every reference.
 */
async function loosen(tx: Transaction, tables: Table[]): Promise<SQL[]> {
  const restore = [];
  for (const { name } of tables) {
    const keys = await rows<{ key: string; definition: string }>(
      tx,
      sql`select quote_ident(conname) as key, pg_get_constraintdef(oid) as definition
          from pg_constraint where contype = 'f' and conrelid = to_regclass(${name})`,
    );
    for (const { key, definition } of keys) {
      await tx.execute(sql.raw(`alter table ${name} drop constraint ${key}`));
      restore.push(sql.raw(`alter table ${name} add constraint ${key} ${definition}`));
    }
    await tx.execute(sql.raw(`alter table ${name} disable trigger user`));
    restore.push(sql.raw(`alter table ${name} enable trigger user`));
  }
  return restore;
}

async function copyTable(
  from: Transaction,
  to: Transaction,
  copy: Connection['copy'],
  table: Table,
): Promise<number> {
  const { name, columns } = table;
  const before = await tally(from, table);
  const batch = Math.min(BATCH_ROWS, Math.ceil(BATCH_BYTES / before.longestRow));
  const asText = columns.map((column, at) => `${column}::text as c${at}`).join();
  // A migration may have put rows of its own into the new table.
  await to.execute(sql.raw(`truncate ${name}`));
  await from.execute(sql.raw(`declare moving no scroll cursor for select ${asText} from ${name}`));
  for (let done = 0; done < before.count; done += batch) {
    const found = await rows<Record<string, string | null>>(from, sql.raw(`fetch ${batch} moving`));
    await copy(to, `${name} (${columns.join()})`, copyChunks(found.map(Object.values)));
  }
  await from.execute(sql`close moving`);

  const after = await tally(to, table);
  if (after.count === before.count && after.checksum === before.checksum) return after.count;
  throw new MoveRefused(`The copy of ${name} differs from the original. Is the database in UTF-8?`);
}

/** Without this, the next mission would be M-001 again. */
async function copySequences(from: Transaction, to: Transaction): Promise<void> {
  const sequences = await rows<{ name: string; last: string }>(
    from,
    sql`select quote_ident(sequencename) as name, last_value::text as last from pg_sequences
        where schemaname = current_schema() and last_value is not null`,
  );
  for (const { name, last } of sequences) await to.execute(sql`select setval(${name}, ${last})`);
}

/**
 * Copies every record into an empty PostgreSQL database, all or nothing, and compares each table
 * with its original. Returns the number of rows in each. `finish` runs in the same transaction.
 */
export async function moveToPostgres(
  source: Database,
  target: Connection,
  finish?: (to: Transaction) => Promise<void>,
): Promise<Record<string, number>> {
  await migrate(source);
  return source.transaction((from) =>
    target.db.transaction(async (to) => {
      await to.execute(sql`set local statement_timeout = 0`);
      await to.execute(sql`set local idle_in_transaction_session_timeout = 0`);
      for (const tx of [from, to]) await writeValuesAlike(tx);
      const tables = await tablesOf(from);
      await requireEmpty(to, tables);
      await migrate(to);

      const restore = await loosen(to, tables);
      const counts: Record<string, number> = {};
      for (const table of tables)
        counts[table.name] = await copyTable(from, to, target.copy, table);
      for (const statement of restore) await to.execute(statement);
      await copySequences(from, to);
      await finish?.(to);
      for (const { name } of tables) await to.execute(sql.raw(`analyze ${name}`));
      return counts;
    }),
  );
}
