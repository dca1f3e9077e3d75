import '@/app/globals.css';
import type { Viewport } from 'next';
import { notFound } from 'next/navigation';
import { locale as rootLocale } from 'next/root-params';
import { getLocale } from 'next-intl/server';
import type { ReactElement, ReactNode } from 'react';
import { HtmlDocument } from '@/components/site/html-document';
import { locales, type Locale } from '@/lib/i18n/routing';

/** How long a host or a proxy may keep a page, now that admins can change it. */
export const revalidate = 30;
export const viewport: Viewport = { themeColor: '#0a1114' };

export function generateStaticParams(): { locale: Locale }[] {
  return locales.map((locale) => ({ locale }));
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactElement> {
  const locale = await getLocale();
  // Not `dynamicParams = false`, which would also refuse every post that is newer than the build.
  if (locale !== (await rootLocale())) notFound();
  return <HtmlDocument locale={locale}>{children}</HtmlDocument>;
}
