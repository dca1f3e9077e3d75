import { randomUUID } from 'node:crypto';
import { createDataDir } from './data-dir';
import { startMailServer, type ReceivedMail } from './mail-server';
import { createPostgresDatabase, testDatabaseUrl } from './postgres';
import { signInByMail, startServer } from './server';

export const ADMIN_EMAIL = 'admin@company.example';

interface SiteOptions {
  port?: number;
  /** Keeps the records in the embedded database, although the quicker PostgreSQL is at hand. */
  embedded?: boolean;
  onMail?: (mail: ReceivedMail) => void;
}

async function createRecords(
  embedded: boolean,
): Promise<{ env: Record<string, string>; remove: () => Promise<unknown> }> {
  if (embedded) {
    const { folder, remove } = await createDataDir();
    return { env: { DATA_DIR: folder }, remove };
  }
  const { url, drop } = await createPostgresDatabase();
  return { env: { DATABASE_URL: url, AUTH_SECRET: randomUUID() }, remove: drop };
}

/** Serves the production build with a real SMTP server and a fresh database. `cookie` is the admin's. */
export async function startSite({ port, embedded, onMail }: SiteOptions = {}) {
  const records = await createRecords(embedded || !testDatabaseUrl);
  const mail = await startMailServer(onMail);
  const env = { ...mail.env, ...records.env, ADMIN_EMAILS: ADMIN_EMAIL, CRON_SECRET: randomUUID() };
  const server = await startServer({ port, env, shortLived: true });
  process.once('exit', server.kill);
  return {
    url: server.url,
    output: server.output,
    mail,
    cookie: await signInByMail(server.url, mail, ADMIN_EMAIL),
    async stop() {
      process.off('exit', server.kill);
      await server.kill();
      await Promise.all([mail.stop(), records.remove()]);
    },
  };
}
