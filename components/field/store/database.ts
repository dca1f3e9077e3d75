import { openDB, type DBSchema, type IDBPDatabase } from 'idb';

/** Opens a database at first use, and again if the browser has closed it. */
export function connection<Schema extends DBSchema>(
  name: string,
  create: (db: IDBPDatabase<Schema>) => void,
): () => Promise<IDBPDatabase<Schema>> {
  let opened: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = (): void => (opened = undefined);
  function open(): Promise<IDBPDatabase<Schema>> {
    const opening = openDB<Schema>(name, 1, {
      upgrade: create,
      terminated: forget,
      // A newer version of the app, in another tab, is waiting to upgrade it.
      blocking: () => void opening.then((db) => db.close()).then(forget),
    });
    opening.catch(forget);
    return opening;
  }
  return () => (opened ??= open());
}

export type Topic = 'account' | 'list' | 'photo' | 'outbox' | 'drafts';

const CHANNEL = 'field-store';

/** Tells every tab of the app, this one included, that something stored has changed. */
export function announce(...topics: Topic[]): void {
  const channel = new BroadcastChannel(CHANNEL);
  for (const topic of topics) channel.postMessage(topic);
  channel.close();
}

export function onChange(listener: (topic: Topic) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<Topic>) => listener(data);
  return () => channel.close();
}
