'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { DeliveryStatus } from '@/components/console/enquiries/delivery-status';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { Time } from '@/components/console/values';
import { Choice } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Person } from '@/lib/access/people';
import { HAND_IN_DAYS } from '@/lib/records/dig-vocabulary';
import { LostPhoneButton } from './lost-phone-button';
import { readRole, RoleChoice } from './role-choice';

interface RowProps {
  person: Person;
  /** It is the admin who is looking. */
  own: boolean;
  /** The dig lists on which their phone can send findings. */
  lists: string[];
}

function PersonActions({ person: { id, email, role }, own, lists }: RowProps): ReactElement {
  const t = useTranslations('people');
  const warning = own && <Notice>{t('ownWarning')}</Notice>;
  return (
    <>
      <DialogButton
        size="sm"
        aria-label={t('change.named', { email })}
        dialog={(close) => (
          <FormDialog
            title={t('change.named', { email })}
            submitLabel={t('change.confirm')}
            onClose={close}
            onSubmit={(api, value) =>
              api('PATCH /people/{id}', { params: { id }, body: { role: readRole(value) } })
            }
          >
            <RoleChoice chosen={role} />
            {warning}
          </FormDialog>
        )}
      >
        {t('change.label')}
      </DialogButton>
      <DialogButton
        size="sm"
        variant="quiet"
        aria-label={t('remove.named', { email })}
        dialog={(close) => (
          <FormDialog
            title={t('remove.named', { email })}
            submitLabel={t('remove.label')}
            onClose={close}
            notFromDraft={['phoneLost']}
            onSubmit={(api, value) =>
              api('DELETE /people/{id}', {
                params: { id },
                query: { phoneLost: value('phoneLost') },
              })
            }
          >
            <p>{t('remove.text')}</p>
            {lists.length > 0 && (
              <>
                <p>{t('remove.lists', { lists: lists.join(', '), days: HAND_IN_DAYS })}</p>
                <Choice name="phoneLost" value="true">
                  {t('remove.phoneLost')}
                </Choice>
              </>
            )}
            {warning}
          </FormDialog>
        )}
      >
        {t('remove.label')}
      </DialogButton>
    </>
  );
}

export function PersonRow({ person, own, lists }: RowProps): ReactElement {
  const t = useTranslations('people');
  const { id, email, role, listed, lastSignInAt, invitation } = person;
  return (
    <li className="grid grid-cols-1 items-center gap-x-4 gap-y-2 px-4 py-3 text-sm md:grid-cols-[1.2fr_1fr_20rem]">
      <div className="min-w-0">
        <p className="font-medium wrap-anywhere">
          {email} {own && <span className="font-normal text-muted">{t('you')}</span>}
        </p>
        <p className="text-muted">{t(`roles.${role}.name`)}</p>
      </div>
      <div className="grid gap-1.5 text-xs text-muted">
        <p>
          {lastSignInAt
            ? t.rich('lastSignIn', { time: () => <Time value={lastSignInAt} /> })
            : t(invitation ? 'invited' : 'neverSignedIn')}
        </p>
        {invitation && (!lastSignInAt || invitation.state !== 'sent') && (
          <DeliveryStatus
            delivery={invitation}
            label={t(`invitation.${invitation.state}`)}
            resend={(api) => api('POST /people/{id}/resend', { params: { id } })}
          />
        )}
      </div>
      <div className="flex flex-wrap gap-2 md:justify-end">
        {listed ? (
          <p className="text-xs text-muted md:text-right">{t(`listed.${listed}`)}</p>
        ) : (
          <PersonActions person={person} own={own} lists={lists} />
        )}
        {lists.length > 0 && <LostPhoneButton email={email} lists={lists} hasAccess />}
      </div>
    </li>
  );
}
