import { and, count, desc, eq, lt, ne, or, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { cursorSchema } from '@/lib/access/audit';
import { database, type Database } from '@/lib/db';
import { enquiries, outbox } from '@/lib/db/schema/enquiries';
import { AppError } from '@/lib/errors/app-error';
import { because, parseInput } from '@/lib/errors/parse-input';
import { areaM2 } from '@/lib/geo/shape';
import { locales } from '@/lib/i18n/routing';
import { deliverySchema, toDelivery } from '@/lib/mail/outbox';
import { formatId } from '@/lib/records/ids';
import { geometry } from '@/lib/records/schemas/zone';
import { enquirySources, enquiryStates } from './limits';

export const inboxItem = z.object({
  reference: z.string(),
  name: z.string(),
  email: z.string(),
  message: z.string(),
  phone: z.string().nullable(),
  place: z
    .string()
    .nullable()
    .describe('A cadastral number, or words that say where the field is.'),
  field: geometry.nullable(),
  areaM2: z.number().nullable().describe('Of the field.'),
  missionId: z.string().nullable().describe('The mission that was made from it.'),
  shared: z.boolean().describe('That mission is shared with the sender.'),
  source: z.enum(enquirySources),
  locale: z.enum(locales),
  state: z.enum(enquiryStates),
  decision: z.enum(['approved', 'declined']).nullable(),
  receivedAt: z.string(),
  delivery: deliverySchema
    .nullable()
    .describe('The mail to CONTACT_TO. Spam has none, unless it was sent earlier.'),
});
export type InboxItem = z.infer<typeof inboxItem>;

export const inboxFilters = z.object({
  q: z
    .string()
    .trim()
    .max(300)
    .refine((text) => !/[\0\p{Cs}]/u.test(text), because('field.control'))
    .optional()
    .describe(
      'Words that must all occur in the reference, name, address, phone, place or message.',
    ),
  source: z.enum(enquirySources).optional(),
  state: z
    .enum([...enquiryStates, 'all'])
    .optional()
    .describe('Without it, all but spam.'),
  delivery: deliverySchema.shape.state.optional(),
});
export type InboxFilters = z.infer<typeof inboxFilters>;

export const inboxQuery = inboxFilters.extend({
  cursor: cursorSchema.optional(),
  limit: z.coerce.number().int().min(1).max(500).default(25),
});

export const inboxPage = z.object({
  items: z.array(inboxItem),
  next: z.string().nullable(),
  counts: z
    .record(z.enum(enquiryStates), z.number())
    .describe('How many in each state match the other filters.'),
});
export type InboxPage = z.infer<typeof inboxPage>;

/** Both cases are spelt out, as ILIKE folds Cyrillic only under some database locales. */
function anyCase(word: string): string {
  return [...word]
    .map((letter) => {
      const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()]);
      if (cases.size > 1) return `(?:${[...cases].join('|')})`;
      return /['’ʼ]/.test(letter) ? "['’ʼ]" : letter.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
    })
    .join('');
}

/** Letters that are typed for a reference's own: by ear, by eye, or on a Cyrillic keyboard. */
const lookalikes = new Map(
  'O0 I1 L1 О0 І1 АA ВB СC ЕE НH КK МM РP ТT ХX УY'
    .split(' ')
    .map(([typed, meant]) => [typed, meant]),
);

/** Matches a reference, or four or more of its characters, whatever is typed between them. */
function inReference(word: string): SQL | undefined {
  const letters = word.toUpperCase().match(/[\p{L}\d]/gu) ?? [];
  if (letters.length < 4) return undefined;
  const plain = letters.map((letter) => lookalikes.get(letter) ?? letter).join('');
  return sql`strpos(replace(${enquiries.reference}, '-', ''), ${plain}) > 0`;
}

/** Matches a phone or cadastral number, or four or more of its digits, however either is spaced. */
function inNumbers(word: string): SQL | undefined {
  const digits = word.replace(/[-+().:]/g, '');
  if (!/^\d{4,}$/.test(digits)) return undefined;
  const numbers = sql`concat_ws('|', ${enquiries.phone}, ${enquiries.place})`;
  return sql`strpos(translate(${numbers}, '-+().: ', ''), ${digits}) > 0`;
}

const isShared = sql<boolean>`exists (
  select from mission_clients c join people p on p.id = c.person_id
  where c.mission_id = enquiries.mission_id and p.email = lower(enquiries.email))`;

/** Unsent mail about spam is held back, so it is shown as neither waiting nor failed. */
const itsMail = and(
  eq(outbox.enquiryId, enquiries.id),
  or(ne(enquiries.state, 'spam'), eq(outbox.state, 'sent')),
);

function matching({ q, source, state, delivery }: InboxFilters): SQL | undefined {
  const { reference, name, email, phone, place, message } = enquiries;
  const text = sql`concat_ws(' ', ${reference}, ${name}, ${email}, ${phone}, ${place}, ${message})`;
  return and(
    ...(q ? q.split(/\s+/) : []).map((word) =>
      or(sql`${text} ~ ${anyCase(word)}`, inReference(word), inNumbers(word)),
    ),
    source && eq(enquiries.source, source),
    delivery && eq(outbox.state, delivery),
    state === undefined ? ne(enquiries.state, 'spam') : undefined,
    state && state !== 'all' ? eq(enquiries.state, state) : undefined,
  );
}

async function readPage(
  db: Database,
  where: SQL | undefined,
  limit: number,
): Promise<Omit<InboxPage, 'counts'>> {
  const found = await db
    .select({ enquiries, outbox, shared: isShared })
    .from(enquiries)
    .leftJoin(outbox, itsMail)
    .where(where)
    .orderBy(desc(enquiries.id))
    .limit(limit + 1);
  const items = found.slice(0, limit).map(({ enquiries: row, outbox: mail, shared }) =>
    inboxItem.parse({
      ...row,
      areaM2: row.field && areaM2(row.field),
      missionId: row.missionId && formatId('mission', row.missionId),
      shared,
      receivedAt: row.receivedAt.toISOString(),
      delivery: toDelivery(mail),
    }),
  );
  return { items, next: found.length > limit ? String(found[limit - 1]?.enquiries.id) : null };
}

/** A page of enquiries, newest first. */
export async function pageOfEnquiries(
  actor: Actor,
  query: unknown,
): Promise<Omit<InboxPage, 'counts'>> {
  requireAdmin(actor);
  const { cursor, limit, ...filters } = parseInput(listEnquiries.query, query);
  const older = cursor ? lt(enquiries.id, Number(cursor)) : undefined;
  return readPage(await database(), and(matching(filters), older), limit);
}

export async function listEnquiries(actor: Actor, query: unknown): Promise<InboxPage> {
  const page = await pageOfEnquiries(actor, query);
  const db = await database();
  const totals = await db
    .select({ state: enquiries.state, total: count() })
    .from(enquiries)
    .leftJoin(outbox, itsMail)
    .where(matching({ ...parseInput(inboxFilters, query), state: 'all' }))
    .groupBy(enquiries.state);
  const counts = { new: 0, handled: 0, spam: 0 };
  for (const { state, total } of totals) counts[state] = total;
  return { ...page, counts };
}
listEnquiries.query = inboxQuery;

export async function getEnquiry(actor: Actor, reference: string): Promise<InboxItem> {
  requireAdmin(actor);
  const { items } = await readPage(await database(), eq(enquiries.reference, reference), 1);
  if (!items[0]) throw new AppError('not-found');
  return items[0];
}
