import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { firstLink, isSignInMail, type MailServer } from './mail-server';
import { waitFor } from './wait';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Every setting, empty. Next.js then leaves a developer's .env files out of the test. */
function blankSettings() {
  const names = readFileSync('.env.example', 'utf8').match(/^[A-Z_]+(?==)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name, '']));
}

/** Settings for a server whose clock is ahead, and which `skipMinute` can move on. */
export const clockAhead = (ms = 0) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(path.resolve('test-support/clock-ahead.cjs'))}`,
  CLOCK_AHEAD_MS: String(ms),
});

export const skipMinute = (server: Server) => process.kill(server.pid, 'SIGUSR2');

/** By default a server closes an idle connection after 5 s, just as a busy test may be reusing it. */
const KEEP_ALIVE_TIMEOUT = '600000';

/**
 * A server under test is too short-lived to repay optimising the embedded database's WebAssembly, or
 * growing the heap in steps. `npm test` gives Jest the same flags.
 */
const QUICK_START = ['--liftoff-only', '--min-semi-space-size=32', '--max-semi-space-size=64'];

export interface ServerOptions extends Pick<SpawnOptions, 'cwd' | 'uid' | 'gid'> {
  env?: Record<string, string>;
  port?: number;
  /** By default, the Node that runs the tests. */
  node?: string;
  /** Arguments for Node. By default, `next start` on the checkout's build. */
  args?: string[];
  /** Tunes Node to start cheaply. Not for a benchmark, which must run as production does. */
  shortLived?: boolean;
}

/** Starts a production server, and does not wait for it. */
export async function launchServer({
  env,
  port,
  node,
  args,
  shortLived,
  ...options
}: ServerOptions = {}) {
  const PORT = String(port ?? (await freePort()));
  const next = [
    'node_modules/next/dist/bin/next',
    'start',
    '--keepAliveTimeout',
    KEEP_ALIVE_TIMEOUT,
  ];
  const child = spawn(
    node ?? process.execPath,
    [...(shortLived ? QUICK_START : []), ...(args ?? next)],
    {
      ...options,
      env: {
        ...blankSettings(),
        NODE_ENV: 'production',
        NEXT_TELEMETRY_DISABLED: '1',
        PORT,
        KEEP_ALIVE_TIMEOUT,
        ...env,
      },
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => (output += text));
  }
  const exited = once(child, 'close').then(([code]) => code as number | null);
  return {
    url: `http://localhost:${PORT}`,
    port: Number(PORT),
    pid: child.pid as number,
    output: () => output,
    exited,
    hasExited: () => child.exitCode !== null || child.signalCode !== null,
    /** `kill -9`. Nothing here relies on a graceful end. */
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

export type Server = Awaited<ReturnType<typeof launchServer>>;

/** Waits until a server answers. */
export async function whenReady(server: Server): Promise<Server> {
  const answers = () => {
    if (server.hasExited()) throw new Error(`The server stopped:\n${server.output()}`);
    // A port that answers before our server has said so belongs to another process.
    if (!server.output().includes('server.started')) return false;
    return fetch(`${server.url}/api/health`).catch(() => false);
  };
  await waitFor('the server', answers, 120_000).catch(async (error) => {
    await server.kill();
    throw error;
  });
  return server;
}

/** Starts a production server and waits until it answers. */
export function startServer(options?: ServerOptions): Promise<Server> {
  return launchServer(options).then(whenReady);
}

export function postJson(url: string, body: unknown, headers: Record<string, string> = {}) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
}

export const cookieOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

/** Spends a sign-in link at a server, and returns the `Cookie` header of the session. */
export async function spendLink(serverUrl: string, link: string) {
  const token = new URL(link).searchParams.get('token');
  const response = await postJson(`${serverUrl}/api/auth/confirm`, { token });
  if (!response.ok) throw new Error(`The link was refused: ${await response.text()}`);
  return cookieOf(response);
}

/** Has a link mailed. Every answer is held back for over a second, so wait for the mail instead. */
export function askForLink(serverUrl: string, email: string) {
  // A test may have stopped the server by the time of the answer.
  // A connection that stayed open after it would keep that server from ending.
  postJson(`${serverUrl}/api/auth/link`, { email }, { connection: 'close' }).catch(() => undefined);
}

/** Signs in through the mailed link, without a browser. */
export async function signInByMail(serverUrl: string, mail: MailServer, email: string) {
  const earlier = new Set(mail.received);
  askForLink(serverUrl, email);
  const message = await mail.waitFor((one) => isSignInMail(one, email) && !earlier.has(one));
  return spendLink(serverUrl, firstLink(message));
}
