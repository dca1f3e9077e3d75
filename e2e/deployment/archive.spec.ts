import { mkdir, readdir, rm } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { MailServer } from '@/test-support/mail-server';
import { createPostgresDatabase } from '@/test-support/postgres';
import { freshS3Url, testS3Url } from '@/test-support/s3';
import { clockAhead, signInByMail, spendLink, type Server } from '@/test-support/server';
import { waitFor } from '@/test-support/wait';
import { exampleFiles, expectBundledFilesToWork } from './bundled-files';
import { expectFieldAppToBeWhole } from './field-app';
import { ADMIN, AGE_OUTBOX, enquire, run, storePhoto, test } from './site';

async function storedReferences(server: Server, cookie: string) {
  const response = await fetch(`${server.url}/api/v1/enquiries?limit=500`, { headers: { cookie } });
  return (await response.json()).items.map(({ reference }: { reference: string }) => reference);
}

test('with nothing set it works whole, refuses a second process, and restores from a backup', async ({
  site,
}) => {
  expect(await readdir(site.folder)).not.toContain('.env');
  const first = await site.start();
  for (const path of ['/', '/uk/services', '/dashboard', '/sign-in', '/icon.svg']) {
    expect((await fetch(first.url + path)).status, path).toBe(200);
  }
  await expectFieldAppToBeWhole(first.url);
  for (const path of ['/example-survey', ...exampleFiles.map((one) => one.replace(/^\/en/, ''))]) {
    expect((await fetch(first.url + path)).status, path).toBe(200);
  }
  const { reference } = await enquire(first);
  await waitFor('the printed mail', () => first.output().includes(`Reference: ${reference}`));

  const second = await site.launch();
  expect(await second.exited).toBe(1);
  expect(second.output()).toContain('Another process is using the embedded database');

  const printLink = (email: string) => run('node', [`${site.folder}/sign-in-link.js`, email]);
  await expect(printLink('stranger@example.com')).rejects.toThrow('has no access');
  const cookie = await spendLink(first.url, await printLink('admin@example.com'));
  const hasPhoto = await storePhoto(first, cookie);

  // The steps of docs/hosting.md.
  await first.kill();
  const inSite = { cwd: site.folder };
  await run('tar', ['-czf', 'backup.tar.gz', '--exclude=./lock', '-C', '.data', '.'], inSite);
  await rm(`${site.folder}/.data`, { recursive: true });
  await mkdir(`${site.folder}/.data`, { mode: 0o700 });
  await run('tar', ['-xzf', 'backup.tar.gz', '-C', '.data'], inSite);

  const linkWhileStopped = await printLink('admin@example.com');
  const restored = await site.start();
  expect(await storedReferences(restored, cookie)).toEqual([reference]);
  expect(await hasPhoto(restored)).toBe(true);
  expect(await spendLink(restored.url, linkWhileStopped)).toContain('session_token');
});

test('the archive takes a GeoPackage, an XLS, a large outline and a photo', async ({
  site,
  postgres,
  mail,
}) => {
  const { url } = await site.start(postgres.env);
  await expectBundledFilesToWork(url, await signInByMail(url, mail, ADMIN));
});

test('a PostgreSQL dump restores to a working site', async ({ site, postgres, mail }) => {
  const before = await site.start(postgres.env);
  const { reference } = await enquire(before);
  const cookie = await signInByMail(before.url, mail, ADMIN);
  const hasPhoto = await storePhoto(before, cookie);
  const moveFiles = (env: Record<string, string>, ...options: string[]) =>
    run('node', [`${site.folder}/move-files.js`, ...options], { env });
  const bucket: Record<string, string> = testS3Url ? { S3_URL: freshS3Url() } : {};
  if (testS3Url)
    expect(await moveFiles({ ...postgres.env, ...bucket })).toMatch(/s3 and checked: [12]/);

  // The steps of docs/hosting.md.
  const dump = `${site.folder}/backup.dump`;
  await run('pg_dump', ['--format=custom', `--file=${dump}`, postgres.url]);
  const empty = await createPostgresDatabase();
  try {
    const options = ['--no-owner', '--no-privileges', '--single-transaction'];
    await run('pg_restore', [...options, `--dbname=${empty.url}`, dump]);
    const env = { ...postgres.env, ...bucket, DATABASE_URL: empty.url };
    expect(await moveFiles(env, '--check')).toMatch(/checksums: [1-9]/);
    if (testS3Url) expect(await moveFiles(env, '--take-over')).toContain('now owns');
    const after = await site.start(env);
    expect(await hasPhoto(after)).toBe(true);
    const later = await enquire(after);
    expect(await storedReferences(after, cookie)).toEqual([later.reference, reference]);
  } finally {
    await empty.drop();
  }
});

/** Kills a server amid a stream of enquiries, with mail half sent, and starts it two minutes later. */
async function survivesKill(first: Server, startLater: () => Promise<Server>, mail: MailServer) {
  const cookie = await signInByMail(first.url, mail, ADMIN);
  mail.holdReplies();
  const acknowledged: string[] = [];
  const visitors = Array.from({ length: 5 }, async () => {
    while (!first.hasExited()) {
      const answer = await enquire(first).catch(() => null);
      if (answer?.status === 200) acknowledged.push(answer.reference);
    }
  });
  await waitFor('mail in flight', () => acknowledged.length >= 30 && mail.offered.length > 1);
  await first.kill();
  await Promise.all(visitors);
  await mail.reset();

  const second = await startLater();
  expect(await storedReferences(second, cookie)).toEqual(expect.arrayContaining(acknowledged));
  // No request asks for it: the dead process's claims lapse, and the timer sends the mail.
  const isMailed = (one: string) => mail.received.some(({ subject }) => subject.includes(one));
  await waitFor('every mail', () => acknowledged.every(isMailed));
}

test('kill -9 loses nothing that was acknowledged, on the embedded database', async ({
  site,
  mail,
}) => {
  const env = { ...mail.env, DATA_DIR: 'kept', ADMIN_EMAILS: ADMIN };
  const startLater = () => site.start({ ...env, ...clockAhead(120_000) });
  await survivesKill(await site.start(env), startLater, mail);
});

test('kill -9 loses nothing that was acknowledged, on PostgreSQL', async ({
  site,
  mail,
  postgres,
}) => {
  const startLater = () => postgres.query(AGE_OUTBOX).then(() => site.start(postgres.env));
  await survivesKill(await site.start(postgres.env), startLater, mail);
});

test('on a disk that may be temporary it warns, and only the mail server can vouch', async ({
  site,
  mail,
}) => {
  const server = await site.start({ ...mail.env, ADMIN_EMAILS: ADMIN });
  expect(server.output()).toContain('Neither DATABASE_URL nor DATA_DIR');
  await mail.stop();
  expect((await enquire(server)).status).toBe(503);
  await mail.start();
  const { reference } = await enquire(server);
  expect(mail.received.map(({ subject }) => subject)).toEqual([expect.stringContaining(reference)]);
  const cookie = await signInByMail(server.url, mail, ADMIN);
  expect(await storedReferences(server, cookie)).toEqual([reference]);
});

test('a wrong or half-given setting stops the server, which names it', async ({ site, mail }) => {
  const server = await site.launch({ ...mail.env, CONTACT_TO: '', SITE_URL: 'example.com' });
  expect(await server.exited).toBe(1);
  expect(server.output()).toMatch(/SITE_URL must be.*CONTACT_TO is needed/);
});
