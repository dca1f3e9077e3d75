import { QueryClient, useQuery } from '@tanstack/react-query';
import type { Topic } from './database';

export function createStoreClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        staleTime: Infinity,
        // Nothing lingers in memory for the next person who signs in.
        gcTime: 0,
        structuralSharing: false,
        retry: 1,
        throwOnError: true,
      },
    },
  });
}

/** Reads from the phone's store, and again when its topic changes. `undefined` until it has. */
export function useStored<Value>(
  key: [Topic, ...unknown[]],
  read: () => Promise<Value>,
): Value | undefined {
  return useQuery({ queryKey: key, queryFn: read }).data;
}
