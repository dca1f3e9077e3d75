import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FullConfig } from '@playwright/test';
import { startSite } from '@/test-support/site';

async function startWorkerSite(index: number, outputDir: string) {
  const mailbox = path.join(outputDir, `mailbox-${index}.jsonl`);
  writeFileSync(mailbox, '');
  const site = await startSite({
    port: process.env.E2E_PORT ? Number(process.env.E2E_PORT) + index : undefined,
    embedded: Boolean(process.env.E2E_EMBEDDED),
    onMail: (mail) => appendFileSync(mailbox, `${JSON.stringify(mail)}\n`),
  });
  return {
    env: { E2E_MAILBOX: mailbox, E2E_URL: site.url, E2E_ADMIN_COOKIE: site.cookie },
    async stop() {
      await site.stop();
      writeFileSync(path.join(outputDir, `server-${index}.log`), site.output());
    },
  };
}

/** Starts a site for each worker: on free ports, or on consecutive ones from E2E_PORT. */
export default async function globalSetup({ workers, projects: [{ outputDir }] }: FullConfig) {
  mkdirSync(outputDir, { recursive: true });
  const sites = [];
  for (let index = 0; index < workers; index++) sites.push(await startWorkerSite(index, outputDir));
  // Workers are other processes and inherit this. Each picks its own in playwright.config.ts.
  process.env.E2E_SITES = JSON.stringify(sites.map(({ env }) => env));
  return () => Promise.all(sites.map((site) => site.stop()));
}
