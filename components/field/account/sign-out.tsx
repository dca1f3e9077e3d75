import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { Button, mainButton, Note, Screen } from '@/components/field/controls';
import { dropCopies } from '@/components/field/store/copies';
import { SaveButtons } from '@/components/field/unsent';
import { leaveFor } from '@/components/field/use-place';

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
