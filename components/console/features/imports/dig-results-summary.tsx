import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { IgnoredList, SkippedRows } from '@/components/console/kit/files/left-out';
import { Coordinates } from '@/components/console/kit/values';
import { Notice } from '@/components/ui/notice';
import { Table, TableHead } from '@/components/ui/table';
import { placeOf } from '@/lib/records/finding-facts';
import type { DigResults } from './use-dig-results';

const COUNTS = ['recorded', 'queued', 'repeats', 'blank', 'skippedCount'] as const;

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="min-w-0 rounded-sm border border-line">
      <h3 className="border-b border-line px-4 py-2 font-medium">{title}</h3>
      {children}
    </section>
  );
}

function FindingRow({ finding }: { finding: DigResults['findings'][number] }): ReactElement {
  const t = useTranslations();
  const { at, outcome, category, model, depthM, note, photos, holds } = finding;
  const place = placeOf(finding);
  const details = [
    finding.target === null && t('digSheets.results.unlisted'),
    category && t(`console.categories.${category}`),
    model,
    depthM !== null && t('digSheets.results.depth', { depth: depthM }),
    photos > 0 && t('digSheets.results.photos', { count: photos }),
    note,
  ].filter(Boolean);
  return (
    <tr className="align-top">
      <th scope="row" className="w-1/4 font-medium wrap-anywhere">
        {at}
      </th>
      <td className={outcome === 'ordnance' ? 'font-semibold text-hazard' : undefined}>
        {t(`digs.outcomes.${outcome}`)}
      </td>
      <td className="wrap-anywhere">
        <p className="line-clamp-3">{details.join(' · ')}</p>
        {place && <Coordinates position={place} />}
        {holds.length > 0 && (
          <p className="text-muted">
            {t('digs.states.queued')}. {holds.map((hold) => t(`digs.holds.${hold}`)).join(' ')}
          </p>
        )}
      </td>
    </tr>
  );
}

/** What a file of results would record, or has recorded. */
export function ResultsSummary({ results }: { results: DigResults }): ReactElement {
  const t = useTranslations('digSheets.results');
  const problems = useTranslations('imports.problems');
  const outcomes = useTranslations('digs.outcomes');
  const format = useFormatter();
  const { findings, recorded, live, skippedCount, warnings, warningCount, ignored } = results;
  const skipped = results.skipped.map(({ at, outcome, reason }) => ({
    at: outcome ? `${at}: ${outcomes(outcome)}` : at,
    reason,
  }));
  return (
    <>
      <dl className="grid grid-cols-2 gap-3 sm:grid-cols-5">
        {COUNTS.map((name) => (
          <div key={name} className="flex flex-col-reverse justify-end">
            <dt className="text-xs text-muted">{t(`counts.${name}`)}</dt>
            <dd className="text-xl font-semibold tabular-nums">{format.number(results[name])}</dd>
          </div>
        ))}
      </dl>
      {results.skippedLive > 0 && (
        <Notice tone="fault">{t('skippedLive', { count: results.skippedLive })}</Notice>
      )}
      {live > 0 && <Notice tone="caution">{t('live', { count: live })}</Notice>}
      {skippedCount > 0 && (
        <Part title={t('skipped')}>
          <SkippedRows {...{ skipped, skippedCount }} />
          <p className="border-t border-line px-4 py-2 text-xs text-muted">{t('skippedHint')}</p>
        </Part>
      )}
      {warningCount > 0 && (
        <Part title={t('warnings')}>
          <SkippedRows skipped={warnings} skippedCount={warningCount} />
        </Part>
      )}
      {recorded > 0 && (
        <Part title={t('counts.recorded')}>
          <Table label={t('table')} className="max-h-72">
            <TableHead columns={[problems('where'), t('outcome'), t('details')]} />
            <tbody>
              {findings.map((finding) => (
                <FindingRow key={finding.id} finding={finding} />
              ))}
            </tbody>
          </Table>
          {findings.length < recorded && (
            <p className="border-t border-line px-4 py-2 text-xs text-muted">
              {problems('showing', { count: findings.length, total: recorded })}
            </p>
          )}
        </Part>
      )}
      <IgnoredList ignored={ignored} />
    </>
  );
}
