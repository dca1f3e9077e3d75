import { readdir, readFile, rm } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { signInByMail } from '@/test-support/server';
import { ADMIN, enquire, run, storePhoto, test } from './site';

test('migrate.js makes the tables ahead of the server, and then has nothing to do', async ({
  site,
  postgres,
}) => {
  const migrate = (DATABASE_URL: string) =>
    run('node', [`${site.folder}/migrate.js`], { env: { DATABASE_URL } });
  const all = (await readdir('lib/db/migrations')).filter((name) => name.endsWith('.sql'));
  await expect(migrate('')).rejects.toThrow('DATABASE_URL is needed');
  await expect(migrate(`${postgres.url}_misspelt`)).rejects.toThrow('does not exist');
  expect(await migrate(postgres.url)).toContain(`applied: ${all.length}.`);
  expect(await postgres.query('select from missions')).toEqual([]);
  expect(await migrate(postgres.url)).toContain('applied: 0.');
});

test('move-to-postgres.js carries a site’s records, files and sessions over, once its server has stopped', async ({
  site,
  postgres,
  mail,
}) => {
  const move = () =>
    run('node', [`${site.folder}/move-to-postgres.js`], {
      env: { DATABASE_URL: postgres.url, DATA_DIR: 'kept' },
    });
  await expect(move()).rejects.toThrow('There is no embedded database');
  const before = await site.start({ ...mail.env, DATA_DIR: 'kept', ADMIN_EMAILS: ADMIN });
  const { reference } = await enquire(before);
  const cookie = await signInByMail(before.url, mail, ADMIN);
  const hasPhoto = await storePhoto(before, cookie);
  await expect(move()).rejects.toThrow('Stop it first');

  // The steps of docs/hosting.md.
  await before.kill();
  expect(await move()).toMatch(/ 1 +enquiries/);
  const AUTH_SECRET = await readFile(`${site.folder}/kept/auth-secret`, 'utf8');
  await rm(`${site.folder}/kept`, { recursive: true });
  const after = await site.start({ ...postgres.env, AUTH_SECRET });
  expect(await hasPhoto(after)).toBe(true);
  const later = await enquire(after);
  const inbox = await fetch(`${after.url}/api/v1/enquiries`, { headers: { cookie } });
  expect((await inbox.json()).items).toMatchObject([{ reference: later.reference }, { reference }]);
});
