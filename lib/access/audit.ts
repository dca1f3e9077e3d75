import { desc, lt } from 'drizzle-orm';
import { database, type Database } from '@/lib/db';
import { auditEntries } from '@/lib/db/schema/access';
import { actorName, requireAdmin, type Actor } from './actor';

const PAGE_SIZE = 50;

export const auditActions = [
  'person-invited',
  'invitation-resent',
  'made-admin',
  'made-operator',
  'made-client',
  'person-removed',
  'link-printed',
  'request-approved',
  'request-declined',
  'enquiry-new',
  'enquiry-handled',
  'enquiry-spam',
  'enquiry-resent',
  'enquiry-erased',
  'enquiries-exported',
  'key-created',
  'key-revoked',
  'mission-shared',
  'mission-unshared',
] as const;
export type AuditAction = (typeof auditActions)[number];

export interface AuditEntry {
  id: number;
  at: string;
  actor: string;
  action: AuditAction;
  subject: string;
}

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
export async function listAudit(
  actor: Actor,
  cursor?: number,
): Promise<{ items: AuditEntry[]; next: number | null }> {
  requireAdmin(actor);
  const db = await database();
  const found = await db
    .select()
    .from(auditEntries)
    .where(cursor === undefined ? undefined : lt(auditEntries.id, cursor))
    .orderBy(desc(auditEntries.id))
    .limit(PAGE_SIZE + 1);
  const items = found
    .slice(0, PAGE_SIZE)
    .map((row) => ({ ...row, at: row.at.toISOString(), action: row.action as AuditAction }));
  return { items, next: found.length > PAGE_SIZE ? (items.at(-1)?.id ?? null) : null };
}
