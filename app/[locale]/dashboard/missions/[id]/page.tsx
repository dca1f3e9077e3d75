import type { Metadata } from 'next';
import type { ReactElement } from 'react';
import { MissionScreen } from '@/components/console/shell/mission-screen';
import { asViewer } from '@/lib/access/viewer';
import { toLocale } from '@/lib/i18n/routing';
import { getMissionView } from '@/lib/survey/views/mission';

type Props = PageProps<'/[locale]/dashboard/missions/[id]'>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).id };
}

export default async function MissionPage({ params, searchParams }: Props): Promise<ReactElement> {
  const [{ id, locale }, address] = await Promise.all([params, searchParams]);
  const view = await asViewer((person) => getMissionView(person, id, address, toLocale(locale)));
  return <MissionScreen key={view.mission.id} view={view} />;
}
