import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { GET as askSession } from '@/app/api/auth/session/route';
import { POST as signOut } from '@/app/api/auth/sign-out/route';
import { POST as askReceipt } from '@/app/api/receipts/route';
import { listHolders, reportLostPhone } from '@/lib/access/hand-in';
import { forgetExpired } from '@/lib/access/housekeeping';
import { changeRole, removePerson } from '@/lib/access/people';
import { printableLink } from '@/lib/access/sign-in';
import { database } from '@/lib/db';
import { outbox } from '@/lib/db/schema/enquiries';
import { sendersIdle } from '@/lib/mail';
import { listFindings } from '@/lib/survey/features/digs/findings/read';
import { setGiven } from '@/lib/survey/features/digs/lists/teams';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { jsonRequest, sessionOf, SITE, spend, withCapturedLog } from '@/test-support/in-process';
import { plainPicture } from '@/test-support/pictures';
import { decideFinding, reviewTarget } from '@/test-support/verdicts';
import { serve } from './router';

describeOnOneDatabase('handing in findings late', () => {
  withCapturedLog();
  afterEach(sendersIdle);
  let admin, picture;
  beforeAll(async () => {
    admin = await createPerson('admin');
    picture = await plainPicture(8, 8).jpeg().toBuffer();
  });
  const run = async (query) => (await database()).execute(query);

  async function call(headers, method, path, body?) {
    const sent = Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const response = await serve(
      new Request(`${SITE}/api/v1${path}`, { method, headers, body: sent }),
    );
    return { status: response.status, json: await response.json() };
  }

  async function goOut(role = 'team') {
    const person = await createPerson(role);
    const field = await planDigs(admin, role === 'team' ? [person] : [], { a: [0, 0], b: [9, 0] });
    const phone = { ...(await sessionOf(person.email)), 'x-sender': person.email };
    const send = (ref, outcome, more = {}, headers = phone) =>
      call(headers, 'POST', `/targets/${field.ids[ref]}/findings`, {
        ...{ id: randomUUID(), outcome, listId: field.list.id, by: person.email },
        ...more,
      });
    const stored = async () => (await listFindings(admin, field.id)).items;
    return { ...field, person, phone, send, stored };
  }

  const expire = ({ person }) =>
    run(
      sql`update sessions set expires_at = now() - interval '1 day' where person_id = ${person.id}`,
    );
  const endings = [
    ['the list was taken back', ({ list, person }) => setGiven(admin, list.id, person.id, false)],
    ['the sign-in expired', expire],
    ['the expired sign-in was deleted', (trip) => expire(trip).then(forgetExpired)],
    ['signing out', ({ phone }) => signOut(jsonRequest('/api/auth/sign-out', {}, phone))],
    ['the person was removed', ({ person }) => removePerson(admin, person.id)],
    [
      'the person became a client',
      ({ person }) => changeRole(admin, person.id, { role: 'client' }),
    ],
  ];

  test.each(endings)(
    'after %s, the old cookie hands in for 30 days and reads nothing',
    async (_name, end) => {
      const trip = await goOut();
      const { phone, list, person } = trip;
      await end(trip);

      const id = randomUUID();
      const receipt = { id, receivedAt: expect.any(String) };
      expect(await trip.send('a', 'ordnance', { id })).toEqual({ status: 201, json: receipt });
      expect(await trip.send('a', 'ordnance', { id })).toEqual({ status: 200, json: receipt });
      const photo = await call(phone, 'POST', `/findings/${id}/photos`, picture);
      await trip.send('b', 'scrap');
      const item = { id: randomUUID(), outcome: 'removed', ...trip.metres(40, 0) };
      await call({ cookie: phone.cookie }, 'POST', `/dig-lists/${list.id}/findings`, item);
      expect(await trip.stored()).toMatchObject([
        { stands: true, sentBy: person.email, photos: [photo.json.photo] },
        { state: 'queued', holds: ['late'] },
        { state: 'queued', holds: ['late'] },
      ]);
      expect([await trip.status('a'), await trip.status('b')]).toEqual(['CONFIRMED', 'UNREVIEWED']);

      for (const path of [
        `/dig-lists/${list.id}`,
        `/targets/${trip.ids.a}`,
        `/missions/${trip.id}/findings`,
        `/findings/${id}/photos/${photo.json.photo}`,
      ])
        expect([401, 404]).toContain((await call(phone, 'GET', path)).status);

      async function age(days) {
        const by = sql`make_interval(days => ${days})`;
        await run(
          sql`update held_lists set held_until = held_until - ${by} where email = ${person.email}`,
        );
        await run(
          sql`update ended_sessions set ended_at = ended_at - ${by} where email = ${person.email}`,
        );
      }
      await age(28);
      expect((await trip.send('b', 'nothing')).status).toBe(201);
      await age(3);
      expect([401, 404]).toContain((await trip.send('b', 'ordnance')).status);
    },
  );

  test('the browser keeps the cookie for as long as it can hand in', async () => {
    const response = await spend(await printableLink(admin.email));
    expect(response.headers.get('set-cookie')).toContain(`Max-Age=${37 * 86_400}`);
  });

  test('late ordnance reopens a completed mission and is mailed, and a late removal does not end it', async () => {
    const trip = await goOut();
    for (const id of Object.values(trip.ids))
      await reviewTarget(admin, id, { status: 'CONFIRMED' });
    await run(sql`update missions set status = 'ACTIVE' where status <> 'COMPLETE'`);
    await updateMission(admin, trip.id, { status: 'COMPLETE' });
    await removePerson(admin, trip.person.id);

    const { id } = (await trip.send('a', 'ordnance')).json;
    await trip.send('a', 'removed', { removes: id });
    await trip.send('a', 'inaccessible');
    expect((await getMission(admin, trip.id)).status).toBe('ACTIVE');
    const mails = JSON.stringify(await (await database()).select().from(outbox));
    expect(mails).toContain(`Live ordnance reported in ${trip.id}`);

    const [, removal, unsearched] = await trip.stored();
    await decideFinding(admin, unsearched.id, { decision: 'accept', note: 'Seen' });
    expect(await trip.stored()).toMatchObject([
      { stands: true },
      { state: 'queued' },
      { state: 'noted' },
    ]);
    expect(await trip.status('a')).toBe('CONFIRMED');
    await decideFinding(admin, removal.id, { decision: 'accept', note: 'Asked the team' });
    expect(await trip.status('a')).toBe('REMOVED');
  });

  test('an ended sign-in reaches no later list, nobody else’s finding, and no other name', async () => {
    const trip = await goOut();
    const theirs = await trip.find(admin, 'a', 'nothing');
    await signOut(jsonRequest('/api/auth/sign-out', {}, trip.phone));
    const later = await planDigs(admin, [trip.person], { a: [0, 0] });
    const report = { id: randomUUID(), outcome: 'ordnance' };
    const statuses = [
      await call(trip.phone, 'POST', `/targets/${later.ids.a}/findings`, report),
      await call(trip.phone, 'POST', `/findings/${theirs.id}/photos`, picture),
      await trip.send('a', 'ordnance', {}, { ...trip.phone, 'x-sender': admin.email }),
      await trip.send(
        'a',
        'ordnance',
        {},
        { cookie: trip.phone.cookie.replace(/\.[^.]+$/, '.AA') },
      ),
      await trip.send('a', 'ordnance', {}, { ...trip.phone, origin: 'https://other.example' }),
    ].map(({ status }) => status);
    expect(statuses).toEqual([404, 404, 401, 401, 403]);
  });

  test('a pass hands in under its owner’s name while another person is signed in, and reads nothing', async () => {
    const trip = await goOut();
    const answer = await askSession(new Request(SITE, { headers: trip.phone }));
    const pass = { 'x-hand-in-pass': answer.headers.get('x-hand-in-pass') };
    const shared = { ...trip.phone, ...pass, ...(await sessionOf(admin.email)) };
    expect(Object.keys((await trip.send('a', 'ordnance', {}, shared)).json)).toEqual([
      'id',
      'receivedAt',
    ]);
    expect(await trip.stored()).toMatchObject([{ sentBy: trip.person.email }]);
    expect((await call(pass, 'GET', `/dig-lists/${trip.list.id}`)).status).toBe(401);
  });

  test('staff hand in only on lists that their field app copied', async () => {
    const [copied, unseen] = [await goOut('operator'), await goOut('operator')];
    await call(copied.phone, 'GET', `/dig-lists/${copied.list.id}`);
    await call({ cookie: unseen.phone.cookie }, 'GET', `/dig-lists/${unseen.list.id}`);
    for (const trip of [copied, unseen]) await expire(trip);
    expect((await copied.send('a', 'ordnance')).status).toBe(201);
    expect((await unseen.send('a', 'ordnance')).status).toBe(401);
  });

  test('an admin shuts out a lost phone when removing its owner, later, or without removing them', async () => {
    const [now, later, kept] = [await goOut(), await goOut(), await goOut()];
    await removePerson(admin, now.person.id, { phoneLost: 'true' });
    await removePerson(admin, later.person.id);
    expect(await listHolders(admin)).toContainEqual({
      email: later.person.email,
      lists: [later.list.id],
    });
    for (const { person } of [later, kept]) await reportLostPhone(admin, { email: person.email });

    for (const trip of [now, later, kept])
      expect((await trip.send('a', 'ordnance')).status).toBe(401);
    const newPhone = await sessionOf(kept.person.email);
    expect((await kept.send('a', 'scrap', {}, newPhone)).json.targetStatus).toBe('DISMISSED');
  });

  test('a phone with no sign-in learns that a finding arrived only by stating all of it', async () => {
    const trip = await goOut();
    const finding = {
      id: randomUUID(),
      outcome: 'ordnance',
      at: new Date().toISOString(),
      note: 'Tail',
    };
    const ask = async (body) => (await askReceipt(jsonRequest('/api/receipts', body))).json();
    expect((await ask(finding)).received).toBe(false);
    await trip.find(admin, 'a', 'ordnance', finding);
    expect(await ask(finding)).toEqual({ received: true, photos: 0 });
    for (const other of [{ note: 'Fuze' }, { at: null }])
      expect((await ask({ ...finding, ...other })).received).toBe(false);
  });
});
