import { getLocale } from 'next-intl/server';
import type { ReactElement } from 'react';
import { LivePage } from '@/components/console/kit/data/refresh';
import { Overview } from '@/components/console/features/missions/overview';
import { currentPerson } from '@/lib/access/viewer';
import { validMembers } from '@/lib/errors/parse-input';
import { translator } from '@/lib/i18n/catalogues';
import { missionFilters } from '@/lib/records/schemas/mission';
import { getConsoleView, getRevision } from '@/lib/survey/views/console';
import { sampleView } from '@/lib/survey/views/sample';

export default async function DashboardPage({
  searchParams,
}: PageProps<'/[locale]/dashboard'>): Promise<ReactElement> {
  const person = await currentPerson();
  if (!person) return <Overview view={sampleView(translator(await getLocale()))} />;

  const { mission, zone, page, ...filters } = await searchParams;
  // The revision is read first, so a change made while the rest is read causes a refresh.
  const revision = await getRevision(person);
  const view = await getConsoleView(person, {
    ...validMembers(missionFilters, filters),
    mission: mission?.toString(),
    zone: zone?.toString(),
    page: Number(page),
  });
  return (
    <>
      <LivePage revision={revision} />
      <Overview view={view} />
    </>
  );
}
