'use client';

import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useState, type ReactElement, type ReactNode } from 'react';
import { ApiError, isPassing } from '@/lib/api/client';
import { SaveLogProvider } from './save-log';

const RETRY_MS = 3000;

interface Session {
  /** Who was signed in when the console was opened. Null on the sample console. */
  personId: string | null;
  ended: boolean;
  /** `CONSOLE_TILE_URL`, for every map. */
  tileUrl: string | null;
}

const SessionContext = createContext<Session>({ personId: null, ended: false, tileUrl: null });

export function useSession(): Session {
  return use(SessionContext);
}

function createQueryClient(onSignedOut: () => void): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && error.status === 401) onSignedOut();
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // The browser's idea of being offline is ignored: the server may be on the same laptop.
      queries: {
        networkMode: 'always',
        refetchOnWindowFocus: false,
        retry: (_failures, error) => isPassing(error),
        retryDelay: RETRY_MS,
      },
      mutations: { networkMode: 'always' },
    },
  });
}

/** Holds what the console has read, what it is saving, and whether its session has ended. */
export function DataProvider({
  personId: current,
  tileUrl,
  children,
}: Omit<Session, 'ended'> & { children: ReactNode }): ReactElement {
  const [personId] = useState(current);
  const [refused, setRefused] = useState(false);
  const [client] = useState(() => createQueryClient(() => setRefused(true)));
  const ended = personId !== null && (refused || current !== personId);
  return (
    <SessionContext value={{ personId, ended, tileUrl }}>
      <QueryClientProvider client={client}>
        <SaveLogProvider>{children}</SaveLogProvider>
      </QueryClientProvider>
    </SessionContext>
  );
}
