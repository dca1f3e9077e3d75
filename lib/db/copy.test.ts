import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { describeOnDatabase, describeOnDatabases } from '@/test-support/databases';
import { startRelay } from '@/test-support/relay';
import { waitFor } from '@/test-support/wait';
import { closeDatabase, copyRows, database, rows } from '.';
import { isDatabaseDown } from './failure';
import { openPostgres } from './postgres';

const MANY = 50_000;
const run = async (statement) => rows(await database(), sql.raw(statement));
const createTable = () => run('create table copied (id int primary key, words text, x float8)');
const copy = async (values) =>
  (await database()).transaction((tx) => copyRows(tx, 'copied (id, words, x)', values));

/** Many rows, with something happening before one of them, or after the last. */
function* rowsWith(at, event) {
  for (let id = 0; id <= MANY; id++) {
    if (id === at) yield* event() ?? [];
    if (id < MANY) yield [id, 'words '.repeat(20), 1];
  }
}

describeOnDatabases('copying rows', () => {
  beforeAll(createTable);

  test('any text and number comes back as it was', async () => {
    const tricky = fc.constantFrom('\\', '\\N', '\\.', '\t', '\n', '\r', '"', "'", 'ї', '💣', 'a');
    const value = fc.tuple(
      fc.option(fc.string({ unit: tricky })),
      fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)),
    );
    const given = fc.sample(value, { seed: 7, numRuns: 2500 }).map((row, id) => [id, ...row]);
    await copy(given);
    expect((await run('select * from copied order by id')).map(Object.values)).toEqual(given);
    await run('truncate copied');
  });

  test.each([1, 1500, MANY])('a refused row at %i stores none of them', async (at) => {
    await expect(copy(rowsWith(at, () => [[0, 'again', 1]]))).rejects.toMatchObject({
      code: '23505',
    });
    expect(await run('select count(*) from copied')).toEqual([{ count: 0 }]);
  });
});

describeOnDatabase('postgres', 'copying rows over a connection that breaks', () => {
  let relay;
  beforeAll(async () => {
    await createTable();
    relay = await startRelay(process.env.DATABASE_URL);
    process.env.DATABASE_URL = relay.url;
    await closeDatabase();
  });
  afterAll(() => relay.close());

  test.each([0, MANY / 2, MANY])('at row %i is an outage, and stores nothing', async (at) => {
    const failure = await copy(rowsWith(at, () => void relay.set('down'))).catch((error) => error);
    expect(isDatabaseDown(failure)).toBe(true);
    relay.set('up');
    const count = () => run('select count(*) from copied').catch(() => false);
    expect(await waitFor('the database', count)).toEqual([{ count: 0 }]);
  });

  test('a reply that comes after the timeout is an outage too, and crashes nothing', async () => {
    const impatient = openPostgres(`${relay.url}?query_timeout=1000`);
    let copying;
    await (
      await database()
    ).transaction(async (holder) => {
      await holder.execute(sql`lock table copied`);
      await new Promise((timedOut) => {
        copying = impatient.db
          .transaction((tx) => impatient.copy(tx, 'copied (id)', ['1\n', '2\n']).finally(timedOut))
          .catch((error) => error);
      });
    });
    expect(isDatabaseDown(await copying)).toBe(true);
    expect(await run('select count(*) from copied')).toEqual([{ count: 0 }]);
    await impatient.close();
  });
});
