import { useMutation } from '@tanstack/react-query';
import { useLocale } from 'next-intl';
import { useEffect, useRef, useState } from 'react';
import { ApiError, isPassing, send, type AnyInput, type Api } from '@/lib/api/client';
import { useReportOutcome } from './provider';
import { useRefresh } from './refresh';
import { recall, remember } from './tab-memory';
import { useErrorText, type LabelOf } from './use-api-query';

const BUSY_RETRIES = 2;

type Work = (api: Api) => Promise<unknown>;

/** What a save's work answers if it chose to change nothing, so that the tray does not say "Saved". */
export const NOTHING_SAVED = Symbol('nothing saved');

interface Options {
  /** The caller shows `refusal` itself. The tray still shows one that comes after the caller has gone. */
  inline?: boolean;
  /** The caller keeps and shows what failed, even after it has gone, so the tray does not. */
  keepsFailures?: boolean;
  labelOf?: LabelOf;
  /** Saves that name the same queue are sent one after another, in order. */
  queue?: string;
}

interface Saver {
  /** `what` names the change in the tray, as in "Saved: Start M-001". Resolves to false if it failed. */
  save: (what: string, work: Work) => Promise<boolean>;
  saving: boolean;
  /** Why the last save failed, in the screen's words. */
  refusal: string | null;
  /** It was refused because the record has changed since its version was read. */
  outdated: boolean;
}

/** `crypto.randomUUID` is missing on plain HTTP, which a console on a field network may use. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** A random UUID of version 4, for a record whose sender makes its id. */
export function randomUuid(): string {
  const digit = (values: number): number =>
    Number(crypto.getRandomValues(new Uint8Array(1))) % values;
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    (place === 'x' ? digit(16) : 8 + digit(4)).toString(16),
  );
}

/** A POST keeps its Idempotency-Key until it is answered, so one that is sent again is stored once. */
async function sendWithIdempotencyKey(
  locale: string,
  route: string,
  input: AnyInput = {},
): Promise<unknown> {
  if (!route.startsWith('POST') || input.body instanceof Blob) return send(locale, route, input);
  const request = `unanswered:${JSON.stringify([route, input])}`;
  const idempotencyKey = recall<string>(request) ?? randomId();
  remember(request, idempotencyKey);
  try {
    const answer = await send(locale, route, { idempotencyKey, ...input });
    remember(request, undefined);
    return answer;
  } catch (error) {
    if (!isPassing(error)) remember(request, undefined);
    throw error;
  }
}

/** The server asks for another try with Retry-After when it was too busy to begin the change. */
function busyForS(error: unknown): number | null {
  return error instanceof ApiError && error.status === 503 ? error.retryAfterS : null;
}

/**
 * Changes records. The tray says that a change is saving, then that it is saved or why not, and the
 * screen is read again.
 */
export function useSave({ inline = false, keepsFailures, labelOf, queue }: Options = {}): Saver {
  const locale = useLocale();
  const explain = useErrorText();
  const refresh = useRefresh();
  const report = useReportOutcome();
  // The mutation's own `isPending` comes a moment late, which lets a double tap through.
  const [underWay, setUnderWay] = useState(0);
  const mounted = useRef(false);
  useEffect(() => {
    mounted.current = true;
    return () => void (mounted.current = false);
  }, []);

  const mutation = useMutation({
    mutationFn({ work, onProgress }: { work: Work; onProgress(share: number): void }) {
      const api = (route: string, input?: AnyInput): Promise<unknown> =>
        sendWithIdempotencyKey(locale, route, {
          ...input,
          onProgress(share) {
            onProgress(share);
            input?.onProgress?.(share);
          },
        });
      return work(api as Api);
    },
    scope: queue ? { id: queue } : undefined,
    retry: (failures, error) => failures < BUSY_RETRIES && busyForS(error) !== null,
    retryDelay: (_failures, error) => Math.min(busyForS(error) ?? 1, 5) * 1000,
    // A lone save lasts until the screen shows its result. One in a queue must not hold up the next.
    onSuccess: () => (queue ? void refresh() : refresh()),
    onError: (error) => {
      if (error instanceof ApiError && !isPassing(error)) void refresh();
    },
  });

  async function save(what: string, work: Work): Promise<boolean> {
    const id = randomId();
    report(id, { what, state: 'saving' });
    setUnderWay((count) => count + 1);
    try {
      const onProgress = (share: number): void => report(id, { what, state: 'saving', share });
      const answer = await mutation.mutateAsync({ work, onProgress });
      report(id, answer === NOTHING_SAVED ? null : { what, state: 'saved' });
      return true;
    } catch (error) {
      const unsure = error instanceof ApiError && !error.refusal.code && isPassing(error);
      const state = unsure ? 'unsure' : 'refused';
      const isShown = keepsFailures || (inline && mounted.current);
      report(id, isShown ? null : { what, state, why: explain(error) });
      return false;
    } finally {
      setUnderWay((count) => count - 1);
    }
  }

  return {
    save,
    saving: underWay > 0,
    refusal: mutation.error && explain(mutation.error, labelOf),
    outdated: mutation.error instanceof ApiError && mutation.error.refusal.outdated === true,
  };
}
