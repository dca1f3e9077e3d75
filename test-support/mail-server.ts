import { isAscii } from 'node:buffer';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { waitFor } from './wait';

export interface ReceivedMail {
  /** The envelope's recipients. */
  to: string[];
  /** The name that the client gave in EHLO. */
  greeting: string;
  from?: string;
  replyTo?: { name: string; address?: string };
  messageId?: string;
  subject: string;
  text: string;
  /** Their file names. */
  attachments: (string | null)[];
}

export function firstLink(mail: ReceivedMail): string {
  const link = mail.text.match(/https?:\/\/\S+/)?.[0];
  if (!link) throw new Error(`No link in the mail "${mail.subject}"`);
  return link;
}

/** The code of a sign-in mail, which stands on a line of its own. */
export const codeIn = (mail: ReceivedMail) => mail.text.match(/^\d+$/m)?.[0] as string;

export const isSignInMail = (mail: ReceivedMail, email: string) =>
  mail.to.includes(email) && mail.text.includes('/sign-in/confirm');

async function parse(raw: Buffer, to: string[], greeting: string): Promise<ReceivedMail> {
  const {
    from,
    replyTo,
    messageId,
    subject = '',
    text = '',
    attachments,
  } = await PostalMime.parse(raw);
  return {
    to,
    greeting,
    from: from?.address,
    replyTo: replyTo?.[0],
    messageId,
    subject,
    text,
    attachments: attachments.map(({ filename }) => filename),
  };
}

const refusal = (responseCode: number, text = 'Refused by test') =>
  Object.assign(new Error(text), { responseCode });

interface Behaviour {
  replyCode?: number;
  /** The reply to RCPT TO, by address. */
  recipientCodes?: Record<string, number>;
  beforeReply?: () => Promise<unknown>;
}

/**
 * A real SMTP server on loopback, which can be made to refuse, stall or go away. Like a strict one,
 * it offers no SMTPUTF8 and refuses headers that would need it.
 */
export async function startMailServer(onMail?: (mail: ReceivedMail) => void) {
  const received: ReceivedMail[] = [];
  /** Every message that was offered, accepted or not. */
  const offered: ReceivedMail[] = [];
  const behaviour: Behaviour = {};
  let server: SMTPServer | undefined;
  let port = 0;

  async function start() {
    if (server) return;
    server = new SMTPServer({
      authOptional: true,
      disabledCommands: ['STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 1,
      hideSMTPUTF8: true,
      onRcptTo({ address }, _session, reply) {
        const code = behaviour.recipientCodes?.[address];
        reply(code ? refusal(code) : undefined);
      },
      async onData(stream, { envelope, hostNameAppearsAs }, reply) {
        const { replyCode, beforeReply } = behaviour;
        const to = envelope.rcptTo.map(({ address }) => address);
        const raw = await buffer(stream);
        const mail = await parse(raw, to, String(hostNameAppearsAs));
        offered.push(mail);
        if (!isAscii(raw.subarray(0, raw.indexOf('\r\n\r\n')))) {
          return reply(refusal(550, 'Headers must be ASCII'));
        }
        await beforeReply?.();
        if (replyCode) return reply(refusal(replyCode));
        received.push(mail);
        onMail?.(mail);
        reply();
      },
    });
    // A client that is killed resets its connection.
    server.on('error', () => undefined);
    await once(server.listen(port, '127.0.0.1'), 'listening');
    port = (server.server.address() as AddressInfo).port;
  }

  async function stop() {
    const closing = server;
    server = undefined;
    if (closing) await new Promise<void>((resolve) => closing.close(resolve));
  }

  await start();
  return {
    /** The settings that point the application at this server. */
    env: {
      SMTP_URL: `smtp://127.0.0.1:${port}`,
      MAIL_FROM: 'website@company.example',
      CONTACT_TO: 'office@company.example',
    },
    received,
    offered,
    behaviour,
    start,
    stop,
    /** Takes mail in but does not answer, until the function that this returns is called. */
    holdReplies() {
      let release: () => void;
      const held = new Promise<void>((resolve) => (release = resolve));
      behaviour.beforeReply = () => held;
      return () => release();
    },
    /** Back to an empty, well-behaved server. */
    async reset() {
      received.length = offered.length = 0;
      behaviour.replyCode = behaviour.recipientCodes = behaviour.beforeReply = undefined;
      await start();
    },
    waitFor: (matches: (mail: ReceivedMail) => boolean, timeoutMs?: number) =>
      waitFor('a mail', () => received.findLast(matches), timeoutMs),
  };
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;
