import { isIP } from 'node:net';
import { createTransport, type SendMailOptions } from 'nodemailer';
import MailComposer from 'nodemailer/lib/mail-composer';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';

const connections = processWide('smtp-connections', () => ({
  open: 0,
  /** In order of arrival. */
  waiting: new Set<() => void>(),
}));

function takeTurn(signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      connections.waiting.delete(start);
      const busy = new Error('Every connection to the mail server stayed busy');
      reject(Object.assign(busy, { code: 'EBUSY' }));
    };
    const start = (): void => {
      signal.removeEventListener('abort', giveUp);
      connections.waiting.delete(start);
      connections.open++;
      resolve();
    };
    if (connections.open < settings().smtpConnections) return start();
    connections.waiting.add(start);
    signal.addEventListener('abort', giveUp);
  });
}

/** Runs the work once one of the SMTP_CONNECTIONS is free, unless the signal aborts first. */
async function withConnection<Result>(
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  await takeTurn(signal);
  try {
    return await work();
  } finally {
    connections.open--;
    const [next] = connections.waiting;
    next?.();
  }
}

export interface Failure {
  /** Trying again would get the same answer. */
  permanent: boolean;
  reason: string;
}

/** What became of a mail that at least one recipient has. */
export interface Receipt {
  deliveredTo: string[];
  /** Why the other recipients do not have it, if there are any. */
  failure?: Failure;
}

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

/** Strict servers refuse a greeting that is not a domain, such as `localhost` or an IP address. */
function greetingName(sender: string): string {
  const site = new URL(settings().siteUrl).hostname;
  return site.includes('.') && !isIP(site) ? site : sender.slice(sender.lastIndexOf('@') + 1);
}

/**
 * A 5xx reply is final. A refused login or TLS upgrade is not: it says nothing about this
 * message, and passes as soon as the settings are mended.
 */
export function isPermanent(error: unknown): boolean {
  const { responseCode = 0, code } = error as { responseCode?: number; code?: string };
  return responseCode >= 500 && responseCode !== 530 && code !== 'EAUTH' && code !== 'ETLS';
}

/** Sends to the recipients who are not in `deliveredTo`. It throws if none of them is accepted. */
export async function sendBySmtp(
  url: string,
  mail: SendMailOptions,
  { timeoutMs, deliveredTo }: { timeoutMs: number; deliveredTo: string[] },
): Promise<Receipt> {
  const { from, to: everyone } = new MailComposer(mail).compile().getEnvelope();
  const to = everyone.filter((address) => !deliveredTo.includes(address));
  // The one who refused it has since been taken out of CONTACT_TO.
  if (to.length === 0 && deliveredTo.length > 0) return { deliveredTo };

  const signal = AbortSignal.timeout(timeoutMs);
  const transport = createTransport({ url, name: greetingName(String(from)), ...tlsOptions(url) });
  const { accepted, rejectedErrors: refusals = [] } = await withConnection(signal, () =>
    transport.sendMail({ ...mail, envelope: { from, to }, signal }),
  ).finally(() => transport.close());

  const receipt = { deliveredTo: [...deliveredTo, ...accepted] };
  if (refusals.length === 0) return receipt;
  const reason = refusals.map(({ recipient, response }) => `${recipient}: ${response}`).join('; ');
  return { ...receipt, failure: { permanent: refusals.every(isPermanent), reason } };
}
