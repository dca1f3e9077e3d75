'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DeliveryStatus } from '@/components/console/kit/delivery-status';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Time } from '@/components/console/kit/values';
import { Choice, Choices } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Role } from '@/lib/access/actor';
import type { ListHolder } from '@/lib/access/hand-in';
import type { Person } from '@/lib/access/people';
import { HAND_IN_DAYS } from '@/lib/records/dig-vocabulary';

const leastFirst = ['team', 'client', 'operator', 'admin'] as const satisfies Role[];

export function RoleChoice({ chosen }: { chosen: Role }): ReactElement {
  const t = useTranslations('people');
  return (
    <Choices legend={t('role')}>
      {leastFirst.map((role) => (
        <Choice key={role} type="radio" name="role" value={role} defaultChecked={role === chosen}>
          <span className="block pt-1.5">{t(`roles.${role}.name`)}</span>{' '}
          <span className="block pb-1.5 text-xs text-muted">{t(`roles.${role}.rights`)}</span>
        </Choice>
      ))}
    </Choices>
  );
}

export function readRole(value: (name: string) => string): Role {
  return value('role') as Role;
}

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
