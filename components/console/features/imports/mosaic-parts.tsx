import { useTranslations } from 'next-intl';
import { useState, type FormEvent, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Options } from '@/components/console/kit/forms/fields';
import { SensorName } from '@/components/console/kit/status';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/field';
import { DEFAULT_MAX_INTERVAL_S } from '@/lib/records/flight-vocabulary';
import { FlightOptions, type DestinationProps } from './destination-select';
import { isLog, mosaicSensors, NO_FLIGHT, type DroppedFile } from './dropped-file';
import type { Drop } from './use-drop';

/** A mosaic's flight covers what the mosaic shows. Should it get a track later, this claims little. */
const UNSTATED_SWATH_M = 1;

/** The flight whose pictures a mosaic was made from. */
export function MosaicFlight({
  drop,
  file,
  flights,
  destinations,
  formId,
}: DestinationProps): ReactElement {
  const t = useTranslations();
  const { to = '', by } = destinations.get(file.key) ?? {};
  const logs = drop.files.filter((one) => isLog(one) && one.state !== 'left');
  const flown = logs.map((log) => log.flown?.flightId);
  return (
    <Select
      hideLabel
      required
      form={file.state === 'open' ? `${formId}-mosaics` : undefined}
      label={t('drop.to.flight', { filename: file.sender.file.name })}
      hint={by ? t(`drop.to.by.${by}`) : to === NO_FLIGHT && t('boxes.mosaic.noFlight')}
      value={to}
      onChange={({ target }) => drop.choose(file.key, { to: target.value })}
    >
      <option value="">{t('drop.to.chooseFlight')}</option>
      <Options
        values={mosaicSensors}
        labelOf={(sensor) => t('drop.to.newFlight', { sensor: t(`console.sensors.${sensor}`) })}
      />
      {logs.map(({ key, sender, flown }) => (
        <option key={key} value={key}>
          {[flown?.flightId, sender.file.name].filter(Boolean).join(' · ')}
        </option>
      ))}
      <FlightOptions flights={flights.filter(({ id }) => id === to || !flown.includes(id))} />
      <option value={NO_FLIGHT}>{t('drop.to.none')}</option>
    </Select>
  );
}

/** The layer that a file's boxes were made on: one of the mission's, or a mosaic of the same drop. */
export function BoxesLayer({ drop, file, layers, destinations }: DestinationProps): ReactElement {
  const t = useTranslations();
  const { to = '', by } = destinations.get(file.key) ?? {};
  const mosaics = drop.files.filter(({ kind, state }) => kind === 'mosaic' && state !== 'left');
  const stored = layers.filter(({ id }) => id === to || !mosaics.some((one) => one.layerId === id));
  const isAlone = mosaics.length + stored.length === 0;
  return (
    <Select
      hideLabel
      label={t('boxes.layerOf', { filename: file.sender.file.name })}
      hint={by ? t(`drop.to.by.${by}`) : isAlone && t('boxes.noLayers')}
      value={to}
      onChange={({ target }) => drop.choose(file.key, { to: target.value })}
    >
      {!to && <option value="">{t('boxes.chooseLayer')}</option>}
      {mosaics.map(({ key, sender, layerId }) => (
        <option key={key} value={key}>
          {[layerId, sender.file.name].filter(Boolean).join(' · ')}
        </option>
      ))}
      {stored.toReversed().map(({ id, filename, flightId }) => (
        <option key={id} value={id}>
          {[id, filename, flightId].filter(Boolean).join(' · ')}
        </option>
      ))}
    </Select>
  );
}

interface MosaicSettingsProps {
  formId: string;
  /** `to` is a flight's id, a sensor for a new flight, or `NO_FLIGHT`. */
  mosaics: { file: DroppedFile; to: string }[];
  onSend: Drop['store'];
}

/** Sends the mosaics of a drop. A new flight needs no track, so only its accuracy is asked for. */
export function MosaicSettings({ formId, mosaics, onSend }: MosaicSettingsProps): ReactElement {
  const t = useTranslations();
  const newSensors = mosaicSensors.filter((sensor) => mosaics.some(({ to }) => to === sensor));
  const { data, error } = useApiQuery('GET /flights/last-used', {});
  const [typed, setTyped] = useState<Record<string, string>>({});
  const lastOf = (sensor: string): NonNullable<typeof data>['items'][number] | undefined =>
    data?.items.find((settings) => settings.sensor === sensor);
  const accuracyOf = (sensor: string): string =>
    typed[sensor] ?? String(lastOf(sensor)?.accuracyM ?? '');

  function submit(event: FormEvent): void {
    event.preventDefault();
    for (const { file, to } of mosaics) {
      const sensor = mosaicSensors.find((known) => known === to);
      const unstated = {
        swathM: UNSTATED_SWATH_M,
        maxHeightM: null,
        maxIntervalS: DEFAULT_MAX_INTERVAL_S,
      };
      onSend(
        file,
        sensor
          ? { ...unstated, ...lastOf(sensor), sensor, accuracyM: Number(accuracyOf(sensor)) }
          : to,
      );
    }
  }

  return (
    <form id={`${formId}-mosaics`} onSubmit={submit} className="grid gap-3">
      <div className="grid gap-4 empty:hidden @2xl:grid-cols-2">
        {newSensors.map((sensor) => (
          <fieldset key={sensor} className="min-w-0">
            <legend className="mb-2 font-semibold">
              <SensorName sensor={sensor} />
            </legend>
            <Input
              required
              type="number"
              step="any"
              min={0.001}
              max={100}
              label={t('flights.settings.accuracyM')}
              hint={t('boxes.mosaic.accuracyHint')}
              value={accuracyOf(sensor)}
              onChange={({ target }) => setTyped({ ...typed, [sensor]: target.value })}
            />
          </fieldset>
        ))}
      </div>
      <div className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2 border-t border-line pt-3">
        <p className="min-w-0 flex-1 basis-48 text-xs text-muted">{t('boxes.mosaic.stores')}</p>
        <Button type="submit" variant="primary" disabled={!data && !error}>
          {t('boxes.mosaic.send', { count: mosaics.length })}
        </Button>
      </div>
    </form>
  );
}
