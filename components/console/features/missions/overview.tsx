import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SignInLink } from '@/components/console/kit/links';
import { InventedBadge } from '@/components/console/kit/status';
import { PageLink } from '@/components/site/page-link';
import { Notice } from '@/components/ui/notice';
import { PageHeading } from '@/components/ui/page-heading';
import type { ConsoleView } from '@/lib/survey/views/console';
import { FirstMission, NewMissionButton, RemoveExampleButton } from './overview-buttons';
import { PerformancePanel, SummaryCards } from './overview-figures';
import { MissionList, ZoneList } from './overview-lists';
import { RadarPanel } from './radar';

/** Mission Control. It draws the sample and live records alike, from one view. */
export function Overview({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.overview');
  const locale = useLocale();
  const { sample, canChange, missions, allMissions } = view;
  return (
    <>
      <PageHeading title={t('title')}>
        {sample && <InventedBadge kind="sample" />}
        {canChange && missions.length > 0 && <NewMissionButton />}
      </PageHeading>
      {sample && (
        <Notice>
          {t.rich('sample', {
            link: (text) => <SignInLink className="text-accent underline">{text}</SignInLink>,
            example: (text) => (
              <PageLink page="exampleSurvey" locale={locale} className="text-accent underline">
                {text}
              </PageLink>
            ),
          })}
        </Notice>
      )}
      {allMissions.hasExample && (
        <Notice>
          <div className="flex flex-wrap items-center justify-between gap-2">
            {t(allMissions.total === 1 ? 'exampleOnly' : 'exampleAside')}
            {canChange && <RemoveExampleButton />}
          </div>
        </Notice>
      )}
      {canChange && missions.length === 0 && <FirstMission />}
      <SummaryCards view={view} />
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2 xl:grid-cols-3">
        <MissionList view={view} />
        <ZoneList view={view} />
        <RadarPanel view={view} />
        <PerformancePanel summary={view.summary} />
      </div>
    </>
  );
}
