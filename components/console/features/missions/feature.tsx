import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Declared, Percent } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MissionHistory } from '@/components/console/workspace/history';
import { FigureRows, OverviewPane, type FigureRow } from '@/components/console/workspace/inspector';
import { StageStatus } from '@/components/console/workspace/navigation';
import { SensorAccuracy } from './figures';
import { MissionContact } from './mission-contact';
import { MissionHeader } from './mission-header';

function PlanStatus(): ReactElement {
  const t = useTranslations('mission.stages.plan');
  const { mission, zones } = useWorkspace();
  if (zones.length === 0) return <StageStatus state="todo">{t('noZones')}</StageStatus>;
  if (mission.status === 'PENDING')
    return <StageStatus state="todo">{t('notStarted')}</StageStatus>;
  return <StageStatus state="done">{t('done', { count: zones.length })}</StageStatus>;
}

function MissionFigures(): ReactElement {
  const { summary } = useWorkspace();
  const { counts } = summary.targets;
  const t = useTranslations('mission.figures');
  const level = useTranslations('console.figures.levels');
  const format = useFormatter();
  const row = (name: 'threat' | keyof typeof counts | 'progress', value: ReactNode): FigureRow => [
    t(name),
    value,
    t(`${name}Method`),
  ];
  const statuses = ['unreviewed', 'confirmed', 'removed', 'dismissed'] as const;
  const progress = (
    <span>
      <Percent value={summary.progress} />
      {Boolean(summary.progress) && <Declared basis={summary.basis} />}
    </span>
  );

  return (
    <OverviewPane title={t('title')}>
      <MissionContact />
      <FigureRows
        rows={[
          row('threat', level(summary.threatLevel)),
          ...statuses.map((status) => row(status, format.number(counts[status]))),
          row('progress', progress),
        ]}
      />
      <SensorAccuracy summary={summary} />
      <p className="p-4 text-xs leading-relaxed text-muted">{t('nothingChosen')}</p>
    </OverviewPane>
  );
}

export const missionsFeature: Feature = {
  stage: { name: 'plan', Status: PlanStatus, lists: ['zones', 'history'] },
  lists: { history: { List: MissionHistory } },
  layers: [{ load: async () => (await import('./radius-layer')).RadiusLayer }],
  slots: { header: MissionHeader, overview: MissionFigures },
};
