import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { isDatabaseDown } from '@/lib/db/failure';
import { files, strayCopies } from '@/lib/db/schema/files';
import { settings } from '@/lib/settings';
import { describeOnDatabase, describeOnOneDatabase } from '@/test-support/databases';
import { withCapturedLog, withSettings } from '@/test-support/in-process';
import { freshS3Url, testS3Url } from '@/test-support/s3';
import { refusal } from '@/test-support/survey';
import {
  assertStorable,
  joinFiles,
  putFile,
  readFile,
  readWholeFile,
  signedAddress,
  withLocalFile,
} from './index';
import { checkFiles, copyFromBucket, moveFiles } from './move';
import { takeOverBucket } from './owner';
import { removeUnusedFiles } from './remove-unused';
import { openStore } from './stores';

const MB = 1024 * 1024;
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const run = async (query) => (await database()).execute(query);
const rowOf = async (file) =>
  (await (await database()).select().from(files).where(eq(files.sha256, file.sha256)))[0];
const storeOf = async ({ store }) => openStore(store, await database());
const isStored = async (copy) => (await (await storeOf(copy)).size(copy.key)) !== null;

async function* streamOf(bytes) {
  for (let at = 0; at < bytes.length; at += 700_001) yield bytes.subarray(at, at + 700_001);
}

/** Lets time pass, and then runs the housekeeping. */
async function sweepAfter(hours) {
  const by = sql`make_interval(hours => ${hours})`;
  await run(
    sql`update files set stored_at = stored_at - ${by}, unused_since = unused_since - ${by}`,
  );
  await run(sql`update stray_copies set remove_after = remove_after - ${by}`);
  await removeUnusedFiles();
}

function anyStore(name) {
  withCapturedLog();
  beforeAll(() => run(sql`create table "Later table" ("its file" text references files)`));

  test('a file comes back whole or by ranges, whatever its size', async () => {
    for (const size of [0, 5, MB, name === 's3' ? 8 * MB + 9 : 2 * MB + 9]) {
      const bytes = randomBytes(size);
      const file = await putFile(streamOf(bytes));
      expect(file).toEqual({ sha256: sha256(bytes), sizeBytes: size });
      expect((await rowOf(file)).store).toBe(name);
      expect(sha256(await readWholeFile(file.sha256))).toBe(file.sha256);
      for (const [start, end] of [
        [1, 3],
        [MB - 2, MB + 2],
        [size, size + 1],
      ])
        expect(await buffer(readFile(file, start, end))).toEqual(bytes.subarray(start, end));
    }
  });

  test('a file is read inside a transaction, or from a path', async () => {
    const file = await joinFiles([
      await putFile(Buffer.from('a')),
      await putFile(Buffer.from('b')),
    ]);
    const read = await (await database()).transaction((tx) => readWholeFile(file.sha256, tx));
    expect(String(read)).toBe('ab');
    const [local, text] = await withLocalFile(file, async (at) => [at, readFileSync(at, 'utf8')]);
    expect([text, existsSync(local)]).toEqual(['ab', name === 'folder']);
  });

  test('the same content is kept once, and storing it again mends a lost copy', async () => {
    const bytes = randomBytes(MB + 1);
    const [file, again] = await Promise.all([putFile(bytes), putFile(bytes)]);
    expect(again).toEqual(file);
    const [duplicate] = await (await database()).select().from(strayCopies);
    await sweepAfter(2);
    const row = await rowOf(file);
    expect([await isStored(row), await isStored(duplicate)]).toEqual([true, false]);

    await (await storeOf(row)).remove(row.key);
    await expect(readWholeFile(file.sha256)).rejects.toMatchObject({ code: 'file-lost' });
    await putFile(bytes);
    expect(sha256(await readWholeFile(file.sha256))).toBe(file.sha256);
  });

  test('a file goes 35 days after its last use, and a temporary one after a day', async () => {
    const put = async (text, temporary?) => rowOf(await putFile(Buffer.from(text), { temporary }));
    const all = [await put('used'), await put('unused'), await put('part', true)];
    all.push(await rowOf(await joinFiles([await put('joined', true)])), await put('sent again'));
    const left = () => Promise.all(all.map(isStored));
    await run(sql`insert into "Later table" values (${all[0].sha256})`);

    await sweepAfter(2);
    await sweepAfter(34 * 24);
    expect(await left()).toEqual([true, true, false, true, true]);
    await put('sent again', true);
    await sweepAfter(2 * 24);
    expect(await left()).toEqual([true, false, false, false, true]);

    await run(sql`delete from "Later table"`);
    await sweepAfter(400 * 24);
    expect(await isStored(all[0])).toBe(true);
    if (name !== 'folder') {
      process.env.VERCEL_ENV = 'preview';
      await sweepAfter(36 * 24);
      expect(await isStored(all[0])).toBe(true);
    }
    delete process.env.VERCEL_ENV;
    await sweepAfter(36 * 24);
    expect([await isStored(all[0]), await rowOf(all[0])]).toEqual([false, undefined]);
  });

  test('a write that breaks off gives its own error, and what it left goes', async () => {
    async function* broken() {
      yield Buffer.alloc(name === 's3' ? 9 * MB : 2 * MB);
      throw new Error('The sender left');
    }
    await expect(putFile(broken())).rejects.toThrow('The sender left');
    const db = await database();
    const [stray] = await db.select().from(strayCopies);
    const unfinished = async () => {
      const { body } = await (await storeOf(stray)).call('GET', null, { query: { uploads: '' } });
      return body.includes(stray.key);
    };
    if (name === 's3') expect(await unfinished()).toBe(true);
    await sweepAfter(25);
    expect([await isStored(stray), await db.$count(strayCopies)]).toEqual([false, 0]);
    if (name === 's3') expect(await unfinished()).toBe(false);
  });
}

describeOnDatabase('embedded', 'files in a folder', () => {
  anyStore('folder');

  test('a move checks each file, leaves a damaged one, and can be run again', async () => {
    const db = await database();
    const bytes = randomBytes(MB + 1);
    const [file, damaged] = [await putFile(bytes), await putFile(Buffer.from('whole'))];
    const { key } = await rowOf(damaged);
    const folder = openStore('folder', db);
    await folder.remove(key);
    await folder.write(key, Buffer.from('wrong'));
    const failed = [{ sha256: damaged.sha256 }];
    expect(await checkFiles(db)).toMatchObject({ files: 1, failed });

    process.env.S3_URL = testS3Url ? freshS3Url() : '';
    for (const to of ['database', ...(testS3Url ? ['s3'] : [])]) {
      expect(await moveFiles(db, to)).toMatchObject({ files: 1, bytes: bytes.length, failed });
      expect(await moveFiles(db, to)).toMatchObject({ files: 0, failed });
      expect([(await rowOf(file)).store, (await rowOf(damaged)).store]).toEqual([to, 'folder']);
    }
    await putFile(bytes);
    expect(await moveFiles(db, 'folder')).toMatchObject({ files: 1, failed: [] });
    await sweepAfter(2);
    await sweepAfter(36 * 24);
    expect(readdirSync(path.join(settings().dataDir, 'files'))).toEqual([]);
  });
});

describeOnDatabase('postgres', 'files in the database', () => {
  anyStore('database');

  test('a log of 1 GB fits, and a file past the limit is refused with the setting that lifts it', async () => {
    assertStorable(1024 * MB);
    expect(await refusal(joinFiles(Array(3).fill({ sizeBytes: 1024 * MB })))).toMatchObject({
      status: 413,
      message: expect.stringMatching(/2 GB.*S3_URL/),
    });
  });
});

(testS3Url ? describe : describe.skip)('files in a bucket', () =>
  describeOnOneDatabase('with S3_URL', () => {
    beforeAll(() => void (process.env.S3_URL = freshS3Url()));
    withSettings();
    anyStore('s3');

    test('only a signed address serves a file', async () => {
      const file = await putFile(Buffer.from('private'));
      const disposition = `attachment; filename="a b+c.csv"; filename*=UTF-8''%D0%AF.csv`;
      const url = new URL(await signedAddress(file, { disposition, contentType: 'text/csv' }));
      const answer = await fetch(url);
      expect(await answer.text()).toBe('private');
      expect(answer.headers.get('content-disposition')).toBe(disposition);
      expect(url.searchParams.get('X-Amz-Expires')).toBe('60');
      expect((await fetch(url.origin + url.pathname)).status).toBe(403);
    });

    test('an outage and wrong credentials are told apart from each other and from the database', async () => {
      const file = await putFile(Buffer.from('kept'));
      const good = process.env.S3_URL;
      const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
      await once(server, 'listening');
      process.env.S3_URL = `http://a:b@127.0.0.1:${server.address().port}/bucket`;
      const error = await putFile(Buffer.from('new')).catch((thrown) => thrown);
      server.close();
      expect([error.status, error.code, isDatabaseDown(error)]).toEqual([503, 'files-down', false]);

      process.env.S3_URL = Object.assign(new URL(good), { password: 'wrong' }).href;
      expect((await refusal(readWholeFile(file.sha256))).message).toContain('S3_URL');
      process.env.S3_URL = good;
      expect(String(await readWholeFile(file.sha256))).toBe('kept');
    });

    test('a restored copy removes nothing until it takes the bucket over', async () => {
      const row = await rowOf(await putFile(Buffer.from('unused here')));
      // Restoring a dump keeps the rows, and makes each table anew.
      await run(sql`alter table files rename to dumped`);
      await run(sql`create table files (like dumped including all)`);
      await run(sql`insert into files select * from dumped`);
      await run(sql`create table restored (sha256 text references files)`);
      await sweepAfter(2);
      await sweepAfter(36 * 24);
      expect(await isStored(row)).toBe(true);

      await takeOverBucket(await database());
      await removeUnusedFiles();
      expect(await isStored(row)).toBe(false);
    });

    test('another bucket is filled from the old one', async () => {
      const file = await putFile(Buffer.from('carried'));
      const old = process.env.S3_URL;
      process.env.S3_URL = freshS3Url();
      expect(await copyFromBucket(await database(), old)).toMatchObject({ files: 1, failed: [] });
      expect(String(await readWholeFile(file.sha256))).toBe('carried');
    });
  }),
);
