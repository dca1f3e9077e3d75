import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FullConfig } from '@playwright/test';
import { createDataDir } from '@/test-support/data-dir';
import { startMailServer } from '@/test-support/mail-server';
import { signInByMail, startServer } from '@/test-support/server';
import { ADMIN_EMAIL } from './sign-in';

/** Serves the production build with a real SMTP server and a temporary embedded database. */
export default async function globalSetup({ projects: [project] }: FullConfig) {
  const data = await createDataDir();
  const mailbox = path.join(data.folder, 'mailbox.jsonl');
  writeFileSync(mailbox, '');
  const mail = await startMailServer((one) => appendFileSync(mailbox, `${JSON.stringify(one)}\n`));
  const server = await startServer({
    port: Number(new URL(project.use.baseURL as string).port),
    env: { ...mail.env, DATA_DIR: data.folder, ADMIN_EMAILS: ADMIN_EMAIL },
  });
  process.once('exit', () => server.kill());

  // Workers are other processes, and inherit these.
  process.env.E2E_MAILBOX = mailbox;
  process.env.E2E_URL = server.url;
  process.env.E2E_ADMIN_COOKIE = await signInByMail(server.url, mail, ADMIN_EMAIL);

  return async () => {
    await server.kill();
    mkdirSync(project.outputDir, { recursive: true });
    writeFileSync(path.join(project.outputDir, 'server.log'), server.output());
    await mail.stop();
    await data.remove();
  };
}
