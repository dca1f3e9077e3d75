'use client';

import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { isSettled } from './dropped-file';
import { FileDrop } from './file-drop';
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
export function DropDialog({ files, flightId, onClose, onSaved }: DropDialogProps): ReactElement {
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
    if (drop.files.some((file) => file.flown ?? file.imported)) onSaved?.(flown);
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
