import { keepPreviousData, useQuery, type QueryKey } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import {
  ApiError,
  send,
  type Answer,
  type AnyInput,
  type Input,
  type Route,
} from '@/lib/api/client';

/** Gives the label on screen for a member of a request, such as "Radius (km)" for `radiusKm`. */
export type LabelOf = (member: string) => string | undefined;

/** Puts a failure into the screen's words. */
export function useErrorText(): (error: unknown, labelOf?: LabelOf) => string {
  const t = useTranslations('console');
  return (error, labelOf) => {
    if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
    const { code, message, fields = [] } = error.refusal;
    if (error.status === 0) return t('common.unreachable');
    if (code === 'unauthenticated') return t('saves.signedOut');
    if (code === 'forbidden') return t('saves.forbidden');
    if (code === 'not-found') return t('saves.gone');
    if (fields.length === 0) return message ?? t('common.failed', { status: error.status });

    const sentences = fields.map(({ path, reason }) => {
      const label = path
        .split('.')
        .map((member) => labelOf?.(member))
        .find(Boolean);
      const sentence = `${label ? `${label}: ` : ''}${reason.replace(/\.$/, '')}.`;
      return sentence.charAt(0).toUpperCase() + sentence.slice(1);
    });
    return [...new Set(sentences)].slice(0, 5).join(' ');
  };
}

type ReadRoute = Extract<Route, `GET ${string}`>;

interface Options<Data> {
  /** What the server rendered the page with. */
  initial?: Data;
  /** While a new input is being read, go on showing the answer to the last one. */
  keepPrevious?: boolean;
  /** It is read again every second for as long as this holds. */
  pollWhile?: (data: Data) => boolean;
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

export function apiQueryKey<R extends ReadRoute>(route: R, input: Input<R> | null): QueryKey {
  return ['records', route, input];
}

/**
 * Reads an endpoint, or nothing while `input` is null. It is read again after every save and
 * whenever a colleague changes a record, and is retried for as long as the server is away.
 */
export function useApiQuery<R extends ReadRoute>(
  route: R,
  input: Input<R> | null,
  { initial, keepPrevious, pollWhile }: Options<Answer<R>> = {},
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
    refetchInterval: ({ state }) =>
      state.data && pollWhile?.(state.data as Answer<R>) ? 1000 : false,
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
