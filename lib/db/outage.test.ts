import { inspect } from 'node:util';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { GET as health } from '@/app/api/health/route';
import { personFromHeaders } from '@/lib/access/session';
import { getEnquiry } from '@/lib/enquiries/inbox';
import { sendersIdle } from '@/lib/mail';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import {
  enquire,
  sessionOf,
  SITE,
  withCapturedLog,
  withMailServer,
} from '@/test-support/in-process';
import { createPostgresDatabase } from '@/test-support/postgres';
import { startRelay } from '@/test-support/relay';
import { withShortLimits } from '@/test-support/time-limits';
import { waitFor } from '@/test-support/wait';
import { closeDatabase, database, rows } from '.';
import { migrate } from './migrate';
import { isDatabaseDown } from './failure';
import { openPostgres } from './postgres';

const printed = withCapturedLog();
const healthStatus = async () => (await health(new Request(`${SITE}/api/health`))).status;
/** An enquiry waits 5 s for the database, and the health check 4 s. */
const impatiently = (work) => withShortLimits((ms) => ms === 5000 || ms === 4000, work);

describeOnDatabase('postgres', 'when the database goes away and comes back', () => {
  let relay;
  beforeAll(async () => {
    relay = await startRelay(process.env.DATABASE_URL);
    process.env.DATABASE_URL = relay.url;
    await closeDatabase();
  });
  const mail = withMailServer();
  beforeEach(async () => {
    relay.set('up');
    await waitFor('the database', async () => (await healthStatus()) === 200);
  });
  afterAll(() => relay.close());

  test.each(['down', 'silent'])(
    'while it is %s, an enquiry goes straight by mail',
    async (mode) => {
      relay.set(mode);
      const { status, reference } = await impatiently(enquire);
      expect([status, await impatiently(healthStatus)]).toEqual([200, 503]);
      expect(mail.received[0].subject).toContain(reference);
      relay.set('up');
    },
  );

  test('with mail down as well the answer is 503, and the retry is stored once it is back', async () => {
    const again = [
      { email: 'patient@example.com', message: 'Private' },
      { 'idempotency-key': 'k' },
    ];
    relay.set('down');
    await mail.stop();
    expect(await enquire(...again)).toMatchObject({ status: 503, code: 'not-delivered' });
    relay.set('up');
    const { reference } = await enquire(...again);
    expect((await getEnquiry(await createPerson('admin'), reference)).message).toBe('Private');
    expect(printed.join()).not.toMatch(/Private|patient/);
  });

  test('a database that was only slow does not mail the enquiry a second time', async () => {
    const db = await database();
    const admin = await createPerson('admin');
    const { reference } = await db.transaction(async (tx) => {
      await tx.execute(sql`lock table rate_limits`);
      return impatiently(enquire);
    });
    const sent = async () => (await getEnquiry(admin, reference)).delivery.state === 'sent';
    await waitFor('the record', () => sent().catch(() => false));
    await sendersIdle();
    expect(mail.received.filter(({ subject }) => subject.includes(reference))).toHaveLength(1);
  });

  test('a signed-in person is told of the outage, not treated as signed out', async () => {
    const headers = new Headers(await sessionOf((await createPerson('client')).email));
    relay.set('down');
    const error = await personFromHeaders(headers).catch((thrown) => thrown);
    expect(error.code).toBe('database-down');
    expect(inspect(error, { depth: null })).not.toContain(headers.get('cookie').match(/=(\w+)/)[1]);
    expect(await personFromHeaders(new Headers())).toBeNull();
  });

  test('a server that started without it migrates and works once it is there', async () => {
    await closeDatabase();
    relay.set('down');
    await expect(database()).rejects.toMatchObject({ status: 503 });
    relay.set('up');
    expect(await healthStatus()).toBe(200);
  });

  test('more outages than the pool has connections leave it working', async () => {
    const db = await database();
    for (let outage = 0; outage < 12; outage++) {
      await waitFor('a connection', () => db.execute(sql`select 1`).catch(() => false));
      relay.set('down');
      const failure = await db.transaction(async () => undefined).catch((error) => error);
      expect(isDatabaseDown(failure)).toBe(true);
      relay.set('up');
    }
    expect(isDatabaseDown(await db.execute(sql`select wrong`).catch((error) => error))).toBe(false);
  });

  test('instances that start together on an empty database migrate it once', async () => {
    const empty = await createPostgresDatabase();
    const instances = Array.from({ length: 4 }, () => openPostgres(empty.url));
    await Promise.all(instances.map(({ db }) => migrate(db)));
    expect(await rows(instances[0].db, sql`select count(*) from people`)).toEqual([{ count: 0 }]);
    await Promise.all(instances.map(({ close }) => close()));
    await empty.drop();
  });
});
