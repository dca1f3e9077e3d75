import './globals.css';
import type { ReactElement } from 'react';
import { DeadEnd } from '@/components/site/dead-end';
import { HtmlDocument } from '@/components/site/html-document';
import { MissingPath } from '@/components/site/missing-path';
import { SiteFrame } from '@/components/site/site-page';
import { buttonClass } from '@/components/ui/button';
import { translator } from '@/lib/i18n/catalogues';
import { defaultLocale, localePath, locales, type Locale } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';

export function NotFoundNotice({ locale }: { locale: Locale }): ReactElement {
  const t = translator(locale);
  return (
    <DeadEnd label="404" title={t('site.notFound.title')} text={t('site.notFound.text')}>
      <a
        href={localePath(locale, '/')}
        className={`mt-9 ${buttonClass({ variant: 'primary', size: 'lg' })}`}
      >
        {t('site.notFound.home')}
      </a>
    </DeadEnd>
  );
}

export default function GlobalNotFound(): ReactElement {
  const versions = locales.map((locale) => {
    const title = `${translator(locale)('site.notFound.title')} | ${company.name}`;
    const page = (
      <SiteFrame locale={locale}>
        <NotFoundNotice locale={locale} />
      </SiteFrame>
    );
    return [locale, { title, page }];
  });
  return (
    <HtmlDocument locale={defaultLocale}>
      <MissingPath versions={Object.fromEntries(versions)} />
    </HtmlDocument>
  );
}
