'use client';

import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { DownloadLink } from '@/components/console/kit/download-link';
import { PrintButton } from '@/components/console/kit/print';
import { Time } from '@/components/console/kit/values';
import { buttonClass } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Empty, PageHeading } from '@/components/ui/panel';
import { apiAddress, createApi } from '@/lib/api/client';
import { periodAround, type Period } from '@/lib/records/periods';
import type { Results } from '@/lib/records/schemas/results';
import { Breakdown, FindsByCategory, Totals } from './figures';
import { PeriodChoice } from './period-choice';
import './results.css';

function Report({ results }: { results: Results }): ReactElement {
  const t = useTranslations('results');
  const format = useFormatter();
  const { total, byRegion, byClient, byFunder } = results;
  if (byRegion.length === 0) return <Empty title={t('empty.title')} text={t('empty.text')} />;
  const months = results.byMonth.map((one) => ({
    ...one,
    name: format.dateTime(new Date(`${one.month}-01`), { month: 'long', year: 'numeric' }),
  }));
  return (
    <>
      <Breakdown by="month" groups={months} total={total} />
      {total.finds > 0 && <FindsByCategory total={total} />}
      <Breakdown by="region" groups={byRegion} total={total} />
      <Breakdown by="client" groups={byClient} total={total} />
      {byFunder && <Breakdown by="funder" groups={byFunder} total={total} />}
    </>
  );
}

export function ResultsScreen({
  asked,
  today,
}: {
  /** As the address has it, unchecked. */
  asked: Partial<Period>;
  today: string;
}): ReactElement {
  const t = useTranslations('results');
  const format = useFormatter();
  const explain = useErrorText();
  const api = createApi(useLocale());
  const query = asked.from || asked.to ? asked : periodAround(today, 3);
  // Not `useApiQuery`: this is too much work to repeat after each of a colleague's verdicts.
  const { data, dataUpdatedAt, error, failureReason } = useQuery({
    queryKey: ['results', query],
    queryFn: ({ signal }) => api('GET /results', { query, signal }),
    gcTime: 0,
    refetchOnWindowFocus: true,
  });
  const failure = error ?? failureReason;
  const results = error ? undefined : data;
  const labelOf = (member: string): string | undefined =>
    member === 'from' || member === 'to' ? t(`period.${member}`) : undefined;
  const [from, to] = [results?.from, results?.to].map(
    (day) => day && format.dateTime(new Date(day), { dateStyle: 'long' }),
  );

  return (
    <div className="results mx-auto grid w-full max-w-6xl grid-cols-1 gap-4">
      <PageHeading title={t('title')} lead={results ? `${from} – ${to}` : '\u00a0'}>
        {results && (
          <div className="flex flex-wrap items-start gap-2 print:hidden">
            <DownloadLink
              href={apiAddress('GET /results/export', { query })}
              className={buttonClass({ size: 'sm' })}
            >
              <Download aria-hidden />
              {t('export')}
            </DownloadLink>
            <PrintButton />
          </div>
        )}
      </PageHeading>
      <PeriodChoice period={results ?? query} today={today} />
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
          <Report results={results} />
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
