'use client';

import { UserPlus } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useRefreshWhileSending } from '@/components/console/kit/delivery-status';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Input, Select } from '@/components/ui/field';
import { PageHeading } from '@/components/ui/page-heading';
import { Panel } from '@/components/ui/panel';
import type { ListHolder } from '@/lib/access/hand-in';
import type { Person } from '@/lib/access/people';
import { locales, toLocale } from '@/lib/i18n/routing';
import { LostPhoneButton, PersonRow, readRole, RoleChoice } from './person-row';

function InviteButton(): ReactElement {
  const t = useTranslations('people');
  const ownLocale = useLocale();
  return (
    <DialogButton
      variant="primary"
      dialog={(close) => (
        <FormDialog
          title={t('invite.title')}
          submitLabel={t('invite.confirm')}
          onClose={close}
          onSubmit={(api, value) =>
            api('POST /people', {
              body: {
                email: value('email'),
                role: readRole(value),
                locale: toLocale(value('locale')),
              },
            })
          }
        >
          <Input label={t('email')} name="email" type="email" autoComplete="off" required />
          <RoleChoice chosen="client" />
          <Select label={t('invite.language')} name="locale" defaultValue={ownLocale}>
            {locales.map((locale) => (
              <option key={locale} value={locale}>
                {t(`invite.languages.${locale}`)}
              </option>
            ))}
          </Select>
        </FormDialog>
      )}
    >
      <UserPlus aria-hidden />
      {t('invite.label')}
    </DialogButton>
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
