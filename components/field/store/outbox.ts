// What exists nowhere but on this phone: unsent findings and half-filled forms. It has a database
// of its own, which nothing that drops lists can touch.
import type { DBSchema } from 'idb';
import type { NewFinding } from '@/lib/records/schemas/finding';
import { announce, connection } from './database';

export interface Waiting {
  /** The address of whoever recorded it. It is sent under that person's name alone. */
  owner: string;
  /** Hands it in once its owner is no longer signed in here. */
  pass?: string;
  /** `null` for an item that was on no list. */
  target: string | null;
  finding: NewFinding & { listId: string; by: string; at: string };
  photoCount: number;
  /** `null` until the server has the finding itself. */
  photosSent: number | null;
  /** The server's reason, if it refused the last try. */
  refusal?: string;
  savedToFile?: boolean;
}

/** Which form a draft belongs to. */
export interface DraftPlace {
  owner: string;
  listId: string;
  target: string | null;
  /** The id of the refused finding that the form corrects. That stays until the form is saved. */
  amends?: string;
}

export interface FindingDraft extends DraftPlace {
  /** The form's fields as they were typed. */
  fields: Record<string, string>;
  /** Goes to its finding, if the form is saved once its owner is no longer signed in here. */
  pass?: string;
}

interface Outbox extends DBSchema {
  findings: { key: string; value: Waiting };
  drafts: { key: string; value: FindingDraft };
  /** JPEG files, under the key of their finding or draft. */
  photos: { key: string; value: ArrayBuffer[] };
}

const stores = ['findings', 'drafts', 'photos'] as const;
const outbox = connection<Outbox>('field-findings', (db) => {
  for (const name of stores) db.createObjectStore(name);
});

/** Without this, a browser reports success before the disk has the data. */
const onDisk = { durability: 'strict' } as const;

export function draftKey({ owner, listId, target, amends }: DraftPlace): string {
  return `${owner} ${listId} ${target}${amends ? ` ${amends}` : ''}`;
}

/** The server refused the finding itself, and not just a photo, so it may still be changed. */
export function isCorrectable({ refusal, photosSent }: Waiting): boolean {
  return Boolean(refusal) && photosSent === null;
}

/** Live ordnance that no operator knows of yet. */
export function isUnsentOrdnance({ finding, photosSent }: Waiting): boolean {
  return finding.outcome === 'ordnance' && photosSent === null;
}

export function isOrdnanceDraft({ fields }: FindingDraft): boolean {
  return fields.outcome === 'ordnance';
}

export function correctionPlace({ owner, target, finding }: Waiting): DraftPlace {
  return { owner, listId: finding.listId, target, amends: finding.id };
}

/** Turns a draft into a waiting finding, in one step. A correction replaces the refused one. */
export async function keepFinding(
  place: DraftPlace,
  waiting: Waiting,
  photos: ArrayBuffer[],
): Promise<void> {
  const { id } = waiting.finding;
  const draft = draftKey(place);
  const tx = (await outbox()).transaction(stores, 'readwrite', onDisk);
  await Promise.all([
    tx.objectStore('drafts').delete(draft),
    tx.objectStore('photos').delete(draft),
    tx.objectStore('findings').put(waiting, id),
    tx.objectStore('photos').put(photos, id),
    tx.done,
  ]);
  announce('outbox', 'drafts');
}

/** Oldest first, so that a `removed` follows the `ordnance` that it names. */
export async function readWaiting(): Promise<Waiting[]> {
  const all = await (await outbox()).getAll('findings');
  return all.sort((a, b) => a.finding.at.localeCompare(b.finding.at));
}

/** Nothing, if another tab has finished with them meanwhile. */
export async function readPhotos(key: string): Promise<ArrayBuffer[] | undefined> {
  return (await outbox()).get('photos', key);
}

export async function noteProgress(
  id: string,
  progress: Partial<Pick<Waiting, 'photosSent' | 'refusal' | 'savedToFile' | 'pass'>>,
): Promise<void> {
  const tx = (await outbox()).transaction('findings', 'readwrite');
  const waiting = await tx.store.get(id);
  await Promise.all([waiting && tx.store.put({ ...waiting, ...progress }, id), tx.done]);
  announce('outbox');
}

/** Gives the person's unsent findings and forms the pass of their newest sign-in. */
export async function renewPasses(owner: string, pass: string | undefined): Promise<void> {
  if (!pass) return;
  const isOutdated = (one: Waiting | FindingDraft): boolean =>
    one.owner === owner && one.pass !== pass;
  for (const { finding } of (await readWaiting()).filter(isOutdated))
    await noteProgress(finding.id, { pass });
  const tx = (await outbox()).transaction('drafts', 'readwrite');
  const drafts = (await tx.store.getAll()).filter(isOutdated);
  await Promise.all([
    ...drafts.map((draft) => tx.store.put({ ...draft, pass }, draftKey(draft))),
    tx.done,
  ]);
  if (drafts.length > 0) announce('drafts');
}

/** A correction of it that was never saved goes too. */
export async function forgetFinding(waiting: Waiting): Promise<void> {
  const tx = (await outbox()).transaction(stores, 'readwrite');
  const keys = [waiting.finding.id, draftKey(correctionPlace(waiting))];
  const erasing = stores.flatMap((name) => keys.map((key) => tx.objectStore(name).delete(key)));
  await Promise.all([...erasing, tx.done]);
  announce('outbox', 'drafts');
}

/** The photos are written only when given, as the fields change at every key. */
export async function keepDraft(draft: FindingDraft, photos?: ArrayBuffer[]): Promise<void> {
  const tx = (await outbox()).transaction(stores, 'readwrite', photos && onDisk);
  await Promise.all([
    tx.objectStore('drafts').put(draft, draftKey(draft)),
    photos && tx.objectStore('photos').put(photos, draftKey(draft)),
    tx.done,
  ]);
  announce('drafts');
}

export async function readDrafts(): Promise<FindingDraft[]> {
  return (await outbox()).getAll('drafts');
}

export async function forgetDraft(place: DraftPlace): Promise<void> {
  const tx = (await outbox()).transaction(stores, 'readwrite');
  const holders = ['drafts', 'photos'] as const;
  const key = draftKey(place);
  await Promise.all([...holders.map((name) => tx.objectStore(name).delete(key)), tx.done]);
  announce('drafts');
}
