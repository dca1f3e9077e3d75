'use client';

import { useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { Download, X } from 'lucide-react';
import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useSession } from '@/components/console/kit/data/provider';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { DownloadLink } from '@/components/console/kit/download-link';
import { ConsoleLink } from '@/components/console/kit/links';
import { PrintButton } from '@/components/console/kit/print';
import { Time } from '@/components/console/kit/values';
import { buttonClass } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Empty, PageHeading } from '@/components/ui/panel';
import { apiAddress, createApi } from '@/lib/api/client';
import { periodAround, type Period } from '@/lib/records/periods';
import type { Narrowing, Results } from '@/lib/records/schemas/results';
import { missionLabels, type MissionLabel } from '@/lib/records/vocabulary';
import { useResultsAddress } from './address';
import { Breakdown, FindsByCategory, Totals } from './figures';
import { PeriodChoice, useTypedPeriod } from './period-choice';
import './results.css';

function Report({ results, only }: { results: Results; only: Narrowing }): ReactElement {
  const addressOf = useResultsAddress();
  const t = useTranslations('results');
  const format = useFormatter();
  const { from, to, total, byRegion, byClient, byFunder } = results;
  if (byRegion.length === 0) return <Empty title={t('empty.title')} text={t('empty.text')} />;
  const months = results.byMonth.map((one) => ({
    ...one,
    name: format.dateTime(new Date(`${one.month}-01`), { month: 'long', year: 'numeric' }),
  }));
  const narrowedTo = (label: MissionLabel) => (name: string) =>
    addressOf({ from, to, ...only, [label]: name });
  return (
    <>
      <Breakdown by="month" groups={months} total={total} />
      {total.finds > 0 && <FindsByCategory total={total} />}
      <Breakdown by="region" groups={byRegion} total={total} addressOf={narrowedTo('region')} />
      <Breakdown by="client" groups={byClient} total={total} addressOf={narrowedTo('client')} />
      {byFunder && (
        <Breakdown by="funder" groups={byFunder} total={total} addressOf={narrowedTo('funder')} />
      )}
    </>
  );
}

export function ResultsScreen({
  asked,
  only,
  today,
}: {
  /** As the address has it, unchecked. */
  asked: Partial<Period>;
  only: Narrowing;
  today: string;
}): ReactElement {
  const t = useTranslations('results');
  const format = useFormatter();
  const { companyName } = useSession();
  const explain = useErrorText();
  const api = createApi(useLocale());
  const addressOf = useResultsAddress();
  const period = asked.from || asked.to ? asked : periodAround(today, 3);
  const query = { ...period, ...only };
  const narrowed = missionLabels.flatMap((label) =>
    only[label] ? `${t(`groups.${label}`)}: ${only[label]}` : [],
  );
  // Not `useApiQuery`: this is too much work to repeat after each of a colleague's verdicts.
  const { data, dataUpdatedAt, error, failureReason } = useQuery({
    queryKey: ['results', query],
    queryFn: ({ signal }) => api('GET /results', { query, signal }),
    gcTime: 0,
    refetchOnWindowFocus: true,
  });
  const failure = error ?? failureReason;
  const results = error ? undefined : data;
  const days = useTypedPeriod(results ?? period);
  const labelOf = (member: string): string | undefined =>
    member === 'from' || member === 'to' ? t(`period.${member}`) : undefined;
  const [from, to] = [results?.from, results?.to].map(
    (day) => day && format.dateTime(new Date(day), { dateStyle: 'long' }),
  );

  return (
    <div className="results mx-auto grid w-full max-w-6xl grid-cols-1 gap-4">
      <p className="hidden font-semibold print:block">{companyName}</p>
      <PageHeading title={t('title')} lead={results ? `${from} – ${to}` : '\u00a0'}>
        {results && (
          // The hint lies over the buttons' place, so that the fields below do not move as one types.
          <div className="relative print:hidden">
            <div
              className={clsx('flex flex-wrap items-start gap-2', days.isChanged && 'invisible')}
            >
              <DownloadLink
                href={apiAddress('GET /results/export', { query })}
                className={buttonClass({ size: 'sm' })}
              >
                <Download aria-hidden />
                {t('export')}
              </DownloadLink>
              <PrintButton />
            </div>
            {days.isChanged && (
              <p role="status" className="absolute inset-0 flex items-center text-sm text-muted">
                {t('showFirst')}
              </p>
            )}
          </div>
        )}
      </PageHeading>
      <PeriodChoice period={days} only={only} today={today} />
      <p className="text-[0.8125rem] text-muted print:hidden">{t('narrowing')}</p>
      {narrowed.length > 0 && (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <p className="font-semibold wrap-anywhere">{narrowed.join(' · ')}</p>
          <ConsoleLink
            href={addressOf(period)}
            className={`${buttonClass({ size: 'sm' })} print:hidden`}
          >
            <X aria-hidden />
            {t('allMissions')}
          </ConsoleLink>
        </div>
      )}
      <FaultNotice error={failure && explain(failure, labelOf)} />
      {!results && !failure && (
        <p role="status" className="py-10 text-center text-sm text-muted">
          {t('loading')}
        </p>
      )}
      {results && (
        <>
          <Totals total={results.total} />
          <p className="max-w-4xl text-[0.8125rem] text-muted">{t('dating')}</p>
          <Report results={results} only={only} />
          <div className="grid max-w-4xl gap-1 text-[0.8125rem] text-muted">
            <p>{t('counting')}</p>
            <p>{t('notRelease')}</p>
            <p>{t.rich('asOf', { time: () => <Time value={dataUpdatedAt} /> })}</p>
          </div>
        </>
      )}
    </div>
  );
}
