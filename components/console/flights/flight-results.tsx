import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/console-link';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { SecondStep } from '@/components/console/review/second-step';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { localePath } from '@/lib/i18n/routing';
import type { Flight } from '@/lib/records/schemas/flight';

const ROWS_SHOWN = 20;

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

/** Which rows they were, and why each was skipped. */
function RowList({ missionId, importId }: { missionId: string; importId: string }): ReactElement {
  const t = useTranslations('flights.skipped');
  const { data, error } = useApiQuery('GET /missions/{id}/imports', { params: { id: missionId } });
  const { skipped = [], skippedCount = 0 } = data?.items.find(({ id }) => id === importId) ?? {};
  if (error) return <Notice tone="fault">{error}</Notice>;
  return (
    <ul
      aria-label={t('rows')}
      tabIndex={0}
      className="grid h-32 content-start gap-1 overflow-y-auto rounded-sm border border-line p-2.5 text-[0.8125rem] wrap-anywhere"
    >
      {skipped.slice(0, ROWS_SHOWN).map(({ at, reason }, index) => (
        <li key={index}>
          <span className="font-medium">{at}</span> <span className="text-muted">{reason}</span>
        </li>
      ))}
      {skippedCount > ROWS_SHOWN && <li>{t('more', { count: skippedCount - ROWS_SHOWN })}</li>}
    </ul>
  );
}

/** The rows that a flight's imports skipped, and the way to waive them. */
export function SkippedRows({ flight }: { flight: Flight }): ReactElement[] {
  const t = useTranslations('flights.skipped');
  const { canChange } = useWorkspace();
  return flight.skippedRows.map(({ importId, filename, missing: count, waiver }) => (
    <Notice key={importId} tone={waiver ? undefined : 'caution'}>
      <p className="wrap-anywhere">
        {waiver ? t('waived', { ...waiver, filename, count }) : t('missing', { filename, count })}
      </p>
      {canChange && !waiver && (
        <DialogButton
          size="sm"
          className="mt-2"
          dialog={(close) => (
            <SecondStep
              title={`${t('waive')} · ${importId}`}
              submitLabel={t('waive')}
              needsReason
              seen={importId}
              onClose={close}
              onSubmit={(api, reason) =>
                api('POST /missions/{id}/imports/{importId}/waiver', {
                  params: { id: flight.missionId, importId },
                  body: { reason },
                })
              }
            >
              <p className="wrap-anywhere">{t('waiveText', { filename, count })}</p>
              <RowList missionId={flight.missionId} importId={importId} />
            </SecondStep>
          )}
        >
          {t('waive')}
        </DialogButton>
      )}
    </Notice>
  ));
}
