import { readdir } from 'node:fs/promises';
import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { sql } from 'drizzle-orm';
import { listAudit } from '@/lib/access/audit';
import { listPeople } from '@/lib/access/people';
import { database, rows } from '@/lib/db';
import { sendersIdle } from '@/lib/mail';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { enquire, withCapturedLog, withMailServer } from '@/test-support/in-process';
import { exportEnquiries } from './export';
import { decideRequest, eraseEnquiry, setEnquiryState } from './handling';
import { listEnquiries } from './inbox';

withCapturedLog();
const query = async (statement) => rows(await database(), statement);

describeOnDatabases('the inbox', (kind) => {
  const mail = withMailServer();
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  beforeEach(() => query(sql`delete from enquiries`));
  const names = async (filters) => (await listEnquiries(admin, filters)).items.map((e) => e.name);
  const approve = (reference) => decideRequest(admin, reference, { decision: 'approved' });

  test('search finds words in any case and order, and takes signs literally', async () => {
    await enquire({ name: 'Мар’яна', message: 'Поле під ІЗЮМОМ, 100% (a.b)' });
    const { reference } = await enquire({
      name: 'José',
      message: '100 acb',
      email: 'j@ngo.example',
    });
    expect(await names({ q: "ізюмом мар'яна" })).toEqual(['Мар’яна']);
    expect(await names({ q: 'JOSÉ NGO' })).toEqual(['José']);
    expect(await names({ q: reference.toLowerCase() })).toEqual(['José']);
    for (const q of ['100%', 'a.b', '(']) expect(await names({ q })).toEqual(['Мар’яна']);
    for (const q of ['\\', '***=', '[ß', '_']) expect(await names({ q })).toEqual([]);
  });

  test('a reference is found however it was taken down', async () => {
    await enquire({ name: 'other' });
    await query(sql`insert into enquiries (reference, name, email, message, source, locale, state)
      values ('7K0M-91X4-B3TD', 'wanted', 'n@example.com', 'M', 'contact', 'en', 'new')`);
    const inCyrillic = '7к0м91х4';
    const typed = ['7k0m91x4b3td', '7K0M 91X4 B3TD', '(7K0M–91X4–B3TD)', '7KOM9lX4', '0M91X'];
    for (const q of [...typed, inCyrillic])
      expect([q, await names({ q })]).toEqual([q, ['wanted']]);
    expect(await names({ q: '7K0M91X4B3TE' })).toEqual([]);
  });

  test('it filters by source, state and delivery, and keeps spam out of sight', async () => {
    await enquire({ name: 'portal', source: 'client-portal' });
    await enquire({ name: 'bot', website: 'x' });
    await sendersIdle();
    mail.behaviour.replyCode = 550;
    const { reference } = await enquire({ name: 'done' });
    await setEnquiryState(admin, reference, { state: 'handled' });
    await sendersIdle();
    expect(await names({})).toEqual(['done', 'portal']);
    expect(await names({ source: 'client-portal' })).toEqual(['portal']);
    expect(await names({ state: 'spam' })).toEqual(['bot']);
    expect(await names({ delivery: 'failed' })).toEqual(['done']);
    const { counts } = await listEnquiries(admin, { source: 'contact' });
    expect(counts).toEqual({ new: 0, handled: 1, spam: 1 });
  });

  test('restored spam is mailed once, however often it is moved', async () => {
    const { reference } = await enquire({ website: 'x' });
    for (const state of ['new', 'spam', 'new']) await setEnquiryState(admin, reference, { state });
    await sendersIdle();
    expect(mail.received).toHaveLength(1);
  });

  test.each([
    [undefined, ','],
    ['semicolon', ';'],
  ])(
    'the export with separator=%s holds every page, opens in Excel and makes no formula',
    async (separator, delimiter) => {
      await query(sql`insert into enquiries (reference, name, email, message, source, locale, state)
      select 'R' || n, 'N', 'n@example.com', 'M', 'contact', 'en', 'new'
      from generate_series(1, 1001) as n`);
      await enquire({ name: '@Олена', message: '=1+1\n"two", lines; more' });
      const bytes = Buffer.from(await (await exportEnquiries(admin, { separator })).arrayBuffer());
      const data = parse(bytes, { bom: true, columns: true, delimiter });
      expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
      expect([data.length, new Set(data.map((row) => row.reference)).size]).toEqual([1002, 1002]);
      expect(data[0]).toMatchObject({ name: "'@Олена", message: '\'=1+1\n"two", lines; more' });
    },
  );

  test('erasure leaves nothing of the enquiry but its reference in the record', async () => {
    if (kind === 'embedded') process.env.SMTP_URL = '';
    const { reference } = await enquire({ name: 'Forgotten', email: 'forgotten@example.com' });
    await sendersIdle();
    await eraseEnquiry(admin, reference);
    const { items } = await listAudit(admin, {});
    const left = [await query(sql`select * from outbox`), await names({ state: 'all' }), items];
    expect(JSON.stringify(left)).not.toMatch(/forgotten/i);
    expect(items[0]).toMatchObject({ actor: admin.email, subject: reference });
    if (kind === 'embedded') expect(await readdir(`${process.env.DATA_DIR}/mail`)).toEqual([]);
  });

  test('two admins approving at once make one client and one invitation', async () => {
    const asked = { email: 'Asker@Example.com', source: 'client-portal', locale: 'uk' };
    const { reference } = await enquire(asked);
    const tries = await Promise.allSettled([approve(reference), approve(reference)]);
    await sendersIdle();
    expect(tries.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
    expect(await listPeople(admin)).toContainEqual(
      expect.objectContaining({ email: 'asker@example.com', role: 'client' }),
    );
    const invitations = mail.received.filter(({ to }) => to.includes('asker@example.com'));
    expect(invitations.map(({ text }) => text)).toEqual([expect.stringContaining('/uk/sign-in\n')]);
  });

  test('approving someone who has access keeps their role', async () => {
    const { id, email } = await createPerson('operator');
    await approve((await enquire({ email, source: 'client-portal' })).reference);
    expect((await listPeople(admin)).find((person) => person.id === id).role).toBe('operator');
  });

  test('a declined sender gets neither access nor mail', async () => {
    const { reference } = await enquire({ email: 'no@example.com', source: 'client-portal' });
    const declined = await decideRequest(admin, reference, { decision: 'declined' });
    await sendersIdle();
    expect(declined).toMatchObject({ state: 'handled', decision: 'declined' });
    expect(mail.received.flatMap(({ to }) => to)).toEqual([mail.env.CONTACT_TO]);
    expect(JSON.stringify(await listPeople(admin))).not.toContain('no@example.com');
  });

  test.each([
    [{ source: 'contact' }, 409],
    [{ source: 'client-portal', website: 'x' }, 409],
  ])('%j cannot be approved', async (fields, status) => {
    await expect(approve((await enquire(fields)).reference)).rejects.toMatchObject({ status });
  });

  test('the portal refuses an address that cannot sign in, and a stored one cannot be approved', async () => {
    const asked = { email: 'олена@приклад.укр' };
    expect(await enquire({ ...asked, source: 'client-portal' })).toMatchObject({
      status: 400,
      message: expect.stringContaining('cannot be used to sign in'),
    });
    const { reference } = await enquire(asked);
    await query(sql`update enquiries set source = 'client-portal'`);
    await expect(approve(reference)).rejects.toMatchObject({ status: 422 });
  });
});
