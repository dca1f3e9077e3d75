import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { PageHeading } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';

/** Each is named under `tabs` in site-editor.json. */
const tabs = {
  company: '/dashboard/site',
  text: '/dashboard/site/text',
  news: '/dashboard/site/news',
  riskMap: '/dashboard/site/risk-map',
};

/** What every page under /dashboard/site begins with. It guards nothing. */
export function SiteEditorFrame({
  tab,
  children,
}: {
  tab: keyof typeof tabs;
  children: ReactNode;
}): ReactElement {
  const t = useTranslations('siteEditor');
  const locale = useLocale();
  return (
    <div className="mx-auto grid w-full max-w-7xl grid-cols-1 gap-4">
      <PageHeading title={t('title')} lead={t('lead')} />
      <nav aria-label={t('parts')} className="flex flex-wrap gap-x-5 border-b border-line">
        {(Object.keys(tabs) as (keyof typeof tabs)[]).map((name) => (
          <ConsoleLink
            key={name}
            href={localePath(locale, tabs[name])}
            aria-current={name === tab ? 'page' : undefined}
            className="-mb-px border-b-2 border-transparent py-2 text-sm text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(`tabs.${name}`)}
          </ConsoleLink>
        ))}
      </nav>
      {children}
    </div>
  );
}
