import { eq } from 'drizzle-orm';
import { database, databaseDown, type Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import type { PersonActor } from './actor';
import type { Auth } from './better-auth';
import { currentRole } from './listed-admins';
import { authSecret } from './secret';
import { COOKIE_PREFIX, type SessionFacts } from './sign-in-terms';

/** The settings without which nobody can be signed in. */
export function missingForSignIn(): string[] {
  const { records, authSecret: secret } = settings();
  if (records === 'embedded') return [];
  return [...(records === 'none' ? ['DATABASE_URL'] : []), ...(secret ? [] : ['AUTH_SECRET'])];
}

let cached: { db: Database; terms: string; auth: Auth } | undefined;

export async function auth(): Promise<Auth> {
  const db = missingForSignIn().length === 0 ? await database() : null;
  const secret = db && authSecret();
  if (!db || !secret) {
    throw new AppError('sign-in-not-set-up', { values: { names: missingForSignIn().join(', ') } });
  }
  const { siteUrl } = settings();
  const terms = `${siteUrl} ${secret}`;
  if (cached?.db !== db || cached.terms !== terms) {
    // Loaded late, so that the signed-out console and key requests start without it.
    const { createAuth } = await import('./better-auth');
    cached = { db, terms, auth: createAuth(db, secret, siteUrl) };
  }
  return cached.auth;
}

function sessionCookie(headers: Headers): string | null {
  const cookie = headers.get('cookie');
  const present = cookie?.includes(`${COOKIE_PREFIX}.session_token=`);
  return cookie && present && missingForSignIn().length === 0 ? cookie : null;
}

/** The person with the role that they have at this moment, or `null` if they have none. */
export async function personById(id: string): Promise<PersonActor | null> {
  const [person] = await (await database()).select().from(people).where(eq(people.id, id));
  const role = person && currentRole(person);
  if (!person || !role) return null;
  return { kind: 'person', id, email: person.email, role, allMissions: person.allMissions };
}

async function sessionOf(
  headers: Headers,
): Promise<{ id: string; person: PersonActor; endsAt: Date } | null> {
  const cookie = sessionCookie(headers);
  if (!cookie) return null;
  try {
    const session = await (await auth()).session(cookie);
    const person = session && (await personById(session.personId));
    return session && person && { ...session, person };
  } catch (error) {
    throw databaseDown(error);
  }
}

/** Who is signed in. It throws when the database is down, as that is not being signed out. */
export async function personFromHeaders(headers: Headers): Promise<PersonActor | null> {
  return (await sessionOf(headers))?.person ?? null;
}

/** A pass is a session's id under this prefix, signed. It opens no session. */
export const PASS_PREFIX = 'hand-in:';

export async function describeSession(
  headers: Headers,
): Promise<{ facts: SessionFacts; pass: string } | null> {
  const session = await sessionOf(headers);
  if (!session) return null;
  const { email, role } = session.person;
  const facts = { email, role, endsAt: session.endsAt.toISOString() };
  return { facts, pass: await (await auth()).sign(PASS_PREFIX + session.id) };
}

/** Ends the session, and returns the cookies that clear the browser's. */
export async function signOut(headers: Headers): Promise<string[]> {
  const cookie = sessionCookie(headers);
  return cookie ? (await auth()).endSession(cookie) : [];
}
