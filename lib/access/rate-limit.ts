import { sql } from 'drizzle-orm';
import { rows, type Database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';

const WINDOW_SECONDS = 600;
const MOST_KEYS_IN_MEMORY = 20_000;

/** At most `limit` uses of `key` in any ten minutes. */
export interface Allowance {
  key: string;
  limit: number;
}

function limited(seconds: number): AppError {
  const wait = Math.min(Math.max(Math.ceil(seconds), 1), WINDOW_SECONDS);
  return new AppError('rate-limited', {
    values: { minutes: Math.ceil(wait / 60) },
    headers: { 'retry-after': String(wait) },
  });
}

const windowStart = sql`now() - make_interval(secs => ${WINDOW_SECONDS})`;
const recentHits = sql`array(
  select hit from unnest(rate_limits.hits) as hit where hit > ${windowStart} order by hit
)`;

/** Uses one of each, or throws 429. In a transaction, a refusal therefore uses none. */
export async function takeAllowances(tx: Database, allowances: Allowance[]): Promise<void> {
  for (const { key, limit } of allowances) {
    const taken = await rows(
      tx,
      sql`insert into rate_limits (key, hits) values (${key}, array[now()])
        on conflict (key) do update set hits = ${recentHits} || now()
        where cardinality(${recentHits}) < ${limit}
        returning key`,
    );
    if (taken.length > 0) continue;
    const [oldest] = await rows<{ seconds: number }>(
      tx,
      sql`select extract(epoch from (${recentHits})[1] - (${windowStart}))::float8 as seconds
        from rate_limits where key = ${key}`,
    );
    throw limited(oldest?.seconds ?? 1);
  }
}

/** For a use that came to nothing through our own fault. */
export async function returnAllowances(db: Database, allowances: Allowance[]): Promise<void> {
  for (const { key } of allowances) {
    await db.execute(
      sql`update rate_limits set hits = hits[:cardinality(hits) - 1] where key = ${key}`,
    );
  }
}

export async function resetAllowances(db: Database, keyPrefix: string): Promise<void> {
  await db.execute(sql`delete from rate_limits where starts_with(key, ${keyPrefix})`);
}

export async function forgetOldHits(db: Database): Promise<void> {
  // Rows that a request holds are skipped, so that this can never deadlock with one.
  await db.execute(sql`delete from rate_limits where key in (
    select key from rate_limits where cardinality(${recentHits}) = 0 for update skip locked
  )`);
}

/** The same rule within one process, for when there is no database. Returns the way to undo it. */
export function takeAllowancesInMemory(allowances: Allowance[]): () => void {
  const memory = processWide('rate-limits', () => new Map<string, number[]>());
  const now = Date.now();
  const start = now - WINDOW_SECONDS * 1000;
  const uses = allowances.map(({ key, limit }) => {
    const hits = (memory.get(key) ?? []).filter((hit) => hit > start);
    if (hits.length >= limit) throw limited((Math.min(...hits) - start) / 1000);
    return { key, hits };
  });
  for (const { key, hits } of uses) {
    // Setting it afresh moves the key to the end, so the longest unused is the first to go.
    memory.delete(key);
    memory.set(key, [...hits, now]);
  }
  for (const key of memory.keys()) {
    if (memory.size <= MOST_KEYS_IN_MEMORY) break;
    memory.delete(key);
  }
  return () => uses.forEach(({ key }) => memory.get(key)?.pop());
}
