// A list's survey photos and its pictures of the ground. The phone treats both alike.
import { keepPhoto, missingPhotos, readAccount, readList } from '@/components/field/store/copies';
import { announce } from '@/components/field/store/database';
import { apiAddress } from '@/lib/api/client';

const TIMEOUT_MS = 30_000;
const AT_ONCE = 4;
const ANNOUNCE_MS = 3000;
/** Left free for findings and their photos, which exist nowhere else. */
const SPARE_BYTES = 50_000_000;

/** Those that were removed after their list was copied. */
const gone = new Set<string>();

function addressOf(listId: string, key: string): string {
  const [id = '', layerId] = key.split('/');
  return layerId
    ? apiAddress('GET /dig-lists/{id}/targets/{targetId}/pictures/{layerId}', {
        params: { id: listId, targetId: id, layerId },
      })
    : apiAddress('GET /photos/{id}', { params: { id }, query: { size: 'thumbnail' } });
}

/** `failed` is about this one file, and `stopped` about the signal or the sign-in. */
type Outcome = 'done' | 'failed' | 'stopped';

async function fetchPhoto(listId: string, key: string, stop: AbortSignal): Promise<Outcome> {
  // Safari 16 has no AbortSignal.any.
  const call = new AbortController();
  stop.addEventListener('abort', () => call.abort(), call);
  const timer = setTimeout(() => call.abort(), TIMEOUT_MS);
  try {
    // The browser's own cache would keep the picture after signing out.
    const init = { cache: 'no-store', priority: 'low', signal: call.signal } as const;
    const response = await fetch(addressOf(listId, key), init).catch(() => null);
    if (response?.status === 500) return 'failed';
    if (response?.status === 404) {
      gone.add(`${listId} ${key}`);
      return 'done';
    }
    const isPhoto = response?.headers.get('content-type') === 'image/jpeg';
    const bytes = isPhoto && (await response.arrayBuffer().catch(() => null));
    if (!bytes) return 'stopped';
    await keepPhoto(listId, key, bytes);
    return 'done';
  } finally {
    clearTimeout(timer);
    call.abort();
  }
}

export async function hasRoom(): Promise<boolean> {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return quota - usage > SPARE_BYTES;
}

export async function photosToFetch(listId: string): Promise<string[]> {
  const list = await readList(listId);
  return list ? (await missingPhotos(list)).filter((key) => !gone.has(`${listId} ${key}`)) : [];
}

/** A list that is copied afresh may be one that was taken back, when all its files seemed gone. */
export function forgetGone(): void {
  gone.clear();
}

/** Fetches what the copies lack until `stop`, the open list's first. False if another try may bring more. */
export async function fetchPhotos(open: string | null, stop: AbortSignal): Promise<boolean> {
  const lists = Object.keys((await readAccount())?.copiedAt ?? {});
  let [isWhole, announcedAt] = [true, performance.now()];
  for (const listId of lists.sort((a, b) => Number(b === open) - Number(a === open))) {
    const wanted = await photosToFetch(listId);
    if (wanted.length === 0) continue;
    try {
      while (wanted.length > 0 && (await hasRoom())) {
        if (stop.aborted) return false;
        const batch = wanted.splice(0, AT_ONCE);
        const outcomes = await Promise.all(batch.map((key) => fetchPhoto(listId, key, stop)));
        if (outcomes.includes('stopped')) return false;
        if (outcomes.includes('failed')) isWhole = false;
        if (performance.now() - announcedAt < ANNOUNCE_MS) continue;
        announcedAt = performance.now();
        announce('photo');
      }
    } finally {
      announce('photo');
    }
  }
  return isWhole;
}
