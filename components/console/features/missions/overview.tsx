import { clsx } from 'clsx';
import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import { useFormatter, useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SignInLink } from '@/components/console/kit/links';
import { InventedBadge } from '@/components/console/kit/status';
import { Dash, Declared, Percent } from '@/components/console/kit/values';
import { PageLink } from '@/components/site/links';
import { Badge, tones } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { PageHeading, Panel } from '@/components/ui/panel';
import type { Summary } from '@/lib/records/schemas/summary';
import { shownRest } from '@/lib/report/shown-share';
import type { ConsoleView } from '@/lib/survey/views/console';
import { Figure, SensorAccuracy } from './figures';
import { MissionTime } from './mission-time';
import { FirstMission, NewMissionButton, RemoveExampleButton } from './overview-buttons';
import { MissionList, ZoneList } from './overview-lists';
import { RadarPanel } from './radar';
import { TodayPanel } from './today';

const card = 'rounded-md border border-line bg-surface';

// LOW is not green: it does not mean that the ground is safe.
const threatLooks = {
  HIGH: [OctagonAlert, tones.hazard],
  MEDIUM: [TriangleAlert, tones.caution],
  LOW: [CircleMinus, ''],
  UNKNOWN: [CircleHelp, tones.neutral],
} as const;

function SummaryCards({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.figures');
  const format = useFormatter();
  const { activeDetections, threatLevel, systemStatus, targets } = view.summary;
  const [ThreatIcon, threatTone] = threatLooks[threatLevel];
  return (
    <dl className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
      <Figure
        className={card}
        label={t('active')}
        method={t('activeMethod')}
        detail={t('openTargets', { count: targets.open })}
      >
        {format.number(activeDetections)}
      </Figure>
      <Figure className={card} label={t('threat')} method={t('threatMethod')}>
        <span className={clsx('inline-flex items-baseline gap-2', threatTone)}>
          <ThreatIcon aria-hidden className="size-5.5" />
          {t(`levels.${threatLevel}`)}
        </span>
      </Figure>
      <Figure
        className={card}
        label={t('system')}
        method={t('systemMethod')}
        detail={systemStatus && t('systemDetail', systemStatus)}
      >
        <Percent value={systemStatus?.value} />
      </Figure>
      <MissionTime
        className={card}
        mission={view.missions.find(({ id }) => id === view.missionId)}
        now={view.now}
        running={!view.sample}
      />
    </dl>
  );
}

function PerformancePanel({ summary }: { summary: Summary }): ReactElement {
  const t = useTranslations('console.performance');
  const rate = summary.coverageRateKm2PerHour;
  const { detectionAccuracy: accuracy, performanceOptimal } = summary.targets;
  const verdict = performanceOptimal ? (
    <Badge tone="ok" icon={<CircleCheck aria-hidden />}>
      {t('optimal')}
    </Badge>
  ) : (
    <Badge icon={<CircleDashed aria-hidden />}>
      {t(accuracy ? 'notShown' : 'nothingReviewed')}
    </Badge>
  );
  const interval =
    accuracy &&
    t.rich('interval', {
      count: accuracy.reviewed,
      low: () => <Percent value={accuracy.low} decimals={1} />,
      high: () => <Percent value={accuracy.high} decimals={1} />,
    });

  return (
    <Panel title={t('title')} aside={verdict} className="xl:col-span-3">
      <dl className="grid flex-1 grid-cols-1 divide-line max-xl:divide-y xl:grid-cols-3 xl:divide-x">
        <Figure label={t('accuracy')} detail={interval} method={t('accuracyMethod')}>
          <Percent value={accuracy?.value} decimals={1} />
        </Figure>
        <Figure
          label={t('coverage')}
          detail={
            rate !== null && summary.basis !== 'measured' && <Declared basis={summary.basis} />
          }
          method={t('coverageMethod')}
        >
          {rate === null ? <Dash /> : t('rate', { rate })}
        </Figure>
        <Figure label={t('falsePositives')} method={t('falsePositivesMethod')}>
          <Percent value={shownRest(accuracy?.value, 1)} decimals={1} />
        </Figure>
      </dl>
      <SensorAccuracy summary={summary} />
    </Panel>
  );
}

/** Mission Control. It draws the sample and live records alike, from one view. */
export function Overview({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.overview');
  const locale = useLocale();
  const { sample, canChange, today, allMissions } = view;
  return (
    <>
      <PageHeading title={t('title')}>
        {sample && <InventedBadge kind="sample" />}
        {canChange && allMissions.total > 0 && <NewMissionButton />}
      </PageHeading>
      {(today.length > 0 || (canChange && allMissions.total > 0)) && <TodayPanel today={today} />}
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
      {canChange && allMissions.total === 0 && <FirstMission />}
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
