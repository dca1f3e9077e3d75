import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { firstLink, isSignInMail } from '@/test-support/mail-server';
import { startRelay } from '@/test-support/relay';
import { postJson, spendLink, type Server } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { ADMIN, AGE_OUTBOX, enquire, run, test, unprivileged } from './site';

const SITE_URL = 'https://company.example';

// No host's variable is set: the server must notice for itself that it cannot write.
test.beforeEach(({ site }) => run('chmod', ['-R', 'a-w,a+rX', site.folder]));

const runCron = (server: Server, secret: string) =>
  fetch(`${server.url}/api/cron/mail`, { headers: { authorization: `Bearer ${secret}` } });

test('two instances, each killed as it answers, carry a survey through and lose nothing', async ({
  site,
  postgres,
  mail,
}) => {
  const start = () => site.start({ ...postgres.env, SITE_URL }, unprivileged);
  const instances = [start(), start()];
  expect((await instances[0]).output()).toContain('"serverless":true');

  async function once<T>(request: (server: Server) => Promise<T>): Promise<T> {
    const server = await (instances.shift() as Promise<Server>);
    const answer = await request(server);
    await server.kill();
    instances.push(start());
    return answer;
  }

  const repeated = [{ email: 'visitor@example.com' }, { 'idempotency-key': 'one' }] as const;
  const first = await once((server) => enquire(server, ...repeated));
  expect((await once((server) => enquire(server, ...repeated))).reference).toBe(first.reference);
  const second = await once((server) => enquire(server, { source: 'client-portal' }));

  await once(({ url }) => postJson(`${url}/api/auth/link`, { email: ADMIN }));
  const link = firstLink(await mail.waitFor((one) => isSignInMail(one, ADMIN), 5000));
  expect(new URL(link).origin).toBe(SITE_URL);
  const cookie = await once(({ url }) => spendLink(url, link));

  const api = (method: string, path: string, body?: object) =>
    once(async ({ url }) => {
      const bytes = Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body);
      const headers = { cookie, origin: SITE_URL };
      const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: bytes });
      expect(response.ok, `${method} ${path}`).toBe(true);
      return response.json();
    });
  const { id } = await api('POST', '/missions', { location: 'Open sea', lat: 43, lon: 31 });
  const file = gzipSync('ref,lat,lon\nA,43.001,31.001\nB,43.002,31.002\n');
  const imported = await api('POST', `/missions/${id}/imports?filename=a.csv`, file);
  expect(imported.detections).toBe(2);
  const { items } = await api('GET', `/missions/${id}/targets`);
  await api('PATCH', `/targets/${items[0].id}`, {
    status: 'CONFIRMED',
    version: items[0].version,
  });
  expect(await api('GET', '/summary')).toMatchObject({ activeDetections: 2, threatLevel: 'HIGH' });
  const page = await once(({ url }) =>
    fetch(`${url}/dashboard`, { headers: { cookie } }).then((response) => response.text()),
  );
  expect(page).toContain('Open sea');

  const references = [second.reference, first.reference];
  const inbox = await api('GET', '/enquiries');
  expect(inbox.items).toMatchObject(references.map((reference) => ({ reference })));
  const [survivor] = await Promise.all(instances);
  await postgres.query(AGE_OUTBOX);
  await runCron(survivor, postgres.env.CRON_SECRET);
  for (const reference of references)
    await mail.waitFor(({ subject }) => subject.includes(reference));
});

test('two instances share the rate limit, and drain one outbox sending each mail once', async ({
  site,
  postgres,
  mail,
}) => {
  const servers = await Promise.all([0, 1].map(() => site.start(postgres.env, unprivileged)));
  await mail.stop();
  const statuses = [];
  for (let count = 0; count < 61; count++) {
    const fields = count < 11 ? { email: 'same@example.com' } : {};
    statuses.push((await enquire(servers[count % 2], fields)).status);
  }
  expect(statuses).toEqual([...Array(10).fill(200), 429, ...Array(50).fill(200)]);
  const claimed = () => postgres.query('select from outbox where claimed_until is not null');
  const whenIdle = () => waitFor('no mail in hand', async () => (await claimed()).length === 0);
  await whenIdle();

  // Left alone, one instance may take all the mail. So replies are held until more mail is in hand
  // than the two that one instance sends at a time.
  const release = mail.holdReplies();
  await mail.start();
  const runBoth = () =>
    Promise.all(servers.map((server) => runCron(server, postgres.env.CRON_SECRET)));
  const runs = runBoth();
  await waitFor('both instances to send', () => mail.offered.length > 2);
  release();
  await runs;

  // The last enquiry's own attempt may have failed only after those runs began.
  await whenIdle();
  await runBoth();
  expect(await postgres.query(`select from outbox where state <> 'sent'`)).toEqual([]);
  const ids = mail.received.map(({ messageId }) => messageId);
  expect([ids.length, new Set(ids).size]).toEqual([60, 60]);
  for (const server of servers) expect(server.output()).toContain('mail.sent');
});

test('with only mail set, an enquiry is mailed before it is answered', async ({ site, mail }) => {
  const server = await site.start({ ...mail.env, SITE_URL }, unprivileged);
  const textOf = async (path: string) => (await fetch(server.url + path)).text();
  expect(await textOf('/sign-in')).toMatch(/<h1[^>]*>Sign-in is not set up/);
  expect(await textOf('/dashboard')).toContain('99.7%');
  const { reference } = await enquire(server);
  await server.kill();
  expect(mail.received.map(({ subject }) => subject)).toEqual([expect.stringContaining(reference)]);
});

test('a server that starts while its database is down serves the site and takes enquiries', async ({
  site,
  postgres,
  mail,
}) => {
  const relay = await startRelay(postgres.url);
  try {
    relay.set('down');
    const server = await site.start({ ...postgres.env, DATABASE_URL: relay.url }, unprivileged);
    const statusOf = async (path: string) => (await fetch(server.url + path)).status;
    const paths = ['/', '/contact', '/dashboard', '/api/health'];
    expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 200, 503]);
    expect([(await enquire(server)).status, mail.received.length]).toEqual([200, 1]);
    relay.set('up');
    await expect.poll(() => statusOf('/api/health')).toBe(200);
  } finally {
    await relay.close();
  }
});
