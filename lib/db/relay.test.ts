import { MessageChannel } from 'node:worker_threads';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { thread } from '@/lib/thread-state';
import { describeOnDatabase } from '@/test-support/databases';
import { database, rows } from './index';
import { openRelay } from './relay';
import { serveRelay } from './relay-server';

describeOnDatabase('embedded', 'a worker thread’s relay', () => {
  const { db, copy } = openRelay();
  const stored = async () => rows(await database(), sql`select n from relayed order by n`);
  beforeEach(async () => {
    const { port1, port2 } = new MessageChannel();
    serveRelay(await database(), port1);
    thread.relay = port2;
    await db.execute(sql`create table if not exists relayed (n int primary key)`);
    await db.execute(sql`truncate relayed`);
  });
  afterEach(() => thread.relay.close());

  test('values and errors arrive as they do in the main thread', async () => {
    const query = sql`select timestamptz '2026-01-02 03:04Z' as at, ${7}::bigint as n, '{"a": 1}'::json as j`;
    expect(await rows(db, query)).toEqual(await rows(await database(), query));
    await expect(db.execute(sql`select 1 / 0`)).rejects.toMatchObject({ cause: { code: '22012' } });
  });

  test('a transaction commits whole or not at all', async () => {
    await db.transaction((tx) => copy(tx, 'relayed (n)', ['1\n', '2\n']));
    await expect(db.transaction((tx) => copy(tx, 'relayed (n)', ['3\n', '1\n']))).rejects.toThrow();
    expect(await stored()).toEqual([{ n: 1 }, { n: 2 }]);
  });
});
