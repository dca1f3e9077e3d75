import { useTranslations } from 'next-intl';
import { Fragment, useState, type ComponentProps, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Choice, Input } from '@/components/ui/field';
import { DEFAULT_MAX_INTERVAL_S, type Sensor } from '@/lib/records/flight-vocabulary';
import type { Flight, FlightSettings } from '@/lib/records/schemas/flight';

const limits = {
  swathM: { min: 0.1, max: 1000 },
  accuracyM: { min: 0.001, max: 100 },
  maxIntervalS: { min: 0.01, max: 600 },
  maxHeightM: { min: 0.01, max: 10_000 },
};

/** The settings that `SettingsFields` holds. */
export function readSettings(sensor: Sensor, value: (name: string) => string): FlightSettings {
  return {
    sensor,
    swathM: Number(value('swathM')),
    accuracyM: Number(value('accuracyM')),
    maxHeightM: value('maxHeightM') ? Number(value('maxHeightM')) : null,
    maxIntervalS: Number(value('maxIntervalS')),
  };
}

/** The limit is needed unless the box is ticked, and the last flight never ticks it for this one. */
function MagnetometerHeight({
  field,
  wasCarried,
}: {
  field: ComponentProps<typeof Input>;
  wasCarried: boolean;
}): ReactElement {
  const t = useTranslations('flights.settings');
  const [carried, setCarried] = useState(wasCarried);
  return (
    <div className="grid content-start gap-1">
      <Input {...field} hint={t('magnetometerHint')} required={!carried} disabled={carried} />
      <Choice checked={carried} onChange={({ target }) => setCarried(target.checked)}>
        {t('carried')}
      </Choice>
    </div>
  );
}

interface SettingsFieldsProps {
  sensor: Sensor;
  /** Those of a flight being edited. Without them, the sensor's last settings are offered. */
  current?: Flight;
  /** Put before each field's name, in a form that holds several sensors. */
  prefix?: string;
  /** False where the same form has explained the fields already. */
  explained?: boolean;
  /** The log itself says how far apart its fixes may be. */
  withoutInterval?: boolean;
}

export function SettingsFields({
  sensor,
  current,
  prefix = '',
  explained = true,
  withoutInterval,
}: SettingsFieldsProps): ReactElement {
  const t = useTranslations('flights.settings');
  const { data, error } = useApiQuery('GET /flights/last-used', current ? null : {});
  if (!current && !data && !error)
    return <p className="col-span-full text-muted">{t('loading')}</p>;
  const lastUsed = data?.items.find((settings) => settings.sensor === sensor);
  const values: Partial<FlightSettings> = current ??
    lastUsed ?? { maxIntervalS: DEFAULT_MAX_INTERVAL_S };
  const fieldOf = (name: keyof typeof limits): ComponentProps<typeof Input> => ({
    name: prefix + name,
    type: 'number',
    step: 'any',
    label: t(name),
    hint: explained && t(`${name}Hint`),
    defaultValue: values[name] ?? '',
    ...limits[name],
  });
  return (
    <Fragment key={current ? 'current' : sensor}>
      <Input {...fieldOf('swathM')} required />
      <Input {...fieldOf('accuracyM')} required />
      {sensor === 'magnetometer' ? (
        <MagnetometerHeight field={fieldOf('maxHeightM')} wasCarried={current?.carried ?? false} />
      ) : (
        <Input {...fieldOf('maxHeightM')} placeholder={t('noLimit')} />
      )}
      {!withoutInterval && <Input {...fieldOf('maxIntervalS')} required />}
      {lastUsed && <p className="col-span-full text-xs text-accent">{t('lastUsed')}</p>}
    </Fragment>
  );
}
