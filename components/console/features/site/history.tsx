'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { Time } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { Empty, Panel } from '@/components/ui/panel';

interface HistoryProps {
  documentKey: string;
  /** The label on screen for a member of the document. Members without one are not listed. */
  labelOf?: (member: string) => string | undefined;
  /** What a version with no value is called, such as "Deleted". Without it, that is the default, which can be restored. */
  emptyLabel?: string;
  /** What else to know before restoring. */
  note?: string;
}

/** A document's versions, each with a way to bring it back. */
export function SiteHistory({
  documentKey: key,
  labelOf,
  emptyLabel,
  note,
}: HistoryProps): ReactElement {
  const t = useTranslations('siteEditor.history');
  const [cursor, setCursor] = useState<string>();
  const { data, error } = useApiQuery(
    'GET /site/history',
    { query: { key, cursor } },
    { keepPrevious: true },
  );

  const restore = (to: number, version: number): ReactElement => {
    const title = to === 0 ? t('restoreDefault') : t('restoreVersion', { version: to });
    return (
      <FormButton
        label={t('restore')}
        aria-label={title}
        title={title}
        submitLabel={t('restore')}
        onSubmit={async (api) => {
          await api('POST /site/restore', { body: { key, to, version } });
          setCursor(undefined);
        }}
      >
        <p>{t('restoreText')}</p>
        {note && <p>{note}</p>}
      </FormButton>
    );
  };
  const row = 'flex items-center justify-between gap-3 px-4 py-3';

  return (
    <Panel title={t('title')} className="self-start">
      <FaultNotice error={error} className="m-4" />
      {!data && !error && <Empty title={t('loading')} />}
      {data?.version === 0 && <Empty title={t('none')} text={t('noneText')} />}
      {data && data.version > 0 && (
        <ol className="divide-y divide-line text-sm">
          {data.items.map(({ version, savedAt, savedBy, changed, isEmpty }) => (
            <li key={version} className={row}>
              <div className="min-w-0 wrap-anywhere">
                <p className="font-medium">{t('version', { version })}</p>
                <p className="line-clamp-3">
                  {isEmpty
                    ? (emptyLabel ?? t('default'))
                    : [...new Set(changed.flatMap((member) => labelOf?.(member) ?? []))].join(', ')}
                </p>
                <p className="text-xs text-muted">
                  <Time value={savedAt} /> · {savedBy}
                </p>
              </div>
              <div className="shrink-0">
                {version === data.version ? (
                  <span className="text-xs text-ok">{t('current')}</span>
                ) : (
                  !(isEmpty && emptyLabel) && restore(version, data.version)
                )}
              </div>
            </li>
          ))}
          {!data.next && !emptyLabel && (
            <li className={row}>
              <p className="font-medium">{t('default')}</p>
              {restore(0, data.version)}
            </li>
          )}
        </ol>
      )}
      {(cursor || data?.next) && (
        <div className="flex justify-end gap-2 border-t border-line p-3">
          <Button size="sm" aria-disabled={!cursor} onClick={() => setCursor(undefined)}>
            {t('newest')}
          </Button>
          <Button
            size="sm"
            aria-disabled={!data?.next}
            onClick={() => setCursor(data?.next ?? undefined)}
          >
            {t('older')}
          </Button>
        </div>
      )}
    </Panel>
  );
}
