'use client';

import { UserPlus } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DeliveryStatus, useRefreshWhileSending } from '@/components/console/kit/delivery-status';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { Options } from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { Time } from '@/components/console/kit/values';
import { Choice, Input, Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { PageHeading, Panel } from '@/components/ui/panel';
import type { Role } from '@/lib/access/actor';
import type { ListHolder } from '@/lib/access/hand-in';
import type { Person } from '@/lib/access/people';
import { locales, toLocale } from '@/lib/i18n/routing';
import { HAND_IN_DAYS } from '@/lib/records/dig-vocabulary';

const leastFirst = ['team', 'client', 'operator', 'admin'] as const satisfies Role[];

function RoleChoice({
  chosen,
  allMissions,
}: {
  chosen: Role;
  allMissions?: boolean;
}): ReactElement {
  const t = useTranslations('people');
  const staffing = useTranslations('staffing.people');
  return (
    <div className="group/role grid gap-3">
      <RadioGroup
        legend={t('role')}
        name="role"
        options={leastFirst}
        defaultValue={chosen}
        labelOf={(role) => (
          <>
            <span className="block pt-1.5">{t(`roles.${role}.name`)}</span>{' '}
            <span className="block pb-1.5 text-xs text-muted">{t(`roles.${role}.rights`)}</span>
          </>
        )}
      />
      <div className="hidden border-t border-line pt-2 group-has-[[value=operator]:checked]/role:block">
        <Choice name="allMissions" value="true" defaultChecked={allMissions}>
          <span className="block pt-1.5">{staffing('choice')}</span>{' '}
          <span className="block pb-1.5 text-xs text-muted">{staffing('choiceHint')}</span>
        </Choice>
      </div>
    </div>
  );
}

function chosenRights(value: (name: string) => string): { role: Role; allMissions?: boolean } {
  const role = value('role') as Role;
  return role === 'operator' ? { role, allMissions: value('allMissions') === 'true' } : { role };
}

function LostPhoneButton({
  email,
  lists,
  hasAccess,
}: ListHolder & { hasAccess: boolean }): ReactElement {
  const t = useTranslations('people.lostPhone');
  return (
    <FormButton
      variant="quiet"
      aria-label={t('named', { email })}
      label={t('label')}
      title={t('named', { email })}
      submitLabel={t('confirm')}
      deliberate
      onSubmit={(api) => api('POST /lost-phones', { body: { email } })}
    >
      <p>{t('text', { lists: lists.join(', ') })}</p>
      {hasAccess && <p>{t('mailbox')}</p>}
    </FormButton>
  );
}

interface RowProps {
  person: Person;
  /** It is the admin who is looking. */
  own: boolean;
  /** The dig lists on which their phone can send findings. */
  lists: string[];
}

function PersonActions({
  person: { id, email, role, allMissions },
  own,
  lists,
}: RowProps): ReactElement {
  const t = useTranslations('people');
  const warning = own && <Notice>{t('ownWarning')}</Notice>;
  return (
    <>
      <FormButton
        aria-label={t('change.named', { email })}
        label={t('change.label')}
        title={t('change.named', { email })}
        submitLabel={t('change.confirm')}
        notFromDraft={['allMissions']}
        onSubmit={(api, value) =>
          api('PATCH /people/{id}', { params: { id }, body: chosenRights(value) })
        }
      >
        <RoleChoice chosen={role} allMissions={role === 'operator' && allMissions} />
        {warning}
      </FormButton>
      <FormButton
        variant="quiet"
        aria-label={t('remove.named', { email })}
        label={t('remove.label')}
        title={t('remove.named', { email })}
        submitLabel={t('remove.label')}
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
      </FormButton>
    </>
  );
}

function PersonRow({ person, own, lists }: RowProps): ReactElement {
  const t = useTranslations('people');
  const staffing = useTranslations('staffing.people');
  const { id, email, role, allMissions, listed, lastSignInAt, invitation } = person;
  return (
    <li className="grid grid-cols-1 items-center gap-x-4 gap-y-2 px-4 py-3 text-sm md:grid-cols-[1.2fr_1fr_20rem]">
      <div className="min-w-0">
        <p className="font-medium wrap-anywhere">
          {email} {own && <span className="font-normal text-muted">{t('you')}</span>}
        </p>
        <p className="text-muted">
          {t(`roles.${role}.name`)}
          {role === 'operator' && ` · ${staffing(allMissions ? 'all' : 'own')}`}
        </p>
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

function InviteButton(): ReactElement {
  const t = useTranslations('people');
  const ownLocale = useLocale();
  return (
    <FormButton
      variant="primary"
      size="md"
      icon={UserPlus}
      label={t('invite.label')}
      title={t('invite.title')}
      submitLabel={t('invite.confirm')}
      notFromDraft={['allMissions']}
      onSubmit={(api, value) =>
        api('POST /people', {
          body: {
            email: value('email'),
            ...chosenRights(value),
            locale: toLocale(value('locale')),
          },
        })
      }
    >
      <Input label={t('email')} name="email" type="email" autoComplete="off" required />
      <RoleChoice chosen="client" />
      <Select label={t('invite.language')} name="locale" defaultValue={ownLocale}>
        <Options values={locales} labelOf={(locale) => t(`invite.languages.${locale}`)} />
      </Select>
    </FormButton>
  );
}

interface PeopleProps {
  people: Person[];
  holders: ListHolder[];
  ownId: string;
}

export function PeopleList({ people, holders, ownId }: PeopleProps): ReactElement {
  const t = useTranslations('people');
  useRefreshWhileSending(people.map(({ invitation }) => invitation));
  const listsOf = new Map(holders.map(({ email, lists }) => [email, lists]));
  const present = new Set(people.map(({ email }) => email));
  const removed = holders.filter(({ email }) => !present.has(email));
  return (
    <div className="mx-auto grid w-full max-w-6xl grid-cols-1 gap-4">
      <PageHeading title={t('title')} lead={t('lead')}>
        <InviteButton />
      </PageHeading>
      <Panel
        title={t('withAccess')}
        aside={
          <p role="status" className="text-xs text-muted">
            {t('count', { count: people.length })}
          </p>
        }
      >
        <ul className="divide-y divide-line">
          {people.map((person) => (
            <PersonRow
              key={person.id}
              person={person}
              own={person.id === ownId}
              lists={listsOf.get(person.email) ?? []}
            />
          ))}
        </ul>
      </Panel>
      {removed.length > 0 && (
        <Panel title={t('removed.title')}>
          <ul className="divide-y divide-line">
            {removed.map(({ email, lists }) => (
              <li
                key={email}
                className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-3 text-sm"
              >
                <div className="min-w-0">
                  <p className="font-medium wrap-anywhere">{email}</p>
                  <p className="text-muted">{lists.join(', ')}</p>
                </div>
                <LostPhoneButton email={email} lists={lists} hasAccess={false} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}
