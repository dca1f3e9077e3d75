import { desc, lt } from 'drizzle-orm';
import { z } from 'zod';
import { database, type Database } from '@/lib/db';
import { auditEntries } from '@/lib/db/schema/access';
import { parseInput } from '@/lib/errors/parse-input';
import { actorName, requireAdmin, type Actor } from './actor';

const PAGE_SIZE = 25;

export const cursorSchema = z.string().regex(/^\d{1,15}$/);

const auditActions = [
  'invited-admin',
  'invited-operator',
  'invited-client',
  'invited-team',
  'invitation-resent',
  'made-admin',
  'made-operator',
  'made-client',
  'made-team',
  'person-removed',
  'link-printed',
  'request-approved',
  'request-declined',
  'enquiry-new',
  'enquiry-handled',
  'enquiry-spam',
  'enquiry-resent',
  'enquiry-mission',
  'enquiry-erased',
  'enquiries-exported',
  'key-created',
  'key-revoked',
  'mission-shared',
  'mission-unshared',
  'mission-given',
  'mission-taken-back',
  'all-missions-given',
  'all-missions-taken-back',
  'overlap-approved',
  'overlap-withdrawn',
  'list-given',
  'list-taken-back',
  'phone-lost',
] as const;
export type AuditAction = (typeof auditActions)[number];

export const auditQuery = z.object({ cursor: cursorSchema.optional() });
export const auditPage = z.object({
  items: z.array(
    z.object({
      id: z.number(),
      at: z.string(),
      actor: z.string(),
      action: z.enum(auditActions),
      subject: z.string(),
    }),
  ),
  next: z.string().nullable(),
});
export type AuditPage = z.infer<typeof auditPage>;

/** Records who did what. Pass the transaction that makes the change, so both or neither is kept. */
export async function recordAudit(
  tx: Database,
  actor: Actor | 'server',
  action: AuditAction,
  subject: string,
): Promise<void> {
  const name = actor === 'server' ? actor : actorName(actor);
  await tx.insert(auditEntries).values({ actor: name, action, subject });
}

/** A page of the record, newest first. */
export async function listAudit(actor: Actor, query: unknown): Promise<AuditPage> {
  requireAdmin(actor);
  const { cursor } = parseInput(listAudit.query, query);
  const db = await database();
  const found = await db
    .select()
    .from(auditEntries)
    .where(cursor ? lt(auditEntries.id, Number(cursor)) : undefined)
    .orderBy(desc(auditEntries.id))
    .limit(PAGE_SIZE + 1);
  const items = found
    .slice(0, PAGE_SIZE)
    .map((row) => ({ ...row, at: row.at.toISOString(), action: row.action as AuditAction }));
  return { items, next: found.length > PAGE_SIZE ? String(items.at(-1)?.id) : null };
}
listAudit.query = auditQuery;
