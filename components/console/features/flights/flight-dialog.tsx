import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import { readSettings, SettingsFields } from '@/components/console/kit/forms/flight-settings';
import { SensorName } from '@/components/console/kit/sensors';
import { useWorkspace } from '@/components/console/workspace/context';
import { Choice, Choices, Input } from '@/components/ui/field';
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
      <Choices legend={t('sensor')}>
        <div className="grid grid-cols-2">
          {sensors.map((option) => (
            <Choice
              key={option}
              type="radio"
              name="sensor"
              value={option}
              checked={sensor === option}
              onChange={() => setSensor(option)}
            >
              <SensorName sensor={option} />
            </Choice>
          ))}
        </div>
        <p className="text-xs text-muted">{t('sensorHint')}</p>
      </Choices>
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
        <SettingsFields sensor={sensor} current={flight} />
      </div>
      {flight?.track?.height === 'unknown' && <Choice name="height">{t('waive')}</Choice>}
      {flight?.track && (
        <Input name="note" label={t('why')} hint={t('whyHint')} maxLength={textLimits.notes} />
      )}
    </FormDialog>
  );
}
