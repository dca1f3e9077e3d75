'use client';

import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { unwatched, type FileSender, type Sending } from '@/components/console/data/send-file';
import { randomId, useSave } from '@/components/console/data/use-save';
import { ApiError, createApi, isPassing, type Api } from '@/lib/api/client';
import { questions, type Answer, type Choices, type Draft, type Layer } from './draft';
import { useFileFailure } from './use-file-failure';

const BUSY_RETRIES = 3;

export interface ImportJob {
  missionId: string;
  sender: FileSender;
  /** The flight whose results the file holds, or '' for none. */
  flight: string;
  only?: 'zones';
  /** The file was recognised as a plan, whose points an import would leave out unless it insists. */
  overrulesPlan?: boolean;
  onSaving(isSaving: boolean): void;
  onDone(answer: Answer): void;
}

export interface ImportFlow {
  draft: Draft;
  check(choices: Choices): void;
  confirm(): void;
}

/** The server asks for another try with Retry-After while it is reading other large files. */
function busyForS(error: unknown): number | null {
  return error instanceof ApiError ? error.retryAfterS : null;
}

/** Takes a file through its questions and preview to being imported. */
export function useImport(job: ImportJob): ImportFlow {
  const { missionId, sender, flight, only, overrulesPlan } = job;
  const t = useTranslations('imports');
  const plainApi = createApi(useLocale());
  const failureOf = useFileFailure();
  const { save } = useSave({ inline: true });
  const { mutateAsync: preview } = useMutation({
    mutationFn: (call: () => Promise<Answer>) => call(),
    retry: (failures, error) => failures < BUSY_RETRIES && busyForS(error) !== null,
    retryDelay: (_failures, error) => Math.min(busyForS(error) ?? 1, 10) * 1000,
  });
  const [draft, setDraft] = useState<Draft>({
    choices: { layers: {} },
    layers: [],
    progress: { step: 'sending' },
  });
  const checking = useRef<AbortController>(null);

  function send(
    api: Api,
    { choices, checked, key }: Draft,
    dryRun: boolean,
    watch: typeof unwatched,
  ): Promise<Answer> {
    return sender.send(api, watch, ({ body, upload }) =>
      api('POST /missions/{id}/imports', {
        params: { id: missionId },
        query: {
          as: overrulesPlan && !only ? 'detections' : undefined,
          ...choices,
          upload,
          only,
          // A file of bad rows alone is no flight's result, but its skipped rows are that flight's.
          flight: dryRun ? flight : (checked?.flightId ?? flight),
          filename: sender.file.name,
          layers: JSON.stringify(choices.layers),
          correction: String(choices.correction ?? false),
          dryRun: String(dryRun),
          skipBad: String(dryRun || (checked?.skippedCount ?? 0) > 0),
        },
        body,
        signal: watch.signal,
        idempotencyKey: dryRun ? undefined : key,
      }),
    );
  }

  async function check(current: Draft): Promise<void> {
    checking.current?.abort();
    const { signal } = (checking.current = new AbortController());
    const show = (next: Draft): void => void (signal.aborted || setDraft(next));
    const onProgress = (progress: Sending): void =>
      show({ ...current, error: undefined, progress });
    const { choices } = current;
    onProgress({ step: 'sending' });
    try {
      const checked = await preview(() => send(plainApi, current, true, { signal, onProgress }));
      show({ choices, layers: checked.layers, checked, key: randomId() });
    } catch (error) {
      const refusal = error instanceof ApiError ? error.refusal : {};
      const question = questions.find((code) => code === refusal.code);
      const { text, isFinal } = failureOf(error);
      show({
        choices,
        layers: (refusal.layers as Layer[] | undefined) ?? current.layers,
        question,
        logLayer: refusal.layer as string | undefined,
        isPlan: refusal.plan === true,
        error: question ? undefined : text,
        retry: !isFinal,
      });
    }
  }

  const checkAgain = useEffectEvent(() => {
    if (draft.progress?.step !== 'saving') void check(draft);
  });
  useEffect(() => {
    checkAgain();
    return () => checking.current?.abort();
  }, [flight, only]);

  async function confirm(current: Draft): Promise<void> {
    // Leaving the page does not break off an import. The tray tells how it ended.
    let failure: unknown;
    let answer: Answer | undefined;
    setDraft({ ...current, error: undefined, progress: { step: 'saving' } });
    job.onSaving(true);
    await save(t('what', { filename: sender.file.name }), async (api) => {
      answer = await send(api, current, false, unwatched).catch((error: unknown) =>
        Promise.reject((failure = error)),
      );
      sender.release(api);
    });
    if (answer) return job.onDone(answer);
    const unsure = failure instanceof ApiError && isPassing(failure) && !failure.refusal.code;
    const error = unsure ? t('failure.unsure') : failureOf(failure).text;
    setDraft({ ...current, error, retry: false });
    job.onSaving(false);
  }

  return {
    draft,
    check: (choices) => void check({ ...draft, choices }),
    confirm: () => void (draft.checked && !draft.progress && confirm(draft)),
  };
}
