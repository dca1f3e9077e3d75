import { keepPreviousData, useQuery, type QueryKey } from '@tanstack/react-query';
import { useLocale } from 'next-intl';
import {
  ApiError,
  send,
  type Answer,
  type AnyInput,
  type Input,
  type Route,
} from '@/lib/api/client';
import { useErrorText } from './use-error-text';

type ReadRoute = Extract<Route, `GET ${string}`>;

interface Options<Data> {
  /** What the server rendered the page with. */
  initial?: Data;
  /** While a new input is being read, go on showing the answer to the last one. */
  keepPrevious?: boolean;
}

export interface QueryResult<Data> {
  /** It stays while the server is away, and goes if the server refuses. */
  data?: Data;
  /** Why the last try failed, in the screen's words. */
  error?: string;
  /** The server says that the record does not exist, or is not this person's to see. */
  gone: boolean;
  /** `data` answers an earlier input. */
  previous: boolean;
}

function apiQueryKey<R extends ReadRoute>(route: R, input: Input<R> | null): QueryKey {
  return ['records', route, input];
}

/**
 * Reads an endpoint, or nothing while `input` is null. It is read again after every save and
 * whenever a colleague changes a record, and is retried for as long as the server is away.
 */
export function useApiQuery<R extends ReadRoute>(
  route: R,
  input: Input<R> | null,
  { initial, keepPrevious }: Options<Answer<R>> = {},
): QueryResult<Answer<R>> {
  const locale = useLocale();
  const explain = useErrorText();
  const { data, error, failureReason, isPlaceholderData } = useQuery<unknown>({
    queryKey: apiQueryKey(route, input),
    queryFn: ({ signal }) => send(locale, route, { ...(input as AnyInput), signal }),
    enabled: input !== null,
    initialData: initial,
    // What was read on an earlier visit is never shown again: it may lack a hazard.
    gcTime: 0,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
  const failure = error ?? failureReason;
  return {
    data: error ? undefined : (data as Answer<R> | undefined),
    error: failure ? explain(failure) : undefined,
    gone: error instanceof ApiError && [403, 404].includes(error.status),
    previous: isPlaceholderData,
  };
}
