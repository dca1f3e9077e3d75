import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { trailTo, type PageName } from '@/lib/site/pages';
import { structuredData } from '@/lib/site/structured-data';
import { PageLink } from './links';

export function StructuredData({ page }: { page: PageName }): ReactElement {
  return <LinkedData things={structuredData(page, useLocale())} />;
}

export function LinkedData({ things }: { things: object[] }): ReactElement[] {
  return things.map((thing, index) => (
    <script
      key={index}
      type="application/ld+json"
      dangerouslySetInnerHTML={{ __html: JSON.stringify(thing).replaceAll('<', '\\u003c') }}
    />
  ));
}

/** With `below`, it leads to something under the page, which brings its own structured data. */
export function Breadcrumb({ page, below }: { page: PageName; below?: boolean }): ReactElement {
  const t = useTranslations('site');
  const locale = useLocale();
  return (
    <nav aria-label={t('breadcrumb')}>
      <ol className="flex flex-wrap items-center gap-x-2.5 text-sm text-muted">
        {trailTo(page)
          .slice(0, below ? undefined : -1)
          .map((step) => (
            <li
              key={step}
              className="flex items-center gap-2.5 after:h-3.5 after:rotate-20 after:border-l after:border-edge"
            >
              <PageLink page={step} locale={locale} className="py-1 hover:text-accent">
                {t(`pages.${step}`)}
              </PageLink>
            </li>
          ))}
        {!below && (
          <li aria-current="page" className="text-ink">
            {t(`pages.${page}`)}
          </li>
        )}
      </ol>
      {!below && <StructuredData page={page} />}
    </nav>
  );
}

interface Props {
  page: PageName;
  title: string;
  text?: string;
  children?: ReactNode;
}

/** Breadcrumb, heading and opening paragraph in one column. */
export function PageIntro({ page, title, text, children }: Props): ReactElement {
  return (
    <div>
      <Breadcrumb page={page} />
      <h1 className="mt-6 max-w-4xl type-display lg:mt-8">{title}</h1>
      {text && <p className="mt-6 max-w-xl type-lead">{text}</p>}
      {children && <div className="mt-9">{children}</div>}
    </div>
  );
}

/** The same across the page: heading on the left, paragraph on the right. */
export function WidePageIntro({ page, title, text, children }: Props): ReactElement {
  return (
    <div className="page-width grid grid-cols-1 gap-x-8 gap-y-6 pt-10 lg:grid-cols-2 lg:pt-20">
      <PageIntro page={page} title={title} />
      <div className="lg:pt-17">
        <p className="max-w-xl type-lead">{text}</p>
        {children && <div className="mt-8">{children}</div>}
      </div>
    </div>
  );
}

/** A dark opening with the introduction beside a picture. */
export function PicturedIntro({ picture, ...intro }: Props & { picture: ReactNode }): ReactElement {
  return (
    <div className="page-width grid grid-cols-1 items-center gap-x-8 gap-y-12 py-10 lg:grid-cols-2 lg:py-20">
      <PageIntro {...intro} />
      {picture}
    </div>
  );
}
