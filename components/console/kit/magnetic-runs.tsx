import { useQueries } from '@tanstack/react-query';
import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  Clock,
  History,
  LoaderCircle,
  Magnet,
} from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { createApi } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';
import type { Flight } from '@/lib/records/schemas/flight';
import type { MagneticRun } from '@/lib/records/schemas/magnetic-run';
import { apiQueryKey, useApiQuery, type QueryResult } from './data/use-api-query';
import { ConsoleLink } from './links';
import { ProgressBar } from './values';

const RUNS = 'GET /flights/{id}/magnetic-runs';

const looks = {
  QUEUED: [Clock, 'neutral'],
  RUNNING: [LoaderCircle, 'accent'],
  FAILED: [CircleAlert, 'fault'],
  READY: [Magnet, 'accent'],
  question: [CircleHelp, 'fault'],
  accepted: [CircleCheck, 'neutral'],
  replaced: [History, 'neutral'],
  earlierLog: [History, 'neutral'],
} as const;

export function runState({
  state,
  error,
  accepted,
  isOfEarlierLog,
}: MagneticRun): keyof typeof looks {
  if (accepted) return accepted.isCurrent ? 'accepted' : 'replaced';
  if (isOfEarlierLog) return 'earlierLog';
  return state === 'FAILED' && error?.code === 'readings-needed' ? 'question' : state;
}

export function isUnderWay({ state }: MagneticRun): boolean {
  return state === 'QUEUED' || state === 'RUNNING';
}

/** A flight's runs, newest first. */
export function useRuns(id: string): QueryResult<{ items: MagneticRun[] }> {
  return useApiQuery(
    RUNS,
    { params: { id } },
    { pollWhile: ({ items }) => items.some(isUnderWay) },
  );
}

export function mayAwaitPicks({ sensor, state }: Flight): boolean {
  return sensor === 'magnetometer' && state === 'AWAITING_RESULTS';
}

/** Whether any of these flights awaits results that a run has ready. */
export function useHasWaitingPicks(flights: Flight[]): boolean {
  const api = createApi(useLocale());
  const queries = flights.filter(mayAwaitPicks).map(({ id }) => ({
    queryKey: apiQueryKey(RUNS, { params: { id } }),
    queryFn: () => api(RUNS, { params: { id } }),
    gcTime: 0,
  }));
  return useQueries({ queries }).some(({ data }) =>
    data?.items.some((run) => runState(run) === 'READY'),
  );
}

/** The parameters of a mission's address that open a run. */
export function runAddress({ id, layerId }: MagneticRun): Record<string, string> {
  return { stage: 'fly', mode: 'picks', run: id, ...(layerId && { layer: layerId }) };
}

export function RunBadge({ run }: { run: MagneticRun }): ReactElement {
  const t = useTranslations('magnetic.states');
  const state = runState(run);
  const [Icon, tone] = looks[state];
  return (
    <Badge tone={tone} icon={<Icon aria-hidden />}>
      {t(state)}
    </Badge>
  );
}

/** How a run stands, with its progress or the cause of its failure. The children lead on from it. */
export function RunStatus({
  run,
  children,
}: {
  run: MagneticRun;
  children?: ReactNode;
}): ReactElement {
  const t = useTranslations('magnetic');
  return (
    <div className="grid grid-cols-1 gap-1.5 text-[0.8125rem]">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <RunBadge run={run} />
        {children}
      </div>
      {run.state === 'RUNNING' && <ProgressBar label={t('states.RUNNING')} value={run.progress} />}
      {run.error && (
        <p className="text-xs wrap-anywhere">
          {runState(run) === 'question' ? t('settings.unclear') : run.error.message}
        </p>
      )}
    </div>
  );
}

/** The run that a dropped log started, if it held readings. */
export function DroppedLogRun({ flightId }: { flightId: string }): ReactNode {
  const t = useTranslations('magnetic');
  const locale = useLocale();
  const run = useRuns(flightId).data?.items.find((one) => !one.isOfEarlierLog);
  if (!run) return null;
  const path = localePath(locale, `/dashboard/missions/${run.missionId}`);
  return (
    <div className="col-span-full pl-7.5">
      <RunStatus run={run}>
        {/* A new tab leaves the rest of the drop as it is. */}
        <ConsoleLink
          target="_blank"
          href={`${path}?${new URLSearchParams(runAddress(run))}`}
          className="py-1 text-link"
        >
          {t('openInTab')}
        </ConsoleLink>
      </RunStatus>
    </div>
  );
}
