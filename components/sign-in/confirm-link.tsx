import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SignInFrame } from './sign-in-frame';
import { StepForm } from './step-form';

export function ConfirmLink({ token }: { token: string }): ReactElement {
  const t = useTranslations('signIn.confirm');
  const path = `/sign-in/confirm?${new URLSearchParams({ token })}`;
  return (
    <SignInFrame title={t('title')} lead={t('lead')} path={path}>
      <StepForm
        action="/api/auth/confirm"
        locale={useLocale()}
        label={t('submit')}
        busyLabel={t('busy')}
      >
        <input type="hidden" name="token" value={token} />
      </StepForm>
    </SignInFrame>
  );
}
