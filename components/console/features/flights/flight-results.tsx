import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton, FormDialog, SecondStep } from '@/components/console/kit/forms/dialogs';
import { ConsoleLink } from '@/components/console/kit/links';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';
import type { Flight } from '@/lib/records/schemas/flight';

interface StepProps {
  flight: Flight;
  onClose: () => void;
}

function NothingFound({ flight: { id, version, detections }, onClose }: StepProps): ReactElement {
  const t = useTranslations('flights.inspector');
  const label = t(detections > 0 ? 'nothingMore' : 'nothingFoundTitle');
  return (
    <FormDialog
      deliberate
      title={`${label} · ${id}`}
      submitLabel={label}
      onClose={onClose}
      onSubmit={(api) =>
        api('POST /flights/{id}/detections', { params: { id }, query: { version }, body: [] })
      }
    >
      <p>{detections > 0 ? t('nothingMoreText', { count: detections }) : t('nothingFoundText')}</p>
    </FormDialog>
  );
}

function TakeBack({ flight: { id, version, detections }, onClose }: StepProps): ReactElement {
  const t = useTranslations('flights.inspector');
  return (
    <SecondStep
      title={`${t('takeBackTitle')} · ${id}`}
      submitLabel={t('takeBackTitle')}
      needsReason
      seen={version}
      onClose={onClose}
      onSubmit={(api, note) =>
        api('DELETE /flights/{id}/results', { params: { id }, body: { note, version } })
      }
    >
      <p>{t('takeBackText', { count: detections })}</p>
    </SecondStep>
  );
}

/** It keeps the flight as it was on opening, so a colleague's change cannot turn it into its opposite. */
function ResultsStep({ flight: current, onClose }: StepProps): ReactElement {
  const [flight] = useState(current);
  const Step = flight.resultsAt ? TakeBack : NothingFound;
  return <Step flight={flight} onClose={onClose} />;
}

export function ResultActions({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('flights.inspector');
  const { id, missionId, resultsAt, detections } = flight;
  const page = localePath(useLocale(), `/dashboard/missions/${missionId}/import`);
  return (
    <>
      <ConsoleLink
        href={`${page}?flight=${id}`}
        className={`${buttonClass({ size: 'sm', variant: resultsAt ? 'secondary' : 'primary' })} text-center`}
      >
        {t('importResults')}
      </ConsoleLink>
      <DialogButton size="sm" dialog={(close) => <ResultsStep flight={flight} onClose={close} />}>
        {t(resultsAt ? 'takeBack' : detections > 0 ? 'nothingMore' : 'nothingFound')}
      </DialogButton>
    </>
  );
}
