'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useId, useRef, type ReactElement } from 'react';
import { QuestionPanel, type BoxChoices } from '@/components/console/kit/files/questions';
import { ReadingPanel } from '@/components/console/kit/files/reading-panel';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { BoxQuestion, ClassNames } from './box-question';
import { PreviewPanel } from './preview-panel';
import { useImport, type ImportJob } from './use-import';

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
  const { progress, checked, question, boxQuestion, error } = pending;
  const state =
    progress?.step ?? (checked ? 'checked' : (question ?? boxQuestion) ? 'asking' : 'refused');

  const answerBoxes = (answer: BoxChoices): void => check({ ...pending.choices, ...answer });

  // The button that answered a question, or confirmed the file before, is gone by now.
  const section = useRef<HTMLElement>(null);
  const stage = checked ?? question ?? boxQuestion ?? error;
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
      className={clsx(
        'grid scroll-my-3 grid-cols-1 items-start gap-4 outline-none',
        !job.layer && '@4xl:grid-cols-[3fr_2fr]',
      )}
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
      {boxQuestion && <BoxQuestion asked={boxQuestion} onAnswer={answerBoxes} />}
      {checked && (checked.hasNumberedClasses || pending.choices.classes) && (
        <ClassNames onAnswer={answerBoxes} />
      )}
      {checked && (
        <PreviewPanel
          layer={job.layer}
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
