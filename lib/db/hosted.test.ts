import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { describeError } from '@/lib/errors/describe';
import { withCapturedLog } from '@/test-support/in-process';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { makeCertificate, startTlsPooler } from '@/test-support/private-authority';
import { waitFor } from '@/test-support/wait';
import { closeDatabase, database, rows } from '.';

(testDatabaseUrl ? describe : describe.skip)('a hosted PostgreSQL', () => {
  const before = { ...process.env };
  const user = `terrasift_test_${randomBytes(6).toString('hex')}`;
  let postgres, pooler;
  withCapturedLog();
  beforeAll(async () => {
    postgres = await createPostgresDatabase();
    pooler = await startTlsPooler(postgres.url);
    await postgres.query(`create role ${user} login password '${user}'`);
  });
  afterEach(closeDatabase);
  afterAll(async () => {
    process.env = before;
    pooler.close();
    await postgres.query(`drop owned by ${user}; drop role ${user}`).finally(postgres.drop);
  });

  /** `opens`, or the message that says why not. */
  async function open(env) {
    await closeDatabase();
    process.env = { ...before, ...env };
    return database().then(
      async (db) => (await rows(db, sql`select count(*), 'opens' as is from people`))[0].is,
      (error) => describeError(error, 'en'),
    );
  }

  test('a user who may not create tables is told so, and works once the owner has made them', async () => {
    const address = Object.assign(new URL(postgres.url), { username: user, password: user });
    await postgres.query('revoke create on schema public from public');
    expect(await open({ DATABASE_URL: address.href })).toContain('may not create or read');
    expect(await open({ DATABASE_URL: postgres.url })).toBe('opens');
    expect(await open({ DATABASE_URL: address.href })).toContain('may not create or read');

    // The grants of docs/hosting.md.
    await postgres.query(`
      grant select, insert, update, delete on all tables in schema public to ${user};
      grant usage, select, update on all sequences in schema public to ${user}`);
    expect(await open({ DATABASE_URL: address.href })).toBe('opens');
  });

  test('a private authority is trusted once it is set, however its line ends were pasted', async () => {
    const DATABASE_URL = `${pooler.url}?sslmode=verify-full`;
    expect(await open({ DATABASE_URL })).toContain('Set DATABASE_CA');
    for (const lineEnd of ['\n', '\r\n', '\\n', ' ']) {
      const DATABASE_CA = pooler.ca.replaceAll('\n', lineEnd);
      expect(await open({ DATABASE_URL, DATABASE_CA })).toBe('opens');
    }
    expect(await open({ DATABASE_URL: pooler.url, DATABASE_CA: pooler.ca })).toBe('opens');
  });

  test('with an authority set, another certificate or host name is refused', async () => {
    const other = {
      DATABASE_URL: `${pooler.url}?sslmode=no-verify`,
      DATABASE_CA: makeCertificate().cert,
    };
    expect(await open(other)).toContain('could not be verified');
    const byAddress = pooler.url.replace('localhost', '127.0.0.1');
    expect(await open({ DATABASE_URL: byAddress, DATABASE_CA: pooler.ca })).toContain(
      'could not be verified',
    );
  });

  test('on Vercel, the instance is kept awake until its idle connections have closed', async () => {
    const awaited = [];
    const context = Symbol.for('@vercel/request-context');
    globalThis[context] = { get: () => ({ waitUntil: (work) => awaited.push(work) }) };
    const DATABASE_URL = `${postgres.url}?application_name=on_vercel`;
    await open({ DATABASE_URL, VERCEL: '1', VERCEL_URL: 'site.example', VERCEL_REGION: 'fra1' });
    delete globalThis[context];
    const connections = () =>
      postgres.query(`select from pg_stat_activity
        where application_name = 'on_vercel' and datname = current_database()`);

    expect(awaited).not.toEqual([]);
    await Promise.all(awaited);
    await waitFor('no connection', async () => (await connections()).length === 0, 3000);
  });
});
