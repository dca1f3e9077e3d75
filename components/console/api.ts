'use client';

import { useLocale, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useState, useTransition } from 'react';

/** A refusal or a network failure. Its message is in the reader's language. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export type Api = <Result = void>(
  method: string,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
) => Promise<Result>;

/** Calls `/api/v1`. The screens have no other way to change a record. */
export function useApi(): Api {
  const locale = useLocale();
  const t = useTranslations('console.common');
  return async (method, path, body, signal) => {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: { 'accept-language': locale, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    }).catch(() => null);
    if (!response) throw new ApiError(t('unreachable'), 0);
    if (response.status === 204) return undefined;

    const answer = await response.json().catch(() => null);
    if (response.ok && answer !== null) return answer;
    throw new ApiError(
      answer?.message ?? t('failed', { status: response.status }),
      response.status,
    );
  };
}

export interface Action {
  /** Resolves to whether the work succeeded. If so, the page's records are read again. */
  run: (work: (api: Api) => Promise<unknown>) => Promise<boolean>;
  pending: boolean;
  error: string | null;
}

/** The state of a button or form that changes records. */
export function useAction(): Action {
  const api = useApi();
  const router = useRouter();
  const [running, setRunning] = useState(0);
  const [refreshing, startRefresh] = useTransition();
  const [error, setError] = useState<string | null>(null);

  async function run(work: (api: Api) => Promise<unknown>): Promise<boolean> {
    setError(null);
    setRunning((count) => count + 1);
    try {
      await work(api);
      startRefresh(() => router.refresh());
      return true;
    } catch (thrown) {
      setError(thrown instanceof Error ? thrown.message : String(thrown));
      // Only after a conflict: refreshing with the server away would replace the page and what was typed.
      if (thrown instanceof ApiError && thrown.status === 409) startRefresh(() => router.refresh());
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  }
  return { run, pending: running > 0 || refreshing, error };
}

const RETRY_MS = 3000;

/** Reads `path`, again whenever `revision` changes, and keeps trying while the server is away. */
export function useResource<Data>(
  path: string | null,
  revision: unknown = null,
): { data?: Data; error?: string } {
  const api = useApi();
  const [state, setState] = useState<{ data?: Data; error?: string }>({});
  const get = useEffectEvent((from: string, signal: AbortSignal) =>
    api<Data>('GET', from, undefined, signal),
  );

  useEffect(() => {
    if (path === null) return;
    const abort = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    const read = (): void => {
      get(path, abort.signal).then(
        (data) => abort.signal.aborted || setState({ data }),
        (error: ApiError) => {
          if (abort.signal.aborted) return;
          const passing = error.status === 0 || error.status >= 500;
          setState(({ data }) => ({ data: passing ? data : undefined, error: error.message }));
          if (passing) retry = setTimeout(read, RETRY_MS);
        },
      );
    };
    read();
    return () => {
      abort.abort();
      clearTimeout(retry);
    };
  }, [path, revision]);

  return state;
}
