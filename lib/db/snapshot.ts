import { Semaphore, withTimeout } from 'async-mutex';
import { processWide } from '@/lib/process-wide';
import { database, snapshots } from './index';
import { busy, WAIT_MS } from './time-limits';

// Of the pool's ten connections, snapshots take four at most, and long ones two of those.
const slots = processWide('snapshot-slots', () => ({
  all: new Semaphore(4),
  long: new Semaphore(2),
}));

async function inTransaction<Result>(read: () => Promise<Result>): Promise<Result> {
  return (await database()).transaction(
    async (tx) => {
      const snapshot: { tx?: typeof tx } = { tx };
      try {
        return await snapshots.run(snapshot, read);
      } finally {
        // Work that `read` left running must not use a connection that is back in the pool.
        delete snapshot.tx;
      }
    },
    { isolationLevel: 'repeatable read', accessMode: 'read only' },
  );
}

/**
 * Runs several reads against the records as they stood at one moment. Inside `read`, `database()`
 * gives that snapshot, so any reader can be called as it is. Await the reads one after another, and
 * wait for nothing else: on the embedded database every other request waits until this one ends.
 *
 * Say `mayBeLong` of a search or an export. Those queue apart, so that many cannot hold up the rest.
 */
export async function readSnapshot<Result>(
  read: () => Promise<Result>,
  { mayBeLong = false } = {},
): Promise<Result> {
  if (snapshots.getStore()?.tx) return read();
  const inSlot = (): Promise<Result> =>
    withTimeout(slots.all, WAIT_MS, busy()).runExclusive(() => inTransaction(read));
  return mayBeLong ? withTimeout(slots.long, WAIT_MS, busy()).runExclusive(inSlot) : inSlot();
}
