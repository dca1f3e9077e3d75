import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { SensorName } from '@/components/console/kit/status';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import { Slot, type Feature } from '@/components/console/workspace/feature';
import { ChoiceRow } from '@/components/console/workspace/navigation';
import { FaultNotice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { FlightDialog } from './flight-dialogs';
import { FlightInspector, FlightState } from './flight-inspector';

/** The place to drop files, and the mission's flights, newest first. */
function FlightsList(): ReactElement {
  const t = useTranslations('flights.list');
  const { canChange } = useWorkspace();
  const { data, error } = useFlights();
  const isEmpty = data?.items.length === 0;
  return (
    <>
      {canChange && (
        <Slot name="aboveFlights" isEmpty={isEmpty}>
          <DialogButton reopenAs="add flight" dialog={(close) => <FlightDialog onClose={close} />}>
            {t('add')}
          </DialogButton>
        </Slot>
      )}
      <FaultNotice error={error} className="m-3" />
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

export const flightsFeature: Feature = {
  lists: { flights: { List: FlightsList } },
  inspectors: { F: FlightInspector },
};
