import { readFile } from 'node:fs/promises';
import { afterAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { POST as link } from '@/app/api/auth/link/route';
import { POST as signOut } from '@/app/api/auth/sign-out/route';
import { database, rows } from '@/lib/db';
import { createPerson, describeOnDatabase, describeOnDatabases } from '@/test-support/databases';
import {
  jsonRequest,
  sessionOf,
  SITE,
  spend,
  withCapturedLog,
  withMailServer,
  withSettings,
} from '@/test-support/in-process';
import { firstLink, isSignInMail } from '@/test-support/mail-server';
import { cookieOf } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { personFromHeaders } from './session';
import { printableLink } from './sign-in';

const printed = withCapturedLog();
const ask = (email, headers) => link(jsonRequest('/api/auth/link', { email }, headers));
const whoIs = (headers) => personFromHeaders(new Headers(headers));
const times = (count, call) => Promise.all(Array.from({ length: count }, (_, at) => call(at)));

describeOnDatabases('signing in', () => {
  const mail = withMailServer();
  const linkFor = async (email) => firstLink(await mail.waitFor((one) => isSignInMail(one, email)));
  const heldBack = [];
  afterAll(() => Promise.all(heldBack));
  /** It does not wait for the answer, which is held back for over a second. */
  function askForLink(email, headers?) {
    heldBack.push(ask(email, headers));
    return linkFor(email);
  }

  test('a known and an unknown address get the same answer, and only the known one mail', async () => {
    const { email } = await createPerson('operator');
    const submit = (address) =>
      link(
        new Request(`${SITE}/api/auth/link`, {
          method: 'POST',
          body: new URLSearchParams({ email: address }),
        }),
      );
    const [known, unknown] = await Promise.all(
      [` ${email.toUpperCase()} `, 'x@example.com'].map(submit),
    );
    // Each is given back the address that was typed, and nothing else differs.
    const shapeOf = ({ status, headers }) =>
      `${status} ${[...headers]}`.replace(/address=[^;]+/, '');
    expect(shapeOf(known)).toBe(shapeOf(unknown));
    expect(known.headers.get('location')).toBe('/sign-in?notice=sent');
    await linkFor(email);
    expect(mail.received.map(({ to }) => to)).toEqual([[email]]);
  });

  test('a link signs in once, even when it is pressed twice at the same moment', async () => {
    const person = await createPerson('client');
    const address = await askForLink(person.email);
    const answers = await times(2, () => spend(address));
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 401]);
    const signedIn = answers.find(({ ok }) => ok);
    expect(signedIn.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    expect(await whoIs({ cookie: cookieOf(signedIn) })).toEqual(person);
  });

  test.each([
    [14, 204],
    [16, 401],
  ])('a link that is %i minutes old is answered %i', async (minutes, status) => {
    const address = await printableLink((await createPerson('client')).email);
    const age = sql`make_interval(mins => ${minutes})`;
    await (
      await database()
    ).execute(sql`update sign_in_links set expires_at = expires_at - ${age}`);
    expect((await spend(address)).status).toBe(status);
  });

  test('the token is in no table and no log line', async () => {
    const { email } = await createPerson('client');
    const token = new URL(await askForLink(email)).searchParams.get('token');
    const db = await database();
    const tables = await rows(db, sql`select tablename from pg_tables where schemaname = 'public'`);
    for (const { tablename } of tables) {
      const content = await rows(db, sql`select * from ${sql.identifier(tablename)}`);
      expect(JSON.stringify(content)).not.toContain(token);
    }
    expect(printed.join()).not.toContain(token);
  });

  test('the link is built from SITE_URL and the page’s language, never from Host', async () => {
    process.env.SITE_URL = 'https://company.example';
    const { email } = await createPerson('client');
    const address = await askForLink(email, { host: 'other.example', 'accept-language': 'uk' });
    expect(address).toMatch(/^https:\/\/company\.example\/uk\/sign-in\/confirm\?token=\w+$/);
    expect(mail.received[0].subject).toMatch(/^Вхід/);
    expect((await spend(address)).headers.get('set-cookie')).toMatch(/^__Secure-.*; Secure/);
  });

  test('a stranger who floods an address neither fills its mailbox nor locks its owner out', async () => {
    process.env.CLIENT_IP_HEADER = 'x-real-ip';
    const { email } = await createPerson('operator');
    const withheld = () => printed.filter((line) => line.includes('link-withheld')).length;
    const settled = (count) =>
      waitFor('the requests', () => mail.received.length + withheld() === count);
    await times(12, () => ask(email, { 'x-real-ip': '192.0.2.1' }));
    await settled(12);
    expect(mail.received).toHaveLength(5);

    await ask(email, { 'x-real-ip': '192.0.2.2' });
    await times(12, (at) => ask(email, { 'x-real-ip': `198.51.100.${at}` }));
    await settled(25);
    expect(mail.received).toHaveLength(10);

    expect((await spend(firstLink(mail.received[0]))).status).toBe(204);
    await ask(email, { 'x-real-ip': '192.0.2.2' });
    await settled(26);
    expect(mail.received).toHaveLength(11);
  });

  test('requests made while mail was down do not use up the allowance', async () => {
    const { email } = await createPerson('operator');
    await mail.stop();
    await times(5, () => ask(email));
    await waitFor(
      'failures',
      () => printed.filter((line) => line.includes('not-sent')).length === 5,
    );
    await mail.start();
    expect((await spend(await askForLink(email))).status).toBe(204);
  });

  test('one network is refused after 30 requests, whatever the addresses', async () => {
    process.env.CLIENT_IP_HEADER = 'x-real-ip';
    const answers = await times(31, (at) =>
      ask(`x${at}@example.com`, { 'x-real-ip': '192.0.2.9' }),
    );
    expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
  });

  test('signing out ends the session on the server, but not when another origin asks', async () => {
    const person = await createPerson('operator');
    const session = await sessionOf(person.email);
    const from = (origin) => signOut(jsonRequest('/api/auth/sign-out', {}, { ...session, origin }));
    expect((await from('https://other.example')).status).toBe(403);
    expect(await whoIs(session)).toEqual(person);
    expect((await from(SITE)).headers.get('set-cookie')).toContain('Max-Age=0');
    expect(await whoIs(session)).toBeNull();
  });

  test('another origin cannot sign a browser in, and does not spend the link', async () => {
    const address = await printableLink((await createPerson('client')).email);
    expect((await spend(address, { origin: 'https://other.example' })).status).toBe(403);
    expect((await spend(address)).status).toBe(204);
  });

  test('an altered or expired cookie is nobody', async () => {
    const { cookie } = await sessionOf((await createPerson('admin')).email);
    expect(await whoIs({ cookie: cookie.replace(/\.[^.]+$/, '.AAAA') })).toBeNull();
    await (await database()).execute(sql`update sessions set expires_at = now() - interval '1 s'`);
    expect(await whoIs({ cookie })).toBeNull();
  });

  test('someone in ADMIN_EMAILS is an admin for as long as they are listed', async () => {
    const operator = await createPerson('operator');
    process.env.ADMIN_EMAILS = `Chief@Example.com , ${operator.email}`;
    const sessions = [await sessionOf('chief@example.com'), await sessionOf(operator.email)];
    const roles = async () => (await Promise.all(sessions.map(whoIs))).map((who) => who?.role);
    expect(await roles()).toEqual(['admin', 'admin']);
    process.env.ADMIN_EMAILS = '';
    expect(await roles()).toEqual([undefined, 'operator']);
  });
});

describeOnDatabase('embedded', 'with nothing set', () => {
  withSettings();

  test('the default admin’s link is printed in the terminal, and is not in the answer', async () => {
    const answer = await ask('admin@example.com');
    expect(await answer.text()).toBe('');
    const shown = await waitFor('the link', () => printed.join().match(/http\S+token=\w+/));
    const cookie = cookieOf(await spend(shown[0]));
    expect(await whoIs({ cookie })).toMatchObject({ email: 'admin@example.com', role: 'admin' });
    expect(await readFile(`${process.env.DATA_DIR}/auth-secret`, 'utf8')).toHaveLength(43);
  });

  test.each([
    { ADMIN_EMAILS: 'chief@example.com' },
    { ADMIN_EMAILS: 'admin@example.com' },
    { SMTP_URL: 'smtp://127.0.0.1:1', MAIL_FROM: 'a@example.com', CONTACT_TO: 'b@example.com' },
  ])('the default admin’s session ends with %j', async (env) => {
    const session = await sessionOf('admin@example.com');
    expect(await whoIs(session)).not.toBeNull();
    Object.assign(process.env, env);
    expect(await whoIs(session)).toBeNull();
  });
});

describeOnDatabase('postgres', 'with only DATABASE_URL', () => {
  withSettings();

  test('there is no default admin', async () => {
    await expect(printableLink('admin@example.com')).rejects.toMatchObject({ code: 'not-found' });
  });

  test('without AUTH_SECRET, sign-in names what it needs', async () => {
    process.env.AUTH_SECRET = '';
    const answer = await ask('someone@example.com');
    expect([answer.status, (await answer.json()).message]).toEqual([
      503,
      expect.stringContaining('AUTH_SECRET'),
    ]);
  });
});
