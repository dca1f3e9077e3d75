'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Table, TableHead } from '@/components/ui/table';
import type { ImportAnswer } from './questions';

const PAGE = 200;

/** The rows that cannot be imported, each with its cause. */
export function SkippedRows({
  skipped,
  skippedCount,
}: Pick<ImportAnswer, 'skipped' | 'skippedCount'>): ReactElement {
  const t = useTranslations('imports.problems');
  const [limit, setLimit] = useState(PAGE);
  const shown = skipped.slice(0, limit);
  return (
    <>
      <Table label={t('table')} className="max-h-72">
        <TableHead columns={[t('where'), t('why')]} />
        <tbody>
          {shown.map(({ at, reason }, index) => (
            <tr key={index} className="align-top">
              <th scope="row" className="w-1/3 font-medium wrap-anywhere">
                {at}
              </th>
              <td className="wrap-anywhere">{reason}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {shown.length < skippedCount && (
        <div className="flex flex-wrap items-center justify-between gap-2 border-t border-line px-4 py-2 text-xs text-muted">
          {t('showing', { count: shown.length, total: skippedCount })}
          {shown.length < skipped.length && (
            <Button size="sm" onClick={() => setLimit(limit * 5)}>
              {t('more')}
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** What the file holds besides points and polygons. */
export function IgnoredList({ ignored }: Pick<ImportAnswer, 'ignored'>): ReactElement | null {
  const t = useTranslations('imports.problems');
  if (ignored.length === 0) return null;
  return (
    <div className="border-t border-line px-4 py-3 text-sm">
      <h3 className="font-medium">{t('ignored')}</h3>
      <ul className="mt-1 grid gap-0.5">
        {ignored.map(({ kind, at, reason }) => (
          <li key={kind} className="wrap-anywhere">
            {reason}
            {at && <span className="text-muted">: {at}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
