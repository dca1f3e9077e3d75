import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { ImportScreen } from '@/components/console/features/imports/import-screen';
import { BackToMission } from '@/components/console/kit/links';
import { InventedBadge } from '@/components/console/kit/status';
import { PageHeading } from '@/components/ui/panel';
import { asViewer } from '@/lib/access/viewer';
import { phraser } from '@/lib/errors/describe';
import type { Phrase } from '@/lib/errors/phrase';
import { localePath } from '@/lib/i18n/routing';
import { listFlights } from '@/lib/survey/features/flights/read';
import { listImports } from '@/lib/survey/features/imports/stored';
import { getMission } from '@/lib/survey/features/missions/read';

type Props = PageProps<'/[locale]/dashboard/missions/[id]/import'>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const t = await getTranslations('imports');
  return { title: t('title', { id: (await params).id }) };
}

export default async function ImportPage({ params, searchParams }: Props): Promise<ReactElement> {
  const [{ id: asked }, locale, t] = await Promise.all([
    params,
    getLocale(),
    getTranslations('imports'),
  ]);
  const stored = await asViewer((person) => listImports(person, asked));
  const { id, location, radiusKm, example } = await asViewer((person) => getMission(person, asked));
  const flights = await asViewer((person) => listFlights(person, asked));
  const { flight: named } = await searchParams;
  const flight = flights.find((one) => one.id === named)?.id ?? '';

  const say = phraser(locale);
  const worded = (text: string | Phrase): string => (typeof text === 'string' ? text : say(text));
  const items = stored.map((item) => ({
    ...item,
    skipped: item.skipped.map(({ at, reason }) => ({ at: worded(at), reason: worded(reason) })),
    ignored: item.ignored.map((group) => ({ ...group, reason: worded(group.reason) })),
  }));

  return (
    <>
      <PageHeading title={t('title', { id })} lead={t('lead', { location, radiusKm })}>
        {example && <InventedBadge kind="example" />}
        <BackToMission id={id} />
      </PageHeading>
      <ImportScreen
        missionId={id}
        missionPath={localePath(locale, `/dashboard/missions/${id}`)}
        initial={{ imports: items, flights, flight }}
      />
    </>
  );
}
