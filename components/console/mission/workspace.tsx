'use client';

import { useRef, useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { StraySheets } from '@/components/console/digs/sheet-drop';
import { Notice } from '@/components/ui/notice';
import type { MissionView } from '@/lib/survey/views/mission';
import { WorkspaceContext, type Sketch, type Workspace as State } from './frame/context';
import { MissionHeader } from './frame/mission-header';
import { Panes } from './frame/panes';
import { StageBar } from './frame/stage-bar';
import { useAddress } from './frame/use-address';
import { ListingProvider } from './listing/context';
import { staffLists, stageNames, stages, type StageName } from './parts';

/** The stage that a mission opens on, when its address names none. */
function openingStage({ mission: { counts, basis }, filters }: MissionView): StageName {
  const any = Object.values(counts).some(Boolean) || Object.keys(filters).length > 0;
  return any ? 'review' : basis === 'declared' ? 'plan' : 'fly';
}

/** A mission's page: the map, with a list on one side and the chosen record on the other. */
export function Workspace({ view }: { view: MissionView }): ReactElement {
  const params = { id: view.mission.id };
  const mission = useApiQuery('GET /missions/{id}', { params }, { initial: view.mission });
  const zones = useApiQuery(
    'GET /missions/{id}/zones',
    { params },
    { initial: { items: view.zones } },
  );
  const summary = useApiQuery(
    'GET /summary',
    { query: { mission: params.id } },
    { initial: view.summary },
  );
  const address = useAddress();
  const [sketch, draw] = useState<Sketch | null>(null);
  // Taken once, so that the first detection to arrive does not change the stage under a hand.
  const [opening] = useState(openingStage(view));
  const inspector = useRef<HTMLDivElement>(null);

  if (!mission.data || !zones.data || !summary.data)
    return <Notice tone="fault">{mission.error ?? zones.error ?? summary.error}</Notice>;

  const stage =
    stageNames.find((name) => name === address.get('stage')) ??
    [opening, ...stageNames].find((name) =>
      stages[name].lists.some((list) => list === address.get('tab')),
    ) ??
    opening;
  const offered = stages[stage].lists.filter(
    (name) => view.canChange || !staffLists.includes(name),
  );
  const shown = offered.find((name) => name === address.get('tab')) ?? offered[0] ?? 'history';

  const choose: State['choose'] = (id, { replace, focus } = {}) => {
    address.go({ chosen: id }, { replace });
    if (focus) requestAnimationFrame(() => inspector.current?.querySelector('h2')?.focus());
  };

  const state: State = {
    mission: mission.data,
    zones: zones.data.items,
    summary: summary.data,
    canChange: view.canChange,
    canShare: view.canShare,
    address,
    stage,
    offered,
    shown,
    chosen: address.get('chosen'),
    choose,
    sketch,
    draw,
  };
  return (
    <WorkspaceContext value={state}>
      <ListingProvider served={view}>
        <div data-fills-window className="flex min-h-0 min-w-0 flex-col">
          <MissionHeader />
          <StageBar />
          <Panes inspector={inspector} />
        </div>
        {view.canChange && <StraySheets />}
      </ListingProvider>
    </WorkspaceContext>
  );
}
