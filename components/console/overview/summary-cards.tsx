import { clsx } from 'clsx';
import { CircleHelp, CircleMinus, OctagonAlert, TriangleAlert } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Percent } from '@/components/console/values';
import { tones } from '@/components/ui/badge';
import type { ConsoleView } from '@/lib/survey/views/console';
import { Figure } from './figure';
import { MissionTime } from './mission-time';

const card = 'rounded-md border border-line bg-surface';

// LOW is not green: it does not mean that the ground is safe.
const threatLooks = {
  HIGH: [OctagonAlert, tones.hazard],
  MEDIUM: [TriangleAlert, tones.caution],
  LOW: [CircleMinus, ''],
  UNKNOWN: [CircleHelp, tones.neutral],
} as const;

export function SummaryCards({ view }: { view: ConsoleView }): ReactElement {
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
