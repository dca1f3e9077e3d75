import { randomUUID } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { database, type Database, type Transaction } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { digListTeams } from '@/lib/db/schema/digs';
import { outbox } from '@/lib/db/schema/enquiries';
import { missionClients, missionOperators } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { because, parseInput } from '@/lib/errors/parse-input';
import { locales, type Locale } from '@/lib/i18n/routing';
import { retryMailSoon } from '@/lib/mail';
import { deliverySchema, enqueue, makeDue, toDelivery } from '@/lib/mail/outbox';
import { invitationMail } from './mails';
import { requireAdmin, roles, type Actor, type Role } from './actor';
import { recordAudit } from './audit';
import { noteListsLost, shutOutPhones } from './hand-in';
import { currentRole, listing, syncListedAdmins } from './listed-admins';
import { addressSchema } from './sign-in';

export const personSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(roles),
  allMissions: z
    .boolean()
    .describe(
      'They work on every mission. Other operators have those that they made or were given.',
    ),
  listed: z
    .enum(['ADMIN_EMAILS', 'default'])
    .nullable()
    .describe('The setting that makes this person an admin. They cannot be changed here.'),
  lastSignInAt: z.string().nullable(),
  invitation: deliverySchema.nullable(),
});
export type Person = z.infer<typeof personSchema>;

const allMissions = z
  .boolean()
  .optional()
  .describe('Lets an operator work on every mission. A new operator starts without it.');
const personChange = z
  .object({ role: z.enum(roles).optional(), allMissions })
  .refine((change) => change.role !== undefined || change.allMissions !== undefined, {
    path: ['role'],
    ...because('field.required'),
  });
const invitation = z.object({
  role: z.enum(roles),
  allMissions,
  email: addressSchema,
  locale: z.enum(locales).default('en').describe('The language of the invitation.'),
});

async function everyone(db: Database): Promise<Person[]> {
  const found = await db
    .select()
    .from(people)
    .leftJoin(outbox, eq(outbox.personId, people.id))
    .orderBy(people.email);
  return found.flatMap(({ people: person, outbox: mail }) => {
    const role = currentRole(person);
    if (!role) return [];
    const { id, email } = person;
    const lastSignInAt = person.lastSignInAt?.toISOString() ?? null;
    const allMissions = role === 'admin' || (role === 'operator' && person.allMissions);
    return {
      id,
      email,
      role,
      allMissions,
      listed: listing(person),
      lastSignInAt,
      invitation: toDelivery(mail),
    };
  });
}

function pick(all: Person[], id: string): Person {
  const person = all.find((candidate) => candidate.id === id);
  if (!person) throw new AppError('not-found');
  return person;
}

/** Changes to people go one at a time, so that two admins cannot each remove the other. */
async function lockPeople(tx: Transaction): Promise<Person[]> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('people'))`);
  await syncListedAdmins(tx);
  return everyone(tx);
}

/** The person, if they may be given this role, or with `null` removed. */
async function changeable(tx: Transaction, id: string, role: Role | null): Promise<Person> {
  const all = await lockPeople(tx);
  const person = pick(all, id);
  const lastAdmin = all.every((other) => other === person || other.role !== 'admin');
  if (person.role === 'admin' && role !== 'admin' && lastAdmin) throw new AppError('last-admin');
  if (person.listed) throw new AppError('listed-admin', { values: { email: person.email } });
  return person;
}

async function setAllMissions(
  tx: Transaction,
  actor: Actor,
  person: Person,
  allMissions = person.allMissions,
): Promise<Person> {
  if (allMissions === person.allMissions) return person;
  if (person.role !== 'operator') throw new AppError('conflict', { key: 'staffing.onlyOperators' });
  await tx.update(people).set({ allMissions }).where(eq(people.id, person.id));
  const action = allMissions ? 'all-missions-given' : 'all-missions-taken-back';
  await recordAudit(tx, actor, action, person.email);
  return { ...person, allMissions };
}

/** Adds the person unless they already have access, and queues their invitation either way. */
export async function admit(
  tx: Transaction,
  actor: Actor,
  { email, role, locale }: { email: string; role: Role; locale: Locale },
): Promise<{ id: string; added: boolean }> {
  requireAdmin(actor);
  const known = (await lockPeople(tx)).find((person) => person.email === email);
  const id = known?.id ?? randomUUID();
  if (!known) {
    await tx.insert(people).values({ id, email, role });
    await recordAudit(tx, actor, `invited-${role}`, email);
  }
  await tx.delete(outbox).where(eq(outbox.personId, id));
  await enqueue(tx, {
    personId: id,
    message: await invitationMail(tx, email, known?.role ?? role, locale),
  });
  return { id, added: !known };
}

export async function listPeople(actor: Actor): Promise<Person[]> {
  requireAdmin(actor);
  const db = await database();
  await syncListedAdmins(db);
  return everyone(db);
}

export async function invitePerson(actor: Actor, input: unknown): Promise<Person> {
  requireAdmin(actor);
  const invited = parseInput(invitePerson.body, input);
  const db = await database();
  const person = await db.transaction(async (tx) => {
    const { id, added } = await admit(tx, actor, invited);
    if (!added) throw new AppError('already-invited', { values: { email: invited.email } });
    return setAllMissions(tx, actor, pick(await everyone(tx), id), invited.allMissions);
  });
  retryMailSoon();
  return person;
}
invitePerson.body = invitation;

export async function resendInvitation(actor: Actor, id: string): Promise<void> {
  requireAdmin(actor);
  const db = await database();
  await db.transaction(async (tx) => {
    const { email } = pick(await everyone(tx), id);
    if (!(await makeDue(tx, eq(outbox.personId, id)))) throw new AppError('nothing-to-resend');
    await recordAudit(tx, actor, 'invitation-resent', email);
  });
  retryMailSoon();
}

async function setRole(tx: Transaction, actor: Actor, id: string, role: Role): Promise<void> {
  const person = await changeable(tx, id, role);
  if (person.role === role) return;
  await tx.update(people).set({ role, allMissions: false }).where(eq(people.id, id));
  // Admins are shown only the missions and lists of a person's present role, so any kept for later would return unseen.
  await tx.delete(missionClients).where(eq(missionClients.personId, id));
  await tx.delete(missionOperators).where(eq(missionOperators.personId, id));
  await tx.delete(digListTeams).where(eq(digListTeams.personId, id));
  await noteListsLost(tx, person.email);
  await recordAudit(tx, actor, `made-${role}`, person.email);
}

/** Brings up to date, in the same transaction, what depends on a person's missions. */
type FollowUp = (tx: Transaction, personId: string) => Promise<void>;

/** Changes a person's role, whether an operator has all missions, or both. */
export async function changeRole(
  actor: Actor,
  id: string,
  input: unknown,
  follow?: FollowUp,
): Promise<Person> {
  requireAdmin(actor);
  const { role, allMissions } = parseInput(changeRole.body, input);
  const db = await database();
  return db.transaction(async (tx) => {
    if (role) await setRole(tx, actor, id, role);
    const person = await setAllMissions(tx, actor, pick(await lockPeople(tx), id), allMissions);
    await follow?.(tx, id);
    return person;
  });
}
changeRole.body = personChange;

/** Their sessions, invitation and shared missions go with them. Histories keep their address. */
export async function removePerson(
  actor: Actor,
  id: string,
  query: unknown = {},
  follow?: FollowUp,
): Promise<void> {
  requireAdmin(actor);
  const { phoneLost } = parseInput(removePerson.query, query);
  const db = await database();
  await db.transaction(async (tx) => {
    const { email } = await changeable(tx, id, null);
    await tx.delete(people).where(eq(people.id, id));
    await recordAudit(tx, actor, 'person-removed', email);
    await follow?.(tx, id);
    await (phoneLost ? shutOutPhones(tx, actor, email) : noteListsLost(tx, email));
  });
}
removePerson.query = z.object({
  phoneLost: z.stringbool().default(false).describe('Also end their right to hand in findings.'),
});
