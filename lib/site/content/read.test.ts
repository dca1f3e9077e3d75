import { describe, expect, test } from '@jest/globals';
import { withSettings } from '@/test-support/in-process';
import { createPostgresDatabase, testDatabaseUrl } from '@/test-support/postgres';
import { startRelay } from '@/test-support/relay';
import { emptyContent, readForBuild } from './read';

(testDatabaseUrl ? describe : describe.skip)('a build with a database', () => {
  withSettings();

  test('takes what tables there are, makes none, and fails if it cannot reach them', async () => {
    const database = await createPostgresDatabase();
    const relay = await startRelay(database.url);
    process.env.DATABASE_URL = relay.url;
    try {
      expect(await readForBuild()).toEqual(emptyContent());
      // This would fail if the build had made the table.
      await database.query(`create table site_documents as select 'company' as key, 1 as version,
        '{"name": "Clearfield"}'::jsonb as value, now() as saved_at, '' as saved_by`);
      expect((await readForBuild()).company).toEqual({ name: 'Clearfield' });
      relay.set('down');
      await expect(readForBuild()).rejects.toThrow(/cannot read.*DATABASE_URL/);
    } finally {
      await relay.close();
      await database.drop();
    }
  });
});
