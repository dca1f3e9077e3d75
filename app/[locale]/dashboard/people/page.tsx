import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { Activity } from '@/components/console/features/people/activity';
import { PeopleList } from '@/components/console/features/people/people-list';
import { auditQuery, listAudit } from '@/lib/access/audit';
import { listHolders } from '@/lib/access/hand-in';
import { listPeople } from '@/lib/access/people';
import { asViewer } from '@/lib/access/viewer';
import { validMembers } from '@/lib/errors/parse-input';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('people'))('title') };
}

export default async function PeoplePage({
  searchParams,
}: PageProps<'/[locale]/dashboard/people'>): Promise<ReactElement> {
  const query = validMembers(auditQuery, await searchParams);
  return asViewer(async (person) => (
    <>
      <PeopleList
        people={await listPeople(person)}
        holders={await listHolders(person)}
        ownId={person.id}
      />
      <Activity page={await listAudit(person, query)} paged={query.cursor !== undefined} />
    </>
  ));
}
