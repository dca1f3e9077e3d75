import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createTransport, type SendMailOptions } from 'nodemailer';
import type { StoredMessage } from '@/lib/db/schema/enquiries';
import { log } from '@/lib/log';
import { settings } from '@/lib/settings';

export type Message = StoredMessage;

function isLoopback(smtpUrl: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/i.test(new URL(smtpUrl).hostname);
}

/** TLS is required, except on loopback or where the URL opts out. The URL's own options win. */
export function tlsOptions(smtpUrl: string): { requireTLS: boolean; ignoreTLS: boolean } {
  const query = new URL(smtpUrl).searchParams;
  const ignored = query.get('ignoreTLS') === 'true';
  const asked = query.get('requireTLS');
  const requireTLS = asked ? asked === 'true' : !ignored && !isLoopback(smtpUrl);
  // A relay on this machine often offers STARTTLS with a certificate that nobody signed.
  return { requireTLS, ignoreTLS: ignored || (!requireTLS && isLoopback(smtpUrl)) };
}

async function sendBySmtp(url: string, mail: SendMailOptions, timeoutMs: number): Promise<void> {
  const transport = createTransport({ url, ...tlsOptions(url) });
  try {
    const { rejected } = await transport.sendMail({
      ...mail,
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (rejected?.length) log('warn', 'mail.recipients-refused', { count: rejected.length });
  } finally {
    transport.close();
  }
}

// Unmarked, the bundler would take every source file named like this to be needed at run time.
const mailFolder = (): string => path.join(/* turbopackIgnore: true */ settings().dataDir, 'mail');

async function writeToFile(id: string, mail: SendMailOptions & { text: string }): Promise<void> {
  const { message } = await createTransport({ streamTransport: true, buffer: true }).sendMail(mail);
  const folder = mailFolder();
  const file = path.join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${id}.eml`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(file, message);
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

/** Resolves once the mail server has accepted the message. At the time-out it hangs up. */
export async function sendMail(id: string, message: Message, timeoutMs: number): Promise<void> {
  const { mail: means, smtpUrl, mailFrom, contactTo, siteUrl } = settings();
  const mail = {
    from: mailFrom,
    to: message.to ?? contactTo,
    replyTo: message.replyTo,
    subject: message.subject,
    text: message.text,
    messageId: `<${id}@${new URL(siteUrl).hostname}>`,
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
  if (smtpUrl) return sendBySmtp(smtpUrl, mail, timeoutMs);
  if (means === 'files') return writeToFile(id, mail);
  throw Object.assign(new Error('SMTP_URL is not set'), { code: 'ENOSMTP' });
}

/**
 * A 5xx reply is final. A refused login or TLS upgrade is not: it says nothing about this
 * message, and passes as soon as the settings are mended.
 */
export function isPermanent(error: unknown): boolean {
  const { responseCode = 0, code } = error as { responseCode?: number; code?: string };
  return responseCode >= 500 && responseCode !== 530 && code !== 'EAUTH' && code !== 'ETLS';
}
