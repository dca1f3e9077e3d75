import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTransport, type SendMailOptions } from 'nodemailer';
import type { StoredMessage } from '@/lib/db/schema/enquiries';
import { log } from '@/lib/log';
import { settings } from '@/lib/settings';
import { writeSyncedFile } from '@/lib/sync-to-disk';
import { isPermanent, sendBySmtp, type Receipt } from './smtp';

export type Message = StoredMessage;

// Unmarked, the bundler would take every source file named like this to be needed at run time.
const mailFolder = (): string => path.join(/* turbopackIgnore: true */ settings().dataDir, 'mail');

async function writeToFile(id: string, mail: SendMailOptions & { text: string }): Promise<void> {
  const { message } = await createTransport({ streamTransport: true, buffer: true }).sendMail(mail);
  const folder = mailFolder();
  const file = path.join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${id}.eml`);
  // While the database is down, this file is all that an acknowledged enquiry has.
  writeSyncedFile(file, message as Buffer);
  const shown = `Mail to ${String(mail.to)} (${file})\nSubject: ${mail.subject}\n\n${mail.text}`;
  // A visitor's text must not be able to steer the terminal.
  console.info(`\n${shown.replace(/[^\P{Cc}\n\t]/gu, ' ')}\n`);
}

/** Deletes the `.eml` copies of a mail, where any were written. */
export async function eraseMailFiles(id: string): Promise<void> {
  const folder = mailFolder();
  const names = await readdir(folder).catch(() => []);
  const copies = names.filter((name) => name.endsWith(`-${id}.eml`));
  await Promise.all(copies.map((name) => rm(path.join(folder, name))));
}

/**
 * A domain in any script can be written in ASCII, but the part before the @ cannot. Such a header
 * needs SMTPUTF8 on every server along the way, and one that lacks it may bounce the mail later.
 */
export function fitsInHeader(address: string): boolean {
  return /^[ -~]+@/.test(address);
}

/**
 * Resolves once the mail server has accepted the message for someone who did not have it yet. At
 * the time-out it hangs up.
 */
export async function sendMail(
  id: string,
  message: Message,
  timeoutMs: number,
  deliveredTo: string[] = [],
): Promise<Receipt> {
  const { mail: means, smtpUrl, mailFrom, contactTo, siteUrl } = settings();
  const { to = contactTo, replyTo, subject, text, attachments } = message;
  const mail = {
    from: mailFrom,
    to,
    replyTo: replyTo && fitsInHeader(replyTo.address) ? replyTo : undefined,
    subject,
    text,
    attachments,
    messageId: `<${id}@${new URL(siteUrl).hostname}>`,
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
  if (smtpUrl) return sendBySmtp(smtpUrl, mail, { timeoutMs, deliveredTo });
  if (means !== 'files') throw Object.assign(new Error('SMTP_URL is not set'), { code: 'ENOSMTP' });
  await writeToFile(id, mail);
  return { deliveredTo };
}

/** With their time-outs, these end within the minute that a serverless function is given. */
const WAITS_MS = [1000, 15_000];
const TIMEOUT_MS = 10_000;

/** Retries the recipients whom the mail server put off, where there is no outbox to do it. */
export async function retryWithoutOutbox(
  id: string,
  message: Message,
  first: Receipt,
): Promise<void> {
  let receipt = first;
  for (const waitMs of WAITS_MS) {
    const { deliveredTo, failure } = receipt;
    if (!failure || failure.permanent) break;
    await sleep(waitMs);
    receipt = await sendMail(id, message, TIMEOUT_MS, deliveredTo).catch((error: Error) => ({
      deliveredTo,
      failure: { permanent: isPermanent(error), reason: error.message },
    }));
  }
  if (receipt.failure) log('error', 'mail.recipients-refused', { mail: id });
}
