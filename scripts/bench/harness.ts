import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMailServer, type MailServer } from '@/test-support/mail-server';
import { createPostgresDatabase } from '@/test-support/postgres';
import { signInByMail, startServer, type Server } from '@/test-support/server';

const ADMIN_EMAIL = 'admin@company.example';

/** One line of the report. With `holds` it is a target, and a miss fails the run. */
export interface Figure {
  name: string;
  value: string;
  target?: string;
  holds?: boolean;
}

/** What each `*.bench.ts` file exports by default. */
export type Benchmark = () => Promise<Figure[]>;

export interface Installation {
  server: Server;
  mail: MailServer;
  database: Awaited<ReturnType<typeof createPostgresDatabase>>;
  /** The `Cookie` header of an admin's session. */
  cookie: string;
  /** Fetches a path as that admin. Anything but success throws. */
  fetchAsAdmin(path: string, init?: RequestInit): Promise<Response>;
  /** The same, and gives the JSON answer or, after a 202, the job's result. */
  finished(path: string, init?: RequestInit): ReturnType<Installation['post']>;
  /** Posts to `/api/v1` as that admin, and reads the answer. Text is sent as it is, the rest as JSON. */
  post(path: string, body?: unknown): Promise<{ id: string } & Record<string, unknown>>;
  /** The server's largest resident size so far, in millions of bytes. It is read from /proc. */
  peakMemoryMb(): number;
}

/** Runs `work` against the production build on a fresh PostgreSQL database, then clears up. */
export async function withInstallation<T>(
  work: (installation: Installation) => Promise<T>,
  env: Record<string, string> = {},
): Promise<T> {
  const database = await createPostgresDatabase();
  const mail = await startMailServer();
  let running: Server | undefined;
  try {
    const access = { AUTH_SECRET: randomUUID(), ADMIN_EMAILS: ADMIN_EMAIL };
    const server = await startServer({
      env: { ...mail.env, ...access, DATABASE_URL: database.url, ...env },
    });
    running = server;
    const cookie = await signInByMail(server.url, mail, ADMIN_EMAIL);
    await mail.reset();
    const fetchAsAdmin: Installation['fetchAsAdmin'] = async (path, init) => {
      const headers = new Headers(init?.headers);
      headers.set('cookie', cookie);
      const response = await fetch(server.url + path, { ...init, headers });
      if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      return response;
    };
    const finished: Installation['finished'] = async (path, init) => {
      const response = await fetchAsAdmin(path, init);
      let answer = await response.json();
      if (response.status !== 202) return answer;
      while (answer.state !== 'READY') {
        if (answer.error) throw new Error(`${path}: ${answer.error.message}`);
        await sleep(200);
        answer = await (await fetchAsAdmin(`/api/v1/jobs/${answer.id}`)).json();
      }
      return answer.result;
    };
    return await work({
      finished,
      server,
      mail,
      database,
      cookie,
      fetchAsAdmin,
      async post(path, body) {
        const text = typeof body === 'string' ? body : JSON.stringify(body);
        return finished(`/api/v1${path}`, { method: 'POST', body: text });
      },
      peakMemoryMb() {
        const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
        return (Number(status.match(/VmHWM:\s+(\d+)/)?.[1]) * 1024) / 1e6;
      },
    });
  } finally {
    await running?.kill();
    await mail.stop();
    await database.drop();
  }
}

/** The value below which a share of the values lie, by nearest rank. 0.5 is the median. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function atMost(name: string, value: number, limit: number, unit: string): Figure {
  const shown = Number(value.toPrecision(3));
  return { name, value: `${shown}${unit}`, target: `≤ ${limit}${unit}`, holds: value <= limit };
}
