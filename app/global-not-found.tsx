import './globals.css';
import type { ReactElement } from 'react';
import { HtmlDocument } from '@/components/site/html-document';
import { NotFound } from '@/components/site/not-found';
import { defaultLocale } from '@/lib/i18n/routing';
import { siteContent } from '@/lib/site/content';

export const revalidate = 30;

export default async function GlobalNotFound(): Promise<ReactElement> {
  await siteContent();
  return (
    <HtmlDocument locale={defaultLocale}>
      <NotFound locale={defaultLocale} />
    </HtmlDocument>
  );
}
