'use client';

import { Settings } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import {
  changeDisplaySettings,
  timeZones,
  useDisplaySettings,
} from '@/components/console/kit/display-settings';
import { ViewButton } from '@/components/console/kit/forms/dialogs';
import { Choice, Choices } from '@/components/ui/field';
import { coordinateFormats } from '@/lib/geo/format';
import { SensorKeys } from './sensor-keys';

function DisplayChoices(): ReactElement {
  const t = useTranslations('config.display');
  const settings = useDisplaySettings();
  return (
    <section>
      <h3 className="text-sm font-semibold">{t('title')}</h3>
      <p className="mt-1 text-sm text-muted">{t('lead')}</p>
      <div className="mt-4 grid gap-4 sm:grid-cols-2">
        <Choices legend={t('coordinates')}>
          {coordinateFormats.map((coordinates) => (
            <Choice
              key={coordinates}
              type="radio"
              name="coordinates"
              checked={settings.coordinates === coordinates}
              onChange={() => changeDisplaySettings({ coordinates })}
            >
              {t(coordinates)}
            </Choice>
          ))}
        </Choices>
        <Choices legend={t('time')}>
          {timeZones.map((time) => (
            <Choice
              key={time}
              type="radio"
              name="time"
              checked={settings.time === time}
              onChange={() => changeDisplaySettings({ time })}
            >
              {t(time)}
            </Choice>
          ))}
        </Choices>
      </div>
    </section>
  );
}

export function ConfigButton({ admin }: { admin: boolean }): ReactElement {
  const t = useTranslations('config');
  const label = <span className="max-[22rem]:sr-only">{t('title')}</span>;
  return (
    <ViewButton icon={Settings} label={label} title={t('title')} wide={admin}>
      <DisplayChoices />
      {admin && <SensorKeys />}
    </ViewButton>
  );
}
