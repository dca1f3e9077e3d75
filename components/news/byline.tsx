import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { longDate } from '@/lib/i18n/long-date';
import type { PostKind } from '@/lib/site/news/terms';

/** What kind of post it is, and the day it was published. */
export function Byline({
  kind,
  publishedAt,
}: {
  kind: PostKind;
  publishedAt: string;
}): ReactElement {
  const t = useTranslations('news');
  return (
    <p className="flex flex-wrap content-start items-baseline gap-x-4 gap-y-1.5 lg:flex-col">
      <span className="type-label text-accent">{t(`kinds.${kind}`)}</span>
      <time dateTime={publishedAt} className="text-muted">
        {longDate(publishedAt, useLocale())}
      </time>
    </p>
  );
}
