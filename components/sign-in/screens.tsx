import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Logo } from '@/components/site/logo';
import { buttonClass } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { withReturn } from '@/lib/access/return-path';
import { CODE_DIGITS, LINK_MINUTES, type SignInNotice } from '@/lib/access/sign-in-terms';
import { localePath } from '@/lib/i18n/routing';
import type { Settings } from '@/lib/settings';
import { StepForm } from './step-form';

interface FrameProps {
  title: string;
  lead: string;
  /** This page's own address, for the language switch. */
  path: string;
  children: ReactNode;
}

/** Links out are plain, as each side has its own content policy and needs a full page load. */
function SignInFrame({ title, lead, path, children }: FrameProps): ReactElement {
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

export function RequestLink({
  notice,
  next,
  email,
  mail,
  defaultAdmin,
}: { notice?: Exclude<SignInNotice, 'code' | 'wrong-code'>; next: string; email?: string } & Pick<
  Settings,
  'mail' | 'defaultAdmin'
>): ReactElement {
  const t = useTranslations('signIn');
  const locale = useLocale();
  return (
    <SignInFrame
      title={t(notice === 'sent' ? 'sentTitle' : 'title')}
      lead={t('lead')}
      path={withReturn(notice ? `/sign-in?notice=${notice}` : '/sign-in', next)}
    >
      {notice && (
        <Notice tone={notice === 'sent' || notice === 'signed-out' ? 'ok' : 'fault'}>
          {t(`notices.${notice}`, { minutes: LINK_MINUTES })}
        </Notice>
      )}
      {mail !== 'smtp' && (
        <Notice>
          {t(`noMail.${mail}`)} {defaultAdmin && t('defaultAdmin', { email: defaultAdmin })}
        </Notice>
      )}
      <StepForm
        action="/api/auth/link"
        locale={locale}
        label={t('submit')}
        busyLabel={t('sending')}
      >
        <Input
          label={t('email')}
          name="email"
          type="email"
          autoComplete="email"
          maxLength={254}
          defaultValue={email}
          required
        />
        <input type="hidden" name="next" value={next} />
      </StepForm>
      {notice === 'sent' && (
        <a
          href={localePath(locale, withReturn('/sign-in?notice=code', next))}
          className="text-sm text-link"
        >
          {t('code.title')}
        </a>
      )}
    </SignInFrame>
  );
}

/** For someone who reads their mail on another device. */
export function EnterCode({
  wrong,
  next,
  email,
}: {
  wrong: boolean;
  next: string;
  email?: string;
}): ReactElement {
  const t = useTranslations();
  const locale = useLocale();
  return (
    <SignInFrame
      title={t('signIn.code.title')}
      lead={t('signIn.code.lead', { digits: CODE_DIGITS })}
      path={withReturn('/sign-in?notice=code', next)}
    >
      {wrong && <Notice tone="fault">{t('errors.wrong-code')}</Notice>}
      <StepForm
        action="/api/auth/code"
        locale={locale}
        label={t('signIn.confirm.submit')}
        busyLabel={t('signIn.confirm.busy')}
        signsIn
      >
        <Input
          label={t('signIn.email')}
          name="email"
          type="email"
          autoComplete="email"
          defaultValue={email}
          required
        />
        <Input
          label={t('signIn.code.label')}
          name="code"
          inputMode="numeric"
          autoComplete="one-time-code"
          required
        />
        <input type="hidden" name="next" value={next} />
      </StepForm>
      <a href={localePath(locale, withReturn('/sign-in', next))} className="text-sm text-link">
        {t('signIn.code.again')}
      </a>
    </SignInFrame>
  );
}

export function ConfirmLink({ token, next }: { token: string; next: string }): ReactElement {
  const t = useTranslations('signIn.confirm');
  const path = withReturn(`/sign-in/confirm?${new URLSearchParams({ token })}`, next);
  return (
    <SignInFrame title={t('title')} lead={t('lead')} path={path}>
      <StepForm
        action="/api/auth/confirm"
        locale={useLocale()}
        label={t('submit')}
        busyLabel={t('busy')}
        signsIn
      >
        <input type="hidden" name="token" value={token} />
        <input type="hidden" name="next" value={next} />
      </StepForm>
    </SignInFrame>
  );
}

export function NotSetUp({ missing }: { missing: string[] }): ReactElement {
  const t = useTranslations('signIn.notSetUp');
  const names = useFormatter().list(missing);
  return (
    <SignInFrame title={t('title')} lead={t('lead')} path="/sign-in">
      <Notice>{t('missing', { names })}</Notice>
      <a href={localePath(useLocale(), '/dashboard')} className={buttonClass()}>
        {t('sample')}
      </a>
    </SignInFrame>
  );
}
