import { useTranslations } from 'next-intl';
import type { FormEvent, ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { readSettings, SettingsFields } from '@/components/console/kit/forms/flight-settings';
import { SensorName } from '@/components/console/kit/status';
import { Button } from '@/components/ui/button';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { DroppedFile } from './dropped-file';
import type { Drop } from './use-drop';

interface LogSettingsProps {
  id: string;
  logs: { file: DroppedFile; to: string }[];
  hasImports: boolean;
  /** Other files are still being identified, and may be logs too. */
  waits: boolean;
  onSend: Drop['store'];
}

/** Sends the logs of a drop. New flights of one sensor share their settings. */
export function LogSettings({
  id,
  logs,
  hasImports,
  waits,
  onSend,
}: LogSettingsProps): ReactElement {
  const t = useTranslations('drop.logs');
  const newSensors = sensors.filter((sensor) => logs.some(({ to }) => to === sensor));
  const lastUsed = useApiQuery('GET /flights/last-used', {});
  const awaitsSettings = newSensors.length > 0 && !lastUsed.data && !lastUsed.error;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    for (const { file, to } of logs) {
      const sensor = sensors.find((known) => known === to);
      const value = (name: string): string => String(typed.get(`${sensor}.${name}`) ?? '');
      const interval = file.photos && { maxIntervalS: file.photos.intervalS };
      onSend(file, sensor ? { ...readSettings(sensor, value), ...interval } : to);
    }
  }

  return (
    <form id={id} onSubmit={submit} className="contents [&_input]:scroll-mb-20">
      {newSensors.map((sensor, index) => (
        <fieldset key={sensor} className="min-w-0">
          <legend className="mb-2 font-semibold">
            <SensorName sensor={sensor} />
          </legend>
          <div className="grid grid-cols-2 gap-x-4 gap-y-2 @2xl:grid-cols-4">
            <SettingsFields
              sensor={sensor}
              prefix={`${sensor}.`}
              explained={index === 0}
              withoutInterval={logs.every(({ file, to }) => to !== sensor || file.photos)}
            />
          </div>
        </fieldset>
      ))}
      <div className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2 border-t border-line pt-3 in-[dialog]:sticky in-[dialog]:bottom-0 in-[dialog]:-mb-3 in-[dialog]:bg-surface in-[dialog]:pb-3">
        <p className="min-w-0 flex-1 basis-48 text-xs text-muted">
          {t('stores', { count: logs.length })} {hasImports && t('thenImports')}
        </p>
        <Button type="submit" variant="primary" disabled={waits || awaitsSettings}>
          {t('send')}
        </Button>
      </div>
    </form>
  );
}
