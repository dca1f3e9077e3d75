import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, expect, jest, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { sendMail } from '@/lib/mail/transport';
import { createDataDir } from '@/test-support/data-dir';
import { withCapturedLog, withSettings } from '@/test-support/in-process';
import { openEmbedded } from './embedded';
import { rows } from './connection';

withSettings();
withCapturedLog();

let folder, syncs;
afterEach(() => {
  syncs?.mockRestore();
  fs.rmSync(folder, { recursive: true });
});

const inodeOf = (...parts: string[]) => fs.statSync(path.join(folder, ...parts)).ino;
const everything = () => ['', ...fs.readdirSync(folder, { recursive: true })];

/** The inode of each file and folder that is synced from now on. */
function watchSyncs(): number[] {
  const synced = [];
  syncs = jest
    .spyOn(fs, 'fsyncSync')
    .mockImplementation((file) => void synced.push(fs.fstatSync(file).ino));
  return synced;
}

test('a new database is synced whole, then the log at each commit, and a failed sync fails the commit', async () => {
  folder = fs.mkdtempSync(path.join(tmpdir(), 'terrasift-'));
  const synced = watchSyncs();
  const { db, close } = await openEmbedded(path.join(folder, 'new/data'));
  try {
    // What is made anew at each start holds no record.
    const lasting = everything().filter((name) => !/lock|postmaster|pg_internal/.test(name));
    expect(lasting.length).toBeGreaterThan(900);
    expect(lasting.filter((name) => !synced.includes(inodeOf(name)))).toEqual([]);

    await db.execute(sql`create table notes (id int)`);
    const logs = everything().filter((name) => /pg_wal.\w{24}$/.test(name));
    synced.length = 0;
    for (let id = 0; id < 20; id++) await db.execute(sql`insert into notes values (${id})`);
    expect(synced.filter((inode) => logs.some((log) => inodeOf(log) === inode))).toHaveLength(20);

    await db.execute(sql`checkpoint`);
    expect(synced).toContain(inodeOf('new/data/database/pg_xact'));

    syncs.mockImplementation(() => {
      throw Object.assign(new Error('The disk failed'), { code: 'EIO' });
    });
    await expect(db.execute(sql`insert into notes values (0)`)).rejects.toThrow();
  } finally {
    await close();
  }
});

test('a mail that is written to a file is synced, with its folders', async () => {
  folder = fs.mkdtempSync(path.join(tmpdir(), 'terrasift-'));
  Object.assign(process.env, { DATA_DIR: path.join(folder, 'data'), SMTP_URL: '' });
  const synced = watchSyncs();
  await sendMail('one', { subject: 'Enquiry', text: 'Hello' }, 1000);
  expect(everything()).toHaveLength(4);
  expect(everything().filter((name) => !synced.includes(inodeOf(name)))).toEqual([]);
});

/** Takes an id, and waits for its signal with a transaction open or with none. */
const program = (ending: string) => `
  const { sql } = await import('drizzle-orm');
  const { openEmbedded } = await import('./lib/db/embedded.ts');
  const { db } = await openEmbedded(process.env.DATA_DIR);
  await db.execute(sql\`create table notes (id serial)\`);
  await db.transaction((tx) => tx.execute(sql\`insert into notes default values\`));
  const wait = () => new Promise(() => { console.log('ready'); setInterval(() => 0, 1000); });
  ${ending}`;

test.each([
  [
    'a command is stopped amid a transaction',
    `(await import('./scripts/database-command.ts')).prepareCommand();
     await db.transaction((tx) => tx.execute(sql\`delete from notes\`).then(wait));`,
    { signal: 'SIGTERM', exit: [143, null], isShutDown: true },
  ],
  [
    'a server is killed, as `next dev` does',
    'await wait();',
    { signal: 'SIGKILL', exit: [null, 'SIGKILL'], isShutDown: false },
  ],
])('no id is skipped after %s', async (_, ending, { signal, ...expected }) => {
  ({ folder } = await createDataDir({ migrated: false }));
  const child = spawn(
    process.execPath,
    ['--import=tsx', '--input-type=module', '--eval', program(ending)],
    { env: { ...process.env, DATA_DIR: folder }, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  child.stdout.once('data', () => child.kill(signal));
  const exit = await once(child, 'exit');
  // The control file's state is 1 after a clean shutdown.
  const control = fs.readFileSync(path.join(folder, 'database/global/pg_control'));
  expect({ exit, isShutDown: control.readInt32LE(16) === 1 }).toEqual(expected);

  const { db, close } = await openEmbedded(folder);
  await db.execute(sql`insert into notes default values`);
  const ids = await rows(db, sql`select id from notes order by id`).finally(close);
  expect(ids).toEqual([{ id: 1 }, { id: 2 }]);
});
