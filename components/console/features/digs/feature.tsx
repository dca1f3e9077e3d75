import { CopyCheck, Crosshair, Pentagon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useWorkspace, type Sketch } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MapTool, PickBar } from '@/components/console/workspace/map-panel';
import { StageStatus } from '@/components/console/workspace/navigation';
import { DigLists } from './dig-lists';
import { DigsOverview } from './digs-overview';
import { UnlistedDialog } from './finding-dialogs';
import { DigAlerts, FindingsList } from './findings-list';
import { IssueButton, IssueDialog } from './issue-dialog';
import { ListInspector } from './list-inspector';
import { useDigFigures, useDigLists } from './queries';
import { TargetFindings } from './target-findings';

function DigStatus(): ReactElement {
  const t = useTranslations('mission.stages.dig');
  const { confirmed } = useWorkspace().mission.targetCounts;
  const figures = useDigFigures().data;
  const lists = useDigLists().data?.items ?? [];
  if (!figures) return <StageStatus state="todo">…</StageStatus>;

  const { live, queued, digs } = figures;
  if (live > 0)
    return (
      <StageStatus state="hazard">{t(queued > 0 ? 'both' : 'live', { live, queued })}</StageStatus>
    );
  if (queued > 0) return <StageStatus state="caution">{t('queued', { queued })}</StageStatus>;
  const open = lists.filter(({ status }) => status === 'open').length;
  if (open > 0) return <StageStatus state="todo">{t('open', { count: open })}</StageStatus>;
  if (confirmed > 0)
    return <StageStatus state="todo">{t('toRemove', { count: confirmed })}</StageStatus>;
  if (digs === 0) return <StageStatus state="todo">{t('none')}</StageStatus>;
  return <StageStatus state="done">{t('done', { count: digs })}</StageStatus>;
}

function DigTools(): ReactElement {
  const t = useTranslations('digStage.map');
  const { draw, setPicking } = useWorkspace();
  const issue: Sketch['dialog'] = (corners, close) => (
    <IssueDialog corners={corners} onClose={close} />
  );
  const report: Sketch['dialog'] = ([position], close) => (
    <UnlistedDialog position={position} onClose={close} />
  );
  return (
    <>
      <MapTool icon={CopyCheck} onClick={() => setPicking(true)}>
        {t('pick')}
      </MapTool>
      <MapTool icon={Pentagon} onClick={() => draw({ shape: 'area', dialog: issue })}>
        {t('area')}
      </MapTool>
      <MapTool icon={Crosshair} onClick={() => draw({ shape: 'point', dialog: report })}>
        {t('unlisted')}
      </MapTool>
    </>
  );
}

function IssuePicked(): ReactElement {
  const t = useTranslations('digStage.map');
  const count = useWorkspace().ticked.length;
  return (
    <PickBar hint={t('picking', { count })}>
      <IssueButton size="sm" aria-disabled={count === 0} />
    </PickBar>
  );
}

export const digsFeature: Feature = {
  stage: {
    name: 'dig',
    Status: DigStatus,
    lists: ['digLists', 'findings', 'targets', 'history'],
    // Here targets are picked for a dig list, and not for a verdict.
    slots: {
      overview: DigsOverview,
      tools: DigTools,
      pickBar: IssuePicked,
      aboveTargets: () => <IssueButton className="mx-4 mt-2.5 shrink-0" />,
      tickedActions: null,
    },
  },
  lists: { digLists: { List: DigLists, staffOnly: true }, findings: { List: FindingsList } },
  layers: [{ load: async () => (await import('./digs-layer')).DigsLayer, stages: ['dig'] }],
  inspectors: { L: ListInspector },
  slots: { targetSections: TargetFindings, aboveChecklist: DigAlerts },
};
