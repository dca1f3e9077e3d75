import { adoptSession, dropCopies, dropExpired } from '@/components/field/store/copies';
import { renewPasses } from '@/components/field/store/outbox';
import { ApiError, createApi } from '@/lib/api/client';
import { askSession, postAuth } from './auth-calls';
import { fetchListNames, fetchLists } from './fetch-lists';
import { fetchPhotos } from './fetch-photos';
import { sendWaiting } from './send';

const SOON_MS = 1000;
const LATER_MS = 60_000;

export interface LinkState {
  busy: boolean;
  /** Whether the last contact did all that it set out to. `null` before the first has ended. */
  reached: boolean | null;
  /** What went wrong in the last contact, if that was the app or the phone and not the signal. */
  fault: string | null;
}

export interface Link {
  /** With `insist`, refused findings are tried again and every copy is renewed. */
  contact(options?: { insist: boolean }): Promise<void>;
  /** Names the list on screen, which is copied if the phone lacks it. */
  open(listId: string | null): void;
  /** Keeps in touch until the returned function is called. */
  start(): () => void;
}

/** The phone's side of every exchange with the server. One runs at a time in each tab. */
export function createLink(locale: string, report: (state: LinkState) => void): Link {
  let running: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [started, again, insisting] = [false, false, true];
  let reached: LinkState['reached'] = null;
  let fault: LinkState['fault'] = null;
  let openList: string | null = null;
  let waitMs = SOON_MS;
  let photoWaitMs = SOON_MS;
  let isInTouch = false;
  let photoTurn = new AbortController();
  const outdated = new Set<string>();

  async function exchange(): Promise<boolean> {
    isInTouch = false;
    await dropExpired();
    const session = await askSession();
    if (session) await renewPasses(session.email, session.pass);
    const isSignedIn = session !== null && (await adoptSession(session));
    if (!isSignedIn) await dropCopies();
    if (session && !isSignedIn) await postAuth('sign-out', locale);

    const insist = insisting;
    const sending = await sendWaiting(locale, insist);
    for (const id of sending.reached) outdated.add(id);
    if (sending.reached.size > 0) waitMs = SOON_MS;

    if (isSignedIn) {
      const api = createApi(locale, session.email);
      await fetchListNames(api, session.email);
      await fetchLists(api, session.email, openList, (id) => insist || outdated.has(id));
    }
    outdated.clear();
    if (insist) insisting = false;
    isInTouch = true;
    return !sending.unfinished;
  }

  /** Photos come between contacts, and the next contact cuts them off, so no finding waits for one. */
  async function fetchPhotosMeanwhile(): Promise<void> {
    photoTurn = new AbortController();
    const { signal } = photoTurn;
    try {
      if (await fetchPhotos(openList, signal)) photoWaitMs = SOON_MS;
      else if (started && reached && !signal.aborted) {
        clearTimeout(timer);
        timer = setTimeout(contact, photoWaitMs);
        photoWaitMs = Math.min(photoWaitMs * 1.5, LATER_MS);
      }
    } catch (error) {
      if (!signal.aborted) report({ busy: false, reached, fault: String(error) });
    }
  }

  async function run(): Promise<void> {
    clearTimeout(timer);
    do {
      again = false;
      report({ busy: true, reached, fault });
      // Whatever went wrong, all is still on the phone, and the next contact starts afresh.
      try {
        [reached, fault] = [await exchange(), null];
      } catch (error) {
        [reached, fault] = [false, error instanceof ApiError ? null : String(error)];
      }
    } while (again);
    running = undefined;
    report({ busy: false, reached, fault });
    if (started) timer = setTimeout(contact, reached ? LATER_MS : waitMs);
    waitMs = reached ? SOON_MS : Math.min(waitMs * 1.5, LATER_MS / 2);
    if (started && isInTouch) void fetchPhotosMeanwhile();
  }

  function contact({ insist } = { insist: false }): Promise<void> {
    photoTurn.abort();
    insisting ||= insist;
    again = true;
    return (running ??= run());
  }

  function wake(): void {
    waitMs = SOON_MS;
    if (!document.hidden) void contact();
  }

  return {
    contact,
    open(listId) {
      openList = listId;
      if (listId) void contact();
    },
    start() {
      started = true;
      const stop = new AbortController();
      window.addEventListener('online', wake, stop);
      document.addEventListener('visibilitychange', wake, stop);
      void contact();
      return () => {
        started = false;
        stop.abort();
        photoTurn.abort();
        clearTimeout(timer);
      };
    },
  };
}
