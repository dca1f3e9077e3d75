import { execFile, type ExecFileOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { test as base } from '@playwright/test';
import { startMailServer, type MailServer } from '@/test-support/mail-server';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { plainPicture } from '@/test-support/pictures';
import { launchServer, postJson, whenReady, type Server } from '@/test-support/server';

export const ADMIN = 'admin@company.example';

/** As if two minutes had passed, in which the claims of a killed instance must lapse. */
export const AGE_OUTBOX = `update outbox
  set claimed_until = claimed_until - interval '2 minutes', due_at = due_at - interval '2 minutes'`;

/** Root can write anywhere, so there the server runs as `nobody`. */
export const unprivileged = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** Runs a program to its end, and returns what it printed. A failure throws with that. */
export async function run(program: string, args: string[], options: ExecFileOptions = {}) {
  // An `npm run --silent` above us would otherwise hide the reason for a failure.
  const own = { NEXT_TELEMETRY_DISABLED: '1', npm_config_loglevel: 'warn' };
  const env = { ...process.env, ...own, ...options.env };
  const running = promisify(execFile)(program, args, { ...options, env, maxBuffer: 2 ** 26 });
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return String(stdout).trim();
}

export async function enquire(server: Server, fields = {}, headers?: Record<string, string>) {
  const body = { name: 'Visitor', email: `${randomUUID()}@example.com`, message: 'Hi', ...fields };
  const response = await postJson(`${server.url}/api/contact`, body, headers);
  return { status: response.status, ...(await response.json()) };
}

/** Stores a photo. What it returns says whether a server gives the same bytes for it. */
export async function storePhoto(server: Server, cookie: string) {
  async function api({ url }: Server, route: string, body?: BodyInit) {
    const method = body ? 'POST' : 'GET';
    const response = await fetch(`${url}/api/v1${route}`, { method, headers: { cookie }, body });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response;
  }
  const post = async (route: string, body: BodyInit) => (await api(server, route, body)).json();
  const place = { lat: 49.31, lon: 37.11 };
  const mission = await post('/missions', JSON.stringify({ location: 'Field', ...place }));
  const { ids } = await post(`/missions/${mission.id}/detections`, JSON.stringify([place]));
  const jpeg = new Uint8Array(await plainPicture(8, 8).jpeg().toBuffer());
  const { id } = await post(`/detections/${ids[0]}/photos`, jpeg);
  const read = async (from: Server) =>
    Buffer.from(await (await api(from, `/photos/${id}`)).arrayBuffer());
  const bytes = await read(server);
  return async (later: Server) => bytes.equals(await read(later));
}

type Env = Record<string, string>;
type Postgres = Awaited<ReturnType<typeof createPostgresDatabase>>;

interface Site {
  folder: string;
  /** Starts `node server.js` from another folder. It is killed when the test ends. */
  launch(env?: Env, user?: typeof unprivileged): Promise<Server>;
  start(env?: Env, user?: typeof unprivileged): Promise<Server>;
}

interface Fixtures {
  /** An empty folder outside the checkout, which any user may read. */
  scratch: string;
  mail: MailServer;
  /** A fresh database, with the settings that use it and the mail server. */
  postgres: Postgres & { env: Env };
  /** The archive, unpacked into `scratch`. */
  site: Site;
}

export const test = base.extend<Fixtures>({
  scratch: async ({}, provide) => {
    const folder = await mkdtemp(path.join(tmpdir(), 'deployment-'));
    await chmod(folder, 0o755);
    await provide(folder);
    await run('chmod', ['-R', 'u+w', folder]);
    await rm(folder, { recursive: true });
  },
  mail: async ({}, provide) => {
    const mail = await startMailServer();
    await provide(mail);
    await mail.stop();
  },
  postgres: async ({ mail }, provide, info) => {
    info.skip(!testDatabaseUrl, 'TEST_DATABASE_URL is not set');
    const database = await createPostgresDatabase();
    const secrets = { AUTH_SECRET: randomUUID(), CRON_SECRET: randomUUID() };
    const env = { ...mail.env, ...secrets, DATABASE_URL: database.url, ADMIN_EMAILS: ADMIN };
    await provide({ ...database, env });
    await database.drop();
  },
  site: async ({ scratch: folder }, provide) => {
    await run('tar', ['-xzf', 'dist/terrasift.tar.gz', '-C', folder]);
    const servers: Server[] = [];
    const launch: Site['launch'] = async (env, user) => {
      const args = [path.join(folder, 'server.js')];
      const server = await launchServer({ args, cwd: tmpdir(), env, shortLived: true, ...user });
      servers.push(server);
      return server;
    };
    await provide({ folder, launch, start: (...args) => launch(...args).then(whenReady) });
    await Promise.all(servers.map((server) => server.kill()));
  },
});
