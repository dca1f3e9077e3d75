import { expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { closeDatabase, database, rows } from '.';

describeOnDatabases('the database', () => {
  test('keeps its records when it is opened and migrated again', async () => {
    const { email } = await createPerson('operator');
    await closeDatabase();
    expect(await rows(await database(), sql`select email from people`)).toEqual([{ email }]);
  });

  test('gives counts as numbers and times as text', async () => {
    const [row] = await rows(await database(), sql`select count(*) as n, now() as at`);
    expect(row).toEqual({ n: 1, at: expect.any(String) });
  });
});
