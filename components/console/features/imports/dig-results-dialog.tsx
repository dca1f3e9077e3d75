'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { FilePicker, useDroppedFiles } from '@/components/console/kit/files/choose-files';
import { EncodingSelect } from '@/components/console/kit/files/reading-panel';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { useWorkspace } from '@/components/console/workspace/context';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { outcomes, type Outcome } from '@/lib/records/dig-vocabulary';
import { ResultsSummary } from './dig-results-summary';
import { useResults, type ResultsFlow } from './use-dig-results';

/** What the file leaves open. Each answer checks the file again. */
function ResultsQuestions({ flow }: { flow: ResultsFlow }): ReactElement {
  const t = useTranslations();
  const { questions, answers, answer, checked } = flow;
  // UTF-8 is certain. Any other encoding was guessed from a few words.
  const guessed = checked?.encoding?.startsWith('utf') ? null : checked?.encoding;

  return (
    <fieldset disabled={flow.saving} className="grid min-w-0 gap-3 empty:hidden sm:grid-cols-2">
      {questions.columns && (
        <>
          <p className="col-span-full">{t('digSheets.results.columns.text')}</p>
          {(['targetColumn', 'outcomeColumn'] as const).map((role) => (
            <Select
              key={role}
              label={t(`digSheets.results.columns.${role}`)}
              value={answers[role] ?? ''}
              onChange={({ target }) => answer({ [role]: target.value })}
            >
              <option value="">{t('digSheets.results.columns.choose')}</option>
              {questions.columns?.map((heading, index) => (
                <option key={index}>{heading}</option>
              ))}
            </Select>
          ))}
        </>
      )}
      {questions.date && (
        <RadioGroup
          legend={t('digSheets.results.dates.text', { text: questions.date })}
          name="dateOrder"
          notInForm
          options={['day', 'month']}
          labelOf={(order) => t(`digSheets.results.dates.${order}`)}
          value={answers.dateOrder}
          onChange={(dateOrder) => answer({ dateOrder })}
        />
      )}
      {questions.words.map((word) => (
        <Select
          key={word}
          label={t('digSheets.results.word', { word })}
          value={new Map(Object.entries(answers.outcomes)).get(word) ?? ''}
          onChange={({ target }) =>
            answer({
              outcomes: { ...answers.outcomes, [word]: (target.value as Outcome) || undefined },
            })
          }
        >
          <option value="">{t('digSheets.results.wordUnknown')}</option>
          {outcomes.map((outcome) => (
            <option key={outcome} value={outcome}>
              {t(`digs.outcomes.${outcome}`)}: {t(`digs.meanings.${outcome}`)}
            </option>
          ))}
        </Select>
      ))}
      {(guessed || answers.encoding !== undefined) && (
        <EncodingSelect
          chosen={answers.encoding}
          found={guessed}
          onChange={(encoding) => answer({ encoding })}
        />
      )}
    </fieldset>
  );
}

interface ResultsDialogProps {
  missionId: string;
  /** Without it, the list is the one that the file names. */
  listId?: string;
  /** A filled sheet, or a phone's saved findings. Mount the dialog anew for another file. */
  file: File;
  onClose(): void;
}

/** Shows what a file of results holds, asks what it leaves open, and records it. */
export function ResultsDialog({
  missionId,
  listId,
  file,
  onClose,
}: ResultsDialogProps): ReactElement {
  const t = useTranslations('digSheets.results');
  const shared = useTranslations();
  const flow = useResults(missionId, listId, file);
  const { checked, done, error, checking, saving } = flow;
  const shown = done ?? checked;
  const count = checked?.recorded ?? 0;
  // A phone may have sent its findings and not their photos.
  const hasNews = checked !== undefined && count + checked.extended + checked.photos > 0;
  const otherAction = checked?.extended ? 'recordDetails' : 'recordPhotos';
  const action = checked?.skippedCount ? 'recordRest' : 'record';

  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (done) outcome.current?.focus();
  }, [done]);

  return (
    <Dialog
      wide
      title={flow.listId ? t('title', { id: flow.listId }) : t('titleUnknown')}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4 text-sm">
        <p className="wrap-anywhere">
          <span className="font-medium">{file.name}</span>{' '}
          <span role="status" className="text-muted">
            {checking && shared('imports.state.reading')}
            {!checking &&
              !saving &&
              !done &&
              !error &&
              checked &&
              t(hasNews || checked.skippedCount > 0 ? 'nothingYet' : 'nothingNew')}
          </span>
        </p>
        {done ? (
          <div ref={outcome} tabIndex={-1} className="outline-none">
            <Notice tone="ok">
              {t('done', { count: done.recorded })} {done.photos > 0 && t('photosKept')}
              {done.extended > 0 && t('extended', { count: done.extended })}
            </Notice>
          </div>
        ) : (
          <ResultsQuestions flow={flow} />
        )}
        {shown && <ResultsSummary results={shown} />}
        <div className="sticky bottom-0 z-2 -m-4 mt-0 grid gap-3 border-t border-line bg-surface px-4 py-3 sm:-m-5 sm:mt-0 sm:px-5">
          {error && !done && <Notice tone="fault">{error}</Notice>}
          <div className="flex flex-wrap justify-end gap-2">
            {error && !done && (
              <Button aria-disabled={checking} onClick={flow.checkAgain}>
                {shared('imports.retry')}
              </Button>
            )}
            <Button onClick={onClose}>
              {shared(done ? 'digSheets.results.finish' : 'console.common.cancel')}
            </Button>
            <Button
              variant="primary"
              aria-disabled={!hasNews || checking || saving || done !== undefined}
              onClick={flow.record}
            >
              {count > 0 ? t(action, { count }) : t(hasNews ? otherAction : 'recordNone')}
            </Button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}

/** Shows files of results one after another. The chosen list takes those that name no other. */
function useResultFiles(): [take: (files: File[]) => void, dialog: ReactElement | undefined] {
  const { mission, chosen } = useWorkspace();
  const [files, setFiles] = useState<File[]>([]);
  const [file, ...rest] = files;
  const dialog = file && (
    <ResultsDialog
      key={rest.length}
      missionId={mission.id}
      listId={chosen?.startsWith('L-') ? chosen : undefined}
      file={file}
      onClose={() => setFiles(rest)}
    />
  );
  return [setFiles, dialog];
}

/** The box for filled sheets and phones' saved findings. */
export function SheetDrop(): ReactElement {
  const t = useTranslations('digStage.drop');
  const [take, dialog] = useResultFiles();
  const dragging = useDroppedFiles(take);
  return (
    <div
      className={clsx(
        'm-3 mt-auto flex shrink-0 items-center gap-3 rounded-md border border-dashed p-3 transition-colors',
        dragging ? 'border-accent bg-accent/10' : 'border-edge',
      )}
    >
      <p className="min-w-0 flex-1 text-xs text-muted">{t('title')}</p>
      <FilePicker multiple onFiles={take}>
        {t('choose')}
      </FilePicker>
      {dialog}
    </div>
  );
}

/** Takes a sheet that is dropped on a part of the mission's page which has no box for files. */
export function PageSheetDrop(): ReactElement | undefined {
  const [take, dialog] = useResultFiles();
  useDroppedFiles(take, { lastResort: true });
  return dialog;
}
