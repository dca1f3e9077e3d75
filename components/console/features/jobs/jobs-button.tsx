'use client';

import { CircleAlert, CircleCheck, LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { isUnderWay, JobList, useJobs } from './job-list';

function dropFromAddress(): void {
  const address = new URL(window.location.href);
  address.searchParams.delete('jobs');
  window.history.replaceState(null, '', address);
}

/** It shows only while there are jobs. An address with `jobs` in it opens their list. */
export function JobsButton(): ReactElement {
  const t = useTranslations('jobs');
  const [isOpen, setOpen] = useState(false);
  const isAskedFor = useSearchParams().has('jobs');
  const { data } = useJobs();
  const jobs = data?.items ?? [];
  const failed = jobs.filter(({ state }) => state === 'FAILED').length;
  const open = jobs.filter(isUnderWay).length;
  const count = failed || open || jobs.length;
  const label = t('button', { state: failed ? 'failed' : open ? 'open' : 'done', count });
  return (
    <>
      {' '}
      {jobs.length > 0 && (
        <Button
          size="sm"
          variant="quiet"
          className="self-center xl:-ml-3"
          title={label}
          onClick={() => setOpen(true)}
        >
          {failed > 0 ? (
            <CircleAlert aria-hidden className="text-fault" />
          ) : open > 0 ? (
            <LoaderCircle aria-hidden className="motion-safe:animate-spin" />
          ) : (
            <CircleCheck aria-hidden className="text-ok" />
          )}
          {/* Where the header is one row, it has room for the count alone. */}
          <span className="xl:max-[110rem]:sr-only">{label}</span>
          <span aria-hidden className="hidden xl:max-[110rem]:inline">
            {count}
          </span>
        </Button>
      )}
      {(isOpen || (isAskedFor && data)) && (
        <Dialog title={t('title')} onClose={isOpen ? () => setOpen(false) : dropFromAddress}>
          <JobList jobs={jobs} />
        </Dialog>
      )}
    </>
  );
}
