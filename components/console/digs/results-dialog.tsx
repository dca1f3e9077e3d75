'use client';

import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { ResultsQuestions } from './results-questions';
import { ResultsSummary } from './results-summary';
import { useResults } from './use-results';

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
