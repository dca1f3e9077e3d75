import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { Notice } from '@/components/ui/notice';
import type { Zone } from '@/lib/records/schemas/zone';

/** Names the flights over a zone whose logs were never checked for a dead sensor. */
export function UncheckedFlights({ zone }: { zone: Zone }): ReactElement | null {
  const t = useTranslations('mission.zone');
  const { data } = useApiQuery('GET /missions/{id}/flights', { params: { id: zone.missionId } });
  const ids = (data?.items ?? [])
    .filter(({ unchecked, zoneIds }) => unchecked && zoneIds.includes(zone.id))
    .map(({ id }) => id);
  if (ids.length === 0) return null;
  return (
    <Notice tone="caution">{t('unchecked', { count: ids.length, flights: ids.join(', ') })}</Notice>
  );
}
