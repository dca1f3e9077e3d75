import { eq } from 'drizzle-orm';
import { database, hasDatabase, type Database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { afterAnswer } from '@/lib/http/after-answer';
import { errorFields, log } from '@/lib/log';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { thread } from '@/lib/thread-state';
import {
  claimNext,
  makeDue,
  recordFailure,
  recordReceipt,
  SEND_TIMEOUT_MS,
  type Claim,
} from './outbox';
import { isPermanent, type Receipt } from './smtp';
import { sendMail } from './transport';

/** A serverless function is ended after a minute, so it stops taking more mail well before. */
const SERVERLESS_SHIFT_MS = 25_000;

const senders = processWide('mail-senders', () => ({
  running: new Set<Promise<void>>(),
  stopAt: 0,
}));

const allAtWork = (): boolean => senders.running.size >= settings().smtpConnections;

async function deliver(db: Database, claim: Claim): Promise<void> {
  const fields = { mail: claim.id, attempt: claim.attempts };
  let receipt: Receipt;
  try {
    receipt = await sendMail(claim.id, claim.message, SEND_TIMEOUT_MS, claim.deliveredTo);
  } catch (error) {
    const permanent = isPermanent(error);
    log(permanent ? 'error' : 'warn', 'mail.failed', {
      ...fields,
      permanent,
      ...errorFields(error),
    });
    return recordFailure(db, claim, { permanent, reason: (error as Error).message });
  }
  if (receipt.failure) {
    const { permanent } = receipt.failure;
    log(permanent ? 'error' : 'warn', 'mail.recipients-refused', { ...fields, permanent });
  } else log('info', 'mail.sent', fields);
  await recordReceipt(db, claim, receipt);
}

async function sendWhileDue(): Promise<void> {
  const db = await database();
  while (Date.now() < senders.stopAt) {
    const claim = await claimNext(db);
    if (!claim) return;
    // There may be more, and one slow mail must not hold up the rest.
    addSender();
    await deliver(db, claim);
  }
}

function addSender(): void {
  if (allAtWork()) return;
  const sender = sendWhileDue()
    .catch((error: unknown) => log('error', 'outbox.interrupted', errorFields(error)))
    .finally(() => senders.running.delete(sender));
  senders.running.add(sender);
}

/** Resolves when this process has no mail in hand. */
export async function sendersIdle(): Promise<void> {
  while (senders.running.size > 0) await Promise.all(senders.running);
}

/** Sends the mail that is due. A failure is recorded on its mail, and never thrown. */
export async function sendDueMail(): Promise<void> {
  senders.stopAt = settings().serverless ? Date.now() + SERVERLESS_SHIFT_MS : Infinity;
  // When all senders are at work they will come to it, and their own callers wait for them.
  if (allAtWork()) return;
  addSender();
  await sendersIdle();
}

/** Tries all waiting mail, whatever its backoff. */
export async function sendAllWaitingMail(): Promise<void> {
  await makeDue(await database(), eq(outbox.state, 'waiting'));
  await sendDueMail();
  await sendersIdle();
}

/** Sends what is due once the current request has been answered. */
export function retryMailSoon(): void {
  // A worker thread leaves its mail to the server, whose settings say how to send it.
  if (hasDatabase() && !thread.isWorker) afterAnswer('outbox', sendDueMail);
}
