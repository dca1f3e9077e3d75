import { Check, ChevronRight, CircleDashed, Package, type LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import type { AddressChange } from '@/components/console/workspace/address';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { AddressLink } from '@/components/console/workspace/navigation';
import { unwaivedRows } from '@/lib/records/flight-vocabulary';
import { missionSteps } from '@/lib/records/vocabulary';
import { Publishing } from './publishing';

/** Completes an active mission, or reopens a complete one. Each has a button of its own. */
function MissionStep({ from }: { from: 'ACTIVE' | 'COMPLETE' }): ReactElement {
  const t = useTranslations('mission.header');
  const { id, status, version, counts } = useWorkspace().mission;

  return (
    <SecondStepButton
      size="md"
      variant={from === 'ACTIVE' ? 'primary' : 'secondary'}
      aria-disabled={status !== from}
      label={t(`steps.${from}`)}
      subject={id}
      seen={version}
      onSubmit={(api, note, seen) =>
        api('PATCH /missions/{id}', {
          params: { id },
          body: { status: missionSteps[from], note, version: seen },
        })
      }
    >
      <p>{t(`stepTexts.${from}`, { confirmed: counts.confirmed })}</p>
    </SecondStepButton>
  );
}

interface ChecklistLineProps {
  icon: LucideIcon;
  name: string;
  to: AddressChange;
  children: ReactNode;
}

function ChecklistLine({ icon: Icon, name, to, children }: ChecklistLineProps): ReactElement {
  return (
    <li className="border-b border-line">
      <AddressLink
        to={to}
        className="flex min-h-12 items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-raised"
      >
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="flex-1">{name}</span>{' '}
        <span className="font-medium tabular-nums">{children}</span>
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
      </AddressLink>
    </li>
  );
}

/** The last line of the hand-over's checklist. It leads to the packs. */
function LatestPack(): ReactElement {
  const t = useTranslations('packs');
  const { id } = useWorkspace().mission;
  const { data } = useApiQuery('GET /missions/{id}/packs', { params: { id } });
  const latest = data?.items[0];
  return (
    <ChecklistLine icon={Package} name={t('latest')} to={{ stage: 'handOver', tab: 'packs' }}>
      {data && t(!latest ? 'notIssued' : latest.superseded ? 'superseded' : 'current')}
    </ChecklistLine>
  );
}

/** What stands between the mission and its hand-over. Each line leads to where it is done. */
export function Checklist(): ReactElement {
  const t = useTranslations('mission.checklist');
  const clearMeaning = useTranslations('console.zones')('clearMeaning');
  const { mission, zones, summary, canChange } = useWorkspace();
  const { unreviewed, confirmed, dismissed, removed } = mission.targetCounts;
  const flights = useFlights().data?.items ?? [];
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
      <Slot name="aboveChecklist" />
      <ul>
        {lines.map(([name, count, total, to]) => (
          <ChecklistLine
            key={name}
            icon={total > 0 && count === total ? Check : CircleDashed}
            name={t(name)}
            to={to}
          >
            {t('of', { count, total })}
          </ChecklistLine>
        ))}
        <LatestPack />
      </ul>
      <div className="grid gap-3 p-4">
        {canChange && (
          <div className="grid grid-cols-2 gap-2">
            <MissionStep from="ACTIVE" />
            <MissionStep from="COMPLETE" />
          </div>
        )}
        <Publishing />
        <p className="text-xs leading-relaxed text-muted">{clearMeaning}</p>
      </div>
    </div>
  );
}
