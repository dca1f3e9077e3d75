import {
  keepList,
  keepListNames,
  keepPhoto,
  missingPhotos,
  readAccount,
  readList,
} from '@/components/field/store/copies';
import { announce } from '@/components/field/store/database';
import { apiAddress, ApiError, type Api } from '@/lib/api/client';

/** A long list is a megabyte of someone's mobile data, so it is not read at every contact. */
const FRESH_MS = 5 * 60_000;
const PHOTO_TIMEOUT_MS = 30_000;
/** Photos are fetched for this long at a time, so that findings get their turn. */
const PHOTO_TURN_MS = 10_000;
const PHOTOS_AT_ONCE = 4;

/** Photos that were removed after their list was issued. */
const gone = new Set<string>();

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
    if (due) await keepList(owner, await api('GET /dig-lists/{id}', { params: { id } }));
  }
}

async function fetchPhoto(listId: string, id: string): Promise<void> {
  const address = apiAddress('GET /photos/{id}', { params: { id }, query: { size: 'thumbnail' } });
  // The browser's own cache would keep the picture after signing out.
  const init = { cache: 'no-store', signal: AbortSignal.timeout(PHOTO_TIMEOUT_MS) } as const;
  const response = await fetch(address, init).catch(() => null);
  if (response?.status === 404) return void gone.add(id);
  const isPhoto = response?.headers.get('content-type') === 'image/jpeg';
  const bytes = isPhoto && (await response.arrayBuffer().catch(() => null));
  if (!bytes) throw new ApiError(0);
  await keepPhoto(listId, id, bytes);
}

export async function photosToFetch(listId: string): Promise<string[]> {
  const list = await readList(listId);
  return list ? (await missingPhotos(list)).filter((id) => !gone.has(id)) : [];
}

/** Fetches some of the photos that the copies lack. True if there are more. */
export async function fetchPhotos(): Promise<boolean> {
  const until = performance.now() + PHOTO_TURN_MS;
  for (const listId of Object.keys((await readAccount())?.copiedAt ?? {})) {
    const wanted = await photosToFetch(listId);
    if (wanted.length === 0) continue;
    try {
      while (wanted.length > 0) {
        if (performance.now() > until) return true;
        await Promise.all(wanted.splice(0, PHOTOS_AT_ONCE).map((id) => fetchPhoto(listId, id)));
      }
    } finally {
      announce('photo');
    }
  }
  return false;
}
