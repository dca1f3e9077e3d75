import '@/app/globals.css';
import type { Viewport } from 'next';
import { getLocale } from 'next-intl/server';
import type { ReactElement, ReactNode } from 'react';
import { HtmlDocument } from '@/components/site/html-document';
import { locales, type Locale } from '@/lib/i18n/routing';

export const dynamicParams = false;
export const viewport: Viewport = { themeColor: '#0a1114' };

export function generateStaticParams(): { locale: Locale }[] {
  return locales.map((locale) => ({ locale }));
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactElement> {
  return <HtmlDocument locale={await getLocale()}>{children}</HtmlDocument>;
}
