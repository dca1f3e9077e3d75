'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Time } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import type { Input } from '@/lib/api/client';
import { historySentence } from '@/lib/report/history-sentence';
import { useWorkspace } from './context';
import { Section } from './inspector';

/** The whole mission's history, as a list beside the map. */
export function MissionHistory(): ReactElement {
  const t = useTranslations('mission.history');
  return (
    <div
      role="group"
      aria-label={t('title')}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto p-4 -outline-offset-2"
    >
      <HistoryList />
    </div>
  );
}

type HistoryQuery = Input<'GET /missions/{id}/history'>['query'];

/** One record's history, for its inspector. `only` names the record, as in `{ zone: 'Z-001' }`. */
export function RecordHistory({ only }: { only: HistoryQuery }): ReactElement {
  const t = useTranslations('mission.history');
  return (
    <Section title={t('title')}>
      <HistoryList only={only} />
    </Section>
  );
}

/** Who did what and why. */
function HistoryList({ only }: { only?: HistoryQuery }): ReactElement {
  const t = useTranslations('mission.history');
  const words = useTranslations();
  const { id } = useWorkspace().mission;
  const [cursor, setCursor] = useState('');
  const { data, error } = useApiQuery(
    'GET /missions/{id}/history',
    { params: { id }, query: { limit: 50, cursor, ...only } },
    { keepPrevious: true },
  );
  return (
    <div className="grid content-start gap-3 text-[0.8125rem]">
      <FaultNotice error={error} />
      {!error && !data?.items.length && (
        <p className="text-muted">{t(data ? 'none' : 'loading')}</p>
      )}
      {data && data.items.length > 0 && (
        <ol className="grid gap-3">
          {data.items.map((entry, index) => (
            <li key={index} className="border-l border-line pl-3 wrap-anywhere">
              <p>{historySentence(entry, words)}</p>
              {typeof entry.details.hazardMovedM === 'number' && (
                <p className="text-caution">
                  {t('hazardMoved', { metres: entry.details.hazardMovedM })}{' '}
                  {!entry.note && t('noReason')}
                </p>
              )}
              {entry.note && <p className="whitespace-pre-wrap italic">{entry.note}</p>}
              <p className="text-xs text-muted">
                <Time value={entry.at} />
                {entry.by && ` · ${entry.by}`}
              </p>
            </li>
          ))}
        </ol>
      )}
      {(cursor || data?.next) && (
        <div className="flex gap-2">
          {cursor && (
            <Button size="sm" onClick={() => setCursor('')}>
              {t('newest')}
            </Button>
          )}
          {data?.next && (
            <Button size="sm" onClick={() => setCursor(data.next ?? '')}>
              {t('older')}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
