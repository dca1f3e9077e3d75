import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { TrialScreen } from '@/components/console/features/trial/trial-screen';
import { BackToMission } from '@/components/console/kit/links';
import { InventedBadge } from '@/components/console/kit/status';
import { PageHeading } from '@/components/ui/panel';
import { isAdmin } from '@/lib/access/actor';
import { asViewer } from '@/lib/access/viewer';
import { getMission } from '@/lib/survey/features/missions/read';
import { getTrial } from '@/lib/survey/features/trials/read';

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const t = await getTranslations('trial.page');
  return { title: t('title', { id: (await params).id }) };
}

export default async function TrialPage({ params }: Props): Promise<ReactElement> {
  const { id: asked } = await params;
  const { mission, ...screen } = await asViewer(async (person) => ({
    initial: await getTrial(person, asked),
    mission: await getMission(person, asked),
    isAdmin: isAdmin(person),
  }));
  const { id, location, example } = mission;
  const t = await getTranslations('trial.page');
  return (
    <>
      <PageHeading title={t('title', { id })} lead={location}>
        {example && <InventedBadge kind="example" />}
        <BackToMission id={id} />
      </PageHeading>
      <TrialScreen mission={{ id, example }} {...screen} />
    </>
  );
}
