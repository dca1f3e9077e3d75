import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { useSave } from '@/components/console/kit/data/use-save';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { IgnoredList, SkippedRows } from '@/components/console/kit/files/left-out';
import {
  importQuestions,
  QuestionPanel,
  type FileLayer,
  type PendingImport,
} from '@/components/console/kit/files/questions';
import { ReadingPanel } from '@/components/console/kit/files/reading-panel';
import {
  FileSender,
  noProgress,
  UnreadableFileError,
} from '@/components/console/kit/files/send-file';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { ApiError, createApi, type Answer, type Api } from '@/lib/api/client';

type Checked = Answer<'POST /missions/{id}/seeds/import'>;
type Chosen = Pick<PendingImport, 'choices' | 'layers'> & { sender: FileSender };

function Preview({ checked }: { checked: Checked }): ReactElement {
  const t = useTranslations('trial.import');
  const { added, repeats, differing, polygons, positionErrorM, skippedCount } = checked;
  return (
    <>
      <p role="status" className="font-medium">
        {t('counts', { added, repeats, skipped: skippedCount })}
      </p>
      {differing.length > 0 && <Notice>{t('differing', { refs: differing.join(', ') })}</Notice>}
      {positionErrorM > 0 && <Notice>{t('coarse', { errorM: positionErrorM })}</Notice>}
      {polygons > 0 && <p>{t('polygons', { count: polygons })}</p>}
      {skippedCount > 0 && <SkippedRows {...checked} />}
      <IgnoredList ignored={checked.ignored} />
    </>
  );
}

/** Takes a file of seeds through the same questions as any import, and shows what it would do. */
export function ImportSeedsDialog({
  missionId: id,
  onClose,
}: {
  missionId: string;
  onClose(): void;
}): ReactElement {
  const t = useTranslations();
  const plainApi = createApi(useLocale());
  const explain = useErrorText();
  const { save, saving, refusal } = useSave({ inline: true });

  /** Without `seen`, the preview that the admin confirmed, it is a dry run. */
  function send(api: Api, { sender, choices }: Chosen, seen?: Checked): Promise<Checked> {
    const query = {
      filename: sender.file.name,
      encoding: choices.encoding,
      layers: JSON.stringify(choices.layers),
      dryRun: String(!seen),
      skipBad: String(!seen || seen.skippedCount > 0),
      correction: String(Boolean(seen?.differing.length)),
    };
    return sender.send(api, noProgress, ({ body, upload }) =>
      api('POST /missions/{id}/seeds/import', {
        params: { id },
        query: { ...query, upload },
        body,
      }),
    );
  }

  const check = useMutation({ mutationFn: (file: Chosen) => send(plainApi, file) });
  const { data: checked, error, variables: chosen } = check;
  const asked = error instanceof ApiError ? error.refusal : {};
  const question = importQuestions.find((code) => code === asked.code);
  const layers =
    checked?.layers ?? (asked.layers as FileLayer[] | undefined) ?? chosen?.layers ?? [];
  const pending = chosen && { ...chosen, layers };
  const hasNews = checked !== undefined && checked.added + checked.differing.length > 0;

  function choose([file]: File[]): void {
    if (file && !saving)
      check.mutate({ sender: new FileSender(id, file), choices: { layers: {} }, layers: [] });
  }

  async function confirm(): Promise<void> {
    if (!chosen || !hasNews || saving) return;
    const what = `${t('trial.import.title')} · ${id}`;
    if (!(await save(what, (api) => send(api, chosen, checked)))) return;
    chosen.sender.release(plainApi);
    onClose();
  }

  return (
    <Dialog title={`${t('trial.import.title')} · ${id}`} onClose={onClose}>
      <div className="grid grid-cols-1 gap-4 text-sm">
        <p className="text-muted">{t('trial.import.hint')}</p>
        <div className="flex flex-wrap items-center gap-3 wrap-anywhere">
          <FilePicker onFiles={choose}>{t('trial.import.file')}</FilePicker>
          {chosen?.sender.file.name}
        </div>
        {check.isPending && <p role="status">{t('imports.state.reading')}</p>}
        {error && !question && (
          <Notice tone="fault">
            {error instanceof UnreadableFileError ? t('imports.failure.notOpened') : explain(error)}
          </Notice>
        )}
        {pending && question && question !== 'track-log' && (
          <QuestionPanel
            question={question}
            pending={pending}
            onChange={(choices) => check.mutate({ ...pending, choices })}
          />
        )}
        {checked && <Preview checked={checked} />}
        <p className="text-xs text-muted">{t('trial.seed.late')}</p>
        <div className="flex flex-wrap justify-end gap-2">
          <Button variant="quiet" onClick={onClose}>
            {t('console.common.cancel')}
          </Button>
          <Button variant="primary" aria-disabled={!hasNews || saving} onClick={confirm}>
            {saving ? t('console.common.saving') : t('trial.import.confirm')}
          </Button>
        </div>
        <FaultNotice error={refusal} />
        {pending && layers.length > 0 && (
          <ReadingPanel
            pending={pending}
            onChange={(choices) => check.mutate({ ...pending, choices })}
          />
        )}
      </div>
    </Dialog>
  );
}
