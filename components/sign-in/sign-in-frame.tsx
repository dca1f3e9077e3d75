import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Logo } from '@/components/site/logo';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';

interface FrameProps {
  title: string;
  lead: string;
  /** This page's own address, for the language switch. */
  path: string;
  children: ReactNode;
}

/** Links out are plain, as each side has its own content policy and needs a full page load. */
export function SignInFrame({ title, lead, path, children }: FrameProps): ReactElement {
  const t = useTranslations();
  const locale = useLocale();
  const other = locale === 'en' ? 'uk' : 'en';
  const link = 'text-accent underline underline-offset-4';
  return (
    <div data-theme="dark" className="grid min-h-dvh grid-cols-1 grid-rows-[auto_1fr_auto]">
      <header className="flex items-center justify-between gap-4 px-5 py-4 sm:px-8">
        <a href={localePath(locale, '/')} className="flex">
          <Logo />
        </a>
        <a
          href={localePath(other, path)}
          lang={other}
          hrefLang={other}
          className={buttonClass({ variant: 'quiet', size: 'sm' })}
        >
          {t('console.shell.otherLanguage')}
        </a>
      </header>
      <main className="mx-auto w-full max-w-md self-center px-4 py-8">
        <div className="grid grid-cols-1 gap-5 rounded-md border border-line bg-surface p-6 sm:p-8">
          <div>
            <p className="text-sm font-medium text-accent">{t('console.shell.label')}</p>
            <h1 className="mt-1 text-2xl font-semibold tracking-tight">{title}</h1>
            <p className="mt-2 text-sm leading-relaxed text-muted">{lead}</p>
          </div>
          {children}
        </div>
      </main>
      <footer className="flex flex-wrap justify-center gap-x-8 gap-y-3 px-5 py-8 text-sm">
        <a href={localePath(locale, '/login')} className={link}>
          {t('signIn.requestAccess')}
        </a>
        <a href={localePath(locale, '/')} className={link}>
          {t('signIn.backToSite')}
        </a>
      </footer>
    </div>
  );
}
