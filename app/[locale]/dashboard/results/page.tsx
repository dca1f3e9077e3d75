import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { ResultsScreen } from '@/components/console/features/results/results-screen';
import { asViewer } from '@/lib/access/viewer';
import { dayOf } from '@/lib/records/periods';
import { readableBy } from '@/lib/survey/store/permissions';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('results'))('title') };
}

export default async function ResultsPage({
  searchParams,
}: PageProps<'/[locale]/dashboard/results'>): Promise<ReactElement> {
  await asViewer(async (person) => readableBy(person));
  const given = await searchParams;
  const [from, to, client, funder, region] = ['from', 'to', 'client', 'funder', 'region'].map(
    (name) => [given[name]].flat()[0] || undefined,
  );
  return (
    <ResultsScreen
      asked={{ from, to }}
      only={{ client, funder, region }}
      today={dayOf(new Date())}
    />
  );
}
