import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { NoteInput } from '@/components/console/kit/forms/fields';
import { readSettings, SettingsFields } from '@/components/console/kit/forms/flight-settings';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { SecondStep } from '@/components/console/kit/forms/second-step';
import { ConsoleLink } from '@/components/console/kit/links';
import { useHasWaitingPicks } from '@/components/console/kit/magnetic-runs';
import { SensorName } from '@/components/console/kit/status';
import { useWorkspace } from '@/components/console/workspace/context';
import { buttonClass } from '@/components/ui/button';
import { Choice, Input } from '@/components/ui/field';
import { localePath } from '@/lib/i18n/routing';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import { textLimits } from '@/lib/records/vocabulary';

/** Edits a flight, or adds one whose log comes later. */
export function FlightDialog({
  flight: current,
  onClose,
}: {
  flight?: Flight;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('flights.form');
  const { mission, choose } = useWorkspace();
  const [flight] = useState(current);
  const [sensor, setSensor] = useState(flight?.sensor ?? sensors[0]);

  return (
    <FormDialog
      title={flight ? t('edit', { id: flight.id }) : t('add')}
      submitLabel={t(flight ? 'save' : 'add')}
      onClose={onClose}
      onSubmit={async (api, value) => {
        const body = { name: value('name'), ...readSettings(sensor, value) };
        if (flight) {
          const height = value('height') && body.maxHeightM !== null ? 'ignore' : undefined;
          return api('PATCH /flights/{id}', {
            params: { id: flight.id },
            body: { ...body, height, note: value('note'), version: flight.version },
          });
        }
        choose((await api('POST /missions/{id}/flights', { params: { id: mission.id }, body })).id);
      }}
    >
      <Input
        name="name"
        label={t('name')}
        maxLength={textLimits.name}
        defaultValue={flight?.name ?? ''}
      />
      <RadioGroup
        legend={t('sensor')}
        name="sensor"
        className="grid grid-cols-2"
        options={sensors}
        labelOf={(option) => <SensorName sensor={option} />}
        value={sensor}
        onChange={setSensor}
      >
        <p className="text-xs text-muted">{t('sensorHint')}</p>
      </RadioGroup>
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
        <SettingsFields sensor={sensor} current={flight} />
      </div>
      {flight?.track?.height === 'unknown' && <Choice name="height">{t('waive')}</Choice>}
      {(flight?.track ?? flight?.layers) && <NoteInput label={t('why')} hint={t('whyHint')} />}
    </FormDialog>
  );
}

/** It keeps the flight as it was on opening, so a colleague's change cannot turn it into its opposite. */
function ResultsStep({ flight, onClose }: { flight: Flight; onClose: () => void }): ReactElement {
  const t = useTranslations('flights.inspector');
  const [{ id, version, detections, resultsAt }] = useState(flight);
  if (resultsAt)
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

export function ResultActions({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('flights.inspector');
  const { id, missionId, resultsAt, detections } = flight;
  const page = localePath(useLocale(), `/dashboard/missions/${missionId}/import`);
  // "Nothing found" would pass over picks that nobody has seen.
  const hasPicks = useHasWaitingPicks([flight]) && detections === 0;
  return (
    <>
      <ConsoleLink
        href={`${page}?flight=${id}`}
        className={`${buttonClass({ size: 'sm', variant: resultsAt || hasPicks ? 'secondary' : 'primary' })} text-center`}
      >
        {t('importResults')}
      </ConsoleLink>
      {!hasPicks && (
        <DialogButton dialog={(close) => <ResultsStep flight={flight} onClose={close} />}>
          {t(resultsAt ? 'takeBack' : detections > 0 ? 'nothingMore' : 'nothingFound')}
        </DialogButton>
      )}
    </>
  );
}
