import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { holdTables } from '@/test-support/held-lock';
import { startMailServer } from '@/test-support/mail-server';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import {
  clockAhead,
  signInByMail,
  skipMinute,
  startServer,
  type Server,
} from '@/test-support/server';
import { waitFor } from '@/test-support/wait';

/** Makes the connections in `frozen` look as if they had been silent for longer. */
const AGEING = `
  create schema ageing;
  create table ageing.frozen (pid int, age interval);
  create view ageing.pg_stat_activity as
    select pid, usename, datname, xact_start, wait_event_type, wait_event,
           state_change - coalesce(age, '0') as state_change
    from pg_catalog.pg_stat_activity left join ageing.frozen using (pid);
  do $$ begin
    execute format('alter database %I set search_path = public, ageing, pg_catalog', current_database());
  end $$`;

test.describe('two instances on one PostgreSQL', () => {
  test.skip(!testDatabaseUrl, 'TEST_DATABASE_URL is not set');
  let database: Awaited<ReturnType<typeof createPostgresDatabase>>;
  let mail: Awaited<ReturnType<typeof startMailServer>>;
  let [one, two]: Server[] = [];
  let cookie: string;

  test.beforeAll(async () => {
    [database, mail] = [await createPostgresDatabase(), await startMailServer()];
    await database.query(AGEING);
    const access = { AUTH_SECRET: randomUUID(), ADMIN_EMAILS: 'admin@example.com' };
    const env = { ...mail.env, ...access, ...clockAhead(), DATABASE_URL: database.url };
    [one, two] = await Promise.all([startServer({ env }), startServer({ env })]);
    cookie = await signInByMail(one.url, mail, access.ADMIN_EMAILS);
  });
  test.afterAll(async () => {
    await Promise.all([one?.kill(), two?.kill(), mail?.stop()]);
    await database?.drop();
  });

  async function call(server: Server, method: string, path: string, body?: unknown) {
    const init = { method, headers: { cookie }, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/api/v1${path}`, init);
    const retryAfter = response.headers.get('retry-after');
    return { http: response.status, retryAfter, ...(await response.json()) };
  }
  const plan = async (lat: number, lon: number) =>
    `/missions/${(await call(one, 'POST', '/missions', { location: 'Field', lat, lon })).id}`;
  const health = async () => (await fetch(`${two.url}/api/health`)).json();

  test('changes go on when one freezes, health tells, and what it was storing is refused', async () => {
    const [edited, filled, distant, held] = [
      await plan(10, 30),
      await plan(20, 30),
      await plan(23.6, 30),
      await plan(40, 30),
    ];
    const rename = (server: Server, mission: string, location: string) =>
      call(server, 'PATCH', mission, { location });
    const report = (server: Server) =>
      call(server, 'POST', `${filled}/detections`, [{ lat: 20, lon: 30 }]);

    // It freezes with one change between statements, and another in the middle of a COPY.
    const tables = await holdTables(database.url, 'history, detections in share mode');
    const frozen = [rename(one, edited, 'Lost'), report(one)];
    await tables.whenWaitedFor(2);
    process.kill(one.pid, 'SIGSTOP');
    await database.query(`insert into frozen select pid, '0' from pg_stat_activity
      where datname = current_database() and wait_event = 'relation'`);
    const age = (seconds: number) => database.query(`update frozen set age = '${seconds} s'`);
    await tables.release();

    // Meanwhile a third mission is held, by work that is alive, for longer than a change waits.
    const id = Number(held.match(/\d+/)?.[0]);
    const holding = database
      .query(`select pg_advisory_xact_lock(7301004, ${id}), pg_sleep(100)`)
      .catch(() => undefined);
    const sleeper = `from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
    await waitFor('the lock', async () => (await database.query(`select ${sleeper}`)).length);
    const outwaited = rename(two, held, 'Patient');

    const waiting = [rename(two, edited, 'Kept'), report(two)];
    expect(await rename(two, distant, 'Elsewhere')).toMatchObject({ http: 200 });
    await age(6);
    await expect.poll(health).toMatchObject({ status: 'degraded', changes: 'stalled' });
    // A change waits 30 s at most, so these must go on before that.
    await age(25);
    expect(await Promise.all(waiting)).toMatchObject([{ http: 200 }, { added: 1 }]);

    process.kill(one.pid, 'SIGCONT');
    expect(await Promise.all(frozen)).toMatchObject([{ http: 503 }, { http: 503 }]);
    expect(await call(one, 'GET', edited)).toMatchObject({ location: 'Kept' });
    expect(await call(one, 'GET', `${filled}/detections`)).toMatchObject({ total: 1 });

    skipMinute(two);
    expect(await outwaited).toMatchObject({ http: 503, code: 'busy', retryAfter: '5' });
    await database.query(`select pg_cancel_backend(pid) ${sleeper}`);
    await holding;
    expect(await call(one, 'GET', held)).toMatchObject({ location: 'Field' });
    expect(await rename(one, held, 'Patient')).toMatchObject({ http: 200 });
    expect(await health()).toMatchObject({ status: 'ok', changes: 'ok' });
  });

  test('a sign-off in one never stands over another mission’s hazard from the other', async () => {
    const [signed, neighbour] = [await plan(50, 30), await plan(50.02, 30)];
    for (let round = 0; round < 2; round++) {
      const [lat, lon] = [50 + round / 500, 30];
      const ring = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
      ].map(([x, y]) => [lon + x / 1000, lat + y / 1000]);
      const geometry = { type: 'Polygon', coordinates: [ring] };
      const zone = `/zones/${(await call(one, 'POST', `${signed}/zones`, { geometry })).id}`;
      const [startedAt, endedAt] = ['2020-01-01T08:00:00Z', '2020-01-01T09:00:00Z'];
      await call(one, 'POST', `${zone}/scans`, { startedAt, endedAt, share: 1 });

      // Whichever comes first stops just before it commits, and the other sets off meanwhile.
      const hazard = [{ lat: lat + 0.0005, lon: lon + 0.0005 }];
      const steps = [
        () => call(one, 'POST', `${zone}/sign-off`, {}),
        () => call(two, 'POST', `${neighbour}/detections`, hazard),
      ];
      const [first, second] = round % 2 ? steps : steps.toReversed();
      const tables = await holdTables(database.url, 'history in share mode');
      const early = first();
      await tables.whenWaitedFor();
      const late = second();
      await waitFor('the second change to wait', async () => {
        const waits = `select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
        return (await database.query(waits)).length;
      }).finally(tables.release);

      expect((await early).http).toBeLessThan(300);
      expect(await late).toMatchObject(round % 2 ? { added: 1 } : { http: 409 });
      expect(await call(two, 'GET', zone)).toMatchObject({ status: 'THREAT', signedOffAt: null });
    }
  });

  test('the built server checks a zone of many corners with a hole', async () => {
    const circle = (reach: number) =>
      Array.from({ length: 301 }, (_, step) => ((step % 300) * Math.PI) / 150).map((angle) => [
        30 + reach * Math.cos(angle),
        60 + reach * Math.sin(angle),
      ]);
    const zones = `${await plan(60, 30)}/zones`;
    const add = (...coordinates: number[][][]) =>
      call(one, 'POST', zones, { geometry: { type: 'Polygon', coordinates } });
    expect(await add(circle(0.01), circle(0.005))).toMatchObject({ http: 201 });
    expect(await add(circle(0.005), circle(0.01))).toMatchObject({ http: 422 });
  });
});
