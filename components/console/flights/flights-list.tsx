import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { DialogButton } from '@/components/console/dialog-button';
import { FlyDrop } from '@/components/console/drop/fly-drop';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { Empty } from '@/components/ui/empty';
import { Notice } from '@/components/ui/notice';
import { ChoiceRow } from './choice-row';
import { FlightDialog } from './flight-dialog';
import { FlightState } from './flight-state';
import { SensorName } from './sensor-name';

/** The place to drop files, and the mission's flights, newest first. */
export function FlightsList(): ReactElement {
  const t = useTranslations('flights.list');
  const { mission, canChange } = useWorkspace();
  const { data, error } = useApiQuery('GET /missions/{id}/flights', { params: { id: mission.id } });
  const isEmpty = data?.items.length === 0;
  return (
    <>
      {canChange && (
        <FlyDrop roomy={isEmpty}>
          <DialogButton
            size="sm"
            reopenAs="add flight"
            dialog={(close) => <FlightDialog onClose={close} />}
          >
            {t('add')}
          </DialogButton>
        </FlyDrop>
      )}
      {error && (
        <Notice tone="fault" className="m-3">
          {error}
        </Notice>
      )}
      {!data && !error && <Empty title={t('loading')} />}
      {isEmpty && !canChange && <Empty title={t('none')} />}
      {data && !isEmpty && (
        <ul aria-label={t('label')} className="min-h-0 flex-1 overflow-y-auto border-t border-line">
          {data.items.toReversed().map((flight) => {
            const { id, name, sensor, track, resultsAt, detections } = flight;
            const jumps = track?.unjoined.impossibleSpeed ?? 0;
            const facts = [
              track && t('km', { km: track.lengthM / 1000 }),
              resultsAt && t('detections', { count: detections }),
              jumps > 0 && t('jumps', { count: jumps }),
            ];
            return (
              <ChoiceRow key={id} id={id}>
                <span className="truncate">
                  <span className="font-medium text-accent">{id}</span> {name}
                </span>
                <FlightState flight={flight} />
                <span className="col-span-full flex flex-wrap gap-x-3 text-xs text-muted">
                  <SensorName sensor={sensor} /> <span>{facts.filter(Boolean).join(' · ')}</span>
                </span>
              </ChoiceRow>
            );
          })}
        </ul>
      )}
    </>
  );
}
