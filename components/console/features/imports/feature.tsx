import { Download, Upload } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { DownloadRow } from '@/components/console/kit/download-link';
import { FilePicker } from '@/components/console/kit/files/choose-files';
import { ViewButton } from '@/components/console/kit/forms/dialogs';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { ConsoleLink } from '@/components/console/kit/links';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { Button, buttonClass } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { localePath } from '@/lib/i18n/routing';
import { exportFormats, separatorFor, type ExportFormat } from '@/lib/records/file-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import { PageSheetDrop, SheetDrop } from './dig-results-dialog';
import { isSettled } from './dropped-file';
import { DropBox } from './drop-box';
import { FileDrop } from './file-drop';
import { LiveAddresses } from './live-addresses';
import { useDrop } from './use-drop';

interface DropDialogProps {
  files: File[];
  /** The flight whose log was asked for. */
  flightId?: string;
  onClose: () => void;
  /** Called before `onClose` if anything was stored, with the flights that got a track. */
  onSaved?: (flightIds: string[]) => void;
}

/** A drop over the mission's map. One of logs alone closes by itself, since the map shows what came of it. */
function DropDialog({ files, flightId, onClose, onSaved }: DropDialogProps): ReactElement {
  const t = useTranslations('drop');
  const missionId = useWorkspace().mission.id;
  const { data, error } = useFlights();
  const drop = useDrop(missionId);

  const hasBegun = useRef(false);
  const begin = useEffectEvent(() => drop.add(files));
  useEffect(() => {
    if (!hasBegun.current) begin();
    hasBegun.current = true;
  }, []);

  function close(): void {
    const flown = drop.files.flatMap((file) => file.flown?.flightId ?? []);
    if (drop.files.some((file) => file.flown ?? file.imported ?? file.layerId)) onSaved?.(flown);
    onClose();
  }
  const isFinished = drop.files.length > 0 && drop.files.every(isSettled);
  const closesItself = isFinished && drop.files.every((one) => one.flown || one.state === 'left');
  const closeNow = useEffectEvent(close);
  useEffect(() => {
    if (closesItself) closeNow();
  }, [closesItself]);

  return (
    <Dialog wide title={t('title', { count: drop.files.length || files.length })} onClose={close}>
      {data ? (
        <FileDrop
          missionId={missionId}
          drop={drop}
          flights={data.items}
          meantFor={flightId ? { flightId, kind: 'track' } : undefined}
          whenFinished={
            <Button variant="primary" onClick={close}>
              {t('toMap')}
            </Button>
          }
        />
      ) : (
        <Notice tone={error ? 'fault' : 'accent'}>{error ?? t('loading')}</Notice>
      )}
    </Dialog>
  );
}

const kinds = ['targets', 'detections'] as const;

/** It offers first what the screen shows, with the screen's filters. */
function ExportMenu(): ReactElement {
  const t = useTranslations('imports.export');
  const { mission, filters, shown } = useWorkspace();
  const [chosen, setChosen] = useState<(typeof kinds)[number]>();
  const of = chosen ?? (shown === 'detections' ? shown : 'targets');
  const usesSemicolons = separatorFor(useLocale()) === 'semicolon';

  function address(format: ExportFormat): string {
    const parameters = new URLSearchParams(
      Object.entries(filters).map(([name, value]) => [name, String(value)]),
    );
    parameters.set('of', of);
    parameters.set('format', format);
    if (format === 'csv' && usesSemicolons) parameters.set('separator', 'semicolon');
    return `/api/v1/missions/${mission.id}/export?${parameters}`;
  }

  return (
    <ViewButton icon={Download} label={t('open')} title={t('title', { id: mission.id })}>
      <div className="grid gap-3 text-sm">
        <RadioGroup
          legend={t('rows')}
          name="of"
          options={kinds}
          labelOf={(kind) => t(`of.${kind}`)}
          value={of}
          onChange={setChosen}
        />
        <Notice>{t(Object.keys(filters).length > 0 ? 'filtered' : 'whole')}</Notice>
        <ul className="divide-y divide-line rounded-sm border border-line">
          {exportFormats.map((format) => (
            <DownloadRow
              key={format}
              href={address(format)}
              name={t(`formats.${format}.name`)}
              use={t(`formats.${format}.use`)}
            />
          ))}
        </ul>
        <LiveAddresses missionId={mission.id} />
        <p className="text-muted">{t('sensitive')}</p>
      </div>
    </ViewButton>
  );
}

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
