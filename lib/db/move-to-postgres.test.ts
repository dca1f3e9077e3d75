import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { describeOnDatabase } from '@/test-support/databases';
import { withCapturedLog, withSettings } from '@/test-support/in-process';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { admin, readVersion1, restoreVersion1, version1Settings } from '@/test-support/version-1';
import { closeDatabase, database } from './index';
import { moveToPostgres } from './move-to-postgres';
import { openPostgres } from './postgres';

// What later migrations may bring: bytes, a computed column, a circle of references and a trigger.
const laterTables = [
  `create table "Odd one" (id int generated always as identity primary key, content bytea,
     "order" text[], ratio float8, twice int generated always as (id * 2) stored, log_id int)`,
  `create table odd_log (id serial primary key, odd_id int references "Odd one")`,
  `alter table "Odd one" add foreign key (log_id) references odd_log`,
  `create function log_odd() returns trigger language plpgsql as
     $$ begin insert into odd_log (odd_id) values (new.id); return new; end $$`,
  `create trigger logs after insert on "Odd one" for each row execute function log_odd()`,
];

function suite() {
  withSettings(version1Settings);
  withCapturedLog();
  let postgres, target;
  beforeAll(async () => {
    postgres = await createPostgresDatabase();
    await postgres.query(
      `alter database ${new URL(postgres.url).pathname.slice(1)} set timezone = 'Asia/Tokyo'`,
    );
    await postgres.query(laterTables.join(';'));
    target = openPostgres(postgres.url);
    const db = await database();
    for (const statement of laterTables) await db.execute(sql.raw(statement));
    await db.execute(sql`
      insert into "Odd one" (content, "order", ratio)
      values (${Buffer.from([0, 9, 10, 92, 255])}, array[${'Яр\t"\\N\n'}, null], 0.1::float8 + 0.2)`);
    await db.execute(sql`insert into "Odd one" (log_id) select 1 from generate_series(1, 5500)`);
  });
  afterAll(async () => {
    await target.close();
    await postgres.drop();
  });

  test('a copy that differs from its original leaves nothing behind', async () => {
    const lossy = (tx, table, chunks) =>
      target.copy(tx, table, table.startsWith('zones') ? [] : chunks);
    await expect(moveToPostgres(await database(), { ...target, copy: lossy })).rejects.toThrow(
      'The copy of zones differs',
    );
    expect(await postgres.query('select from odd_log')).toEqual([]);
  });

  test('every table arrives whole, with its counters, references and triggers', async () => {
    const counts = await moveToPostgres(await database(), target);
    expect(counts).toMatchObject({ missions: 3, '"Odd one"': 5501, odd_log: 5501 });
    const [first] = await postgres.query(
      `select *, encode(content, 'hex') from "Odd one" where id = 1`,
    );
    expect(first).toMatchObject({
      encode: '00090a5cff',
      order: ['Яр\t"\\N\n', null],
      ratio: 0.1 + 0.2,
      twice: 2,
    });

    await postgres.query('insert into "Odd one" default values');
    expect(await postgres.query('select * from odd_log where id > 5501')).toEqual([
      { id: 5502, odd_id: 5502 },
    ]);
    await expect(postgres.query('insert into odd_log (odd_id) values (0)')).rejects.toThrow(
      'foreign key',
    );
  });

  test('a database that has records is refused', async () => {
    await expect(moveToPostgres(await database(), target)).rejects.toThrow(
      /already has records, in: .*missions/,
    );
  });

  test('the records read from PostgreSQL as they did before, and new ones follow them', async () => {
    const before = await readVersion1();
    await closeDatabase();
    process.env.DATABASE_URL = postgres.url;
    try {
      expect(await readVersion1()).toEqual(before);
      const { ids } = await reportDetections(admin, 'M-001', [{ lat: 49.36, lon: 37.16 }]);
      expect(ids).toEqual(['D-00010']);
    } finally {
      await closeDatabase();
    }
  });
}

(testDatabaseUrl ? describe : describe.skip)('moving to PostgreSQL', () =>
  describeOnDatabase('embedded', 'the records of version 1', suite, restoreVersion1),
);
