'use client';

import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useId, useRef, useState, type ReactElement } from 'react';
import { randomId, useSave } from '@/components/console/kit/data/use-save';
import {
  importQuestions,
  QuestionPanel,
  type FileLayer,
  type ImportAnswer,
  type ImportChoices,
  type PendingImport,
} from '@/components/console/kit/files/questions';
import { ReadingPanel } from '@/components/console/kit/files/reading-panel';
import {
  noProgress,
  useFileFailure,
  type FileSender,
  type SendProgress,
} from '@/components/console/kit/files/send-file';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { ApiError, createApi, isPassing, type Api } from '@/lib/api/client';
import { PreviewPanel } from './preview-panel';

const BUSY_RETRIES = 3;

interface ImportJob {
  missionId: string;
  sender: FileSender;
  /** The flight whose results the file holds, or '' for none. */
  flight: string;
  only?: 'zones';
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
function useImport(job: ImportJob): ImportFlow {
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
      const { text, isFinal } = failureOf(error);
      show({
        choices,
        layers: (refusal.layers as FileLayer[] | undefined) ?? current.layers,
        question,
        logLayer: refusal.layer as string | undefined,
        isPlan: refusal.plan === true,
        error: question ? undefined : text,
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
      answer = await send(api, current, false, noProgress).catch((error: unknown) =>
        Promise.reject((failure = error)),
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

interface ImportStepProps extends ImportJob {
  /** How many files are still to be dealt with after this one. */
  following: number;
  /** The flight has detections, and awaits the results of its present log all the same. */
  hasOldResults: boolean;
  /** The operator says that the file is a log after all. Absent once its log is stored. */
  onTrack?(): void;
  onLeaveOut(): void;
}

/** One file's questions and preview, up to its confirmation. Mount it anew for another file. */
export function ImportStep({
  following,
  hasOldResults,
  onTrack,
  onLeaveOut,
  ...job
}: ImportStepProps): ReactElement {
  const t = useTranslations('imports');
  const headingId = useId();
  const { pending, check, confirm } = useImport(job);
  const { progress, checked, question, error } = pending;
  const state = progress?.step ?? (checked ? 'checked' : question ? 'asking' : 'refused');

  // The button that answered a question, or confirmed the file before, is gone by now.
  const section = useRef<HTMLElement>(null);
  const stage = checked ?? question ?? error;
  useEffect(() => {
    if (!stage || document.activeElement !== document.body) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: 'nearest' });
  }, [stage]);

  return (
    <section
      ref={section}
      tabIndex={-1}
      aria-labelledby={headingId}
      className="grid scroll-my-3 grid-cols-1 items-start gap-4 outline-none @4xl:grid-cols-[3fr_2fr]"
    >
      <div className="col-span-full flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 id={headingId} className="text-base font-semibold wrap-anywhere">
          {job.sender.file.name}
        </h2>
        <p role="status" className="text-muted">
          {t(`state.${state}`)} {following > 0 && t('following', { count: following })}
        </p>
        {progress && (
          <progress
            value={progress.share}
            aria-label={t(`state.${progress.step}`)}
            className="h-2 w-48 max-w-full accent-accent"
          />
        )}
        <Button
          size="sm"
          variant="quiet"
          className="ml-auto"
          disabled={state === 'saving'}
          onClick={onLeaveOut}
        >
          {t('discard')}
        </Button>
      </div>
      {error && !checked && (
        <Notice tone="fault" className="col-span-full">
          <p>{error}</p>
          {pending.retry && (
            <Button size="sm" className="mt-2" onClick={() => check(pending.choices)}>
              {t('retry')}
            </Button>
          )}
        </Notice>
      )}
      {question && (
        <QuestionPanel question={question} pending={pending} onChange={check} onTrack={onTrack} />
      )}
      {checked && (
        <PreviewPanel
          answer={checked}
          flight={job.flight}
          hasOldResults={hasOldResults}
          pending={pending}
          onChange={check}
          onConfirm={confirm}
        />
      )}
      {pending.layers.length > 0 && <ReadingPanel pending={pending} onChange={check} />}
    </section>
  );
}
