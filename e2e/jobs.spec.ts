import { randomUUID } from 'node:crypto';
import { startMailServer } from '@/test-support/mail-server';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { launchServer, signInByMail, startServer, type Server } from '@/test-support/server';
import { logOf, mown, rectangle, seeded, spaced } from '@/test-support/tracks';
import { waitFor } from '@/test-support/wait';
import { expect, expectAccessible, expectNoOverflow, refresh, test } from './support';
import { expectNoEnglish } from './support/english';
import { button, dialog } from './support/mission';
import { open } from './support/open';

const ADMIN = 'admin@example.com';
const origin = { lat: 43, lon: 31 };

test.describe('jobs on a shared PostgreSQL', () => {
  test.skip(!testDatabaseUrl, 'TEST_DATABASE_URL is not set');
  let database, mail, env, cookie;
  /** It leaves every job to others, and is never killed. */
  let front: Server;
  const started: Server[] = [];

  async function startWorker() {
    const worker = await launchServer({ env, args: ['--import', 'tsx', 'scripts/worker.ts'] });
    started.push(worker);
    await waitFor('the worker', () => worker.output().includes('worker.started'), 60_000);
    return worker;
  }

  test.beforeAll(async () => {
    [database, mail] = [await createPostgresDatabase(), await startMailServer()];
    env = {
      ...mail.env,
      AUTH_SECRET: randomUUID(),
      ADMIN_EMAILS: ADMIN,
      DATABASE_URL: database.url,
    };
    front = await startServer({ env: { ...env, RUN_JOBS: 'false' } });
    cookie = await signInByMail(front.url, mail, ADMIN);
  });
  test.afterEach(() => Promise.all(started.splice(0).map((each) => each.kill())));
  test.afterAll(async () => {
    await Promise.all([front?.kill(), mail?.stop()]);
    await database?.drop();
  });

  async function call(method: string, path: string, body?: unknown) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const headers = { cookie, prefer: 'respond-async' };
    return (await fetch(`${front.url}/api/v1${path}`, { method, headers, body: text })).json();
  }

  async function planField(at) {
    const { id } = await call('POST', '/missions', { location: 'Поле', ...at });
    const geometry = rectangle(at, 0, 0, 100, 100);
    const zone = (await call('POST', `/missions/${id}/zones`, { geometry })).id;
    const flight = JSON.stringify({ sensor: 'camera', swathM: 12, accuracyM: 1 });
    const log = logOf(at, mown(100, spaced(10, 10)));
    const fly = () => call('POST', `/missions/${id}/logs?filename=1.csv&flight=${flight}`, log);
    const send = (csv) => call('POST', `/missions/${id}/imports?filename=2.csv`, csv);
    return { id, zone, fly, send };
  }

  test('an operator leaves, comes back, and deals with a failed job', async ({ page }) => {
    const field = await planField(origin);
    await field.fly();
    await field.send('PK\u0003\u0004 cut short');
    await page.setExtraHTTPHeaders({ cookie });
    const path = `/dashboard/missions/${field.id}?tab=zones&chosen=${field.zone}`;
    await open(page, front.url + path);
    await expect(page.getByRole('cell', { name: /Not current/ })).toBeVisible();
    await expect(page.getByText('the zone cannot be signed off')).toBeVisible();
    await button(page, 'Jobs: 2 under way').click();
    await expect(dialog(page).getByText('Waiting', { exact: true })).toHaveCount(2);
    await expectAccessible(page);

    await startWorker();
    await expect(dialog(page)).toContainText('until it succeeds or is dismissed');
    await expect(dialog(page).getByText('Done', { exact: true })).toBeVisible();

    await page.setViewportSize({ width: 390, height: 800 });
    await open(page, `${front.url}/uk${path}`);
    await button(page, 'Завдання: невдалих 1').click();
    await button(dialog(page), 'Відкинути…').click();
    await expectNoEnglish(page);
    await expectNoOverflow(page);
    await button(dialog(page), 'Так, відкинути завдання').click();
    await button(dialog(page), 'Прибрати зі списку').click();
    await expect(dialog(page)).toContainText('Немає завдань');
    await page.keyboard.press('Escape');
    await refresh(page);
    await expect(page.getByRole('cell', { name: /100\s?%/ })).toBeVisible();
  });

  test('two workers and two servers are killed at random, and every job ends once', async () => {
    const startAnother = async () => {
      started.push(await startServer({ env }));
      return started.at(-1);
    };
    const starts = [startWorker, startWorker, startAnother, startAnother];
    const runners = await Promise.all(starts.map((start) => start()));
    const field = await planField({ lat: 50, lon: 31 });
    const random = seeded(7);
    const queued = [];
    for (let round = 0; round < 4; round++) {
      const rows = (file) =>
        Array.from({ length: 500 }, (_, row) => `50.0${file},${31 + row / 1e4}`);
      for (const file of [2 * round + 1, 2 * round + 2])
        queued.push(await field.send(['lat,lon', ...rows(file)].join('\n')), await field.fly());

      const running = `select from jobs where state <> 'QUEUED' and id = any($1)`;
      const latest = [queued.slice(-4).map(({ id }) => id)];
      await waitFor('a job', async () => (await database.query(running, latest)).length, 60_000);
      const victim = Math.floor(random() * 1000) % runners.length;
      await runners[victim].kill();
      // The living lose their leases too, so some jobs are run twice at once.
      await database.query(`update terrasift_jobs.job set started_on = now() - interval '1 hour'`);
      if (round < 3) runners[victim] = await starts[victim]();
    }

    const states = async () =>
      (await Promise.all(queued.map(({ id }) => call('GET', `/jobs/${id}`)))).map(
        ({ state }) => state,
      );
    await expect.poll(states, { timeout: 60_000 }).toEqual(queued.map(() => 'READY'));
    expect((await call('GET', `/missions/${field.id}/imports`)).items).toHaveLength(8);
    expect((await call('GET', `/missions/${field.id}/flights`)).items).toHaveLength(8);
    expect((await call('GET', `/missions/${field.id}`)).counts.unreviewed).toBe(4000);
  });
});
