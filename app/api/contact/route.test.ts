import { readdir, readFile } from 'node:fs/promises';
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { sendersIdle } from '@/lib/mail';
import { describeOnDatabase, describeOnDatabases } from '@/test-support/databases';
import {
  enquire,
  SITE,
  withCapturedLog,
  withMailServer,
  withSettings,
} from '@/test-support/in-process';
import { withShortLimits } from '@/test-support/time-limits';
import { waitFor } from '@/test-support/wait';
import { POST } from './route';

const printed = withCapturedLog();
const newEmail = () => `${randomUUID()}@example.com`;
const query = async (statement) => rows(await database(), statement);
const post = (body) =>
  POST(new Request(`${SITE}/api/contact`, { method: 'POST', body, duplex: 'half' }));

async function statuses(count, call) {
  const answers = await Promise.all(Array.from({ length: count }, (_, at) => call(at)));
  return answers.map(({ status }) => status).sort();
}

/** What holds in every way of running. */
function takesEnquiries(mail) {
  test('the company gets the message from its own address, and the visitor gets nothing', async () => {
    const message = 'Поле біля Ізюма.\r\n.\r\nBcc: x@example.com {name} <b>é</b>';
    const name = ' Мар’яна O\'Néill, "PhD" <x@example.com> ';
    const fields = { name, email: " o'neill@example.com ", message, source: 'client-portal' };
    const { status, reference } = await enquire(fields);
    await sendersIdle();
    expect(status).toBe(200);
    expect(mail.received).toEqual([
      expect.objectContaining({
        to: [mail.env.CONTACT_TO],
        from: mail.env.MAIL_FROM,
        replyTo: { name: name.trim(), address: "o'neill@example.com" },
        subject: `[client-portal] Access request from ${name.trim()} (${reference})`,
        text: expect.stringContaining(message.replaceAll('\r', '')),
      }),
    ]);
    expect(printed.map((line) => JSON.parse(line).event)).toContain('enquiry.accepted');
    expect(printed.join()).not.toMatch(/Ізюма|neill/i);
  });

  test('a survey request’s mail carries its phone and its whole field', async () => {
    const field = JSON.parse(
      '{"type":"Polygon","coordinates":[[[37,49],[37.01,49],[37.01,49.01],[37,49]]]}',
    );
    const sent = { source: 'survey-request', field, phone: '067 123 45 67' };
    const { reference } = await enquire(sent);
    await sendersIdle();
    const [{ text, attachments }] = mail.received;
    expect(text).toContain(sent.phone);
    expect(text).toContain(JSON.stringify(field));
    expect(attachments).toEqual([`${reference}.geojson`]);
  });

  test('a double click is one enquiry, and the same key with edited text is another', async () => {
    const email = newEmail();
    const headers = { 'idempotency-key': randomUUID() };
    const repeats = await Promise.all(
      Array.from({ length: 12 }, () => enquire({ email }, headers)),
    );
    const edited = await enquire({ email, message: 'Hello again' }, headers);
    await sendersIdle();
    expect(new Set(repeats.map(({ status, reference }) => status + reference)).size).toBe(1);
    expect(edited.reference).not.toBe(repeats[0].reference);
    expect(mail.received).toHaveLength(2);
  });

  test('the eleventh from one email address is refused, whatever its case', async () => {
    const email = newEmail();
    expect(await statuses(12, () => enquire({ email }))).toEqual([
      ...Array(10).fill(200),
      429,
      429,
    ]);
    const { code, headers } = await enquire({ email: email.toUpperCase() });
    expect(code).toBe('rate-limited');
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(400);
    expect(Number(headers.get('retry-after'))).toBeLessThanOrEqual(600);
  });

  test('the eleventh from one IP address is refused, and its neighbour is not', async () => {
    process.env.CLIENT_IP_HEADER = 'X-Real-IP';
    const from = (ip) => enquire({}, { 'x-real-ip': ip });
    expect(await statuses(11, () => from('192.0.2.7'))).toEqual([...Array(10).fill(200), 429]);
    expect((await from('192.0.2.8')).status).toBe(200);
  });

  test('visitors whose address is unknown do not share an allowance', async () => {
    const untrusted = { 'x-forwarded-for': '192.0.2.7' };
    expect(await statuses(12, () => enquire({}, untrusted))).toEqual(Array(12).fill(200));
  });
}

describeOnDatabases('POST /api/contact', () => {
  const mail = withMailServer();
  takesEnquiries(mail);

  test('an allowance comes back after ten minutes, and no address is kept in the clear', async () => {
    const email = newEmail();
    await statuses(10, () => enquire({ email }));
    expect(JSON.stringify(await query(sql`select * from rate_limits`))).not.toMatch(/192\.0|@/);
    await query(sql`update rate_limits set hits = array(select unnest(hits) - interval '10 min')`);
    expect((await enquire({ email })).status).toBe(200);
  });

  test('a filled honeypot is answered as usual, filed under spam and not mailed', async () => {
    const { status, reference } = await enquire({ website: 'https://spam.example' });
    await sendersIdle();
    const stored = await query(sql`select state from enquiries where reference = ${reference}`);
    expect([status, stored, mail.received]).toEqual([200, [{ state: 'spam' }], []]);
  });

  test('an enquiry whose mail cannot be queued is not half stored, and goes by mail', async () => {
    await query(sql`alter table outbox add constraint broken check (false) not valid`);
    const { status, reference } = await enquire();
    await waitFor('the copy to fail', () => printed.join().includes('enquiry.copy.failed'));
    await query(sql`alter table outbox drop constraint broken`);
    expect([status, mail.received.length]).toEqual([200, 1]);
    expect(await query(sql`select 1 from enquiries where reference = ${reference}`)).toEqual([]);
  });
});

describeOnDatabase('embedded', 'POST /api/contact with no SMTP_URL', () => {
  test('the mail becomes an .eml file, and is printed without control characters', async () => {
    const { reference } = await enquire({ message: 'Plain \u001b[2J words' });
    await sendersIdle();
    const folder = `${process.env.DATA_DIR}/mail`;
    const [file] = await readdir(folder);
    expect(await readFile(`${folder}/${file}`, 'utf8')).toContain(`Reference: ${reference}`);
    expect(printed.join()).toContain('Plain  [2J words');
  });
});

describe('POST /api/contact on a serverless host with only mail set', () => {
  const mail = withMailServer();
  withSettings({ VERCEL: '1', DATABASE_URL: '' });
  takesEnquiries(mail);

  test.each([451, 550])('a %i from the mail server is a 503, and can be retried', async (code) => {
    const again = [{ email: newEmail() }, { 'idempotency-key': 'one' }];
    mail.behaviour.replyCode = code;
    for (let attempt = 0; attempt < 11; attempt++) {
      expect(await enquire(...again)).toMatchObject({ status: 503, code: 'not-delivered' });
    }
    mail.behaviour.replyCode = undefined;
    expect([(await enquire(...again)).status, mail.received.length]).toEqual([200, 1]);
  });

  test('a mail server that is down, never replies or is not set gives 503', async () => {
    mail.holdReplies();
    const isAnswerLimit = (ms) => ms > 10_000 && ms <= 15_000;
    expect((await withShortLimits(isAnswerLimit, enquire)).status).toBe(503);
    await mail.stop();
    expect((await enquire()).status).toBe(503);
    process.env.SMTP_URL = '';
    expect((await enquire()).status).toBe(503);
  });

  test('with no spam folder, a filled honeypot is marked and mailed', async () => {
    await enquire({ website: 'x' });
    expect(mail.received[0].subject).toMatch(/^\[Possible spam\]/);
  });

  test.each([
    ['name', ' '],
    ['name', undefined],
    ['name', 7],
    ['name', 'x'.repeat(201)],
    ['name', 'A\r\nBcc: x@example.com'],
    ['email', 'nobody'],
    ['email', 'a@example.com, b@example.com'],
    ['email', 'A <a@example.com>'],
    ['email', `${'a'.repeat(243)}@example.com`],
    ['message', 'x'.repeat(5001)],
    ['message', 'a\0b'],
    ['message', 'half \ud83d'],
    ['source', 'elsewhere'],
  ])('a bad %s is a 400 that names it (%#)', async (field, value) => {
    expect(await enquire({ [field]: value })).toMatchObject({
      status: 400,
      code: 'invalid-enquiry',
      message: expect.stringContaining(`${field}: `),
    });
    expect(mail.offered).toEqual([]);
  });

  test.each([
    ['ivan..p@example.org', 'two dots in a row'],
    ['ivan@example.\u0441om', 'mix alphabets'],
    ['ivan@example.xn--om-nmc', 'mix alphabets'],
    ['ivan@example.сом', 'no domain ending'],
    ['ivan@-example.org', 'valid domain'],
    ['o’neill@example.org', 'straight apostrophe'],
  ])('%s could never be answered, and is refused with the reason', async (email, reason) => {
    expect(await enquire({ email })).toMatchObject({
      status: 400,
      message: expect.stringContaining(reason),
    });
    expect(mail.offered).toEqual([]);
  });

  test('fields at their limits are taken, as is a Cyrillic domain', async () => {
    const message = `${'я\r\n'.repeat(2499)}😀😀`;
    const answer = await enquire({ name: 'я'.repeat(200), email: 'olena@приклад.укр', message });
    expect(answer.status).toBe(200);
  });

  test.each(['', '{', 'null', '[]', 'name=x'])('the body %j is a JSON 400', async (body) => {
    const response = await post(body);
    expect([response.status, await response.json()]).toEqual([
      400,
      expect.objectContaining({ code: expect.any(String), message: expect.any(String) }),
    ]);
  });

  test('an endless body is refused with 413', async () => {
    const endless = new ReadableStream({ pull: (out) => out.enqueue(new Uint8Array(8192)) });
    expect((await post(endless)).status).toBe(413);
  });

  test('a Ukrainian page gets Ukrainian errors, and its mail is in Ukrainian', async () => {
    const { message } = await enquire({ name: '' }, { 'accept-language': 'uk' });
    await enquire({ locale: 'uk' });
    expect(message).toMatch(/^Повідомлення не надіслано/);
    expect(mail.received[0].subject).toMatch(/^\[contact\] Звернення/);
  });
});
