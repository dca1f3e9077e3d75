import { useLocale } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import type { PageName } from '@/lib/site/pages';
import { Footer } from './footer';
import { Header } from './header';
import type { Place } from './links';

export function SiteFrame({ children, ...place }: Place & { children: ReactNode }): ReactElement {
  return (
    <div className="flex min-h-dvh flex-col">
      <Header {...place} />
      <main id="content" className="grow">
        {children}
      </main>
      <Footer {...place} />
    </div>
  );
}

/**
 * A public page between its header and footer. A layout is not told which page it holds, so there
 * the links that mark or translate the current page would need script in the browser.
 */
export function SitePage({
  page,
  path,
  children,
}: {
  page: PageName;
  path?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <SiteFrame locale={useLocale()} page={page} path={path}>
      {children}
    </SiteFrame>
  );
}
