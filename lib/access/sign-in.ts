import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { database, type Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { afterAnswer } from '@/lib/http/after-answer';
import { defaultLocale, localePath, type Locale } from '@/lib/i18n/routing';
import { errorFields, log } from '@/lib/log';
import { SEND_TIMEOUT_MS } from '@/lib/mail/outbox';
import { signInMail } from './mails';
import { sendMail } from '@/lib/mail/transport';
import { settings } from '@/lib/settings';
import type { Role } from './actor';
import { recordAudit } from './audit';
import { clientAddress } from './origin';
import { currentRole, syncListedAdmins } from './listed-admins';
import { resetAllowances, returnAllowances, takeAllowances } from './rate-limit';
import { withReturn } from './return-path';
import { keyedHash } from './secret';
import { auth, personById } from './session';
import { createCode, forgiveTries, tokenForCode } from './sign-in-codes';

/**
 * Every request is answered after this long, so the time tells nobody whether an address is
 * known, and the mail has usually left before a serverless host can pause the instance.
 */
const ANSWER_MS = 1200;
const REQUESTS_PER_VISITOR = 30;
const LINKS_PER_VISITOR = 5;
const LINKS_PER_PERSON = 10;

export const addressSchema = z.string().trim().toLowerCase().max(254).pipe(z.email());

const linksKey = (email: string): string => `links:${keyedHash(email)}:`;

/** The id of the person with this address, if they have access. */
async function admittedId(db: Database, email: string): Promise<string | null> {
  await syncListedAdmins(db);
  const [person] = await db.select().from(people).where(eq(people.email, email));
  return person && currentRole(person) ? person.id : null;
}

function linkWith(token: string, locale: Locale, next?: unknown): string {
  return (
    settings().siteUrl + localePath(locale, withReturn(`/sign-in/confirm?token=${token}`, next))
  );
}

/**
 * A stranger cannot use the limit to lock the owner out. Only links that were mailed count, each
 * outlives the limit's window, and signing in resets it: so whenever it holds a link back, the
 * owner's mailbox has one that works.
 */
async function mailLink(
  email: string,
  visitor: string,
  locale: Locale,
  next: unknown,
): Promise<void> {
  const db = await database();
  const personId = await admittedId(db, email);
  if (!personId) return;
  const allowances = [
    { key: linksKey(email) + visitor, limit: LINKS_PER_VISITOR },
    { key: linksKey(email), limit: LINKS_PER_PERSON },
  ];
  await db.transaction((tx) => takeAllowances(tx, allowances));
  try {
    const token = await (await auth()).createToken(email);
    const code = await createCode(db, personId, token);
    const message = await signInMail(db, email, linkWith(token, locale, next), code, locale);
    await sendMail(randomUUID(), message, SEND_TIMEOUT_MS);
  } catch (error) {
    await returnAllowances(db, allowances);
    throw error;
  }
}

/** Counts a request against the limit of the network that it came from, and names that network. */
async function countVisit(headers: Headers): Promise<string> {
  await auth();
  const address = clientAddress(headers);
  const visitor = address ? keyedHash(address) : 'unknown';
  const db = await database();
  if (address)
    await takeAllowances(db, [{ key: `sign-in:${visitor}`, limit: REQUESTS_PER_VISITOR }]);
  // Nobody should be sent to their mailbox while the database is down.
  else await db.execute(sql`select 1`);
  return visitor;
}

/** Mails a link if the address has access. The caller cannot tell whether it has. */
export async function requestLink(input: unknown, headers: Headers, locale: Locale): Promise<void> {
  const { email, next } = parseInput(
    z.object({ email: addressSchema, next: z.unknown().optional() }),
    input,
  );
  const visitor = await countVisit(headers);

  const answerTime = sleep(ANSWER_MS);
  const mailing = mailLink(email, visitor, locale, next).catch((error: unknown) => {
    if (isAppError(error) && error.code === 'rate-limited') log('warn', 'sign-in.link-withheld');
    else log('error', 'sign-in.link-not-sent', errorFields(error));
  });
  afterAnswer('sign-in', () => mailing);
  await answerTime;
}

interface SignedIn {
  role: Role;
  cookies: string[];
}

/** Spends a link. Returns `null` when it no longer works. */
export async function confirmLink(token: string): Promise<SignedIn | null> {
  const library = await auth();
  const db = await database();
  await syncListedAdmins(db);
  const spent = /^\w{1,100}$/.test(token) ? await library.spendToken(token) : null;
  const person = spent && (await personById(spent.personId));
  if (!spent || !person) return null;
  await db
    .update(people)
    .set({ lastSignInAt: sql`now()` })
    .where(eq(people.id, person.id));
  await resetAllowances(db, linksKey(person.email));
  await forgiveTries(db, person.id);
  log('info', 'sign-in.confirmed', { person: person.id });
  return { role: person.role, cookies: spent.cookies };
}

/**
 * Spends a mailed code, or a link that was pasted in its place. A wrong code, a code without tries
 * left and an unknown address all give `null`, after the same time.
 */
export async function confirmCode(input: unknown, headers: Headers): Promise<SignedIn | null> {
  const { email, code } = parseInput(z.object({ email: addressSchema, code: z.string() }), input);
  await countVisit(headers);
  const answerTime = sleep(ANSWER_MS);
  const token =
    code.match(/[?&]token=(\w+)/)?.[1] ??
    (await tokenForCode(await database(), email, code.replace(/[\s-]/g, '')));
  const signedIn = token ? await confirmLink(token) : null;
  if (!signedIn) await answerTime;
  return signedIn;
}

/** For the command on the server alone: whoever can run that already holds the records. */
export async function printableLink(address: string): Promise<string> {
  const { email } = parseInput(z.object({ email: addressSchema }), { email: address });
  const db = await database();
  if (!(await admittedId(db, email))) {
    throw new AppError('not-found', { key: 'noAccess', values: { email } });
  }
  const link = linkWith(await (await auth()).createToken(email), defaultLocale);
  await recordAudit(db, 'server', 'link-printed', email);
  return link;
}
