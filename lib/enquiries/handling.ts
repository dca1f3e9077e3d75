import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit, type AuditAction } from '@/lib/access/audit';
import { admit } from '@/lib/access/people';
import { addressSchema } from '@/lib/access/sign-in';
import { database, type Transaction } from '@/lib/db';
import { enquiries, outbox } from '@/lib/db/schema/enquiries';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { retryMailSoon } from '@/lib/mail';
import { enqueue, makeDue } from '@/lib/mail/outbox';
import { enquiryMail } from './enquiry';
import { eraseMailFiles } from '@/lib/mail/transport';
import { getEnquiry, type InboxItem } from './inbox';
import { enquiryStates } from './limits';

export type EnquiryRow = typeof enquiries.$inferSelect;

export async function lockEnquiry(tx: Transaction, reference: string): Promise<EnquiryRow> {
  const [enquiry] = await tx
    .select()
    .from(enquiries)
    .where(eq(enquiries.reference, reference))
    .for('update');
  if (!enquiry) throw new AppError('not-found');
  return enquiry;
}

export function signInAddress({ email }: EnquiryRow): string {
  const { data } = addressSchema.safeParse(email);
  if (!data) throw new AppError('invalid', { key: 'unfitAddress', values: { email } });
  return data;
}

/** One recorded change to a locked enquiry. The record names it by reference, so erasure is whole. */
async function change(
  actor: Actor,
  reference: string,
  action: AuditAction,
  work: (tx: Transaction, enquiry: EnquiryRow) => Promise<unknown>,
): Promise<void> {
  const db = await database();
  await db.transaction(async (tx) => {
    await work(tx, await lockEnquiry(tx, reference));
    await recordAudit(tx, actor, action, reference);
  });
  retryMailSoon();
}

/** An enquiry that is restored from spam is mailed, as it would have been on arrival. */
export async function setEnquiryState(
  actor: Actor,
  reference: string,
  input: unknown,
): Promise<InboxItem> {
  requireAdmin(actor);
  const { state } = parseInput(setEnquiryState.body, input);
  await change(actor, reference, `enquiry-${state}`, async (tx, enquiry) => {
    await tx.update(enquiries).set({ state }).where(eq(enquiries.id, enquiry.id));
    if (state === 'spam' || enquiry.state !== 'spam') return;
    const itsMail = eq(outbox.enquiryId, enquiry.id);
    if (await tx.$count(outbox, itsMail)) await makeDue(tx, itsMail);
    else await enqueue(tx, { id: reference, enquiryId: enquiry.id, message: enquiryMail(enquiry) });
  });
  return getEnquiry(actor, reference);
}
setEnquiryState.body = z.object({ state: z.enum(enquiryStates) });

/** Approval makes the sender a client and invites them. A declined sender is sent nothing. */
export async function decideRequest(
  actor: Actor,
  reference: string,
  input: unknown,
): Promise<InboxItem> {
  requireAdmin(actor);
  const { decision } = parseInput(decideRequest.body, input);
  await change(actor, reference, `request-${decision}`, async (tx, enquiry) => {
    const decided = enquiry.decision === 'approved' || enquiry.decision === decision;
    if (enquiry.source !== 'client-portal' || enquiry.state === 'spam' || decided) {
      throw new AppError('not-an-open-request');
    }
    if (decision === 'approved') {
      const email = signInAddress(enquiry);
      await admit(tx, actor, { email, role: 'client', locale: enquiry.locale });
    }
    await tx
      .update(enquiries)
      .set({ decision, state: 'handled' })
      .where(eq(enquiries.id, enquiry.id));
  });
  return getEnquiry(actor, reference);
}
decideRequest.body = z.object({ decision: z.enum(['approved', 'declined']) });

export async function resendEnquiry(actor: Actor, reference: string): Promise<void> {
  requireAdmin(actor);
  await change(actor, reference, 'enquiry-resent', async (tx, { id, state }) => {
    const unsent = state !== 'spam' && (await makeDue(tx, eq(outbox.enquiryId, id)));
    if (!unsent) throw new AppError('nothing-to-resend');
  });
}

/** Deletes the enquiry and our copies of its mail. Its mission stays, and loses its contact. */
export async function eraseEnquiry(actor: Actor, reference: string): Promise<void> {
  requireAdmin(actor);
  await change(actor, reference, 'enquiry-erased', async (tx, { id, missionId }) => {
    await tx.delete(enquiries).where(eq(enquiries.id, id));
    // So that open screens stop showing the contact.
    if (missionId) {
      await tx
        .update(missions)
        .set({ revision: sql`${missions.revision} + 1` })
        .where(eq(missions.id, missionId));
    }
    await eraseMailFiles(reference);
  });
}
