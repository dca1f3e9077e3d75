import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmod, realpath, rm } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import lockfile from 'proper-lockfile';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';

// PGlite lets a second process open its folder, and committed rows then vanish. The lock is a
// listening socket: the system closes it when its process dies, however that happens, and it
// stays open while a long query blocks the event loop, when a lock renewed by a timer would lapse.

const LONGEST_SOCKET_PATH = 100;
const onWindows = process.platform === 'win32';

type Answerer = (question: string) => Promise<string>;
const holder = processWide<{ answer?: Answerer }>('folder-lock', () => ({}));

async function socketPath(dataDir: string): Promise<string> {
  const folder = await realpath(dataDir);
  const name = `terrasift-${createHash('sha256').update(folder).digest('hex').slice(0, 24)}`;
  if (onWindows) return `\\\\.\\pipe\\${name}`;
  const inside = path.join(folder, 'lock');
  return Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH ? inside : `/tmp/${name}`;
}

/** A connection to the process that holds the lock, or `null` when none does. */
async function reachHolder(address: string): Promise<Socket | null> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ECONNREFUSED') return null;
    throw error;
  }
}

function serve(socket: Socket): void {
  let question = '';
  socket.setEncoding('utf8');
  socket.on('error', () => socket.destroy());
  socket.on('data', (part: string) => (question += part));
  socket.on('end', () => {
    if (!question || !holder.answer) return void socket.end();
    holder.answer(question).then(
      (answer) => socket.end(answer),
      () => socket.end(),
    );
  });
}

/** Takes the folder for this process, or refuses. Returns the function that gives it back. */
export async function lockFolder(dataDir: string): Promise<() => Promise<void>> {
  const address = await socketPath(dataDir);
  // Two starters must not both clear a dead holder's socket, so this short step has its own lock.
  const endTakeover = await lockfile.lock(dataDir, {
    lockfilePath: path.join(dataDir, 'takeover.lock'),
    stale: 5000,
    retries: { retries: 40, factor: 1, minTimeout: 250 },
  });
  try {
    const other = await reachHolder(address);
    if (other) {
      other.destroy();
      throw new AppError('database-in-use');
    }
    if (!onWindows) await rm(address, { force: true });
    const server = createServer({ allowHalfOpen: true }, serve).listen(address).unref();
    await once(server, 'listening');
    if (!onWindows) await chmod(address, 0o600);
    return () => new Promise((resolve) => server.close(() => resolve()));
  } finally {
    await endTakeover();
  }
}

/** Lets commands run by the folder's owner put a question to this process while it has the lock. */
export function answerQuestions(answer: Answerer): void {
  holder.answer = answer;
}

/** The answer of the process that holds the folder. It is empty when that process has none. */
export async function askHolder(dataDir: string, question: string): Promise<string> {
  const socket = await reachHolder(await socketPath(dataDir));
  return socket ? text(socket.end(question)) : '';
}
