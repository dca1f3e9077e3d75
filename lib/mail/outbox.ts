import { randomUUID } from 'node:crypto';
import { and, eq, isNull, lt, ne, or, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { rows, type Database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import type { Failure, Receipt } from './smtp';
import type { Message } from './transport';

/** A sender hangs up well before its claim lapses, so no two ever send one mail at once. */
export const SEND_TIMEOUT_MS = 45_000;
const CLAIM_SECONDS = 60;
const FIRST_RETRY_SECONDS = 10;
const LONGEST_RETRY_SECONDS = 1800;

// All times come from the database, as instances' clocks may differ.
const inSeconds = (seconds: number): SQL => sql`now() + make_interval(secs => ${seconds})`;
const unclaimed = or(isNull(outbox.claimedUntil), lt(outbox.claimedUntil, sql`now()`));
const enquiryIs = (state: 'handled' | 'spam'): SQL =>
  sql`exists (select from enquiries where id = outbox.enquiry_id and enquiries.state = ${state})`;

export interface Claim {
  id: string;
  message: Message;
  attempts: number;
  deliveredTo: string[];
}

export interface Backlog {
  waiting: number;
  /** Those waiting that have failed at least once. */
  retrying: number;
  failed: number;
  oldestWaitingSeconds: number | null;
}

type Entry = Pick<typeof outbox.$inferInsert, 'message' | 'enquiryId' | 'personId'> & {
  id?: string;
};

/** Pass the transaction that stores what the mail is about, so both or neither is kept. */
export async function enqueue(tx: Database, entry: Entry): Promise<void> {
  await tx.insert(outbox).values({ ...entry, id: entry.id ?? randomUUID() });
}

/**
 * Takes one mail that is due, for this sender alone. New mail goes before retries. The mail of an
 * enquiry under spam is held until that enquiry is restored.
 */
export async function claimNext(db: Database): Promise<Claim | undefined> {
  const [claim] = await rows<Claim>(
    db,
    sql`update outbox set claimed_until = ${inSeconds(CLAIM_SECONDS)}, attempts = attempts + 1
      where id = (
        select id from outbox where state = 'waiting' and due_at <= now() and ${unclaimed}
          and not ${enquiryIs('spam')}
        order by attempts, due_at limit 1 for update skip locked
      )
      returning id, message, attempts, delivered_to as "deliveredTo"`,
  );
  return claim;
}

export async function recordFailure(
  db: Database,
  claim: Omit<Claim, 'message'>,
  { permanent, reason }: Failure,
): Promise<void> {
  const wait = Math.min(FIRST_RETRY_SECONDS * 2 ** (claim.attempts - 1), LONGEST_RETRY_SECONDS);
  // A sender that was paused past its claim must not undo the work of the one that took over.
  const stillOurs = and(eq(outbox.attempts, claim.attempts), eq(outbox.state, 'waiting'));
  await db
    .update(outbox)
    .set({
      state: permanent ? 'failed' : 'waiting',
      dueAt: inSeconds(wait),
      claimedUntil: null,
      deliveredTo: claim.deliveredTo,
      lastError: reason.replaceAll('\0', '').slice(0, 500),
    })
    .where(and(eq(outbox.id, claim.id), stillOurs));
}

/** A mail is sent only once every recipient has it. */
export async function recordReceipt(
  db: Database,
  { id, attempts }: Pick<Claim, 'id' | 'attempts'>,
  { deliveredTo, failure }: Receipt,
): Promise<void> {
  if (failure) return recordFailure(db, { id, attempts, deliveredTo }, failure);
  await db
    .update(outbox)
    .set({ state: 'sent', sentAt: sql`now()`, claimedUntil: null, lastError: null, deliveredTo })
    .where(eq(outbox.id, id));
}

/** Makes the chosen unsent mail due now, and says how much there was. */
export async function makeDue(db: Database, which: SQL): Promise<number> {
  const changed = await db
    .update(outbox)
    .set({ state: 'waiting', dueAt: sql`now()` })
    .where(and(which, ne(outbox.state, 'sent')))
    .returning({ id: outbox.id });
  return changed.length;
}

/** Leaves out what nobody is waiting for: mail about spam, and failed mail about a handled enquiry. */
export async function backlog(db: Database): Promise<Backlog> {
  const [counts] = await rows<Backlog>(
    db,
    sql`select count(*) filter (where state = 'waiting') as waiting,
        count(last_error) filter (where state = 'waiting') as retrying,
        count(*) filter (where state = 'failed' and not ${enquiryIs('handled')}) as failed,
        extract(epoch from now() - min(created_at) filter (where state = 'waiting'))::int
          as "oldestWaitingSeconds"
      from outbox where state <> 'sent' and not ${enquiryIs('spam')}`,
  );
  return counts as Backlog;
}

export const deliverySchema = z.object({
  state: z.enum(['waiting', 'sent', 'failed']),
  attempts: z.number(),
  deliveredTo: z
    .array(z.string())
    .describe('The recipients whom the mail server has accepted it for.'),
  lastError: z.string().nullable(),
  sentAt: z.string().nullable(),
  nextAttemptAt: z.string().nullable(),
});

/** How one mail has fared, as admins see it. */
export type Delivery = z.infer<typeof deliverySchema>;

export function toDelivery(mail: typeof outbox.$inferSelect | null): Delivery | null {
  if (!mail) return null;
  return {
    state: mail.state,
    attempts: mail.attempts,
    deliveredTo: mail.deliveredTo,
    lastError: mail.lastError,
    sentAt: mail.sentAt?.toISOString() ?? null,
    nextAttemptAt: mail.state === 'waiting' ? mail.dueAt.toISOString() : null,
  };
}
