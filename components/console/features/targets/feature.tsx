import { CopyCheck, Flame } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { detectionMarks } from '@/components/console/kit/map/palette';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MapTool, PickBar } from '@/components/console/workspace/map-panel';
import { StageStatus } from '@/components/console/workspace/navigation';
import { detectionStatuses } from '@/lib/records/vocabulary';
import { ContactSheet, SheetButton } from './contact-sheet';
import { TargetsProvider } from './provider';
import { ReviewButton, ReviewMode } from './review-mode';
import { TargetInspector } from './target-inspector';
import { TargetsList } from './targets-list';
import { VerdictButtons } from './verdict-controls';

function ReviewStatus(): ReactElement {
  const t = useTranslations('mission.stages.review');
  const { mission } = useWorkspace();
  const { unreviewed, confirmed, dismissed, removed } = mission.targetCounts;
  if (unreviewed > 0)
    return <StageStatus state="caution">{t('left', { count: unreviewed })}</StageStatus>;
  // A confirmed target can hold new detections, which must be reviewed before the mission is complete.
  if (mission.counts.unreviewed > 0)
    return (
      <StageStatus state="caution">{t('joined', { count: mission.counts.unreviewed })}</StageStatus>
    );
  if (confirmed > 0)
    return <StageStatus state="hazard">{t('toRemove', { count: confirmed })}</StageStatus>;
  if (dismissed + removed === 0) return <StageStatus state="todo">{t('none')}</StageStatus>;
  return <StageStatus state="done">{t('done')}</StageStatus>;
}

function ModeButtons(): ReactElement {
  return (
    <div className="mx-4 mt-2.5 flex shrink-0 gap-2">
      <ReviewButton />
      <SheetButton />
    </div>
  );
}

function TargetsKey(): ReactElement {
  const risk = useWorkspace().address.get('risk');
  const key = useTranslations('console.map');
  const t = useTranslations('console.status');
  return (
    <ul className="flex flex-wrap gap-x-3 gap-y-1 text-[0.6875rem] tracking-wide text-muted">
      {detectionStatuses.map((status) => {
        const { radius, color, weight, fillColor } = detectionMarks[status];
        return (
          <li key={status} className="flex items-center gap-1">
            <svg aria-hidden viewBox="-8 -8 16 16" className="size-4">
              <circle r={radius} stroke={color} strokeWidth={weight} fill={fillColor} />
            </svg>
            {t(status)}
          </li>
        );
      })}
      <li className="tracking-normal">{key('targetKey')}</li>
      {risk && <li className="tracking-normal">{key('riskKey')}</li>}
    </ul>
  );
}

function PickTool(): ReactElement {
  const t = useTranslations('mission.map');
  const { setPicking } = useWorkspace();
  return (
    <MapTool icon={CopyCheck} onClick={() => setPicking(true)}>
      {t('pick')}
    </MapTool>
  );
}

function RiskSwitch(): ReactElement {
  const t = useTranslations('mission.map');
  const { address } = useWorkspace();
  const isOn = address.get('risk') !== undefined;
  const flip = (): void => address.go({ risk: isOn ? undefined : 'on' }, { replace: true });
  return (
    <MapTool icon={Flame} aria-pressed={isOn} onClick={flip}>
      {t('risk')}
    </MapTool>
  );
}

function PickedVerdicts(): ReactElement {
  const t = useTranslations('mission.map');
  const { ticked } = useWorkspace();

  return (
    <PickBar hint={t('picking', { count: ticked.length })}>
      <div className="grid w-full grid-cols-2 gap-2 sm:max-lg:grid-cols-4 xl:grid-cols-4">
        <VerdictButtons counted items={ticked} />
      </div>
    </PickBar>
  );
}

function TickedVerdicts(): ReactElement {
  const t = useTranslations('mission.table');
  const { ticked } = useWorkspace();

  return (
    <div role="group" aria-label={t('together')} className="grid grid-cols-2 gap-2">
      <VerdictButtons counted items={ticked} />
    </div>
  );
}

export const targetsFeature: Feature = {
  Provider: TargetsProvider,
  stage: {
    name: 'review',
    Status: ReviewStatus,
    lists: ['targets', 'detections', 'zones', 'history'],
    hasBegun: ({ mission, filters }) =>
      Object.values(mission.counts).some(Boolean) || Object.keys(filters).length > 0,
  },
  lists: { targets: { List: TargetsList, hasFilters: true } },
  layers: [{ load: async () => (await import('./targets-layer')).TargetsLayer }],
  inspectors: { T: TargetInspector },
  modes: [
    { name: 'review', stage: 'review', Pane: ReviewMode },
    { name: 'sheet', stage: 'review', Pane: ContactSheet },
  ],
  slots: {
    tools: PickTool,
    layerSwitches: RiskSwitch,
    mapKey: TargetsKey,
    pickBar: PickedVerdicts,
    aboveTargets: ModeButtons,
    tickedActions: TickedVerdicts,
  },
};
