import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Pager } from '@/components/console/kit/links';
import { Time } from '@/components/console/kit/values';
import { Empty, Panel } from '@/components/ui/panel';
import type { AuditPage } from '@/lib/access/audit';
import { localePath } from '@/lib/i18n/routing';

/** Who did what, newest first. */
export function Activity({ page, paged }: { page: AuditPage; paged: boolean }): ReactElement {
  const t = useTranslations('people.activity');
  const path = localePath(useLocale(), '/dashboard/people');
  return (
    <div id="activity" className="mx-auto grid w-full max-w-6xl grid-cols-1 gap-4">
      <Panel title={t('title')}>
        {page.items.length === 0 ? (
          <Empty title={t('emptyTitle')} text={t('emptyText')} />
        ) : (
          <ol className="divide-y divide-line text-[0.8125rem]">
            {page.items.map(({ id, at, actor, action, subject }) => (
              <li key={id} className="flex flex-wrap justify-between gap-x-6 gap-y-0.5 px-4 py-2">
                <p className="min-w-0 wrap-anywhere">{t(`actions.${action}`, { subject })}</p>
                <p className="min-w-0 wrap-anywhere text-muted">
                  {actor === 'server' ? t('server') : actor} · <Time value={at} />
                </p>
              </li>
            ))}
          </ol>
        )}
      </Panel>
      <Pager
        newest={paged ? `${path}#activity` : null}
        older={page.next && `${path}?cursor=${page.next}#activity`}
      />
    </div>
  );
}
