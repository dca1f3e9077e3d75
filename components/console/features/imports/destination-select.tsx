import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactElement } from 'react';
import { Options } from '@/components/console/kit/forms/fields';
import { Select } from '@/components/ui/field';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import type { Layer } from '@/lib/records/schemas/layer';
import type { Destination } from './destinations';
import { isLog, NO_FLIGHT, type DroppedFile } from './dropped-file';
import type { Drop } from './use-drop';

/** A mission's flights for a select, newest first. Those that are `taken` cannot be chosen. */
export function FlightOptions({
  flights,
  taken = [],
}: {
  flights: Flight[];
  taken?: string[];
}): ReactElement[] {
  const t = useTranslations();
  return flights.toReversed().map(({ id, name, sensor, resultsAt }) => (
    <option key={id} value={id} disabled={taken.includes(id)}>
      {[id, name, t(`console.sensors.${sensor}`), !resultsAt && t('imports.flight.awaits')]
        .filter(Boolean)
        .join(' · ')}
    </option>
  ));
}

export interface DestinationProps {
  drop: Drop;
  file: DroppedFile;
  flights: Flight[];
  layers: Layer[];
  destinations: Map<string, Destination>;
  /** The form that sends the logs, which must not go without a log's sensor. */
  formId: string;
}

function StoredFlights(props: ComponentProps<typeof FlightOptions>): ReactElement | null {
  const t = useTranslations('drop.to');
  if (props.flights.length === 0) return null;
  return (
    <optgroup label={t('existing')}>
      <FlightOptions {...props} />
    </optgroup>
  );
}

function LogOwner({ drop, file, flights, destinations, formId }: DestinationProps): ReactElement {
  const t = useTranslations('drop.to');
  const sensorName = useTranslations('console.sensors');
  const toOf = ({ key }: DroppedFile): string => destinations.get(key)?.to ?? '';
  const namesakeOf = ({ sender }: DroppedFile): Flight | undefined =>
    flights.find(({ track }) => track?.filename === sender.file.name);
  const logs = drop.files.filter(isLog);

  /** Choosing a sensor also answers for the logs below that have no answer yet. */
  function choose(to: string): void {
    const below = sensors.some((sensor) => sensor === to) ? logs.slice(logs.indexOf(file) + 1) : [];
    const unanswered = below.filter(
      (log) => log.state === 'open' && !toOf(log) && !namesakeOf(log),
    );
    for (const { key } of [file, ...unanswered]) drop.choose(key, { to });
  }

  const chosen = flights.find(({ id }) => id === toOf(file));
  const namesake = namesakeOf(file);
  return (
    <Select
      hideLabel
      required
      form={file.state === 'open' ? formId : undefined}
      label={t('owner', { filename: file.sender.file.name })}
      hint={
        chosen
          ? chosen.track && t('replaces', { filename: chosen.track.filename })
          : namesake && t('sameName', { id: namesake.id })
      }
      value={toOf(file)}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">{t('chooseSensor')}</option>
      <Options
        values={sensors}
        labelOf={(sensor) => t('newFlight', { sensor: sensorName(sensor) })}
      />
      <StoredFlights flights={flights} taken={logs.filter((log) => log !== file).map(toOf)} />
    </Select>
  );
}

function PairedFlight({ drop, file, flights, destinations }: DestinationProps): ReactElement {
  const t = useTranslations('drop.to');
  const { to = '', by } = destinations.get(file.key) ?? {};
  const logs = drop.files.filter((one) => isLog(one) && one.state !== 'left');
  const flown = logs.map((log) => log.flown?.flightId);
  return (
    <Select
      hideLabel
      label={t('flight', { filename: file.sender.file.name })}
      hint={
        by ? t(`by.${by}`) : to === NO_FLIGHT && flights.length + logs.length > 0 && t('unmatched')
      }
      value={to}
      onChange={({ target }) => drop.choose(file.key, { to: target.value })}
    >
      {!to && <option value="">{t('chooseFlight')}</option>}
      {logs.length > 0 && (
        <optgroup label={t('inDrop')}>
          {logs.map(({ key, sender, flown }) => (
            <option key={key} value={key}>
              {[flown?.flightId, sender.file.name].filter(Boolean).join(' · ')}
            </option>
          ))}
        </optgroup>
      )}
      <StoredFlights flights={flights.filter(({ id }) => id === to || !flown.includes(id))} />
      <option value={NO_FLIGHT}>{t('none')}</option>
    </Select>
  );
}

/** Which sensor or flight a log belongs to, or which flight's results a file holds. */
export function DestinationSelect(props: DestinationProps): ReactElement {
  return isLog(props.file) ? <LogOwner {...props} /> : <PairedFlight {...props} />;
}
