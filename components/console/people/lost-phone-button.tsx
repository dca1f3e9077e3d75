import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/forms/form-dialog';
import type { ListHolder } from '@/lib/access/hand-in';

export function LostPhoneButton({
  email,
  lists,
  hasAccess,
}: ListHolder & { hasAccess: boolean }): ReactElement {
  const t = useTranslations('people.lostPhone');
  return (
    <DialogButton
      size="sm"
      variant="quiet"
      aria-label={t('named', { email })}
      dialog={(close) => (
        <FormDialog
          title={t('named', { email })}
          submitLabel={t('confirm')}
          deliberate
          onClose={close}
          onSubmit={(api) => api('POST /lost-phones', { body: { email } })}
        >
          <p>{t('text', { lists: lists.join(', ') })}</p>
          {hasAccess && <p>{t('mailbox')}</p>}
        </FormDialog>
      )}
    >
      {t('label')}
    </DialogButton>
  );
}
