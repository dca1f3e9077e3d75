import { afterAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { POST as enter } from '@/app/api/auth/code/route';
import { POST as link } from '@/app/api/auth/link/route';
import { GET as session } from '@/app/api/auth/session/route';
import { serve } from '@/lib/api/router';
import { database, rows } from '@/lib/db';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import {
  jsonRequest,
  sessionOf,
  SITE,
  spend,
  withCapturedLog,
  withMailServer,
} from '@/test-support/in-process';
import { codeIn, firstLink, isSignInMail } from '@/test-support/mail-server';
import { cookieOf } from '@/test-support/server';
import { createCode, tokenForCode, TRIES_PER_CODE, TRIES_PER_DAY } from './sign-in-codes';

const printed = withCapturedLog();
const send = (email, code) => enter(jsonRequest('/api/auth/code', { email, code }));
const whoIs = async (headers) => (await session(new Request(SITE, { headers }))).json();
const guess = (db, email, count) =>
  Promise.all(Array.from({ length: count }, () => tokenForCode(db, email, 'wrong')));
const age = (db, minutes) =>
  db.execute(
    sql`update sign_in_codes set expires_at = expires_at - make_interval(mins => ${minutes})`,
  );

describeOnDatabases('signing in with a code', () => {
  const mail = withMailServer();
  const heldBack = [];
  afterAll(() => Promise.all(heldBack));
  async function mailed() {
    const { email, id } = await createPerson('operator');
    // The answer is held back for over a second, and the mail comes first.
    heldBack.push(link(jsonRequest('/api/auth/link', { email })));
    const message = await mail.waitFor((one) => isSignInMail(one, email));
    return { id, email, code: codeIn(message), link: firstLink(message) };
  }

  test('a code signs in once, typed with a space or sent twice, and that ends its link', async () => {
    const { email, code, link } = await mailed();
    const stored = await rows(await database(), sql`select * from sign_in_codes`);
    expect(JSON.stringify([stored, printed])).not.toContain(code);

    const typed = ` ${code.slice(0, 4)} ${code.slice(4)}`;
    const answers = await Promise.all([send(email.toUpperCase(), typed), send(email, typed)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 401]);
    const cookie = cookieOf(answers.find(({ ok }) => ok));
    expect((await whoIs({ cookie })).session).toMatchObject({ email, role: 'operator' });
    expect(await whoIs({})).toEqual({ session: null });
    expect((await spend(link)).status).toBe(401);
  });

  test('a used link, a wrong code, another’s code and an unknown address get one answer', async () => {
    const [used, other] = await Promise.all([mailed(), mailed()]);
    await spend(used.link);
    const answers = await Promise.all([
      send(used.email, used.code),
      send(used.email, other.code),
      send(other.email, '1'),
      send('unknown@example.com', other.code),
    ]);
    const seen = await Promise.all(answers.map(async (one) => `${one.status} ${await one.text()}`));
    expect([...new Set(seen)]).toEqual([expect.stringMatching(/^401 .*wrong-code/)]);
  });

  test.each([
    [TRIES_PER_CODE - 1, 0, 'token'],
    [TRIES_PER_CODE, 0, null],
    [0, 14, 'token'],
    [0, 16, null],
  ])(
    'after %i wrong tries at once and %i minutes, a code gives %p',
    async (tries, minutes, gives) => {
      const [db, { id, email }] = [await database(), await createPerson('operator')];
      const code = await createCode(db, id, 'token');
      await guess(db, email, tries);
      await age(db, minutes);
      expect(await tokenForCode(db, email, code)).toBe(gives);
    },
  );

  test('new mails buy no more than a day’s tries, and the pasted link still works', async () => {
    const [db, { id, email, link }] = [await database(), await mailed()];
    for (let mails = 0; mails < 7; mails++) {
      await createCode(db, id, 'token');
      await guess(db, email, 8);
    }
    const tries = sql`select sum(wrong_tries)::int from sign_in_codes where person_id = ${id}`;
    expect(await rows(db, tries)).toEqual([{ sum: TRIES_PER_DAY }]);
    const code = await createCode(db, id, 'token');
    expect(await tokenForCode(db, email, code)).toBeNull();

    expect((await send(email, link)).status).toBe(204);
    expect(await tokenForCode(db, email, code)).toBe('token');
  });

  test('a request made for one person is refused when another is signed in', async () => {
    const { email } = await createPerson('operator');
    const signedIn = await sessionOf(email);
    const ask = (sender) =>
      serve(
        new Request(`${SITE}/api/v1/missions`, { headers: { ...signedIn, 'x-sender': sender } }),
      );
    expect((await ask(email)).status).toBe(200);
    expect((await ask('earlier@example.com')).status).toBe(401);
  });
});
