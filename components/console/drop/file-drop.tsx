'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useId, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { ResultsDialog } from '@/components/console/digs/results-dialog';
import { ImportStep } from '@/components/console/imports/import-step';
import type { Flight } from '@/lib/records/schemas/flight';
import { destinationsOf } from './destinations';
import { DropBox } from './drop-box';
import {
  isIdentifying,
  isLog,
  isSettled,
  kinds,
  NO_FLIGHT,
  type Dropped,
  type MeantFor,
} from './dropped';
import { FileRow, type Standing } from './file-row';
import { LogSettings } from './log-settings';
import type { Drop } from './use-drop';

interface FileDropProps {
  missionId: string;
  drop: Drop;
  flights: Flight[];
  meantFor?: MeantFor;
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
  const destinations = destinationsOf(files, flights, meantFor);
  const open = files.filter(({ state }) => state === 'open');
  const newLogs = open.filter(isLog);
  const isSorting = files.some(isIdentifying);

  /** The flight of an import: '' for none, and undefined while that is unsaid or its log is not stored. */
  function flightOf({ key, kind }: Dropped): string | undefined {
    const to = kind && kinds[kind].isPaired ? destinations.get(key)?.to : NO_FLIGHT;
    const log = files.find((one) => one.key === to);
    return log ? log.flown?.flightId : to === NO_FLIGHT ? '' : to || undefined;
  }
  const ready = open.filter((one) => one.kind && !isLog(one) && flightOf(one) !== undefined);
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

  function standingOf(file: Dropped): Standing {
    if (file === shown) return 'shown';
    if (!file.kind) return file.identity?.isBare ? 'needsTelling' : 'needsKind';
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
              {...{ missionId, drop, file, flights, destinations, formId }}
              standing={standingOf(file)}
              onShow={() => setWanted(file.key)}
            />
          ))}
        </ul>
      )}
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
          onSend={drop.sendLog}
        />
      )}
      {shown?.kind && (
        <ImportStep
          key={shown.key}
          missionId={missionId}
          sender={shown.sender}
          flight={flightOf(shown) ?? ''}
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
