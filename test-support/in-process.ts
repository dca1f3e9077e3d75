import { afterAll, afterEach, beforeAll, beforeEach, jest } from '@jest/globals';
import { POST as confirm } from '@/app/api/auth/confirm/route';
import { POST as contact } from '@/app/api/contact/route';
import { printableLink } from '@/lib/access/sign-in';
import { sendersIdle } from '@/lib/mail';
import { startMailServer, type MailServer } from './mail-server';
import { cookieOf } from './server';

export const SITE = 'http://localhost:3000';

/** A request for a route handler that is called directly. */
export function jsonRequest(path: string, body: unknown, headers: Record<string, string> = {}) {
  return new Request(SITE + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}

/** Sets variables for the enclosing suite, and takes back whatever a test changes. */
export function withSettings(env: Record<string, string> = {}) {
  let before: NodeJS.ProcessEnv;
  beforeEach(() => {
    before = { ...process.env };
    Object.assign(process.env, env);
  });
  afterEach(() => {
    process.env = before;
  });
}

/** A real SMTP server that the application sends to, empty and well-behaved at each test. */
export function withMailServer() {
  const mail = {} as MailServer;
  // Before the settings are taken back, or mail still in hand would be written under `.data`.
  afterEach(sendersIdle);
  withSettings();
  beforeAll(async () => void Object.assign(mail, await startMailServer()));
  beforeEach(async () => {
    Object.assign(process.env, mail.env);
    await mail.reset();
  });
  afterAll(() => mail.stop());
  return mail;
}

/** Collects what the application prints during each test, in place of showing it. */
export function withCapturedLog() {
  const lines: string[] = [];
  beforeEach(() => {
    lines.length = 0;
    for (const level of ['info', 'warn', 'error'] as const) {
      jest.spyOn(console, level).mockImplementation((...parts) => void lines.push(parts.join(' ')));
    }
  });
  afterAll(() => void jest.restoreAllMocks());
  return lines;
}

export function spend(link: string, headers?: Record<string, string>) {
  const token = new URL(link).searchParams.get('token');
  return confirm(jsonRequest('/api/auth/confirm', { token }, headers));
}

/** The headers of a real session for someone who has access. */
export async function sessionOf(email: string) {
  return { cookie: cookieOf(await spend(await printableLink(email))) };
}

let visitors = 0;

/** Posts a valid enquiry from a new address, with whatever the test changes. */
export async function enquire(fields: object = {}, headers?: Record<string, string>) {
  const email = `visitor-${++visitors}@example.com`;
  const body = { name: 'Visitor', email, message: 'Hello', source: 'contact', ...fields };
  const response = await contact(jsonRequest('/api/contact', body, headers));
  return { status: response.status, headers: response.headers, ...(await response.json()) };
}
