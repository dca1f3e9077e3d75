// A phone that has lost a list, or its sign-in, can still hand in findings for a while.
import { and, eq, inArray, lt, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { database, rows, type Database } from '@/lib/db';
import { endedSessions, people, sessions } from '@/lib/db/schema/access';
import { heldLists } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { groupBy } from '@/lib/group-by';
import { HAND_IN_DAYS } from '@/lib/records/dig-vocabulary';
import { formatId } from '@/lib/records/ids';
import { requireAdmin, type Actor, type HandInActor } from './actor';
import { recordAudit } from './audit';
import { auth, missingForSignIn, PASS_PREFIX } from './session';
import { addressSchema } from './sign-in';
import { PASS_HEADER, SENDER_HEADER, SESSION_DAYS } from './sign-in-terms';

const cutOff = sql`now() - make_interval(days => ${HAND_IN_DAYS})`;
const isRecent = sql`coalesce(${heldLists.heldUntil} > ${cutOff}, true)`;

/** A query for the ids of the lists on which the actor may hand in findings. */
export function listsHeldBy({ name, endedAt }: HandInActor): SQL {
  return sql`select list_id from held_lists
    where email = ${name} and ${isRecent} and held_from <= ${endedAt ?? 'infinity'}::timestamptz`;
}

async function signInWhere(db: Database, which: SQL): Promise<HandInActor | null> {
  const [found] = await rows<Omit<HandInActor, 'kind'>>(
    db,
    sql`select id, email as name, deleted_at::text as "endedAt" from (
          select s.id, token, email, expires_at as ended_at, null as deleted_at
          from sessions s join people p on p.id = s.person_id
          union all
          select id, token, email, ended_at, deleted_at from ended_sessions) sign_ins
        where ${which} and ended_at > ${cutOff}`,
  );
  return found ? { kind: 'hand-in', ...found } : null;
}

/** Whose pass or old cookie the request carries, if that person held any list. */
export async function handInActorOf(headers: Headers): Promise<HandInActor | null> {
  const [pass, cookie] = [headers.get(PASS_HEADER), headers.get('cookie')];
  if (!(pass || cookie) || missingForSignIn().length > 0) return null;
  const [library, db] = [await auth(), await database()];
  const signedId = pass && (await library.verify(pass));
  const token = cookie && (await library.tokenIn(cookie));
  const candidates = [
    signedId?.startsWith(PASS_PREFIX) && sql`id = ${signedId.slice(PASS_PREFIX.length)}`,
    token && sql`token = ${token}`,
  ];
  for (const which of candidates) {
    const actor = which && (await signInWhere(db, which));
    if (!actor || actor.name !== (headers.get(SENDER_HEADER) ?? actor.name)) continue;
    if ((await rows(db, sql`${listsHeldBy(actor)} limit 1`)).length > 0) return actor;
  }
  return null;
}

/** A team holds a list until it is taken back. A copy on the phone of staff runs out by itself. */
export async function noteListHeld(
  db: Database,
  email: string,
  listId: number,
  as: 'team' | 'staff',
): Promise<void> {
  const heldUntil = as === 'team' ? null : sql`now() + make_interval(days => ${SESSION_DAYS})`;
  await db
    .insert(heldLists)
    .values({ email, listId, heldUntil })
    .onConflictDoUpdate({ target: [heldLists.email, heldLists.listId], set: { heldUntil } });
}

/** Starts the days of handing in, for one of the person's lists or for all. */
export async function noteListsLost(db: Database, email: string, listId?: number): Promise<void> {
  await db
    .update(heldLists)
    .set({ heldUntil: sql`least(${heldLists.heldUntil}, now())` })
    .where(and(eq(heldLists.email, email), listId ? eq(heldLists.listId, listId) : undefined));
}

export async function forgetOldHandIns(db: Database): Promise<void> {
  await db.delete(endedSessions).where(lt(endedSessions.endedAt, cutOff));
  await db.delete(heldLists).where(lt(heldLists.heldUntil, cutOff));
}

export const listHolder = z.object({
  email: z.string(),
  lists: z.array(z.string()).describe('Those held now, or lately enough to hand in findings.'),
});
export type ListHolder = z.infer<typeof listHolder>;

/** Everyone who can send findings from a phone, removed people included. */
export async function listHolders(actor: Actor): Promise<ListHolder[]> {
  requireAdmin(actor);
  const db = await database();
  const held = await db
    .select()
    .from(heldLists)
    .where(isRecent)
    .orderBy(heldLists.email, heldLists.listId);
  return Array.from(
    groupBy(held, ({ email }) => email),
    ([email, own]) => ({
      email,
      lists: own.map(({ listId }) => formatId('digList', listId)),
    }),
  );
}

/** Leaves no sign-in of this address, live or ended, that could send anything. */
export async function shutOutPhones(tx: Database, actor: Actor, email: string): Promise<void> {
  const ids = (await tx.select().from(people).where(eq(people.email, email))).map(({ id }) => id);
  await tx.delete(sessions).where(inArray(sessions.userId, ids));
  await tx.delete(endedSessions).where(eq(endedSessions.email, email));
  // Someone who still has access signs in again, and hands in what their other phone holds.
  if (ids.length === 0) await tx.delete(heldLists).where(eq(heldLists.email, email));
  await recordAudit(tx, actor, 'phone-lost', email);
}

export async function reportLostPhone(actor: Actor, input: unknown): Promise<void> {
  requireAdmin(actor);
  const { email } = parseInput(reportLostPhone.body, input);
  const db = await database();
  await db.transaction(async (tx) => {
    const isKnown =
      (await tx.$count(people, eq(people.email, email))) > 0 ||
      (await tx.$count(heldLists, eq(heldLists.email, email))) > 0;
    if (!isKnown) throw new AppError('invalid', { key: 'noPhone', values: { email } });
    await shutOutPhones(tx, actor, email);
  });
}
reportLostPhone.body = z.object({ email: addressSchema });
