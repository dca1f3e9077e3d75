'use client';

import { CircleAlert, CircleCheck, Clock, LoaderCircle } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import { useSave } from '@/components/console/kit/data/use-save';
import { DownloadLink } from '@/components/console/kit/download-link';
import { ConsoleLink } from '@/components/console/kit/links';
import { ProgressBar, Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Button, buttonClass } from '@/components/ui/button';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { apiAddress } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';
import type { Job } from '@/lib/records/schemas/job';

export function isUnderWay({ state }: Job): boolean {
  return state === 'QUEUED' || state === 'RUNNING';
}

/** Progress changes no record, so it is asked for while there is any. */
export function useJobs(): QueryResult<{ items: Job[] }> {
  return useApiQuery('GET /jobs', {}, { pollWhile: ({ items }) => items.some(isUnderWay) });
}

/** These refusals tell a program which option to add. A person answers them when dropping the file. */
const QUESTION =
  /^(bad-rows|axes-swapped|track-log|not-a-track|(columns|crs|times|height|date-order)-needed)$/;

const looks = {
  QUEUED: [Clock, 'neutral'],
  RUNNING: [LoaderCircle, 'accent'],
  READY: [CircleCheck, 'ok'],
  FAILED: [CircleAlert, 'fault'],
} as const;

function JobActions({ job, name }: { job: Job; name: string }): ReactElement {
  const t = useTranslations('jobs');
  const { save, saving, refusal } = useSave({ inline: true });
  const [isAsking, setAsking] = useState(false);
  const params = { id: job.id };
  const act = (what: string, route: 'POST /jobs/{id}/retry' | 'DELETE /jobs/{id}'): void => {
    if (!saving) void save(`${what}: ${name}`, (api) => api(route, { params }));
  };

  return (
    <>
      <div className="flex flex-wrap items-start gap-2">
        {job.state === 'FAILED' && (
          <Button size="sm" onClick={() => act(t('retry'), 'POST /jobs/{id}/retry')}>
            {t('retry')}
          </Button>
        )}
        {job.state === 'READY' && job.kind === 'export' && (
          <DownloadLink
            href={apiAddress('GET /jobs/{id}/file', { params })}
            className={buttonClass({ size: 'sm' })}
          >
            {t('download')}
          </DownloadLink>
        )}
        {job.state === 'READY' ? (
          <Button
            key="clear"
            size="sm"
            variant="quiet"
            onClick={() => act(t('clear'), 'DELETE /jobs/{id}')}
          >
            {t('clear')}
          </Button>
        ) : (
          <Button
            size="sm"
            variant="quiet"
            aria-expanded={isAsking}
            onClick={() => setAsking(!isAsking)}
          >
            {t(isAsking ? 'keep' : job.state === 'FAILED' ? 'dismiss' : 'cancel')}
          </Button>
        )}
      </div>
      {isAsking && job.state !== 'READY' && (
        <Notice tone="caution">
          <p className="mb-2">{t('dropping')}</p>
          <Button size="sm" onClick={() => act(t('dropped'), 'DELETE /jobs/{id}')}>
            {t('confirm')}
          </Button>
        </Notice>
      )}
      <FaultNotice error={refusal} />
    </>
  );
}

function JobRow({ job }: { job: Job }): ReactElement {
  const t = useTranslations('jobs');
  const missions = localePath(useLocale(), '/dashboard/missions');
  const name = [t(`kinds.${job.kind}`), job.subject].filter(Boolean).join(' · ');
  const [Icon, tone] = looks[job.state];
  return (
    <li className="grid gap-2 py-3 first:pt-0">
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 font-medium wrap-anywhere">
          {name}{' '}
          <span className="block text-xs font-normal text-muted">
            <ConsoleLink href={`${missions}/${job.missionId}`} className="text-accent underline">
              {job.missionId}
            </ConsoleLink>{' '}
            · <Time value={job.createdAt} /> · {job.createdBy}
          </span>
        </p>
        <Badge tone={tone} icon={<Icon aria-hidden />}>
          {t(`states.${job.state}`)}
        </Badge>
      </div>
      {job.state === 'RUNNING' && <ProgressBar label={name} value={job.progress} />}
      {job.error && (
        <p className="text-sm wrap-anywhere">
          {QUESTION.test(job.error.code) ? t('question') : job.error.message}{' '}
          {job.state === 'FAILED' && job.stopsSignOffs && t('stops')}
        </p>
      )}
      <JobActions job={job} name={name} />
    </li>
  );
}

export function JobList({ jobs }: { jobs: Job[] }): ReactElement {
  const t = useTranslations('jobs');
  return (
    <>
      <ul className="divide-y divide-line">
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
      {jobs.length === 0 && <p className="text-muted">{t('none')}</p>}
      {jobs.some(isUnderWay) && <p className="text-xs text-muted">{t('mayLeave')}</p>}
    </>
  );
}
