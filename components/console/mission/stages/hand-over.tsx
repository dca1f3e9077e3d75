import { Check, ChevronRight, CircleDashed } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { DigAlerts } from '@/components/console/digs/dig-alerts';
import { AddressLink } from '@/components/console/mission/frame/address-link';
import { useWorkspace } from '@/components/console/mission/frame/context';
import type { AddressChange } from '@/components/console/mission/frame/use-address';
import { LatestPack } from '@/components/console/packs/latest-pack';
import { unwaivedRows } from '@/lib/records/flight-vocabulary';
import { Left } from './left';
import { MissionStep } from './mission-step';

export function HandOverLeft(): ReactElement {
  const t = useTranslations('mission.stages.handOver');
  const { mission, zones } = useWorkspace();
  const unsigned = zones.filter(({ status }) => status !== 'CLEAR').length;
  if (unsigned > 0) return <Left state="todo">{t('left', { count: unsigned })}</Left>;
  if (mission.status !== 'COMPLETE') return <Left state="todo">{t('notComplete')}</Left>;
  return <Left state="done">{t('done')}</Left>;
}

/** What stands between the mission and its hand-over. Each line leads to where it is done. */
export function HandOverList(): ReactElement {
  const t = useTranslations('mission.checklist');
  const clearMeaning = useTranslations('console.zones')('clearMeaning');
  const { mission, zones, summary, canChange } = useWorkspace();
  const { unreviewed, confirmed, dismissed, removed } = mission.targetCounts;
  const { data } = useApiQuery('GET /missions/{id}/flights', { params: { id: mission.id } });
  const flights = data?.items ?? [];
  const lookedAt = flights.filter(
    (flight) => flight.resultsAt && unwaivedRows(flight) === 0,
  ).length;
  const review = (status: string): AddressChange => ({
    ...{ stage: 'review', tab: 'targets', status },
    ...{ category: undefined, zone: undefined, q: undefined, cursor: undefined },
  });
  const scanned = zones.filter(({ surveyed }) => surveyed).length;
  const signed = zones.filter(({ status }) => status === 'CLEAR').length;
  const waiting = mission.counts.unreviewed;
  const reviewed = confirmed + dismissed + removed;
  // A recovered seed is REMOVED too, and was never a hazard.
  const hazards = summary.targets.counts;
  const lines = [
    ['scanned', scanned, zones.length, { stage: 'fly', tab: 'zones' }],
    ...(flights.length > 0
      ? ([['results', lookedAt, flights.length, { stage: 'fly', tab: 'flights' }]] as const)
      : []),
    ['reviewed', reviewed, reviewed + unreviewed, review('UNREVIEWED')],
    // New evidence in a confirmed target stops the mission's completion too.
    ...(unreviewed === 0 && waiting > 0
      ? ([['joined', 0, waiting, { ...review('UNREVIEWED'), tab: 'detections' }]] as const)
      : []),
    ['removed', hazards.removed, hazards.removed + hazards.confirmed, review('CONFIRMED')],
    ['signed', signed, zones.length, { tab: 'zones' }],
  ] as const;

  return (
    <div className="grid min-h-0 content-start overflow-y-auto text-sm">
      <DigAlerts />
      <ul>
        {lines.map(([name, count, total, to]) => {
          const Icon = total > 0 && count === total ? Check : CircleDashed;
          return (
            <li key={name} className="border-b border-line">
              <AddressLink
                to={to}
                className="flex min-h-12 items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-raised"
              >
                <Icon aria-hidden className="size-4 shrink-0 text-muted" />
                <span className="flex-1">{t(name)}</span>{' '}
                <span className="font-medium tabular-nums">{t('of', { count, total })}</span>
                <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
              </AddressLink>
            </li>
          );
        })}
        <LatestPack />
      </ul>
      <div className="grid gap-3 p-4">
        {canChange && (
          <div className="grid grid-cols-2 gap-2">
            <MissionStep from="ACTIVE" />
            <MissionStep from="COMPLETE" />
          </div>
        )}
        <p className="text-xs leading-relaxed text-muted">{clearMeaning}</p>
      </div>
    </div>
  );
}
