import { Upload } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement, type ReactNode } from 'react';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { ConsoleLink } from '@/components/console/kit/links';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';
import type { Flight } from '@/lib/records/schemas/flight';
import { PageSheetDrop, SheetDrop } from './dig-results-dialog';
import { DropDialog } from './drop-dialog';
import { ExportMenu } from './export-menu';
import { DropBox } from './file-drop';

/** The Fly stage's place to drop the day's files. */
function FlyDrop({ isEmpty, children }: { isEmpty: boolean; children: ReactNode }): ReactElement {
  const { zones, choose } = useWorkspace();
  const [dropped, setDropped] = useState<{ files: File[]; hadZones: boolean }>();
  const take = (files: File[]): void =>
    setDropped(files.length > 0 ? { files, hadZones: zones.length > 0 } : undefined);
  return (
    <div className="m-3 shrink-0">
      <DropBox size={isEmpty ? 'roomy' : 'compact'} onFiles={take}>
        {children}
      </DropBox>
      {dropped && (
        <DropDialog
          files={dropped.files}
          onClose={() => setDropped(undefined)}
          // A map that was empty goes to what is new. Otherwise the gaps come into view.
          onSaved={([first]) => choose(dropped.hadZones ? undefined : (zones[0]?.id ?? first))}
        />
      )}
    </div>
  );
}

function LogPicker({ flight: { id, track } }: { flight: Flight }): ReactElement {
  const t = useTranslations('flights.inspector');
  const [files, setFiles] = useState<File[]>([]);
  return (
    <>
      <FilePicker onFiles={setFiles}>{t(track ? 'replaceLog' : 'addLog')}</FilePicker>
      {files.length > 0 && <DropDialog files={files} flightId={id} onClose={() => setFiles([])} />}
    </>
  );
}

function ImportAndExport(): ReactElement {
  const t = useTranslations('mission.header');
  const { mission, canChange } = useWorkspace();
  const page = localePath(useLocale(), `/dashboard/missions/${mission.id}/import`);
  return (
    <>
      {canChange && (
        <ConsoleLink href={page} className={buttonClass({ size: 'sm' })}>
          <Upload aria-hidden />
          {t('import')}
        </ConsoleLink>
      )}
      <ExportMenu />
    </>
  );
}

export const importsFeature: Feature = {
  slots: {
    headerActions: ImportAndExport,
    aboveFlights: FlyDrop,
    flightActions: LogPicker,
    belowDigLists: SheetDrop,
    dialogs: PageSheetDrop,
  },
};
