import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { FilePicker, useDroppedFiles } from '@/components/console/kit/files/choose-files';
import { useWorkspace } from '@/components/console/workspace/context';
import { ResultsDialog } from './dig-results-dialog';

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
