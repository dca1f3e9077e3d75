import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ReceivedMail } from '@/test-support/mail-server';
import { waitFor } from '@/test-support/wait';

/** All that the SMTP server has accepted in this run, oldest first. */
export function allMail(): ReceivedMail[] {
  // What follows the last line end is empty, or still being written.
  const lines = readFileSync(process.env.E2E_MAILBOX as string, 'utf8').split('\n');
  return lines.slice(0, -1).map((line) => JSON.parse(line));
}

/** The newest mail that matches, once there is one. */
export function waitForMail(matches: (mail: ReceivedMail, index: number) => boolean) {
  return waitFor('a mail', () => allMail().findLast(matches), 30_000);
}

/** An address of a test's own, so that it shares no rate limit and no mail with another. */
export function uniqueEmail(name = 'visitor') {
  return `${name}-${randomUUID().slice(0, 8)}@example.com`;
}
