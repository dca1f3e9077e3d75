import { LogOut } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ConfigButton } from '@/components/console/features/config/config-button';
import { ConsoleLink } from '@/components/console/kit/links';
import { StrayPressGuard } from '@/components/console/kit/stray-press-guard';
import { preloadFonts } from '@/components/site/html-document';
import { Logo } from '@/components/site/logo';
import { buttonClass } from '@/components/ui/button';
import type { PersonActor } from '@/lib/access/actor';
import { localePath } from '@/lib/i18n/routing';
import { AccountBar, FollowAddress, LanguageLink, SystemLight } from './header';
import { SaveTray } from './save-tray';
import { SessionGate } from './session-gate';

/** The frame of every console page. `person` only chooses what to offer; it guards nothing. */
export function ConsoleShell({
  person,
  children,
}: {
  person: PersonActor | null;
  children: ReactNode;
}): ReactElement {
  const t = useTranslations('console.shell');
  const locale = useLocale();
  // Records hold Cyrillic whatever the console's language.
  preloadFonts('uk');
  return (
    <div
      data-theme="dark"
      className="flex min-h-dvh flex-col scheme-dark md:has-data-fills-window:h-dvh md:has-data-fills-window:min-h-[52rem] lg:has-data-fills-window:min-h-[34rem] print:block"
    >
      <a
        href="#main"
        className="sr-only z-50 bg-accent text-on-accent focus:not-sr-only focus:absolute focus:px-4 focus:py-2"
      >
        {t('skip')}
      </a>
      <FollowAddress />
      <StrayPressGuard />
      <header className="border-b border-line bg-surface xl:flex xl:flex-wrap xl:justify-end xl:gap-x-3 xl:px-4 print:hidden">
        <div className="mx-auto flex flex-wrap items-center gap-y-2 px-4 py-2.5 sm:gap-x-3 xl:contents">
          <ConsoleLink
            href={localePath(locale, '/dashboard')}
            className="flex min-w-0 items-center gap-x-3 xl:-order-2 xl:h-12"
          >
            <Logo oneLine />
            <span className="shrink-0 border-l border-line pl-3 text-sm text-muted">
              {t('label')}
            </span>
          </ConsoleLink>
          <LanguageLink />
          <div className="flex shrink-0 flex-wrap content-center items-center gap-2 max-sm:w-full">
            <SystemLight live={person !== null} />
            <ConfigButton admin={person?.role === 'admin'} />
            {/* A plain link, so that leaving is a full page load and no record stays in memory. */}
            <a href={localePath(locale, '/')} className={buttonClass({ size: 'sm' })}>
              <LogOut aria-hidden />
              <span className="max-[26rem]:sr-only">{t('exit')}</span>
            </a>
          </div>
        </div>
        {person && <AccountBar email={person.email} role={person.role} />}
      </header>
      <main
        id="main"
        className="mx-auto grid w-full max-w-[112rem] grid-cols-1 gap-4 px-4 py-5 has-data-fills-window:min-h-0 has-data-fills-window:max-w-none has-data-fills-window:flex-1 has-data-fills-window:grid-rows-1 has-data-fills-window:p-0 lg:px-6 print:block print:p-0"
      >
        <SessionGate>{children}</SessionGate>
      </main>
      <SaveTray />
    </div>
  );
}
