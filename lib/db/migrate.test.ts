import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { serve } from '@/lib/api/router';
import { checkHealth } from '@/lib/health';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import {
  enquire,
  sessionOf,
  SITE,
  withCapturedLog,
  withMailServer,
} from '@/test-support/in-process';
import { createPostgresDatabase, queryPostgres, testDatabaseUrl } from '@/test-support/postgres';
import { planSurvey, refusal } from '@/test-support/survey';
import { waitFor } from '@/test-support/wait';
import { closeDatabase, database, rows } from '.';

const printed = withCapturedLog();

/** The answer to an enquiry that the database does not take, once its later copy has failed too. */
async function enquireByMail() {
  printed.length = 0;
  const answer = await enquire();
  await waitFor('the copy', () => printed.some((line) => line.includes('enquiry.copy.failed')));
  return answer;
}

describeOnDatabases('an instance that is older than the schema', (kind) => {
  const mail = withMailServer();
  const newer = 'insert into migrations (generated_at) values (9e12)';
  afterEach(async () => {
    await (await database()).execute(sql`delete from migrations where generated_at = 9e12`);
  });

  test('reads, answers writes with 503, and mails enquiries, running or restarted', async () => {
    const admin = await createPerson('admin');
    const headers = await sessionOf(admin.email);
    const { id, origin, add } = await planSurvey(admin);
    const call = (method, path, body?) =>
      serve(new Request(`${SITE}/api/v1${path}`, { method, headers, body: JSON.stringify(body) }));
    const finding = { id: randomUUID(), outcome: 'ordnance', ...origin };
    await (await database()).execute(sql.raw(newer));

    for (const mailed of [1, 2]) {
      for (const path of [`/missions/${id}/findings`, '/a-newer-route']) {
        const answer = await call('POST', path, finding);
        expect([answer.status, (await answer.json()).code]).toEqual([503, 'instance-outdated']);
      }
      expect((await refusal(add(origin))).status).toBe(503);
      expect(await (await call('GET', `/missions/${id}`)).json()).toMatchObject({ threats: 0 });
      expect(await checkHealth()).toMatchObject({ status: 'degraded', changes: 'outdated' });
      const { status, reference } = await enquireByMail();
      expect([status, mail.received.length]).toEqual([200, mailed]);
      expect(mail.received.at(-1).subject).toContain(reference);
      await closeDatabase();
    }
  });

  if (kind === 'postgres')
    test('begins no change while a migration is under way', async () => {
      const migrator = new pg.Client(process.env.DATABASE_URL);
      await migrator.connect();
      await migrator.query(`begin; select pg_advisory_xact_lock(hashtext('migrations')); ${newer}`);
      const change = (await database()).transaction(async () => 'changed');
      await expect(change.finally(() => migrator.end())).rejects.toMatchObject({ code: 'busy' });
    });
});

(testDatabaseUrl ? describe : describe.skip)('migrating a shared postgres database', () => {
  const mail = withMailServer();
  const id = randomBytes(6).toString('hex');
  const [owner, siteUser] = [`terrasift_owner_${id}`, `terrasift_site_${id}`];
  let postgres;

  const addressOf = (user) =>
    Object.assign(new URL(postgres.url), { username: user, password: user }).href;
  async function start(env) {
    await closeDatabase();
    Object.assign(process.env, env);
    return database();
  }

  beforeAll(async () => {
    // Roles belong to the whole server, so Supabase's are left there. None can log in.
    for (const role of ['anon', 'authenticated', 'service_role'])
      await queryPostgres(testDatabaseUrl, `create role ${role}`).catch((error) => {
        if (!['42710', '23505'].includes(error.code)) throw error;
      });
    for (const user of [owner, siteUser])
      await queryPostgres(testDatabaseUrl, `create role ${user} login password '${user}'`);
  });
  afterEach(() => closeDatabase().then(postgres.drop));
  afterAll(() => queryPostgres(testDatabaseUrl, `drop role ${owner}, ${siteUser}`));

  test('a preview changes nothing and mails enquiries, until the database is said to be its own', async () => {
    postgres = await createPostgresDatabase();
    const preview = { DATABASE_URL: postgres.url, VERCEL: '1', VERCEL_ENV: 'preview' };
    await expect(start(preview)).rejects.toMatchObject({ code: 'preview-database', status: 503 });
    expect([(await enquireByMail()).status, mail.received.length]).toEqual([200, 1]);
    expect(await postgres.query(`select from pg_tables where schemaname = 'public'`)).toEqual([]);

    await start({ PREVIEW_OWNS_DATABASE: 'true' });
    const db = await start({ PREVIEW_OWNS_DATABASE: '' });
    expect(await rows(db, sql`select from missions`)).toEqual([]);
  });

  test("on Supabase, the Data API's roles reach none of our tables, and all of the others", async () => {
    postgres = await createPostgresDatabase();
    const roles = 'anon, authenticated, service_role';
    await postgres.query(`
      grant create on schema public to ${owner};
      grant create on database ${new URL(postgres.url).pathname.slice(1)} to ${owner};
      alter default privileges for role ${owner} in schema public grant all on tables to ${roles};
      alter default privileges for role ${owner} in schema public grant all on sequences to ${roles}`);
    const asOwner = (text) => queryPostgres(addressOf(owner), text);
    const reachable = async () =>
      (
        await postgres.query(`
          select distinct relname from pg_class, unnest(string_to_array('${roles}', ', ')) who
          where relnamespace = 'public'::regnamespace and case relkind
            when 'S' then has_sequence_privilege(who, oid, 'usage, select, update')
            else has_table_privilege(who, oid, 'select, insert, update, delete, truncate') end
          order by relname`)
      ).map(({ relname }) => relname);

    await asOwner('create table theirs (id serial)');
    await start({ DATABASE_URL: addressOf(owner) });
    await asOwner('create table theirs_later (id int)');
    const theirs = ['theirs', 'theirs_id_seq', 'theirs_later'];
    expect(await reachable()).toEqual(theirs);
    await expect(postgres.query('set role anon; select from sessions')).rejects.toThrow('denied');

    // As after a restore. The site's own user has the grants of docs/hosting.md.
    await asOwner(`
      grant all on all tables in schema public to ${roles};
      grant select, insert, update, delete on all tables in schema public to ${siteUser};
      grant usage, select, update on all sequences in schema public to ${siteUser}`);
    await start({ DATABASE_URL: addressOf(siteUser) });
    await start({ DATABASE_URL: addressOf(owner) });
    expect(await reachable()).toEqual(theirs);

    await start({ DATABASE_URL: addressOf(siteUser) });
    const { add, origin } = await planSurvey(await createPerson('admin'));
    expect(await add(origin)).toEqual(['D-00001']);
  });
});
