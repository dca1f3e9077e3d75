import { randomUUID } from 'node:crypto';
import { and, eq, isNull, notInArray } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { settings } from '@/lib/settings';
import type { Role } from './actor';

/** Its own id, so that its sessions end even if the same address is later put in ADMIN_EMAILS. */
const DEFAULT_ADMIN_ID = 'default-admin';

interface StoredPerson {
  id: string;
  email: string;
  role?: Role | null;
}

/** Which setting makes this person an admin, if any does. */
export function listing({ id, email }: StoredPerson): 'ADMIN_EMAILS' | 'default' | null {
  const { adminEmails, defaultAdmin } = settings();
  if (id === DEFAULT_ADMIN_ID) return defaultAdmin ? 'default' : null;
  if (email === defaultAdmin) return 'default';
  return adminEmails.includes(email) ? 'ADMIN_EMAILS' : null;
}

/** The role that holds now, or `null` for someone who is no longer listed and has no other. */
export function currentRole(person: StoredPerson): Role | null {
  return listing(person) ? 'admin' : (person.role ?? null);
}

/** Gives each listed admin a record, and drops those that only a past listing kept. */
export async function syncListedAdmins(db: Database): Promise<void> {
  const { adminEmails, defaultAdmin } = settings();
  const listed = defaultAdmin
    ? [{ id: DEFAULT_ADMIN_ID, email: defaultAdmin }]
    : adminEmails.map((email) => ({ id: randomUUID(), email }));
  const emails = listed.map(({ email }) => email);
  if (!defaultAdmin) await db.delete(people).where(eq(people.id, DEFAULT_ADMIN_ID));
  await db.delete(people).where(and(isNull(people.role), notInArray(people.email, emails)));
  if (listed.length > 0) await db.insert(people).values(listed).onConflictDoNothing();
}
