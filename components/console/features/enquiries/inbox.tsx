import { clsx } from 'clsx';
import { Download } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { DownloadLink } from '@/components/console/kit/download-link';
import { Pager } from '@/components/console/kit/links';
import { buttonClass } from '@/components/ui/button';
import { Empty, PageHeading } from '@/components/ui/panel';
import { apiAddress } from '@/lib/api/client';
import type { InboxFilters, InboxPage } from '@/lib/enquiries/inbox';
import { enquiryStates } from '@/lib/enquiries/limits';
import { localePath } from '@/lib/i18n/routing';
import { separatorFor } from '@/lib/records/file-vocabulary';
import { EnquiryList } from './enquiry-list';
import { InboxSearch } from './inbox-search';

interface InboxProps {
  page: InboxPage;
  filters: InboxFilters;
  /** This is not the first page. */
  paged: boolean;
}

export function Inbox({ page, filters, paged }: InboxProps): ReactElement {
  const t = useTranslations('enquiries');
  const locale = useLocale();
  const path = localePath(locale, '/dashboard/enquiries');
  const separator = separatorFor(locale);
  const { counts, items, next } = page;
  const narrowed = Boolean(filters.q || filters.source || filters.delivery);
  const emptiness = narrowed ? 'noMatch' : (filters.state ?? 'all');

  return (
    <div className="mx-auto grid w-full max-w-6xl grid-cols-1 gap-4">
      <PageHeading title={t('title')} lead={t('lead')}>
        <DownloadLink
          href={apiAddress('GET /enquiries/export', { query: { ...filters, separator } })}
          className={buttonClass()}
        >
          <Download aria-hidden />
          {t('export')}
        </DownloadLink>
      </PageHeading>
      <InboxSearch path={path} filters={filters} />
      <nav aria-label={t('filters.state')} className="flex flex-wrap border-b border-line">
        {[undefined, ...enquiryStates].map((state) => (
          <Link
            key={state ?? 'inbox'}
            href={withFilters(path, { ...filters, state })}
            prefetch={false}
            aria-current={state === filters.state ? 'true' : undefined}
            className={clsx(
              '-mb-px flex min-h-10 items-center gap-2 border-b-2 px-3 text-sm font-medium',
              state === filters.state
                ? 'border-accent'
                : 'border-transparent text-muted hover:text-ink',
            )}
          >
            {t(`tabs.${state ?? 'inbox'}`)}{' '}
            <span className="text-xs text-muted tabular-nums">
              {t('count', { count: state ? counts[state] : counts.new + counts.handled })}
            </span>
          </Link>
        ))}
      </nav>
      <EnquiryList items={items}>
        <Empty title={t(`empty.${emptiness}.title`)} text={t(`empty.${emptiness}.text`)}>
          {narrowed && (
            <a href={withFilters(path, { state: filters.state })} className={buttonClass()}>
              {t('filters.clear')}
            </a>
          )}
        </Empty>
      </EnquiryList>
      <Pager
        newest={paged ? withFilters(path, filters) : null}
        older={next && withFilters(path, { ...filters, cursor: next })}
      />
    </div>
  );
}

/** A path with the filters that are set. */
function withFilters(path: string, filters: InboxFilters & { cursor?: string }): string {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return query ? `${path}?${query}` : path;
}
