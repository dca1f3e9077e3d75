import { useLocale, useTranslations } from 'next-intl';
import { useState, type FormEvent, type ReactElement } from 'react';
import { FIELD_APP } from '@/lib/access/return-path';
import { CODE_DIGITS, LINK_MINUTES } from '@/lib/access/sign-in-terms';
import { ApiError } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';
import { useField } from './context';
import { Button, mainButton, Note, plainButton, Screen, TextField } from './controls';
import { postAuth } from './link/auth-calls';
import { dropCopies } from './store/copies';
import { announce } from './store/database';
import { setInDoubt } from './store/doubt';
import { SaveButtons } from './unsent';
import { leaveFor } from './use-place';

export function LanguageLink(): ReactElement {
  const t = useTranslations('console.shell');
  const other = useLocale() === 'en' ? 'uk' : 'en';
  return (
    <a href={localePath(other, FIELD_APP)} lang={other} hrefLang={other} className={plainButton}>
      {t('otherLanguage')}
    </a>
  );
}

export function SignIn(): ReactElement {
  const t = useTranslations('field.signIn');
  const words = useTranslations();
  const locale = useLocale();
  const { account, link } = useField();
  const [email, setEmail] = useState(account?.email ?? '');
  const [code, setCode] = useState('');
  // The phone may close the app while its owner reads the mail, so the code can be entered at any time.
  const [step, setStep] = useState<'ask' | 'sent' | 'held'>('ask');
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState<string | null>(null);

  async function askForMail(): Promise<void> {
    await postAuth('link', locale, { email, next: FIELD_APP });
    setStep('sent');
  }

  async function enterCode(): Promise<void> {
    await postAuth('code', locale, { email, code });
    if (email !== account?.email) setInDoubt(true);
    announce('account');
    await link.contact({ insist: true });
    leaveFor('');
  }

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setFault(null);
    try {
      await (step === 'ask' ? askForMail() : enterCode());
    } catch (error) {
      if (!(error instanceof ApiError)) setFault(words('field.fault', { fault: String(error) }));
      else if (error.refusal.code === 'invalid') setFault(words('signIn.notices.invalid'));
      else setFault(error.refusal.message ?? words('console.common.unreachable'));
    }
    setBusy(false);
  }

  return (
    <Screen title={words('signIn.title')}>
      <p>{t('lead')}</p>
      <form onSubmit={submit} noValidate className="grid grid-cols-1 gap-4">
        <TextField
          label={words('signIn.email')}
          name="email"
          type="email"
          autoComplete="email"
          value={email}
          onChange={(event) => setEmail(event.target.value)}
        />
        {step === 'sent' && (
          <Note>{t('sent', { digits: CODE_DIGITS, minutes: LINK_MINUTES })}</Note>
        )}
        {step !== 'ask' && (
          <TextField
            label={words('signIn.code.label')}
            name="code"
            inputMode="numeric"
            autoComplete="one-time-code"
            autoFocus
            value={code}
            onChange={(event) => setCode(event.target.value)}
          />
        )}
        {fault && <Note tone="fault">{fault}</Note>}
        <button type="submit" aria-disabled={busy} className={mainButton}>
          {step === 'ask' ? t('ask') : words('signIn.confirm.submit')}
        </button>
        <Button onClick={() => setStep(step === 'ask' ? 'held' : 'ask')}>
          {step === 'ask' ? t('held') : words('signIn.code.again')}
        </Button>
      </form>
      {!account && <p>{words('field.byCall')}</p>}
      <LanguageLink />
    </Screen>
  );
}

export function SignOut(): ReactElement {
  const t = useTranslations('field.signOut');
  const { own, drafts, link } = useField();

  async function signOut(): Promise<void> {
    await dropCopies({ signingOut: true });
    leaveFor('');
    // Without a signal, the server's session is ended at the next contact.
    await link.contact();
  }

  return (
    <Screen title={t('title')}>
      <p>{t('lead')}</p>
      {own.length > 0 && <Note tone="fault">{t('unsent', { count: own.length })}</Note>}
      {drafts.length > 0 && <Note tone="fault">{t('drafts', { count: drafts.length })}</Note>}
      <SaveButtons waiting={own} />
      <Button onClick={() => leaveFor('')} className={mainButton}>
        {t('stay')}
      </Button>
      <Button onClick={signOut}>{t('confirm')}</Button>
    </Screen>
  );
}
