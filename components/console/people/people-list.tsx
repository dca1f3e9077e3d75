'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useRefreshWhileSending } from '@/components/console/enquiries/delivery-status';
import { PageHeading } from '@/components/ui/page-heading';
import { Panel } from '@/components/ui/panel';
import type { Person } from '@/lib/access/people';
import { InviteButton } from './invite-button';
import { PersonRow } from './person-row';

export function PeopleList({ people, ownId }: { people: Person[]; ownId: string }): ReactElement {
  const t = useTranslations('people');
  useRefreshWhileSending(people.map(({ invitation }) => invitation));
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
            <PersonRow key={person.id} person={person} own={person.id === ownId} />
          ))}
        </ul>
      </Panel>
    </div>
  );
}
