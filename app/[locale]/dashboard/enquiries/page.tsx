import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { Inbox } from '@/components/console/features/enquiries/inbox';
import { asViewer } from '@/lib/access/viewer';
import { validMembers } from '@/lib/errors/parse-input';
import { inboxQuery, listEnquiries } from '@/lib/enquiries/inbox';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('enquiries'))('title') };
}

export default async function EnquiriesPage({
  searchParams,
}: PageProps<'/[locale]/dashboard/enquiries'>): Promise<ReactElement> {
  const { cursor, ...filters } = validMembers(inboxQuery.omit({ limit: true }), await searchParams);
  const page = await asViewer((person) => listEnquiries(person, { ...filters, cursor }));
  return <Inbox page={page} filters={filters} paged={cursor !== undefined} />;
}
