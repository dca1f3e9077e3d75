import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { Declared } from '@/components/console/coverage/basis';
import { SensorAccuracy } from '@/components/console/overview/sensor-accuracy';
import { Percent } from '@/components/console/values';
import { useWorkspace } from './context';

export function MissionFigures(): ReactElement {
  const { summary } = useWorkspace();
  const { counts } = summary.targets;
  const t = useTranslations('mission.figures');
  const level = useTranslations('console.figures.levels');
  const format = useFormatter();
  const figures: [name: 'threat' | keyof typeof counts | 'progress', value: ReactNode][] = [
    ['threat', level(summary.threatLevel)],
    ['unreviewed', format.number(counts.unreviewed)],
    ['confirmed', format.number(counts.confirmed)],
    ['removed', format.number(counts.removed)],
    ['dismissed', format.number(counts.dismissed)],
    [
      'progress',
      <span key="progress">
        <Percent value={summary.progress} />
        {Boolean(summary.progress) && <Declared basis={summary.basis} />}
      </span>,
    ],
  ];
  return (
    <section aria-label={t('title')} tabIndex={0} className="overflow-y-auto -outline-offset-2">
      <h2 className="box-content flex h-11 items-center border-b border-line px-4 text-sm font-semibold">
        {t('title')}
      </h2>
      <dl>
        {figures.map(([name, value]) => (
          <div
            key={name}
            className="grid grid-cols-[1fr_auto] items-center gap-x-3 border-b border-line px-4 py-2.5"
          >
            <dt className="text-[0.8125rem] font-medium">{t(name)}</dt>
            <dd className="row-span-2 text-lg font-medium tabular-nums">{value}</dd>
            <dd className="text-xs text-muted">{t(`${name}Method`)}</dd>
          </div>
        ))}
      </dl>
      <SensorAccuracy summary={summary} />
      <p className="p-4 text-xs leading-relaxed text-muted">{t('nothingChosen')}</p>
    </section>
  );
}
