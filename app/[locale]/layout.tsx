import '@/app/globals.css';
import { getLocale } from 'next-intl/server';
import type { ReactElement, ReactNode } from 'react';
import { locales, type Locale } from '@/lib/i18n/routing';

export const dynamicParams = false;

export function generateStaticParams(): { locale: Locale }[] {
  return locales.map((locale) => ({ locale }));
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactElement> {
  return (
    <html lang={await getLocale()}>
      <body>{children}</body>
    </html>
  );
}
