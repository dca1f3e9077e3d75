import './globals.css';
import type { ReactElement } from 'react';
import { HtmlDocument } from '@/components/site/html-document';
import { MissingPath } from '@/components/site/missing-path';
import { NotFoundNotice } from '@/components/site/not-found-notice';
import { SiteFrame } from '@/components/site/site-frame';
import { translator } from '@/lib/i18n/catalogues';
import { defaultLocale, locales } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';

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
