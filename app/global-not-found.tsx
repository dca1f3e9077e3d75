import './globals.css';
import type { ReactElement } from 'react';
import { HtmlDocument } from '@/components/site/html-document';
import { NotFound } from '@/components/site/not-found';
import { defaultLocale } from '@/lib/i18n/routing';

export default function GlobalNotFound(): ReactElement {
  return (
    <HtmlDocument locale={defaultLocale}>
      <NotFound locale={defaultLocale} />
    </HtmlDocument>
  );
}
