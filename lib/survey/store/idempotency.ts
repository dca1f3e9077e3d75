import { createHash } from 'node:crypto';
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import type { Database } from '@/lib/db';
import { idempotencyKeys } from '@/lib/db/schema/requests';
import { AppError } from '@/lib/errors/app-error';
import type { Change } from './touched';

export const KEY_KEPT_DAYS = 30;

/** A request's `Idempotency-Key`, with a hash of what the request asked for. */
export interface Idempotency {
  key: string;
  fingerprint: string;
}

/** Adds more of the request, such as the bytes of its file, to what the key stands for. */
export function withContent(
  { key, fingerprint }: Idempotency,
  content: string | Uint8Array,
): Idempotency {
  const hash = createHash('sha256').update(fingerprint).update(content);
  return { key, fingerprint: hash.digest('base64url') };
}

// `skip locked` keeps this change from waiting for another that is forgetting the same keys.
const forgetOldKeys = sql`
  delete from ${idempotencyKeys} where (actor_id, key) in (
    select actor_id, key from ${idempotencyKeys}
    where created_at < now() - make_interval(days => ${KEY_KEPT_DAYS})
    limit 100 for update skip locked)`;

function isKey(actor: Actor, { key }: Idempotency): SQL | undefined {
  return and(eq(idempotencyKeys.actorId, actor.id), eq(idempotencyKeys.key, key));
}

/** What this key has already got. Ask first where the work before a change is costly. */
export async function earlierResult<Result>(
  db: Database,
  actor: Actor,
  idempotency: Idempotency,
): Promise<{ value: Result } | undefined> {
  const [first] = await db.select().from(idempotencyKeys).where(isKey(actor, idempotency));
  if (!first) return undefined;
  if (first.fingerprint !== idempotency.fingerprint) throw new AppError('key-reused');
  return { value: first.result?.value as Result };
}

/**
 * Runs the work once for each key. A request that comes again gets the first result. The key is stored
 * in the change's transaction, so a change that failed or was refused leaves its key free.
 */
export async function withIdempotency<Result>(
  { tx, actor }: Pick<Change, 'tx' | 'actor'>,
  idempotency: Idempotency | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!idempotency) return work();

  // If another instance is working on this key, the insert waits until that one has finished.
  const claimed = await tx
    .insert(idempotencyKeys)
    .values({ actorId: actor.id, ...idempotency })
    .onConflictDoNothing()
    .returning({ key: idempotencyKeys.key });
  if (claimed.length === 0) {
    const first = await earlierResult<Result>(tx, actor, idempotency);
    if (!first) throw new AppError('key-reused');
    return first.value;
  }

  const value = await work();
  await tx.update(idempotencyKeys).set({ result: { value } }).where(isKey(actor, idempotency));
  await tx.execute(forgetOldKeys);
  return value;
}
