import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { randomId, useSave } from '@/components/console/kit/data/use-save';
import {
  importQuestions,
  type FileLayer,
  type ImportAnswer,
  type ImportChoices,
  type PendingImport,
} from '@/components/console/kit/files/questions';
import {
  noProgress,
  useFileFailure,
  type FileSender,
  type SendProgress,
} from '@/components/console/kit/files/send-file';
import { ApiError, createApi, isPassing, type Api } from '@/lib/api/client';
import type { Layer } from '@/lib/records/schemas/layer';
import { boxQuestions } from './box-question';

const BUSY_RETRIES = 3;

export interface ImportJob {
  missionId: string;
  sender: FileSender;
  /** The flight whose results the file holds, or '' for none. */
  flight: string;
  only?: 'zones';
  /** The layer on which the file's boxes were made. */
  layer?: Layer;
  /** The file was recognised as a plan, whose points an import would leave out unless it insists. */
  overrulesPlan?: boolean;
  onSaving(isSaving: boolean): void;
  onDone(answer: ImportAnswer): void;
}

interface ImportFlow {
  pending: PendingImport;
  check(choices: ImportChoices): void;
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
    mutationFn: (call: () => Promise<ImportAnswer>) => call(),
    retry: (failures, error) => failures < BUSY_RETRIES && busyForS(error) !== null,
    retryDelay: (_failures, error) => Math.min(busyForS(error) ?? 1, 10) * 1000,
  });
  const [pending, setPending] = useState<PendingImport>({
    choices: { layers: {} },
    layers: [],
    progress: { step: 'sending' },
  });
  const checking = useRef<AbortController>(null);

  function send(
    api: Api,
    { choices, checked, key }: PendingImport,
    dryRun: boolean,
    watch: typeof noProgress,
  ): Promise<ImportAnswer> {
    return sender.send(api, watch, ({ upload, ...sent }) =>
      api('POST /missions/{id}/imports', {
        params: { id: missionId },
        query: {
          as: overrulesPlan && !only ? 'detections' : undefined,
          ...choices,
          upload,
          only,
          layer: job.layer?.id,
          // A file of bad rows alone is no flight's result, but its skipped rows are that flight's.
          flight: dryRun ? flight : (checked?.flightId ?? flight),
          filename: sender.file.name,
          layers: JSON.stringify(choices.layers),
          correction: String(choices.correction ?? false),
          dryRun: String(dryRun),
          skipBad: String(dryRun || (checked?.skippedCount ?? 0) > 0),
        },
        ...sent,
        signal: watch.signal,
        idempotencyKey: dryRun ? undefined : key,
      }),
    );
  }

  async function check(current: PendingImport): Promise<void> {
    checking.current?.abort();
    const { signal } = (checking.current = new AbortController());
    const show = (next: PendingImport): void => void (signal.aborted || setPending(next));
    const onProgress = (progress: SendProgress): void =>
      show({ ...current, error: undefined, progress });
    const { choices } = current;
    onProgress({ step: 'sending' });
    try {
      const checked = await preview(() => send(plainApi, current, true, { signal, onProgress }));
      show({ choices, layers: checked.layers, checked, key: randomId() });
    } catch (error) {
      const refusal = error instanceof ApiError ? error.refusal : {};
      const question = importQuestions.find((code) => code === refusal.code);
      const isAboutBoxes = boxQuestions.some((code) => code === refusal.code);
      const { text, isFinal } = failureOf(error);
      show({
        choices,
        layers: (refusal.layers as FileLayer[] | undefined) ?? current.layers,
        question,
        logLayer: refusal.layer as string | undefined,
        isPlan: refusal.plan === true,
        boxQuestion: isAboutBoxes ? (refusal as PendingImport['boxQuestion']) : undefined,
        error: question || isAboutBoxes ? undefined : text,
        retry: !isFinal,
      });
    }
  }

  const checkAgain = useEffectEvent(() => {
    if (pending.progress?.step !== 'saving') void check(pending);
  });
  useEffect(() => {
    checkAgain();
    return () => checking.current?.abort();
  }, [flight, only]);

  async function confirm(current: PendingImport): Promise<void> {
    // Leaving the page does not break off an import. The tray tells how it ended.
    let failure: unknown;
    let answer: ImportAnswer | undefined;
    setPending({ ...current, error: undefined, progress: { step: 'saving' } });
    job.onSaving(true);
    await save(t('what', { filename: sender.file.name }), async (api) => {
      const onProgress = ({ share }: SendProgress): void =>
        setPending({ ...current, error: undefined, progress: { step: 'saving', share } });
      answer = await send(api, current, false, { ...noProgress, onProgress }).catch(
        (error: unknown) => Promise.reject((failure = error)),
      );
      sender.release(api);
    });
    if (answer) return job.onDone(answer);
    const unsure = failure instanceof ApiError && isPassing(failure) && !failure.refusal.code;
    const error = unsure ? t('failure.unsure') : failureOf(failure).text;
    setPending({ ...current, error, retry: false });
    job.onSaving(false);
  }

  return {
    pending,
    check: (choices) => void check({ ...pending, choices }),
    confirm: () => void (pending.checked && !pending.progress && confirm(pending)),
  };
}
