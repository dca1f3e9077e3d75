'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useId, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { Flight } from '@/lib/records/schemas/flight';
import type { Layer } from '@/lib/records/schemas/layer';
import { destinationsOf } from './destinations';
import { ResultsDialog } from './dig-results-dialog';
import { DropBox } from './drop-box';
import {
  isIdentifying,
  isLog,
  isSettled,
  kinds,
  NO_FLIGHT,
  type DroppedFile,
  type RequestedFile,
} from './dropped-file';
import { FileRow, type FileStep } from './file-row';
import { ImportStep } from './import-step';
import { LogSettings } from './log-settings';
import { MosaicSettings } from './mosaic-parts';
import { UnfinishedUploads } from './unfinished-uploads';
import type { Drop } from './use-drop';
import { useDroppedLayers } from './use-dropped-layers';

interface FileDropProps {
  missionId: string;
  drop: Drop;
  flights: Flight[];
  meantFor?: RequestedFile;
  /** The way on, once every file is stored or left out. */
  whenFinished: ReactNode;
}

/**
 * The files of a drop, each with what it is and where it goes. Logs are stored first, and then each
 * import is previewed and confirmed in turn, so that its preview allows for those before it.
 */
export function FileDrop({
  missionId,
  drop,
  flights,
  meantFor,
  whenFinished,
}: FileDropProps): ReactElement {
  const t = useTranslations('drop');
  const formId = useId();
  const [wanted, setWanted] = useState<string>();
  const { files } = drop;
  const layers = useDroppedLayers(missionId, drop);
  const destinations = destinationsOf(files, flights, meantFor, layers);
  const open = files.filter(({ state }) => state === 'open');
  const newLogs = open.filter(isLog);
  const isSorting = files.some(isIdentifying);

  /** The layer of a file of boxes, once it is prepared. */
  function layerOf({ key }: DroppedFile): Layer | undefined {
    const to = destinations.get(key)?.to;
    const id = files.find((one) => one.key === to)?.layerId ?? to;
    return layers.find((layer) => layer.id === id && layer.state === 'READY');
  }
  /** The flight of an import: '' for none, and undefined while that is unsaid or its log is not stored. */
  function flightOf(file: DroppedFile): string | undefined {
    const { key, kind } = file;
    if (kind === 'boxes') return layerOf(file) && (layerOf(file)?.flightId ?? '');
    const to =
      kind && (kinds[kind].isPaired || kind === 'mosaic') ? destinations.get(key)?.to : NO_FLIGHT;
    const log = files.find((one) => one.key === to);
    return log ? log.flown?.flightId : to === NO_FLIGHT ? '' : to || undefined;
  }
  const imports = open.filter(({ kind }) => kind && kinds[kind].storedAs === 'import');
  const ready = imports.filter((one) => flightOf(one) !== undefined);
  const mosaics = open.flatMap((file) => {
    const flight = flightOf(file);
    const awaitsLog = flight === undefined && destinations.get(file.key)?.to !== '';
    return file.kind === 'mosaic' && !awaitsLog ? { file, to: flight || NO_FLIGHT } : [];
  });
  const logsGoFirst = files.some((one) => isLog(one) && !isSettled(one) && one.state !== 'stopped');
  const saving = files.find(({ state }) => state === 'saving');
  const next = ready.find(({ key }) => key === wanted) ?? ready[0];
  const shown = saving ?? (isSorting || logsGoFirst ? undefined : next);
  const hasOwnLog = files.some((one) => one.flown && one.sender.file === shown?.sender.file);
  /** Whether the flight has results, but of an earlier log. `flights` may not show a new log yet. */
  const hasOldResults = ({ id, detections, resultsAt }: Flight): boolean =>
    detections > 0 &&
    (resultsAt === null || files.some((one) => one.flown && one.log?.flight === id));
  const sheet = open.find(({ listId }) => listId);

  function stepOf(file: DroppedFile): FileStep {
    if (file === shown) return 'shown';
    if (!file.kind) return file.identity?.isBare ? 'needsTelling' : 'needsKind';
    if (file.kind === 'boxes' && !layerOf(file))
      return destinations.get(file.key)?.to ? 'awaitsLayer' : 'needsLayer';
    if (destinations.get(file.key)?.to === '') return isLog(file) ? 'needsSensor' : 'needsFlight';
    if (!isLog(file) && flightOf(file) === undefined) return 'awaitsLog';
    return shown && !saving && ready.includes(file) ? 'next' : 'ready';
  }

  // The button that stored or left out the last file is gone by now.
  const end = useRef<HTMLDivElement>(null);
  const isFinished = files.length > 0 && files.every(isSettled);
  useEffect(() => {
    if (isFinished) end.current?.querySelector<HTMLElement>('a, button')?.focus();
  }, [isFinished]);

  return (
    <div className="@container flex flex-col gap-4 text-sm [&_select]:scroll-mb-20">
      {files.length > 0 && (
        <ul
          aria-label={t('list')}
          className={clsx(
            'divide-y divide-line overflow-y-auto rounded-md border border-line bg-surface',
            // A long list leaves room for the settings that its logs need.
            newLogs.length > 0 && '@2xl:max-h-[max(14rem,38dvh)]',
          )}
        >
          {files.map((file) => (
            <FileRow
              key={file.key}
              {...{ missionId, drop, file, flights, layers, destinations, formId }}
              step={stepOf(file)}
              onShow={() => setWanted(file.key)}
            />
          ))}
        </ul>
      )}
      {files.every(isSettled) && <UnfinishedUploads missionId={missionId} />}
      <DropBox
        size={files.length > 0 ? 'more' : 'roomy'}
        onFiles={(chosen) => setWanted(drop.add(chosen))}
      />
      {newLogs.length > 0 && (
        <LogSettings
          id={formId}
          logs={newLogs.map((file) => ({ file, to: destinations.get(file.key)?.to ?? '' }))}
          hasImports={open.some((one) => one.kind && !isLog(one))}
          waits={isSorting}
          onSend={drop.store}
        />
      )}
      {mosaics.length > 0 && !isSorting && !logsGoFirst && (
        <MosaicSettings formId={formId} mosaics={mosaics} onSend={drop.store} />
      )}
      {shown?.kind && (
        <ImportStep
          key={`${shown.key} ${layerOf(shown)?.id}`}
          missionId={missionId}
          sender={shown.sender}
          flight={flightOf(shown) ?? ''}
          layer={shown.kind === 'boxes' ? layerOf(shown) : undefined}
          hasOldResults={flights.some((one) => one.id === flightOf(shown) && hasOldResults(one))}
          only={kinds[shown.kind].only}
          overrulesPlan={shown.identity?.kind === 'plan' && shown.identity.hasZones}
          onSaving={(isSaving) => {
            setWanted(shown.key);
            const to = destinations.get(shown.key)?.to;
            drop.update(shown.key, { state: isSaving ? 'saving' : 'open', to });
          }}
          onDone={(imported) => drop.update(shown.key, { state: 'done', imported })}
          following={open.filter((one) => one !== shown && !one.listId).length}
          onTrack={hasOwnLog ? undefined : () => drop.choose(shown.key, { kind: 'track' })}
          onLeaveOut={() => drop.leaveOut(shown)}
        />
      )}
      {isFinished && (
        <div ref={end} className="flex justify-end">
          {whenFinished}
        </div>
      )}
      {sheet && (
        <ResultsDialog
          key={sheet.key}
          missionId={missionId}
          listId={sheet.listId}
          file={sheet.sender.file}
          onClose={() => drop.update(sheet.key, { state: 'done' })}
        />
      )}
    </div>
  );
}
