import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';
import { DeadEnd } from './dead-end';
import { LogMissingPath } from './missing-path';
import { SiteFrame } from './site-page';

export function NotFound({ locale }: { locale: Locale }): ReactElement {
  const t = translator(locale);
  return (
    <SiteFrame locale={locale}>
      <title>{`${t('site.notFound.title')} | ${company.name}`}</title>
      <LogMissingPath />
      <DeadEnd label="404" title={t('site.notFound.title')} text={t('site.notFound.text')}>
        <a
          href={localePath(locale, '/')}
          className={`mt-9 ${buttonClass({ variant: 'primary', size: 'lg' })}`}
        >
          {t('site.notFound.home')}
        </a>
      </DeadEnd>
    </SiteFrame>
  );
}
