import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { localePath } from '@/lib/i18n/routing';
import { SignInFrame } from './sign-in-frame';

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
