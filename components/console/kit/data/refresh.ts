'use client';

import {
  useQuery,
  useQueryClient,
  type QueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useLocale } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useCallback, useEffect, useRef, useTransition } from 'react';
import { createApi } from '@/lib/api/client';
import { useSession } from './provider';

const POLL_MS = 2500;
export const STALE_MS = 8000;

/** The text that changes when the person's records do. The one caller that says `poll` keeps it current. */
export function useRevision({ poll = false } = {}): UseQueryResult<string> {
  const api = createApi(useLocale());
  const { personId } = useSession();
  return useQuery({
    queryKey: ['revision'],
    queryFn: async () =>
      (await api('GET /revision', { signal: AbortSignal.timeout(STALE_MS) })).revision,
    enabled: poll && personId !== null,
    retry: false,
    refetchInterval: poll && POLL_MS,
    refetchOnWindowFocus: true,
  });
}

/** The longest that a save waits for the screen to catch up before it reports success. */
const MAX_WAIT_MS = 4000;
const queryKey = ['records'];

interface Rounds {
  /** The last round that was asked for, and the same round for as long as it has not begun. */
  last: Promise<void>;
  waiting?: Promise<void>;
  /** When the latest round that read everything began. */
  readAt: number;
}

const roundsByClient = new WeakMap<QueryClient, Rounds>();

async function readAll(client: QueryClient, rounds: Rounds): Promise<void> {
  rounds.waiting = undefined;
  const beganAt = Date.now();
  // A first reading that is still on its way may predate the change, and would not be restarted.
  await client.cancelQueries({ queryKey });
  const finished = await Promise.race([
    client.invalidateQueries({ queryKey }).then(() => true),
    new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MS)),
  ]);
  if (finished) rounds.readAt = beganAt;
}

/** A moment at which everything on screen is known to have been current. */
export function lastReadAt(client: QueryClient): number {
  return roundsByClient.get(client)?.readAt ?? 0;
}

/**
 * Reads again everything that is on screen. Saves and colleagues' changes both end here. A round that
 * is under way is left to finish, or a reviewer's quick verdicts would keep any from arriving.
 */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  return useCallback(() => {
    const rounds = roundsByClient.get(client) ?? { last: Promise.resolve(), readAt: 0 };
    roundsByClient.set(client, rounds);
    rounds.last = rounds.waiting ??= rounds.last.then(() => readAll(client, rounds));
    return rounds.last;
  }, [client]);
}

/**
 * Makes a page that the server renders into one more query, so that it is read again with the rest.
 * Give `pollMs` while the page waits for something that is no survey record, such as a mail.
 */
export function useLivePage({ pollMs }: { pollMs?: number } = {}): () => void {
  const api = createApi(useLocale());
  const router = useRouter();
  const [rendering, startRender] = useTransition();
  const waiting = useRef<(() => void)[]>([]);
  useEffect(() => {
    if (!rendering) waiting.current.splice(0).forEach((resolve) => resolve());
  });

  const { refetch } = useQuery({
    queryKey: ['records', 'page'],
    queryFn: async ({ signal }) => {
      // Next.js leaves the page if it cannot be read, so first see that server and session are there.
      await api('GET /revision', { signal });
      await new Promise<void>((resolve) => {
        waiting.current.push(resolve);
        startRender(() => router.refresh());
      });
      return null;
    },
    initialData: null,
    gcTime: 0,
    refetchOnMount: false,
    refetchInterval: pollMs ?? false,
  });
  return useCallback(() => void refetch({ cancelRefetch: false }), [refetch]);
}

/** `useLivePage` for a server component. `revision` is the one at which its records were read. */
export function LivePage({ revision }: { revision?: string }): null {
  const readAgain = useLivePage();
  const { data: latest, dataUpdatedAt } = useRevision();
  const behind = revision !== undefined && latest !== undefined && latest !== revision;
  const checkedAt = useRef(dataUpdatedAt);
  // Back shows a page as it was, so each poll is compared with the page's own revision.
  useEffect(() => {
    if (behind && checkedAt.current !== dataUpdatedAt) readAgain();
    checkedAt.current = dataUpdatedAt;
  }, [behind, dataUpdatedAt, readAgain]);
  return null;
}
