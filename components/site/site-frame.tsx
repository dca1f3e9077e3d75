import type { ReactElement, ReactNode } from 'react';
import type { Locale } from '@/lib/i18n/routing';
import { Footer } from './footer';
import { Header } from './header';

export function SiteFrame({
  locale,
  children,
}: {
  locale: Locale;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="flex min-h-dvh flex-col">
      <Header locale={locale} />
      <main id="content" className="grow">
        {children}
      </main>
      <Footer locale={locale} />
    </div>
  );
}
