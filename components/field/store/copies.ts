// The phone's copies of dig lists. Everything here can be fetched again, and is dropped readily.
import type { DBSchema, IDBPTransaction } from 'idb';
import type { SessionFacts } from '@/lib/access/sign-in-terms';
import type {
  DigList,
  DigListEntry,
  DigListSummary,
  EntryPicture,
} from '@/lib/records/schemas/dig-list';
import { announce, connection } from './database';
import { isInDoubt, setInDoubt } from './doubt';

export const KEEP_DAYS = 7;

export interface Account extends SessionFacts {
  /** It goes with each finding, and lets that be handed in after this sign-in has ended. */
  pass?: string;
  /** The lists that the person may open, or `null` until the server has named them. */
  lists: DigListSummary[] | null;
  /** When each list on this phone was last read from the server, by the phone's clock. */
  copiedAt: Record<string, number>;
  contactAt: number;
}

interface Copies extends DBSchema {
  account: { key: 'current'; value: Account };
  /**
   * What outlasts a sign-in: the `endsAt` of the session that was signed out of, which the server
   * may not know yet, and when a finding was last handed in late.
   */
  signedOut: { key: 'session' | 'handedIn'; value: string };
  lists: { key: string; value: DigList };
  /** Survey photos by their ids, and pictures of the ground by their `pictureKey`. */
  photos: { key: [listId: string, photoId: string]; value: ArrayBuffer };
}

const stores = ['account', 'signedOut', 'lists', 'photos'] as const;
type Change = IDBPTransaction<Copies, typeof stores, 'readwrite'>;

const copies = connection<Copies>('field-lists', (db) => {
  for (const name of stores) db.createObjectStore(name);
});

const photosOf = (listId: string): IDBKeyRange => IDBKeyRange.bound([listId], [listId, []]);

export function pictureKey({ targetId }: DigListEntry, { layerId }: EntryPicture): string {
  return `${targetId}/${layerId}`;
}

/** In the order of work. */
function photoKeys({ entries }: DigList): string[] {
  return entries.flatMap((entry) => [
    ...entry.photoIds,
    ...(entry.pictures ?? []).map((picture) => pictureKey(entry, picture)),
  ]);
}

/** A clock that was set far back must not keep a copy for ever. */
const isExpired = (at: number): boolean => Math.abs(Date.now() - at) > KEEP_DAYS * 86_400_000;

async function change<Result>(
  work: (tx: Change, account: Account | undefined) => Promise<Result>,
): Promise<Result> {
  const tx = (await copies()).transaction(stores, 'readwrite');
  const working = tx
    .objectStore('account')
    .get('current')
    .then((account) => work(tx, account));
  return (await Promise.all([working, tx.done]))[0];
}

/** Stores the account with only the lists that pass. Says whether any was dropped. */
async function keepOnly(
  tx: Change,
  account: Account,
  passes: (id: string, at: number) => boolean,
): Promise<boolean> {
  const all = Object.entries(account.copiedAt);
  const kept = all.filter(([id, at]) => passes(id, at));
  for (const [id] of all.filter((copy) => !kept.includes(copy))) {
    await tx.objectStore('lists').delete(id);
    await tx.objectStore('photos').delete(photosOf(id));
  }
  const copiedAt = Object.fromEntries(kept);
  await tx.objectStore('account').put({ ...account, copiedAt }, 'current');
  return kept.length < all.length;
}

async function clear(tx: Change): Promise<void> {
  for (const name of ['account', 'lists', 'photos'] as const) await tx.objectStore(name).clear();
}

export async function dropExpired(): Promise<void> {
  const dropped = await change(async (tx, account) => {
    if (!account) return false;
    const namesExpired = account.lists !== null && isExpired(account.contactAt);
    const lists = namesExpired ? null : account.lists;
    return (await keepOnly(tx, { ...account, lists }, (_id, at) => !isExpired(at))) || namesExpired;
  });
  if (dropped) announce('account', 'list');
}

/** Whose phone this is, as far as it knows. */
export async function readAccount(): Promise<Account | null> {
  await dropExpired();
  return isInDoubt() ? null : ((await (await copies()).get('account', 'current')) ?? null);
}

/** Takes the server's word on who is signed in. False if that session was signed out of here. */
export async function adoptSession(session: SessionFacts): Promise<boolean> {
  const adopted = await change(async (tx, account) => {
    if ((await tx.objectStore('signedOut').get('session')) === session.endsAt) return false;
    const same = account?.email === session.email ? account : undefined;
    if (!same) await clear(tx);
    const empty = { lists: null, copiedAt: {}, contactAt: Date.now() };
    await tx.objectStore('account').put({ ...empty, ...same, ...session }, 'current');
    return true;
  });
  setInDoubt(false);
  announce('account');
  return adopted;
}

/** With `signingOut`, the session is not believed again, even if the server never heard that it ended. */
export async function dropCopies({ signingOut = false } = {}): Promise<void> {
  await change(async (tx, account) => {
    if (signingOut && account) await tx.objectStore('signedOut').put(account.endsAt, 'session');
    await clear(tx);
  });
  announce('account', 'list');
}

export async function noteHandedIn(): Promise<void> {
  await (await copies()).put('signedOut', new Date().toISOString(), 'handedIn');
  announce('account');
}

/** When a finding was last handed in late, if that was within a day. */
export async function readHandedIn(): Promise<string | null> {
  const at = await (await copies()).get('signedOut', 'handedIn');
  return at && Math.abs(Date.now() - Date.parse(at)) < 86_400_000 ? at : null;
}

/** Stores the names of the person's lists, and drops the copy of any other. */
export async function keepListNames(owner: string, lists: DigListSummary[]): Promise<void> {
  const ids = new Set(lists.map(({ id }) => id));
  await change(async (tx, account) => {
    if (account?.email !== owner) return;
    await keepOnly(tx, { ...account, lists, contactAt: Date.now() }, (id) => ids.has(id));
  });
  announce('account');
}

export async function keepList(owner: string, list: DigList): Promise<void> {
  await change(async (tx, account) => {
    // The answer may have been on its way while its owner signed out.
    if (account?.email !== owner) return;
    const copiedAt = { ...account.copiedAt, [list.id]: Date.now() };
    await tx.objectStore('account').put({ ...account, copiedAt }, 'current');
    await tx.objectStore('lists').put(list, list.id);
    // A layer may have been deleted, or a newer one may have taken its place.
    const [photos, wanted] = [tx.objectStore('photos'), new Set(photoKeys(list))];
    for (const key of await photos.getAllKeys(photosOf(list.id)))
      if (!wanted.has(key[1])) await photos.delete(key);
  });
  announce('list', 'account', 'photo');
}

/** Changes the copy, if there is one, without making it any younger. */
export async function amendList(id: string, amend: (list: DigList) => DigList): Promise<void> {
  await change(async (tx) => {
    const list = await tx.objectStore('lists').get(id);
    if (list) await tx.objectStore('lists').put(amend(list), id);
  });
  announce('list');
}

export async function readList(id: string): Promise<DigList | null> {
  return (await (await copies()).get('lists', id)) ?? null;
}

export async function keepPhoto(listId: string, id: string, bytes: ArrayBuffer): Promise<void> {
  await change(async (tx, account) => {
    if (account?.copiedAt[listId]) await tx.objectStore('photos').put(bytes, [listId, id]);
  });
}

export async function readPhoto(listId: string, id: string): Promise<ArrayBuffer | null> {
  return (await (await copies()).get('photos', [listId, id])) ?? null;
}

/** The list's photos that are not on the phone yet, in the order of work. */
export async function missingPhotos(list: DigList): Promise<string[]> {
  const keys = await (await copies()).getAllKeys('photos', photosOf(list.id));
  const held = new Set(keys.map(([, photoId]) => photoId));
  return photoKeys(list).filter((key) => !held.has(key));
}
