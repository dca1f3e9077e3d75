import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import type { Flight } from '@/lib/records/schemas/flight';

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
