import { keepList, keepListNames, readAccount } from '@/components/field/store/copies';
import { ApiError, type Api } from '@/lib/api/client';
import { forgetGone } from './fetch-photos';

/** A long list is a megabyte of someone's mobile data, so it is not read at every contact. */
const FRESH_MS = 5 * 60_000;

/** Learns which lists the person may open, and drops the others. */
export async function fetchListNames(api: Api, owner: string): Promise<void> {
  const { items } = await api('GET /dig-lists').catch((error: unknown) => {
    if (error instanceof ApiError && error.refusal.code === 'forbidden') return { items: [] };
    throw error;
  });
  await keepListNames(owner, items);
}

/** Copies the list that is open on screen, and renews the copies that are old or `changed`. */
export async function fetchLists(
  api: Api,
  owner: string,
  open: string | null,
  changed: (id: string) => boolean,
): Promise<void> {
  const account = await readAccount();
  for (const { id } of account?.lists ?? []) {
    const at = account?.copiedAt[id];
    const due =
      at === undefined ? id === open : changed(id) || Math.abs(Date.now() - at) > FRESH_MS;
    if (due && at === undefined) forgetGone();
    if (due) await keepList(owner, await api('GET /dig-lists/{id}', { params: { id } }));
  }
}
